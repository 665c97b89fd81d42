// Draws furnaces, air handlers and condensers.

#include <algorithm>

#include "systems/services/drawing.h"

namespace lintel::services {
namespace {

using v1::HvacEquipment;

void DrawCollars(const HvacEquipment& unit, const Sketch& sketch) {
  const double top = unit.height();
  DrawLeg(Section::Of(unit.supply_shape(), unit.supply_diameter(),
                      {unit.supply_width(), unit.supply_height()})
              .Grown(0.005),
          {0, top, 0}, {0, top + 0.12, 0}, sketch);
  const Vec3 side = {-unit.width() / 2, 0.35 * top, 0};
  DrawLeg(Section::Of(unit.return_shape(), unit.return_diameter(),
                      {unit.return_width(), unit.return_height()})
              .Grown(0.005),
          side - Vec3{0.12, 0, 0}, side, sketch);
}

// Draws the valve on the +X side, at which the refrigerant lines begin.
void DrawValve(const Sketch& sketch) {
  sketch.Painted(kCollar).Block({0.025, 0, 0}, {0.08, 0.05, 0.094});
  sketch.Painted(kCopper).Rod({0.05, 0, -0.026}, {0.12, 0, -0.026}, 0.011, 8);
  sketch.Painted(kCopper).Rod({0.05, 0, 0.026}, {0.12, 0, 0.026}, 0.005, 8);
}

void DrawFurnace(const Vec3& size, const Sketch& sketch) {
  const double front = size.z / 2;
  sketch.Block({0, size.y / 2, 0}, size);
  sketch.Painted(kTrim).Block(Around(0, 0.92 * size.x),
                              {0.58 * size.y, 0.97 * size.y},
                              {front, front + 0.004});
  const double blower = std::min(0.34 * size.x, 0.2 * size.y);
  const Vec3 axle = {0, 0.11 * size.y + blower, front};
  sketch.Painted(kFan).Rod(axle, axle + Vec3{0, 0, 0.004}, blower, 16);
  sketch.Painted(kCopper)
      .At({0.06 - size.x / 2, 0, front + 0.03})
      .Drum(0.0196, {0.2 * size.y, 0.92 * size.y}, 8);
}

void DrawAirHandler(const Vec3& size, const Sketch& sketch) {
  const double cap = std::min(0.05, 0.06 * size.y);
  sketch.Block({0, size.y / 2, 0}, size);
  const double fan = std::min(0.4 * size.x, 0.22 * size.y);
  const double margin = cap + fan + 0.04 * size.y;
  for (const double y : {0.0, size.y}) {
    sketch.Painted(kTrim).Block({0, y, 0}, {1.04 * size.x, cap, 1.04 * size.z});
    const Vec3 axle = {0, y == 0 ? margin : size.y - margin, size.z / 2};
    sketch.Painted(kFan).Rod(axle, axle + Vec3{0, 0, 0.025}, fan, 16);
  }
}

void DrawCondenser(const Vec3& size, const Sketch& sketch) {
  const double plate = std::min(0.07, 0.09 * size.y);
  const double post = std::min(0.04, 0.07 * size.x);
  const Sketch trim = sketch.Painted(kTrim);
  sketch.Block({0, size.y / 2, 0}, size - Vec3{post, 2 * plate, post});
  for (const double y : {plate / 2, size.y - plate / 2}) {
    trim.Block({0, y, 0}, {size.x, plate, size.z});
  }
  for (const Vec2 corner : Rectangle({}, InPlan(size) - Vec2{post, post})) {
    trim.Block(AtHeight(corner, size.y / 2), {post, size.y - 2 * plate, post});
  }
  sketch.Painted(kFan).Drum(0.4 * std::min(size.x, size.z),
                            {size.y, size.y + 0.0155}, 24);
}

}  // namespace

void Draw(const HvacEquipment& unit, const Sketch& sketch) {
  const Vec3 size = {unit.width(), unit.height(), unit.depth()};
  const bool furnace = unit.type() <= HvacEquipment::TYPE_FURNACE;
  DrawValve(sketch.At({size.x / 2, (furnace ? 0.8 : 0.3) * size.y, 0}));
  if (unit.type() == HvacEquipment::TYPE_CONDENSER) {
    return DrawCondenser(size, sketch);
  }
  DrawCollars(unit, sketch.Painted(kCollar));
  furnace ? DrawFurnace(size, sketch) : DrawAirHandler(size, sketch);
}

}  // namespace lintel::services
