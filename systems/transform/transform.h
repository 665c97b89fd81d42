#ifndef LINTEL_SYSTEMS_TRANSFORM_TRANSFORM_H_
#define LINTEL_SYSTEMS_TRANSFORM_TRANSFORM_H_

#include <string_view>

#include "kernel/geometry/transform.h"
#include "kernel/schedule/engine.h"

namespace lintel {

// Where a system puts a node in its parent's frame. The authored transform
// applies within it.
struct Placement {
  static constexpr std::string_view kName = "_Placement";

  friend bool operator==(const Placement&, const Placement&) = default;

  Frame frame;
};

// Placement × authored transform. Every active node has one.
struct LocalTransform {
  static constexpr std::string_view kName = "_Transform";

  friend bool operator==(const LocalTransform&,
                         const LocalTransform&) = default;

  Transform value;
};

void RegisterTransform(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_TRANSFORM_TRANSFORM_H_
