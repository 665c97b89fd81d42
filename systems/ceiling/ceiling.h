#ifndef LINTEL_SYSTEMS_CEILING_CEILING_H_
#define LINTEL_SYSTEMS_CEILING_CEILING_H_

#include <string_view>

#include "kernel/geometry/polygon.h"
#include "kernel/schedule/plugin.h"

namespace lintel {

// The hole that a node makes in its parent ceiling, in plan.
struct CeilingHole {
  static constexpr std::string_view kName = "_CeilingHole";

  friend bool operator==(const CeilingHole&, const CeilingHole&) = default;

  Ring outline;
};

// A ceiling as authored, and the height at which it hangs in its level.
struct CeilingPlan {
  static constexpr std::string_view kName = "_CeilingPlan";

  Box Bounds() const { return BoundsOf(shape.outline); }

  friend bool operator==(const CeilingPlan&, const CeilingPlan&) = default;

  Shape shape;
  double height;
};

Plugin CeilingPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_CEILING_CEILING_H_
