#ifndef LINTEL_SYSTEMS_TRANSFORM_TRANSFORM_H_
#define LINTEL_SYSTEMS_TRANSFORM_TRANSFORM_H_

#include <string_view>

#include "kernel/geometry/transform.h"
#include "kernel/schedule/plugin.h"

namespace lintel {

// Where a system puts a node in its parent's frame. The authored transform
// applies within it.
struct Placement {
  static constexpr std::string_view kName = "_Placement";

  friend bool operator==(const Placement&, const Placement&) = default;

  Frame frame;
};

// How far motion has carried a node, along its own axes.
struct Movement {
  static constexpr std::string_view kName = "_Movement";

  friend bool operator==(const Movement&, const Movement&) = default;

  Transform offset;
};

// A node's transform relative to its parent. Every active node has one.
struct LocalTransform {
  static constexpr std::string_view kName = "_Transform";

  friend bool operator==(const LocalTransform&,
                         const LocalTransform&) = default;

  Transform value;
};

// Returns placement × authored transform × movement. A null argument counts as
// the identity.
Transform Compose(const Placement* placement, const v1::Transform* authored,
                  const Movement* movement);

// Returns the plugin for groups and custom kinds, which also gives nodes their
// LocalTransform.
Plugin TransformPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_TRANSFORM_TRANSFORM_H_
