#ifndef LINTEL_SYSTEMS_STAIR_LAYOUT_H_
#define LINTEL_SYSTEMS_STAIR_LAYOUT_H_

#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/geometry/polygon.h"
#include "kernel/geometry/transform.h"
#include "kernel/schedule/context.h"
#include "lintel/v1/circulation.pb.h"

namespace lintel {

using Segments = RelatedList<v1::StairSegment>;

// Where a stair's segments are, and how high it climbs.
struct StairLayout {
  static constexpr std::string_view kName = "_StairLayout";

  struct Entry {
    friend bool operator==(const Entry&, const Entry&) = default;

    std::string id;
    // The foot of the segment, in the stair's frame.
    Frame frame;
    double height;
  };

  // Chains the segments together. The flights climb `rise` in equal risers, and
  // landings are level. If `rise` is absent or not above zero, or there is no
  // flight, each segment keeps its own height: by default 2.5 m for a flight,
  // and 0 for a landing.
  static StairLayout Of(const Segments& segments, std::optional<double> rise);

  friend bool operator==(const StairLayout&, const StairLayout&) = default;

  // The segments from the foot of the stair to its head.
  std::vector<Entry> segments;
  double rise = 0;
};

// The plan of a curved or spiral stair. Angles run from +X toward +Z.
struct StairArc {
  // Returns nothing for a straight stair. Values that are too small are raised:
  // the width to 0.4 m, the steps to 2, and the inner radius to 0.2 m, or 0.05
  // m for a spiral.
  static std::optional<StairArc> Of(const v1::Stair& stair);

  double AngleAt(double step) const { return sweep * (step / steps - 0.5); }
  // Returns the outline of the stair from one angle to another, widened by
  // `margin` at both the inner and the outer radius.
  Ring Sector(Interval angles, double margin = 0) const;

  double inner;
  double outer;
  double sweep;
  int steps;
  bool spiral;
};

inline Vec2 Bearing(double angle) { return {std::cos(angle), std::sin(angle)}; }

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STAIR_LAYOUT_H_
