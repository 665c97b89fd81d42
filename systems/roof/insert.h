#ifndef LINTEL_SYSTEMS_ROOF_INSERT_H_
#define LINTEL_SYSTEMS_ROOF_INSERT_H_

#include <functional>
#include <string_view>

#include "absl/types/span.h"
#include "kernel/geometry/weak_cache.h"
#include "systems/roof/solids.h"

// How a child of a roof segment, such as a dormer or a skylight, is let into
// the roof. The child draws itself; the roof makes way for it.

namespace lintel {

// This bit marks the faces of an insert in the mesh of a RoofSolid, where they
// have a slot of their own. No such face is drawn.
inline constexpr FaceLabel kInsertFace = 1 << 10;
inline constexpr std::string_view kInsertSlot = "insert";

struct InsertSolids {
  // What the child takes up. It is cut out of the roof's mesh, and joined to
  // the roof in all else: slopes end against it, and rooms end under it.
  Solid body;
  // What the child adds to the attic. It may overlap the body.
  Solid hollow;
};

// The component by which a child of a segment changes its roof.
struct RoofInsert {
  static constexpr std::string_view kName = "_RoofInsert";

  // Makes the solids, given those of the segment and its placement in `csg`. It
  // may run on any thread.
  using Builder = std::function<InsertSolids(
      const SegmentSolids& segment, const Matrix& placement, Csg& csg)>;

  const Box3& Shown() const { return bounds; }

  friend bool operator==(const RoofInsert& a, const RoofInsert& b) {
    return a.digest == b.digest;
  }

  // A hash of all that the other members depend on.
  Digest digest;
  // A box in the segment's frame that holds all of the solids that matters.
  Box3 bounds;
  Builder build;
};

// See join.h.
struct PlacedSegment;

// Cuts the bodies of all the segments' inserts out of all their envelopes, and
// adds each hollow to its segment's `interior` and `under_deck`. The part of a
// body that is not under the deck joins its segment's `plugs`, or the envelope
// if the segment is a sibling's. `solids` are the segments', moved by `frame`.
void LetInInserts(absl::Span<const PlacedSegment> segments, const Matrix& frame,
                  absl::Span<SegmentSolids> solids, Csg& csg);

// Moves the plugs out of `solids`, and returns their union.
Solid TakePlugs(absl::Span<SegmentSolids> solids, Csg& csg);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_INSERT_H_
