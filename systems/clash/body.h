#ifndef LINTEL_SYSTEMS_CLASH_BODY_H_
#define LINTEL_SYSTEMS_CLASH_BODY_H_

#include <string>
#include <string_view>
#include <vector>

#include "kernel/geometry/box3.h"
#include "kernel/geometry/transform.h"
#include "kernel/schedule/plugin.h"
#include "systems/common/occupancy.h"

namespace lintel {

// The space that a node takes up, or must have clear, in its level's frame.
struct Body {
  using Role = Occupancy::Role;
  using Use = Occupancy::Use;

  // Grows `bounds` to hold the blocks and facets.
  void Measure();
  friend bool operator==(const Body&, const Body&) = default;

  std::string id;
  Role role;
  std::vector<Block> blocks;
  // The triangles of a roof, which has no blocks.
  std::vector<RoofFacet> facets;
  Use use = Use::kOther;
  Box3 bounds;
  // The index in Bodies::list of the nearest body that this one hangs from or
  // stands on, or -1 if there is none.
  int holder = -1;
};

// The bodies of a child of a level and of its descendants. A holder comes
// before the bodies that it holds.
struct Bodies {
  static constexpr std::string_view kName = "_Bodies";

  Box Bounds() const;
  friend bool operator==(const Bodies&, const Bodies&) = default;

  std::vector<Body> list;
};

// Returns the upright prism round a block that `placement` may tilt.
Block Placed(const Block& own, const Matrix& placement);

// True if `own` reaches further than `tolerance` into `other`, whose frame is
// `lift` above its own. Only `other` may be a roof.
//
// If `lift` is zero, a seat may be pushed under a table that is at least 0.6 m
// high. A wall, a column or a beam is built into a roof's deck, and so collides
// only if it comes out through the shingles.
bool Collide(const Body& own, const Body& other, double lift, double tolerance);

// Adds the system that gives Bodies to each child of a level, and to each roof
// wherever it stands. It runs only while the scene has the `clashes` resource.
void AddBodySystem(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_CLASH_BODY_H_
