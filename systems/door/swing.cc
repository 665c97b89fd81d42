#include "systems/door/swing.h"

#include <numbers>

#include "systems/door/leaf.h"
#include "systems/opening/joinery.h"

namespace lintel {

Ring Swing::Sector() const {
  constexpr int kFacets = 12;
  Ring sector = {hinge};
  for (int i = 0; i <= kFacets; ++i) {
    const double angle = std::numbers::pi / 2 * i / kFacets;
    sector.push_back(hinge + shut * std::cos(angle) + open * std::sin(angle));
  }
  return sector;
}

std::vector<Swing> SwingsOf(const v1::Door& door) {
  const double half = door.width() / 2 - door.frame_width();
  if (door.bare() || door.type() > v1::Door::TYPE_FRENCH || !HasLeaf(door) ||
      half <= 0) {
    return {};
  }
  const auto leaf = [&](double side, double width) {
    return Swing{{side * half, 0},
                 {-side * width, 0},
                 {0, door.swings_back() ? -width : width}};
  };
  if (door.type() >= v1::Door::TYPE_DOUBLE) {
    return {leaf(-1, half), leaf(1, half)};
  }
  return {leaf(SignOf(door.hinges()), 2 * half)};
}

}  // namespace lintel
