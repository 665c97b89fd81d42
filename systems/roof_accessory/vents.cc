// Draws the accessories whose shape does not depend on their roof.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "systems/roof_accessory/shapes.h"

namespace lintel::accessory {
namespace {

using std::numbers::pi;

void DrawHoodedVent(const v1::BoxVent& vent, const Sketch& sketch) {
  const Vec2 size = {vent.width(), vent.depth()};
  const double room = std::max(vent.height() - 0.01, 0.005);
  const double hood = std::clamp(vent.cap_height(), 0.005, room);
  const double eave = vent.height() - hood;
  sketch.Block(Around(0, size.x),
               {0, eave - std::min(vent.cap_gap(), room - hood)},
               Around(0, size.y));
  sketch.Painted(kTop).Frustum(
      {0, eave, 0}, size + Vec2{2, 2} * vent.overhang(), {0, vent.height(), 0},
      size * (1 - vent.taper()));
}

void DrawDomedVent(const v1::BoxVent& vent, const Sketch& sketch) {
  const Vec2 half = Vec2{vent.width(), vent.depth()} / 2;
  const double height = vent.height();
  const double flange = std::min(0.015, 0.18 * height);
  const double collar =
      flange + std::max(0.012, std::min(0.4 * height, height - flange - 0.02));
  sketch.Loft(Ellipse(half + Vec2{1, 1} * vent.overhang(), 24),
              {{1, 0}, {1, flange}});
  sketch.Loft(Ellipse(half, 24), {{0.9, flange}, {0.9, collar}});
  std::vector<Vec2> stations;
  for (const double angle : SpreadOver({0, pi / 2}, 6)) {
    stations.push_back({std::pow(std::cos(angle), vent.dome_curvature()),
                        std::lerp(collar, height, std::sin(angle))});
  }
  stations.back().x = 0;
  sketch.Painted(kTop).Loft(Ellipse(half, 24), stations);
}

// Returns a strip `thickness` wide within the upper half of an ellipse.
Ring ArchOf(Vec2 radii, double thickness) {
  Ring arch;
  for (const double inset : {0.0, thickness}) {
    for (const double angle :
         SpreadOver(inset == 0 ? Interval{0, pi} : Interval{pi, 0}, 13)) {
      arch.push_back({(radii.x - inset) * std::cos(angle),
                      (radii.y - inset) * std::sin(angle)});
    }
  }
  return arch;
}

// Draws slats across a mouth at `z`. `half_width(share)` gives the mouth's at a
// share of its height.
void DrawLouvres(int count, Interval y, double z,
                 absl::FunctionRef<double(double)> half_width,
                 const Sketch& sketch) {
  const double drop = 0.55 * y.length() / (count + 1);
  const double back = std::max(0.012, 0.15 * y.length());
  for (int i = 1; i <= count; ++i) {
    const double share = i / (count + 1.0);
    const double top = std::lerp(y.from, y.to, share);
    sketch.Painted(kFront).Profile({Ribbon({{z, top}, {z - back, top - drop}},
                                           std::max(0.004, 0.32 * drop))},
                                   Around(0, 2 * half_width(share)));
  }
}

void DrawSlantBox(const v1::EyebrowVent& vent, const Vec3& size,
                  const Sketch& sketch) {
  const double border = std::min(0.04, 0.14 * std::min(size.x, size.y));
  const double back = size.y * vent.back_ratio();
  const auto side = [&](double share) -> Shape {
    const double front = (share - 0.5) * size.z;
    return {{{-size.z / 2, 0},
             {front, 0},
             {front, std::lerp(back, size.y, share)},
             {-size.z / 2, back}}};
  };
  sketch.Profile(side(0.8), Around(0, size.x - 2 * border));
  for (const double x : SpreadOver(Around(0, size.x - border), 2)) {
    sketch.Profile(side(1), Around(x, border));
  }
  const Vec2 rear = {0.3 * size.z, std::lerp(back, size.y, 0.8)};
  const Vec2 lip = {size.z / 2, size.y};
  const Vec2 down = {0, -std::min(border, rear.y)};
  sketch.Profile({{rear, lip, lip + down, rear + down}},
                 Around(0, size.x - 2 * border));
  DrawLouvres(
      vent.louvre_count(), {border, size.y - border}, 0.43 * size.z,
      [&](double) { return size.x / 2 - border; }, sketch);
}

// Draws the louvres of one face of a cupola, which is `width` wide and lies in
// the plane z = 0.
void DrawCupolaLouvres(double width, double height, const Sketch& sketch) {
  for (int i = 1; i <= 5; ++i) {
    const double top = (0.1 + 0.064 * i) * height;
    const double bottom = top - 0.053 * height;
    sketch.Profile({{{0, top}, {0, bottom}, {0.048 * height, bottom}}},
                   Around(0, 0.82 * width));
  }
}

}  // namespace

void Draw(const v1::BoxVent& vent, const Sketch& sketch) {
  if (vent.style() == v1::BoxVent::STYLE_DOME) {
    return DrawDomedVent(vent, sketch);
  }
  if (vent.style() != v1::BoxVent::STYLE_BOX) {
    return DrawHoodedVent(vent, sketch);
  }
  const double base =
      std::max(std::min(vent.base_height(), vent.height() - 0.005), 0.005);
  const auto inset = [&](double size) {
    return Around(0, std::max(size - 2 * vent.base_inset(), 0.01));
  };
  sketch.Block(inset(vent.width()), {0, base}, inset(vent.depth()));
  sketch.Painted(kTop).Block(Around(0, vent.width()), {base, vent.height()},
                             Around(0, vent.depth()));
}

// The vanes are drawn as one solid.
void Draw(const v1::TurbineVent& vent, const Sketch& sketch) {
  const double radius = std::max(vent.diameter() / 2, 0.05);
  const double height = std::max(vent.height(), 0.12);
  const double neck = std::clamp(vent.neck_height(), 0.02, height / 2);
  const double rise = height - neck;
  const double flange = std::min(0.012, neck / 2);
  sketch.Drum(radius + vent.overhang(), {0, flange}, 32);
  sketch.Drum(0.82 * radius, {flange, neck}, 24);
  const Sketch head = sketch.At({0, neck, 0}).Painted(kHead);
  const bool globe = vent.style() != v1::TurbineVent::STYLE_CYLINDER;
  std::vector<Vec2> stations = {{0.55, 0}, {1, 0.04}, {1, 0.89}};
  if (globe) {
    stations = {{0.55, 0},    {0.6, 0.05},  {1, 0.42},
                {0.58, 0.72}, {0.41, 0.89}, {0.12, 0.96}};
  }
  for (Vec2& station : stations) station.y *= rise;
  head.Loft(Ellipse({radius, radius}, 20), stations);
  const double lid = stations.back().y;
  head.Drum(0.12 * radius, {lid, lid + 0.06 * rise + 0.108 * radius}, 12);
}

void Draw(const v1::EyebrowVent& vent, const Sketch& sketch) {
  constexpr double kSheet = 0.004;
  constexpr int kSteps = 8;
  const Vec3 size = {std::max(vent.width(), 0.15),
                     std::max(vent.height(), 0.06),
                     std::max(vent.depth(), 0.15)};
  const Sketch hood = sketch.Painted(kHood);
  if (vent.style() == v1::EyebrowVent::STYLE_SLANT_BOX) {
    return DrawSlantBox(vent, size, hood);
  }
  Vec2 radii = {size.x / 2, size.y};
  if (vent.style() == v1::EyebrowVent::STYLE_HALF_ROUND) {
    radii.y = std::min(radii.y, radii.x);
    const Ring arch = ArchOf(radii, kSheet);
    hood.Plate({arch}, {kSheet - size.z / 2, size.z / 2});
    hood.Plate({{arch.begin(), arch.begin() + arch.size() / 2}},
               {-size.z / 2, kSheet - size.z / 2});
  } else {
    hood.Sweep(ArchOf(radii, kSheet), kSteps + 1, [&](int i, Vec2 point) {
      const double scale = std::sin(pi / 2 * i / kSteps);
      return Vec3{point.x * scale, point.y * scale,
                  size.z * (1.0 * i / kSteps - 0.5)};
    });
  }
  DrawLouvres(
      vent.louvre_count(), {0, radii.y}, 0.46 * size.z,
      [&](double share) {
        return 0.96 * radii.x * std::sqrt(1 - share * share);
      },
      sketch);
}

void Draw(const v1::SolarPanel& panel, const Sketch& sketch) {
  const Vec2 module = {panel.module_width(), panel.module_length()};
  const Vec2 glass = module - Vec2{2, 2} * panel.frame_width();
  const Vec2 spread = {(module.x + panel.column_gap()) * (panel.columns() - 1),
                       (module.y + panel.row_gap()) * (panel.rows() - 1)};
  const double lift =
      std::abs(std::sin(panel.tilt())) * (spread.y + module.y) / 2;
  const Sketch grid =
      sketch.In({{0, lift, 0}, Quaternion::Euler({panel.tilt(), 0, 0})});
  const Interval y = {panel.standoff(), panel.standoff() + panel.frame_depth()};
  Shape frame = {Rectangle({}, module)};
  if (std::min(glass.x, glass.y) > 0) frame.holes = {Rectangle({}, glass)};
  for (const double z : SpreadOver(Around(0, spread.y), panel.rows())) {
    for (const double x : SpreadOver(Around(0, spread.x), panel.columns())) {
      grid.At({x, 0, z}).Painted(kFrame).Prism(frame, y);
      grid.Painted(kPanel).Block(Around(x, glass.x),
                                 {y.to - 0.6 * y.length(), y.to},
                                 Around(z, glass.y));
    }
  }
}

Vec2 PlinthOf(const v1::Cupola& cupola) {
  return Vec2{cupola.width(), cupola.depth()} +
         Vec2{0.12, 0.12} * std::min(cupola.width(), cupola.depth());
}

void Draw(const v1::Cupola& cupola, double foot, const Sketch& sketch) {
  const Vec2 size = {cupola.width(), cupola.depth()};
  const double height = cupola.height();
  const double least = std::min(size.x, size.y);
  const auto block = [](const Sketch& in, Vec2 plan, Interval y) {
    in.Block(Around(0, plan.x), y, Around(0, plan.y));
  };
  block(sketch, PlinthOf(cupola), {foot, 0.05 * height});
  const Sketch body = sketch.Painted(kBody);
  block(body, size, {0.05 * height, 0.47 * height});
  for (int side = 0; side < 4; ++side) {
    const Vec2 face = side % 2 == 0 ? size : Vec2{size.y, size.x};
    DrawCupolaLouvres(face.x, height,
                      body.In({.rotation = Quaternion::Yaw(side * pi / 2)})
                          .At({0, 0, face.y / 2}));
  }
  const Sketch roof = sketch.Painted(kRoof);
  const Vec2 cornice = size + Vec2{0.22, 0.22} * least;
  block(roof, cornice, {0.47 * height, 0.53 * height});
  if (cupola.top() == v1::Cupola::TOP_PYRAMID) {
    roof.Frustum({0, 0.53 * height, 0}, cornice, {0, 0.85 * height, 0}, {});
  } else {
    roof.At({0, 0.53 * height, 0})
        .Dome(AtHeight(cornice / 2, 0.32 * height), 20);
  }
  if (!cupola.finial()) return;
  roof.Drum(0.0225 * least, {0.83 * height, 0.9076 * height}, 8);
  roof.Ball({0, 0.9076 * height + 0.035 * least, 0}, 0.05 * least);
}

}  // namespace lintel::accessory
