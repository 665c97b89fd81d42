// Draws a gutter.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "systems/roof/bend.h"
#include "systems/roof_accessory/rainwater.h"

namespace lintel::accessory {
namespace {

using v1::Gutter;

// A gutter's dimensions. Its section's points are a z and a y.
struct Trough {
  explicit Trough(const Gutter& gutter)
      : profile(gutter.profile()),
        half_length(std::max(gutter.length(), 0.05) / 2),
        size(std::max(gutter.size(), 0.04)),
        wall(std::clamp(gutter.thickness(), 0.001, 0.4 * size)),
        bend(PlanBend::Of(gutter.bend())) {}

  // Returns the line that is `inset` within the outside, from the back's top
  // edge round to the rim.
  Ring Line(double inset) const {
    const double floor = inset - size;
    if (profile == Gutter::PROFILE_BOX) {
      return {
          {inset, 0}, {inset, floor}, {size - inset, floor}, {size - inset, 0}};
    }
    if (profile != Gutter::PROFILE_HALF_ROUND) {
      return {{inset, 0},
              {inset, floor},
              {0.8 * size - inset, floor},
              {0.88 * size - inset, -0.5 * size},
              {0.87 * size - inset, -0.3 * size},
              {0.95 * size - inset, 0}};
    }
    Ring line;
    for (const double angle : SpreadOver({0, std::numbers::pi}, 13)) {
      line.push_back({size + floor * std::cos(angle), floor * std::sin(angle)});
    }
    return line;
  }

  double Rim() const { return Line(0).back().x; }
  // Returns the z of the middle of the floor.
  double Floor() const {
    return profile <= Gutter::PROFILE_K_STYLE ? 0.4 * size : Rim() / 2;
  }

  Gutter::Profile profile;
  double half_length;
  double size;
  double wall;
  PlanBend bend;
};

// Draws `section` along a stretch of the trough, with each end cut at an angle.
void DrawStretch(const Trough& trough, const Ring& section, Interval x,
                 std::array<double, 2> mitres, const Sketch& sketch) {
  const int pieces = x.length() > 0.4 ? trough.bend.PiecesIn(x.length()) : 1;
  sketch.Sweep(section, pieces + 1, [&](int i, Vec2 point) {
    const double at = std::lerp(x.from, x.to, 1.0 * i / pieces);
    double slant = 0;
    if (i == 0) slant = -std::tan(mitres[0]);
    if (i == pieces) slant = std::tan(mitres[1]);
    return trough.bend.At(at).Apply({at + slant * point.x, point.y, point.x});
  });
}

void DrawHangers(const Gutter& gutter, const Trough& trough, Interval x,
                 const Sketch& sketch) {
  if (!gutter.hangers() || x.length() <= 0) return;
  const double count = x.length() / std::max(gutter.hanger_spacing(), 0.2) + 1;
  for (const double at : SpreadOver(x, std::min(count, 500.0))) {
    sketch.In(trough.bend.At(at))
        .Block(Around(at, 0.025), {0, 0.004}, {-0.005, trough.Rim() + 0.005});
  }
}

}  // namespace

std::vector<Outlet> OutletsOf(const Gutter& gutter) {
  const Trough trough(gutter);
  const bool round = gutter.profile() == Gutter::PROFILE_HALF_ROUND;
  std::vector<Outlet> outlets;
  for (const Gutter::Outlet& outlet : gutter.outlets()) {
    const double bore = std::max(outlet.diameter() / 2, 0.01);
    const double reach = trough.half_length - trough.wall - bore - 0.003;
    if (reach <= 0) continue;
    const double x = std::clamp(outlet.offset(), -reach, reach);
    outlets.push_back(
        {outlet.id(),
         trough.bend.At(x) * Frame::At({x, -trough.size, trough.Floor()}),
         {bore, round ? bore : 0.7 * bore},
         round,
         trough.Floor()});
  }
  return outlets;
}

void DrawGutter(const Gutter& gutter, std::array<double, 2> mitres,
                const Sketch& sketch) {
  const Trough trough(gutter);
  const auto cap = [&](bool wanted, double mitre) {
    return wanted && mitre == 0
               ? std::min(trough.wall, 0.9 * trough.half_length)
               : 0;
  };
  const double end = trough.half_length;
  const Interval x = {cap(gutter.left_cap(), mitres[0]) - end,
                      end - cap(gutter.right_cap(), mitres[1])};
  Ring section = trough.Line(0);
  DrawStretch(trough, section, {-end, x.from}, {}, sketch);
  DrawStretch(trough, section, {x.to, end}, {}, sketch);
  const Ring inside = trough.Line(trough.wall);
  section.insert(section.end(), inside.rbegin(), inside.rend());
  DrawStretch(trough, section, x, mitres, sketch);
  // At an inside corner, the first hanger must clear the other gutter.
  const auto margin = [&](double mitre) {
    return mitre < 0 ? 0.06 + trough.Rim() : 0.05;
  };
  DrawHangers(gutter, trough,
              {x.from + margin(mitres[0]), x.to - margin(mitres[1])}, sketch);
  for (const Outlet& outlet : OutletsOf(gutter)) {
    sketch.In(outlet.frame)
        .Loft(PipeSection(outlet.bore + Vec2{0.003, 0.003}, outlet.is_round),
              {{1, -0.06}, {1, -0.02}, {1.3, trough.wall}});
  }
}

}  // namespace lintel::accessory
