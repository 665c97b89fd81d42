#include "analysis/picture/stage.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <tuple>
#include <vector>

#include "absl/types/span.h"
#include "analysis/embree_scene.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/measure.h"
#include "kernel/geometry/work.h"

namespace lintel::picture {
namespace {

// Surfaces within this distance of each other, in metres, coincide.
constexpr double kCoincident = 5e-4;

// What a hit needs to know of one triangle.
struct Facet {
  std::array<float, 3> normal;
  // The first of the mesh's indices for the triangle that this is a piece of.
  uint32_t first_index;
  // Null if the facet is flat and has no texture.
  const PlacedPart* part;
  const Finish* finish;
  Traits::Layer rank;
};

std::array<float, 3> Floats(const Vec3& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y),
          static_cast<float>(v.z)};
}

bool IsFlat(const Mesh& mesh, uint32_t first_index) {
  const auto normal = [&](int i) {
    return mesh.normals[mesh.indices[first_index + i]];
  };
  return normal(0) == normal(1) && normal(0) == normal(2);
}

// Sets the hit's shading normal and texture coordinates from the facet's mesh.
void Interpolate(const Facet& facet, const Vec3& point, Stage::Hit& hit) {
  const Mesh& mesh = facet.part->mesh();
  const uint32_t* const indices = &mesh.indices[facet.first_index];
  std::array<Vec3, 3> arms;
  for (int i = 0; i < 3; ++i) {
    arms[i] =
        facet.part->placement.Apply(ToVec3(mesh.positions[indices[i]])) - point;
  }
  const double whole =
      Dot(hit.normal, Cross(arms[1] - arms[0], arms[2] - arms[0]));
  if (whole == 0) return;
  Vec3 normal;
  for (int i = 0; i < 3; ++i) {
    const double weight =
        Dot(hit.normal, Cross(arms[(i + 1) % 3], arms[(i + 2) % 3])) / whole;
    normal = normal + ToVec3(mesh.normals[indices[i]]) * weight;
    hit.uv = hit.uv +
             Vec2{mesh.uvs[indices[i]][0], mesh.uvs[indices[i]][1]} * weight;
  }
  normal =
      Normalized(NormalMatrixOf(facet.part->placement).ApplyLinear(normal));
  hit.shading = Dot(normal, hit.normal) < 0 ? normal * -1 : normal;
}

const v1::Material& MaterialOfCut() {
  static const v1::Material* const kMaterial = [] {
    auto* const material = new v1::Material;
    material->set_color("#3c3d42");
    material->set_roughness(1);
    return material;
  }();
  return *kMaterial;
}

}  // namespace

// Triangles in one Embree scene. Its coordinates are relative to the middle of
// the stage, so that they keep their precision as floats.
class Stage::Layer {
 public:
  explicit Layer(const Box3& bounds)
      : centre_(bounds.centre()), radius_(Length(bounds.size()) / 2 + 1) {}

  // Adds a convex polygon, which runs counter-clockwise as seen from its front.
  void Add(absl::Span<const Vec3> polygon, Facet facet) {
    for (size_t i = 2; i < polygon.size(); ++i) {
      const Vec3 area =
          Cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
      facet.normal = Floats(Normalized(area));
      facets_.push_back(facet);
      for (const size_t k : {size_t{0}, i - 1, i}) {
        corners_.push_back(Floats(polygon[k] - centre_));
      }
    }
    // Embree's index takes about as much again.
    memory_.Holds(3 * (sizeof(Facet) + 3 * sizeof corners_[0]) *
                  facets_.size());
  }

  void Commit() {
    if (facets_.empty() || Work::Halted()) return;
    scene_ =
        NewEmbreeScene(RTC_GEOMETRY_TYPE_TRIANGLE, [&](RTCGeometry geometry) {
          constexpr size_t kTripleBytes = 12;
          std::ranges::copy(
              corners_,
              static_cast<std::array<float, 3>*>(rtcSetNewGeometryBuffer(
                  geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                  kTripleBytes, corners_.size())));
          auto* const indices = static_cast<uint32_t*>(rtcSetNewGeometryBuffer(
              geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
              kTripleBytes, facets_.size()));
          std::iota(indices, indices + corners_.size(), 0);
        });
  }

  bool Blocks(const Sightline& ray, double reach) const {
    RTCRay query;
    if (!Aim(ray, {0, reach}, query)) return false;
    rtcOccluded1(scene_.get(), &query);
    return query.tfar < 0;
  }

