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
    // In the stair's frame.
    Frame frame;
    double height;
  };

  // The flights climb `rise` in equal risers. With none, or one that is not
  // above zero, each segment has its own height.
  static StairLayout Of(const Segments& segments, std::optional<double> rise);

  friend bool operator==(const StairLayout&, const StairLayout&) = default;

  // In order.
  std::vector<Entry> segments;
  double rise = 0;
};

// The plan of a curved or spiral stair. Angles run from +X toward +Z.
struct StairArc {
  // Nothing for a straight stair.
  static std::optional<StairArc> Of(const v1::Stair& stair);

  double AngleAt(double step) const { return sweep * (step / steps - 0.5); }
  // The ring between its radii from one angle to another, grown by `margin`
  // inward and outward.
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
