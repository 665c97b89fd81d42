#include <cmath>

#include "analysis/answers.h"
#include "analysis/ray_index.h"
#include "analysis/scope.h"
#include "systems/common/convert.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

void Set(const Vec3& value, v1::Vector& vector) {
  vector.set_x(value.x + 0.0);
  vector.set_y(value.y + 0.0);
  vector.set_z(value.z + 0.0);
}

}  // namespace

absl::StatusOr<v1::CastRayResponse> Answer(const Model& model,
                                           const v1::CastRayRequest& request) {
  const Vec3 origin = ToVec3(request.origin());
  const Vec3 direction = ToVec3(request.direction());
  if (!std::isfinite(Length(origin))) {
    return absl::InvalidArgumentError("origin must be finite");
  }
  if (!std::isnormal(Length(direction))) {
    return absl::InvalidArgumentError("direction must be finite, and not zero");
  }
  ASSIGN_OR_RETURN(const Scope scope, Scope::Of(request.scope(), model));
  const Ray ray = {origin, Normalized(direction)};
  const std::optional<RayIndex::Hit> found =
      model.snapshot->Get<RayIndex>().Cast(
          ray, [&](Handle node) { return scope.Includes(node); });
  v1::CastRayResponse response;
  if (!found) return response;
  v1::CastRayResponse::Hit& hit = *response.mutable_hit();
  hit.set_node(found->node->id());
  hit.set_kind(found->node->node->kind);
  hit.set_slot(found->slot);
  hit.set_distance(found->distance);
  Set(origin + ray.direction * found->distance, *hit.mutable_point());
  Set(Normalized(found->normal) * (Dot(found->normal, direction) > 0 ? -1 : 1),
      *hit.mutable_normal());
  return response;
}

}  // namespace lintel
