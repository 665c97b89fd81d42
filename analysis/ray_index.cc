#include "analysis/ray_index.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <mutex>
#include <set>
#include <unordered_map>
#include <vector>

#include "analysis/embree_scene.h"
#include "kernel/geometry/box3.h"

namespace lintel {

namespace {

// Returns the first hit of a ray in an Embree scene that lies within `bounds`.
// If `is_centred`, the scene's coordinates are relative to the centre of
// `bounds`. A ray that starts far away is first advanced, to keep precision.
RTCHit Intersect(RTCScene scene, const Box3& bounds, bool is_centred,
                 const Ray& ray, RTCIntersectArguments* arguments) {
  const Vec3 direction = Normalized(ray.direction);
  const Vec3 centre = bounds.centre();
  const double lead =
      Dot(centre - ray.origin, direction) - Length(bounds.size()) - 1;
  const Vec3 start = ray.origin + direction * std::max(lead, 0.0) -
                     (is_centred ? centre : Vec3());
  const auto f = [](double value) {
    return static_cast<float>(std::clamp(value, -1e17, 1e17));
  };
  RTCRayHit query = {
      .ray = {f(start.x), f(start.y), f(start.z), 0, f(direction.x),
              f(direction.y), f(direction.z), 0, HUGE_VALF, ~0U},
      .hit = {.primID = RTC_INVALID_GEOMETRY_ID,
              .geomID = RTC_INVALID_GEOMETRY_ID}};
  rtcIntersect1(scene, &query, arguments);
  return query.hit;
}

// The triangles of one mesh. They are indexed when a ray first comes near.
class MeshIndex {
 public:
  explicit MeshIndex(const Mesh& mesh) : mesh_(mesh) {
    for (const auto& position : mesh.positions) bounds_.Add(ToVec3(position));
  }

  const Box3& bounds() const { return bounds_; }

  // Returns the ray's first hit on the mesh, with no `node`. The ray is in the
  // mesh's frame, and the hit's normal is transformed by `placement`.
  std::optional<RayIndex::Hit> Cast(const Ray& ray, const Matrix& placement) {
    std::call_once(once_, [this] { Build(); });
    const uint32_t triangle =
        Intersect(scene_.get(), bounds_, /*is_centred=*/false, ray, nullptr)
            .primID;
    if (triangle == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    const auto corner = [&](int i) {
      return ToVec3(mesh_.positions[mesh_.indices[3 * triangle + i]]);
    };
    const Vec3 u = corner(1) - corner(0);
    const Vec3 v = corner(2) - corner(0);
    const double distance = Dot(corner(0) - ray.origin, Cross(u, v)) /
                            Dot(ray.direction, Cross(u, v));
    if (!std::isfinite(distance)) return std::nullopt;
    const auto section =
        std::ranges::find_if(mesh_.sections, [&](const Mesh::Section& each) {
          return 3 * triangle < each.first_index + each.index_count;
        });
    return RayIndex::Hit{
        nullptr, section->slot, std::max(0.0, distance),
        Cross(placement.ApplyLinear(u), placement.ApplyLinear(v))};
  }

 private:
  void Build() {
    scene_ =
        NewEmbreeScene(RTC_GEOMETRY_TYPE_TRIANGLE, [&](RTCGeometry geometry) {
          const auto fill = [&](RTCBufferType type, RTCFormat format,
                                const void* data, size_t count) {
            constexpr size_t kTripleBytes = 12;
            std::memcpy(rtcSetNewGeometryBuffer(geometry, type, 0, format,
                                                kTripleBytes, count),
                        data, kTripleBytes * count);
          };
          fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3,
               mesh_.positions.data(), mesh_.positions.size());
          fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh_.indices.data(),
               mesh_.indices.size() / 3);
        });
  }

  const Mesh& mesh_;
  Box3 bounds_;
  std::once_flag once_;
  EmbreeScene scene_{nullptr, rtcReleaseScene};
};

}  // namespace

