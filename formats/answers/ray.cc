#include <algorithm>

#include "formats/answers/answers.h"
#include "formats/answers/placed.h"
#include "formats/scope.h"
#include "systems/common/convert.h"

namespace lintel {
namespace {

struct Ray {
  Vec3 origin;
  Vec3 direction;
};

struct Bounds {
  Vec3 min = {Box::kFar, Box::kFar, Box::kFar};
  Vec3 max = min * -1;
};

Bounds BoundsOf(const Mesh& mesh) {
  Bounds bounds;
  for (const auto& position : mesh.positions) {
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      bounds.min.*axis =
          std::min(bounds.min.*axis, ToVec3(position).*axis - 1e-6);
      bounds.max.*axis =
          std::max(bounds.max.*axis, ToVec3(position).*axis + 1e-6);
    }
  }
  return bounds;
}

bool Enters(const Ray& ray, const Bounds& bounds, double within) {
  double from = 0;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const double low =
        (bounds.min.*axis - ray.origin.*axis) / ray.direction.*axis;
    const double high =
        (bounds.max.*axis - ray.origin.*axis) / ray.direction.*axis;
    from = std::max(from, std::min(low, high));
    within = std::min(within, std::max(low, high));
  }
  return from <= within;
}

// In lengths of the ray's direction; infinite if it misses. No ray slips
// between two triangles.
double DistanceTo(const Ray& ray, const Vec3& corner, const Vec3& u,
                  const Vec3& v) {
  constexpr double kSlack = 1e-9;
  const Vec3 normal = Cross(u, v);
  const Vec3 offset = ray.origin - corner;
  const Vec3 moment = Cross(offset, ray.direction);
  const double facing = -Dot(ray.direction, normal);
  const double a = Dot(v, moment) / facing;
  const double b = -Dot(u, moment) / facing;
  const double distance = Dot(offset, normal) / facing;
  return a >= -kSlack && b >= -kSlack && a + b <= 1 + kSlack && distance >= 0
             ? distance
             : Box::kFar;
}

void Set(const Vec3& value, v1::Vector& vector) {
  vector.set_x(value.x + 0.0);
  vector.set_y(value.y + 0.0);
  vector.set_z(value.z + 0.0);
}

class Caster {
 public:
  explicit Caster(const Ray& ray) : ray_(ray) {}

  void Try(const PlacedNode& placed, const Part& part) {
    const Mesh& mesh = *part.mesh;
    const Matrix placement = placed.world * Matrix::Of(part.transform);
    const std::optional<Matrix> inverse = placement.Inverse();
    if (!inverse) return;
    const Ray own = {inverse->Apply(ray_.origin),
                     inverse->ApplyLinear(ray_.direction)};
    const auto [bounds, added] = bounds_.try_emplace(mesh.id);
    if (added) bounds->second = BoundsOf(mesh);
    if (!Enters(own, bounds->second, nearest_)) return;
    for (const Mesh::Section& section : mesh.sections) {
      ForEachTriangle(
          mesh, section, placement, [&](uint32_t a, uint32_t b, uint32_t c) {
            const Vec3 corner = ToVec3(mesh.positions[a]);
            const Vec3 u = ToVec3(mesh.positions[b]) - corner;
            const Vec3 v = ToVec3(mesh.positions[c]) - corner;
            const double distance = DistanceTo(own, corner, u, v);
            if (distance < nearest_) {
              Record(placed, section.slot, distance,
                     Cross(placement.ApplyLinear(u), placement.ApplyLinear(v)));
            }
          });
    }
  }

  v1::CastRayResponse Finish() && { return std::move(response_); }

 private:
  void Record(const PlacedNode& placed, const std::string& slot,
              double distance, const Vec3& normal) {
    nearest_ = distance;
    v1::CastRayResponse::Hit& hit = *response_.mutable_hit();
    hit.set_node(placed.id());
    hit.set_kind(placed.node->kind);
    hit.set_slot(slot);
    hit.set_distance(distance);
    Set(ray_.origin + ray_.direction * distance, *hit.mutable_point());
    Set(Normalized(normal) * (Dot(normal, ray_.direction) > 0 ? -1 : 1),
        *hit.mutable_normal());
  }

  const Ray ray_;
  double nearest_ = Box::kFar;
  absl::flat_hash_map<uint64_t, Bounds> bounds_;
  v1::CastRayResponse response_;
};

}  // namespace

absl::StatusOr<v1::CastRayResponse> Answer(Model model,
                                           const v1::CastRayRequest& request) {
  const Vec3 origin = ToVec3(request.origin());
  const Vec3 direction = ToVec3(request.direction());
  if (!std::isfinite(Length(origin))) {
    return absl::InvalidArgumentError("origin must be finite");
  }
  if (!std::isnormal(Length(direction))) {
    return absl::InvalidArgumentError("direction must be finite, and not zero");
  }
  if (absl::Status status = Restrict(request.scope(), model); !status.ok()) {
    return status;
  }
  Caster caster({origin, Normalized(direction)});
  for (const PlacedNode& placed : PlaceVisible(model)) {
    if (placed.node->look().has_zone()) continue;
    for (const Part& part : placed.node->parts.list) caster.Try(placed, part);
  }
  return std::move(caster).Finish();
}

}  // namespace lintel
