#ifndef LINTEL_SYSTEMS_CLASH_BODY_H_
#define LINTEL_SYSTEMS_CLASH_BODY_H_

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/geometry/box3.h"
#include "lintel/v1/scene.pb.h"
#include "systems/common/occupancy.h"
#include "systems/wall/components.h"
#include "systems/wall/footprint.h"

namespace lintel {

// A triangle of a roof.
struct RoofFacet {
  friend bool operator==(const RoofFacet&, const RoofFacet&) = default;

  std::array<Vec3, 3> corners;
  bool shingled;
};

// The space that a node takes up, or must have clear, in its level's frame.
struct Body {
  // Of two on one level, the later in this order looks for the other.
  enum class Role {
    kSlab,
    kRoof,
    kWall,
    kColumn,
    kStair,
    kItem,
    kOpening,
    kSwing
  };
  // What an item is for, where that lets it share space.
  enum class Use { kOther, kTable, kSeat, kRecessed };

  // Sets `bounds` from the blocks and facets.
  void Measure();
  friend bool operator==(const Body&, const Body&) = default;

  std::string id;
  Role role;
  std::vector<Block> blocks;
  // A roof has these in place of blocks.
  std::vector<RoofFacet> facets;
  Use use = Use::kOther;
  Box3 bounds;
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

// Returns the upright prism round a block that `placement` may tilt.
Block Placed(const Block& own, const Matrix& placement);

// Each opening is left clear over its bounding rectangle.
std::vector<Block> BlocksOfWall(const WallAxis& axis,
                                const WallFootprint& footprint,
                                const WallSpan& span,
                                absl::Span<const Box> openings);
// The hole in a wall, and a little way out from each face.
std::vector<Block> BlocksOfOpening(const WallAxis& axis, const WallSpan& span,
                                   const Box& hole);
// None for one so flat that things stand on it, such as a rug.
std::vector<Block> BlocksOfItem(const v1::Item& item, const Matrix& placement);
std::vector<Block> BlocksOfSwing(const v1::Door& door, const Matrix& placement);
std::vector<Block> BlocksOfSlab(const Shape& shape, Interval y);

// Tells tables and seats by a word in the node's name or id, or its asset's id
// or category.
Body::Use UseOf(const v1::Node& item);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_CLASH_BODY_H_
