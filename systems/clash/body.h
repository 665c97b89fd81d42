#ifndef LINTEL_SYSTEMS_CLASH_BODY_H_
#define LINTEL_SYSTEMS_CLASH_BODY_H_

#include <string>
#include <string_view>
#include <vector>

#include "kernel/geometry/transform.h"
#include "lintel/v1/scene.pb.h"
#include "systems/wall/components.h"
#include "systems/wall/footprint.h"

namespace lintel {

// An upright prism, in a level's frame.
struct Block {
  friend bool operator==(const Block&, const Block&) = default;

  // Convex.
  Ring plan;
  Interval y;
};

// The space that a node takes up, or must have clear.
struct Body {
  enum class Role { kWall, kItem, kSwing };

  Box Bounds() const;
  friend bool operator==(const Body&, const Body&) = default;

  std::string id;
  Role role;
  std::vector<Block> blocks;
  // The place among its Bodies of the nearest that it hangs from or stands on;
  // -1 for none.
  int holder = -1;
};

// Those of a child of a level, and of its descendants. Holders come first.
struct Bodies {
  static constexpr std::string_view kName = "_Bodies";

  Box Bounds() const;
  friend bool operator==(const Bodies&, const Bodies&) = default;

  std::vector<Body> list;
};

// Each opening is left clear over its bounding rectangle.
std::vector<Block> BlocksOfWall(const WallAxis& axis,
                                const WallFootprint& footprint,
                                const WallSpan& span, double base,
                                absl::Span<const Box> openings);
// None for one so flat that things stand on it, such as a rug.
std::vector<Block> BlocksOfItem(const v1::Item& item, const Matrix& placement);
std::vector<Block> BlocksOfSwing(const v1::Door& door, const Matrix& placement);

// Whether they reach further than `tolerance` into each other.
bool Collide(const Body& a, const Body& b, double tolerance);
// Whether each wall comes out on the far side of the other.
bool Cross(const WallAxis& a, const WallAxis& b, double tolerance);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_CLASH_BODY_H_
