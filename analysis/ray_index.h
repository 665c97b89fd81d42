#ifndef LINTEL_ANALYSIS_RAY_INDEX_H_
#define LINTEL_ANALYSIS_RAY_INDEX_H_

#include <memory>
#include <optional>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "analysis/placed.h"

namespace lintel {

struct Ray {
  Vec3 origin;
  Vec3 direction;
};

// Uses Embree to find what rays hit among a snapshot's visible meshes. Rays
// pass through markings, such as zones. Call `snapshot.Get<RayIndex>()`, so
// that all readers share one index. Thread-safe.
class RayIndex {
 public:
  struct Hit {
    const PlacedNode* node;
    // The name of the material slot that the triangle belongs to.
    std::string_view slot;
    // The distance from the ray's origin, in metres.
    double distance;
    // A normal of the triangle. It may have any length, and face either way.
    Vec3 normal;
  };

  explicit RayIndex(const Snapshot& snapshot);
  ~RayIndex();

  // Returns the nearest hit on a node that `accepts` takes. Of equally near
  // ones, the first node in the hierarchy wins. `ray.direction` must be of unit
  // length.
  std::optional<Hit> Cast(const Ray& ray,
                          absl::FunctionRef<bool(Handle)> accepts) const;

 private:
  class Targets;

  const std::unique_ptr<const Targets> targets_;
};

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_RAY_INDEX_H_
