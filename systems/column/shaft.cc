#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "systems/column/shapes.h"

namespace lintel {
namespace {

void DrawSmoothShaft(const v1::Column& column, Interval y,
                     const Sketch& sketch) {
  const bool straight = column.taper() == 0 && column.swell() == 0;
  const int slices = straight ? 1 : 24;
  std::vector<Vec2> stations;
  for (int i = 0; i <= slices; ++i) {
    const double t = 1.0 * i / slices;
    stations.push_back({ShaftScaleAt(column, t), std::lerp(y.from, y.to, t)});
  }
  sketch.Loft(Section(column, SectionSize(column)), stations);
}

void DrawTwistedShaft(const v1::Column& column, Interval y,
                      const Sketch& sketch) {
  const int slices = std::max(column.twist_slices(), 4);
  const std::vector<double> heights = SpreadOver(y, slices + 1);
  for (int i = 0; i < slices; ++i) {
    const double scale = ShaftScaleAt(column, (i + 0.5) / slices);
    sketch.In({.rotation = Quaternion::Yaw(i * column.twist_step())})
        .Loft(Section(column, SectionSize(column)),
              {{scale, heights[i]}, {scale, heights[i + 1]}});
  }
}

void DrawClusteredShaft(const v1::Column& column, Interval y,
                        const Sketch& sketch) {
  const double out = std::max(0.78 * column.radius(), 0.22 * column.width());
  sketch.Drum(0.62 * column.radius(), y, 24);
  for (const Vec2 centre : Ellipse({out, out}, 4)) {
    sketch.At(AtHeight(centre, 0))
        .Drum(std::max(0.04, 0.36 * column.radius()), y, 16);
  }
}

// Returns the share of the shaft's height at which a ring lies.
double PlaceOfRing(const v1::Column& column, int ring) {
  constexpr double kMargin = 0.06;
  const int count = column.ring_count();
  const auto from_end = [&](int place, int places) {
    return kMargin + std::max(column.ring_spread() - kMargin, 0.0) * place /
                         std::max(places - 1, 1);
  };
  switch (column.ring_placement()) {
    case v1::Column::RING_PLACEMENT_EVEN:
      return (ring + 1.0) / (count + 1);
    case v1::Column::RING_PLACEMENT_BOTTOM:
      return from_end(ring, count);
    case v1::Column::RING_PLACEMENT_TOP:
      return 1 - from_end(ring, count);
    default:
      return std::abs(ring % 2 - from_end(ring / 2, (count + 1) / 2));
  }
}

void DrawOrnament(const v1::Column& column, Interval y, const Sketch& sketch) {
  const int rings = column.ring_count();
  const double thickness =
      std::min(column.ring_thickness(), y.length() / std::max(8, 3 * rings));
  for (int i = 0; i < rings; ++i) {
    const double t = PlaceOfRing(column, i);
    const double scale = std::min(ShaftScaleAt(column, t) + 0.12, 1.4);
    const Interval band = Around(std::lerp(y.from, y.to, t), thickness);
    sketch.Loft(Section(column, SectionSize(column)),
                {{scale, band.from}, {scale, band.to}});
  }
  if (column.section() > v1::Column::SECTION_ROUND) return;
  const double out = 0.74 * column.radius();
  for (const Vec2 centre : Ellipse({out, out}, column.flute_count())) {
    sketch.At(AtHeight(centre, 0))
        .Drum(std::max(0.006, 0.42 * column.flute_width()),
              Around((y.from + y.to) / 2, 0.92 * y.length()), 8);
  }
}

}  // namespace

Vec2 SectionSize(const v1::Column& column) {
  switch (column.section()) {
    case v1::Column::SECTION_SQUARE:
      return {column.width(), column.width()};
    case v1::Column::SECTION_RECTANGULAR:
      return {column.width(), column.depth()};
    default:
      return {2 * column.radius(), 2 * column.radius()};
  }
}

Ring Section(const v1::Column& column, Vec2 size) {
  if (IsBox(column)) return Rectangle({}, size);
  if (column.section() == v1::Column::SECTION_OCTAGONAL) {
    return Ellipse(size / 2, 8);
  }
  return Ellipse(size / 2, column.section() == v1::Column::SECTION_SIXTEEN_SIDED
                               ? 16
                               : 32);
}

double ShaftScaleAt(const v1::Column& column, double t) {
  return std::max(
      std::lerp(column.shaft_foot_scale(), column.shaft_top_scale(), t) *
              (1 - column.taper() * t) +
          column.swell() * std::sin(std::numbers::pi * t),
      0.1);
}

void DrawShaft(const v1::Column& column, Interval y, const Sketch& sketch) {
  if (column.clustered()) {
    DrawClusteredShaft(column, y, sketch);
  } else if (column.twist_step() != 0) {
    DrawTwistedShaft(column, y, sketch);
  } else {
    DrawSmoothShaft(column, y, sketch);
  }
  DrawOrnament(column, y, sketch);
}

}  // namespace lintel