// An index of the parts' bounding boxes, which picks the meshes to test a ray
// against.
class RayIndex::Targets {
 public:
  explicit Targets(const Snapshot& snapshot)
      : nodes_(PlaceVisible({.nodes = Model::NodesOf(snapshot)})) {
    for (const PlacedNode& node : nodes_) {
      for (const Part& part : node.node->parts.list) {
        if (!part.is_annotation()) Add(node, part);
      }
    }
    boxes_ = NewEmbreeScene(RTC_GEOMETRY_TYPE_USER, [&](RTCGeometry geometry) {
      rtcSetGeometryUserPrimitiveCount(geometry, list_.size());
      rtcSetGeometryUserData(geometry, this);
      rtcSetGeometryBoundsFunction(geometry, Bound, nullptr);
      rtcSetGeometryIntersectFunction(geometry, Note);
    });
  }

  std::optional<Hit> Cast(const Ray& ray,
                          absl::FunctionRef<bool(Handle)> accepts) const {
    if (list_.empty()) return std::nullopt;
    Search search;
    rtcInitRayQueryContext(&search);
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.context = &search;
    Intersect(boxes_.get(), bounds_, /*is_centred=*/true, ray, &arguments);
    std::optional<Hit> nearest;
    for (const uint32_t index : search.entered) {
      const auto& [node, mesh, placement, inverse, bounds] = list_[index];
      if (!accepts(node->node->handle)) continue;
      const std::optional<Hit> hit = mesh->Cast(
          {inverse.Apply(ray.origin), inverse.ApplyLinear(ray.direction)},
          placement);
      if (!hit || (nearest && hit->distance >= nearest->distance)) continue;
      nearest = hit;
      nearest->node = node;
    }
    return nearest;
  }

 private:
  struct Target {
    const PlacedNode* node;
    MeshIndex* mesh;
    Matrix placement;
    Matrix inverse;
    Box3 bounds;
  };
  struct Search : RTCRayQueryContext {
    // The targets whose boxes the ray enters.
    std::set<uint32_t> entered;
  };

  void Add(const PlacedNode& node, const Part& part) {
    const Matrix placement = node.world * Matrix::Of(part.transform);
    const std::optional<Matrix> inverse = placement.Inverse();
    if (!inverse) return;
    MeshIndex& mesh =
        meshes_.try_emplace(part.mesh->id, *part.mesh).first->second;
    const Box3 bounds = mesh.bounds().Placed(placement);
    bounds_.Add(bounds);
    list_.push_back({&node, &mesh, placement, *inverse, bounds});
  }

  // Each box is grown by more than rounding to float can move it or a ray.
  static void Bound(const RTCBoundsFunctionArguments* call) {
    const auto& self = *static_cast<const Targets*>(call->geometryUserPtr);
    const Vec3 centre = self.bounds_.centre();
    const Vec3 margin =
        Vec3{1, 1, 1} * (1e-5 * (1 + Length(self.bounds_.size())));
    const Vec3 min = self.list_[call->primID].bounds.min - centre - margin;
    const Vec3 max = self.list_[call->primID].bounds.max - centre + margin;
    const auto f = [](double value) { return static_cast<float>(value); };
    *call->bounds_o = {f(min.x), f(min.y), f(min.z), 0,
                       f(max.x), f(max.y), f(max.z), 0};
  }

  static void Note(const RTCIntersectFunctionNArguments* call) {
    static_cast<Search*>(call->context)->entered.insert(call->primID);
  }

  const std::deque<PlacedNode> nodes_;
  std::unordered_map<uint64_t, MeshIndex> meshes_;
  std::vector<Target> list_;
  Box3 bounds_;
  EmbreeScene boxes_{nullptr, rtcReleaseScene};
};

RayIndex::RayIndex(const Snapshot& snapshot)
    : targets_(std::make_unique<Targets>(snapshot)) {}

RayIndex::~RayIndex() = default;

std::optional<RayIndex::Hit> RayIndex::Cast(
    const Ray& ray, absl::FunctionRef<bool(Handle)> accepts) const {
  return targets_->Cast(ray, accepts);
}

}  // namespace lintel
