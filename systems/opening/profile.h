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

  // Returns the outline as a counter-clockwise ring.
  Ring Trace() const;

  // Returns the outline inside a frame that is `margin` wide. Its size may be
  // negative.
  OpeningOutline Shrunk(double margin) const;

  // Returns the hole that the door or window needs in a wall of `thickness`:
  // the outline grown on each side by `reveal`, but by no more than 45% of the
  // thickness, or 1 mm if that is more.
  OpeningOutline Hole(double thickness) const;

  Vec2 size;
  // The rise of the half ellipse that forms an arched top, or zero if there is
  // no arch.
  double arch = 0;
  // The corners' radii, counter-clockwise from the bottom left. Two neighbours
  // never add up to more than the side between them.
  std::array<double, 4> radii = {};
  // The most by which the hole for a rounded outline is larger on each side.
  double reveal = 0;
};

// Lowers by 20 mm the points of a hole that are less than 5 mm above the wall's
// base, so that no threshold is left where the wall steps down.
Ring Undercut(Ring hole);

// Returns the profile of a hole that is scaled and centred at `centre`. Points
// are a station (a distance along the wall) and a height. Undercut is applied
// unless a bottom corner is rounded.
Ring PlaceHole(const OpeningOutline& hole, Vec2 centre, const Vec3& scale);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_OPENING_PROFILE_H_
