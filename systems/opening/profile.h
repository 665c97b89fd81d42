#ifndef LINTEL_SYSTEMS_OPENING_PROFILE_H_
#define LINTEL_SYSTEMS_OPENING_PROFILE_H_

#include <array>

#include "kernel/geometry/polygon.h"
#include "kernel/geometry/transform.h"
#include "lintel/v1/openings.pb.h"

namespace lintel {

// The outline of a door or window, centred on its origin.
struct OpeningOutline {
  static OpeningOutline Of(const v1::Door& door);
  static OpeningOutline Of(const v1::Window& window);

  // Counter-clockwise.
  Ring Trace() const;

  // The outline within a frame of that width. Its size may be negative.
  OpeningOutline Shrunk(double margin) const;

  // The hole that it needs in a wall of `thickness`.
  OpeningOutline Hole(double thickness) const;

  Vec2 size;
  // The rise of a half ellipse that caps it. Zero for none.
  double arch = 0;
  // Counter-clockwise from the bottom left. They fit the sides.
  std::array<double, 4> radii = {};
  // The most by which a rounded hole exceeds it.
  double reveal = 0;
};

// A hole that stands on the base goes a little below it, so that no threshold
// is left where the wall steps down.
Ring Undercut(Ring hole);

// The profile of a hole whose centre is at `centre`, by station and height.
Ring PlaceHole(const OpeningOutline& hole, Vec2 centre, const Vec3& scale);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_OPENING_PROFILE_H_
