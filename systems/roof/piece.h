#ifndef LINTEL_SYSTEMS_ROOF_PIECE_H_
#define LINTEL_SYSTEMS_ROOF_PIECE_H_

#include <memory>
#include <string_view>

#include "kernel/schedule/plugin.h"
#include "systems/roof/segment.h"

namespace lintel {

// A segment, as it stands in its roof.
struct RoofPiece {
  static constexpr std::string_view kName = "_RoofPiece";

  friend bool operator==(const RoofPiece& a, const RoofPiece& b) {
    return a.matrix == b.matrix && a.shape->digest() == b.shape->digest();
  }

  // The shape is never null.
  std::shared_ptr<const SegmentShape> shape;
  Matrix matrix;
};

// A segment without its children's inserts, which are placed by it.
struct BarePiece {
  static constexpr std::string_view kName = "_BarePiece";

  friend bool operator==(const BarePiece&, const BarePiece&) = default;

  RoofPiece piece;
};

// Adds the system that makes a segment's RoofPiece from its BarePiece and the
// RoofInsert of each of its children.
void AddInsertSystem(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_PIECE_H_