  std::optional<Hit> Nearest(const Sightline& ray, Interval range) const {
    RTCRayHit query = {.hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    if (!Aim(ray, range, query.ray)) return std::nullopt;
    rtcIntersect1(scene_.get(), &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    const uint32_t index = Foremost(query, ray.direction);
    const Facet& facet = facets_[index];
    const Vec3 normal = ToVec3(facet.normal);
    const double slope = Dot(normal, ray.direction);
    const double distance =
        Dot(normal, ToVec3(corners_[3 * index]) + centre_ - ray.origin) / slope;
    if (!std::isfinite(distance)) return std::nullopt;
    const Vec3 facing = slope < 0 ? normal : normal * -1;
    Hit hit = {distance, facing, facing, slope < 0, facet.finish};
    if (facet.part != nullptr) Interpolate(facet, ray.At(distance), hit);
    return hit;
  }

 private:
  // The search for the best of the facets that coincide at one point.
  struct Contest : RTCRayQueryContext {
    auto MeritOf(uint32_t index) const {
      const Facet& facet = layer->facets_[index];
      return std::tuple(Dot(ToVec3(facet.normal), direction) < 0, facet.rank,
                        index);
    }

    const Layer* layer;
    Vec3 direction;
    uint32_t best;
  };

  // Returns false if the ray cannot meet anything. One that starts far away is
  // first advanced, to keep precision.
  bool Aim(const Sightline& ray, Interval range, RTCRay& query) const {
    const double nearest = Dot(centre_ - ray.origin, ray.direction);
    const double from = std::max(range.from, nearest - radius_);
    const double to = std::min(range.to, nearest + radius_);
    const Vec3 start = ray.At(from) - centre_;
    if (scene_ == nullptr ||
        !(from < to && Dot(start, start) <= 4 * radius_ * radius_)) {
      return false;
    }
    const auto [x, y, z] = Floats(start);
    const auto [dx, dy, dz] = Floats(ray.direction);
    query = {x, y, z, 0, dx, dy, dz, 0, static_cast<float>(to - from), ~0U};
    return true;
  }

  // Which of two coinciding triangles Embree finds depends on rounding, so a
  // short ray goes through all of them.
  uint32_t Foremost(const RTCRayHit& found, const Vec3& direction) const {
    Contest contest;
    rtcInitRayQueryContext(&contest);
    contest.layer = this;
    contest.direction = direction;
    contest.best = found.hit.primID;
    RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
    arguments.context = &contest;
    arguments.filter = [](const RTCFilterFunctionNArguments* call) {
      auto& self = *static_cast<Contest*>(call->context);
      const uint32_t other = RTCHitN_primID(call->hit, call->N, 0);
      if (other != self.best && self.MeritOf(other) > self.MeritOf(self.best)) {
        self.best = other;
      }
      call->valid[0] = 0;
    };
    RTCRay query = found.ray;
    const double slack = kCoincident + 2e-6 * radius_;
    query.tnear = std::max(0.0, query.tfar - slack);
    query.tfar += slack;
    rtcOccluded1(scene_.get(), &query, &arguments);
    return contest.best;
  }

  const Vec3 centre_;
  const double radius_;
  std::vector<Facet> facets_;
  // Three for each facet.
  std::vector<std::array<float, 3>> corners_;
  WorkingMemory memory_;
  EmbreeScene scene_{nullptr, rtcReleaseScene};
};

Stage::Stage(const Model& model, const Shot& shot, Finishes& finishes) {
  for (const Prop& prop : shot.props) bounds_.Add(prop.part.bounds);
  if (bounds_.empty()) bounds_.Add(Vec3());
  clearance_ = 2 * kCoincident + 4e-6 * Length(bounds_.size());
  for (auto& layer : layers_) layer = std::make_unique<Layer>(bounds_);
  for (const Prop& prop : shot.props) {
    if (!Work::Halted()) Add(model, prop, finishes);
  }
  for (const auto& layer : layers_) layer->Commit();
}

Stage::~Stage() = default;

void Stage::Add(const Model& model, const Prop& prop, Finishes& finishes) {
  const PlacedPart& part = prop.part;
  const Box3 span = prop.to_cut ? part.bounds.Placed(*prop.to_cut) : Box3();
  if (prop.to_cut && span.min.z > 0) return;
  const bool is_cut = span.max.z > 0;
  const Mesh& mesh = part.mesh();
  for (const Mesh::Section& section : mesh.sections) {
    const Finish& finish =
        finishes.Of(model.MaterialOf(part.node(), section.slot));
    Layer& layer = *layers_[finish.is_clear ? 1 : 0];
    uint32_t index = section.first_index;
    ForEachTriangle(mesh, section, part.placement, [&](auto... corners) {
      const std::array whole = {
          part.placement.Apply(ToVec3(mesh.positions[corners]))...};
      const bool is_plain = finish.texture == nullptr && IsFlat(mesh, index);
      const Facet facet = {{},
                           index,
                           is_plain ? nullptr : &part,
                           &finish,
                           part.node().traits->layer};
      index += 3;
      if (!is_cut) return layer.Add(whole, facet);
      layer.Add(
          WherePositive(
              whole, [&](const Vec3& p) { return -prop.to_cut->Apply(p).z; }),
          facet);
    });
  }
  if (is_cut && Measures::Of(mesh).open_edges == 0) {
    AddCutFaces(prop, finishes.Of(MaterialOfCut()));
  }
}

void Stage::AddCutFaces(const Prop& prop, const Finish& finish) {
  const Matrix to_world = *prop.to_cut->Inverse();
  for (const Shape& face :
       CutOf(prop.part.mesh(), *prop.to_cut * prop.part.placement)) {
    for (const Ring& piece : ConvexPieces(face)) {
      std::vector<Vec3> polygon;
      polygon.reserve(piece.size());
      for (const Vec2 point : piece) {
        polygon.push_back(to_world.Apply({point.x, point.y, 0}));
      }
      layers_[0]->Add(polygon,
                      {.finish = &finish, .rank = Traits::Layer::kNotes});
    }
  }
}

std::optional<Stage::Hit> Stage::Nearest(Kind kind, const Sightline& ray,
                                         Interval range) const {
  return layers_[kind == Kind::kClear ? 1 : 0]->Nearest(ray, range);
}

bool Stage::Blocks(const Sightline& ray, double reach) const {
  return layers_[0]->Blocks(ray, reach);
}

}  // namespace lintel::picture
