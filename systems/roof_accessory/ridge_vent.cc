#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "systems/roof_accessory/shapes.h"

namespace lintel::accessory {
namespace {

// Returns the vent's section on a level roof, by z and y. It has a corner under
// each of its top's, so that it can bend to the roof there.
Ring SectionOf(const v1::RidgeVent& vent) {
  // Each is a place across the vent, from -1 to 1, and a share of its crown.
  Ring top = {{-1, 0},      {-0.67, 0.5}, {-0.33, 0.87}, {0, 1},
              {0.33, 0.87}, {0.67, 0.5},  {1, 0}};
  if (vent.style() == v1::RidgeVent::STYLE_SHINGLED) {
    top = {{-1, 0}, {-0.12, 1}, {0, 1}, {0.12, 1}, {1, 0}};
  } else if (vent.style() == v1::RidgeVent::STYLE_METAL) {
    top = {{-1, 0},  {-0.82, 0.5}, {-0.5, 1}, {0, 1},
           {0.5, 1}, {0.82, 0.5},  {1, 0}};
  }
  const double edge = std::max(0.02, 0.4 * vent.height());
  Ring section(2 * top.size());
  for (size_t i = 0; i < top.size(); ++i) {
    const double z = top[i].x * vent.width() / 2;
    section[i] = {z, 0};
    section[section.size() - 1 - i] = {
        z, std::lerp(edge, vent.height(), top[i].y)};
  }
  return section;
}

// Returns the height of the roof under a point of the vent's plan, in the
// vent's frame. Past the roof's edge, the slope nearest along the vent is
// continued.
double RoofUnder(const FixtureSite& site, Vec2 point) {
  const auto in_host = [&](Vec2 own) {
    return InPlan(site.to_host.Apply(AtHeight(own, 0)));
  };
  const Vec2 at = in_host(point);
  for (const double share : {0.999, 0.98, 0.9, 0.7, 0.4, 0.0}) {
    const std::optional<Seat> seat =
        site.host.slopes->SeatAt(in_host({point.x * share, point.y}));
    if (!seat) continue;
    const double fall =
        Dot(InPlan(seat->normal), at - InPlan(seat->point)) / seat->normal.y;
    return site.from_host.Apply(AtHeight(at, seat->point.y - fall)).y;
  }
  return 0;
}

}  // namespace

Mesh DrapedMesh(const v1::RidgeVent& vent, const FixtureSite& site) {
  MeshBuilder mesh;
  Sketch(mesh, kBody).Sweep(SectionOf(vent), 2, [&](int end, Vec2 point) {
    const double x = (end - 0.5) * vent.length();
    return Vec3{x, RoofUnder(site, {x, point.x}) + point.y, point.x};
  });
  return std::move(mesh).Build();
}

}  // namespace lintel::accessory
