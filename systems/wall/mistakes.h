#ifndef LINTEL_SYSTEMS_WALL_MISTAKES_H_
#define LINTEL_SYSTEMS_WALL_MISTAKES_H_

#include <optional>

#include "systems/wall/components.h"

// Arrangements of walls that are legal, but seldom meant.

namespace lintel {

// An end that meets nothing is suspect within this distance of another wall, in
// metres.
inline constexpr double kNearMiss = 0.05;

// Returns the gap if `end` is within kNearMiss of an end of `other`, or stops
// short of its face by 1 mm to kNearMiss.
std::optional<double> NearMiss(Vec2 end, const WallAxis& other);

// True if each wall comes out further than `tolerance` on the far side of the
// other.
bool Cross(const WallAxis& a, const WallAxis& b, double tolerance);

// True if two walls that overlap do so as they part: one ends on the
// other, or both are straight and lie at about 0.6 to 30 degrees to each
// other.
bool Diverge(const WallAxis& a, const WallAxis& b);

// True if one wall runs along inside the other: for over 50 mm if both are
// straight, and otherwise for its whole length. Walls that only cross or join
// do not count.
bool RunTogether(const WallAxis& a, const WallAxis& b);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_MISTAKES_H_
