// Draws the sinks, cooktops, ovens, fridges and hoods of a cabinet module.

#include <algorithm>
#include <numbers>

#include "systems/furniture/carcass.h"
#include "systems/opening/joinery.h"

namespace lintel::cabinet {
namespace {

using std::numbers::pi;

// Returns the height of the countertop's surface. A module in a run does not
// know that countertop's thickness, and takes the usual one.
double CounterHeight(const Carcass& carcass) {
  const v1::CabinetModule& module = carcass.module;
  return carcass.y.to +
         (module.countertop() ? module.countertop_thickness() : 0.02);
}

// The tap is a swan neck that reaches toward +Z.
void DrawTap(const Sketch& sketch) {
  constexpr double kBend = 0.105;
  constexpr double kTube = 0.0125;
  sketch.Drum(0.026, {-0.02, 0.095}, 12);
  sketch.Drum(kTube, {0.095, 0.305}, 8);
  sketch.Sweep(Ellipse({kTube, kTube}, 8), 9, [](int i, Vec2 point) {
    const double out = kBend + point.y;
    return Vec3{point.x, 0.305 + out * std::sin(pi * i / 8),
                kBend - out * std::cos(pi * i / 8)};
  });
  sketch.At({0, 0, 2 * kBend}).Drum(0.019, {0.24, 0.305}, 8);
}

void DrawSink(const Carcass& carcass, const Sketch& sketch) {
  const double top = carcass.y.to;
  const std::vector<Box> bowls = carcass.Bowls();
  for (const auto& [min, max] : bowls) {
    DrawTray({min.x, max.x}, {top - 0.19, top}, {min.y, max.y}, 0.012, sketch);
  }
  DrawTap(sketch.At({0, CounterHeight(carcass), bowls.front().min.y - 0.03}));
}

// Burners stand in two rows, and an odd one in the middle.
void DrawCooktop(const Carcass& carcass, const Compartment& row,
                 const Sketch& sketch) {
  const bool gas = row.type() == Compartment::TYPE_COOKTOP_GAS;
  const Vec2 size = {std::clamp(carcass.module.width() - 0.01, 0.32, 0.76),
                     std::clamp(carcass.module.depth() - 0.04, 0.28, 0.53)};
  const Sketch top = sketch.At({0, CounterHeight(carcass), 0});
  top.Painted(kInterior).Block(Around(0, size.x), {0, 0.013},
                               Around(0, size.y));
  const int usual = gas ? 5 : 4;
  const int count = row.has_burner_count() ? row.burner_count() : usual;
  const auto burner = [&](double x, double z) {
    top.At({x, 0, z}).Painted(kHardware).Drum(0.052,
                                              {0.013, gas ? 0.04 : 0.015}, 16);
  };
  const int rows = count > 3 ? 2 : 1;
  if (rows == 2 && count % 2 == 1) burner(0, 0);
  for (const double z : SpreadOver(Around(0, size.y / 2), rows)) {
    for (const double x : SpreadOver(Around(0, 0.6 * size.x), count / rows)) {
      burner(x, z);
    }
  }
  if (!gas) return;
  for (const double x : SpreadOver(Around(0, size.x - 0.017), 4)) {
    top.Painted(kInterior).Block(Around(x, 0.011), {0.013, 0.053},
                                 Around(0, size.y - 0.006));
  }
}

void DrawHood(const Carcass& carcass, const Bay& bay, double ceiling,
              const Sketch& sketch) {
  const double back = carcass.z.from;
  const double width = carcass.x.length();
  const double bottom = bay.y.from;
  double duct = bay.y.to;
  if (bay.row.type() == Compartment::TYPE_HOOD_PYRAMID) {
    sketch.Block(carcass.x, {bottom, bottom + 0.02}, {back, back + 0.5});
    sketch.Frustum({0, bottom + 0.02, back + 0.25}, {width, 0.5},
                   {0, duct, back + 0.16}, {0.32, 0.32});
  } else {
    duct = bottom + 0.16;
    sketch.Block(carcass.x, {bottom, duct}, {back, back + 0.3});
    const double top = std::max(bay.y.to, duct + 0.05) - 0.004;
    const Ring visor = {{back + 0.296, duct},
                        {back + 0.235, std::lerp(duct, top, 0.75)},
                        {back + 0.04, top}};
    sketch.Painted(kGlass).Profile({Ribbon(visor, 0.008)}, carcass.x);
  }
  sketch.Block(Around(0, 0.28), {duct, std::max(ceiling, duct + 0.05)},
               Around(back + 0.16, 0.28));
}

bool IsFridge(Compartment::Type type) {
  return type >= Compartment::TYPE_FRIDGE_SINGLE &&
         type <= Compartment::TYPE_FRIDGE_BOTTOM_FREEZER;
}

// Returns the rectangle of an appliance's door or doors. The rest of an oven's
// or a microwave's face is its control panel.
Box DoorOf(const Carcass& carcass, const Bay& bay) {
  const double gap = carcass.module.front_gap();
  const double board = carcass.module.board_thickness();
  const Vec2 size = bay.face.size();
  Box door = bay.face;
  if (bay.row.type() == Compartment::TYPE_OVEN) {
    door.max.y -= std::min(0.08, 0.18 * size.y) + gap;
  } else if (bay.row.type() == Compartment::TYPE_MICROWAVE) {
    door.max.x -= std::min(0.15, 0.28 * size.x) + gap;
  } else if (IsFridge(bay.row.type())) {
    const double side = std::clamp(0.065 * size.x, 0.04, 0.06);
    door.min = door.min + Vec2{side, std::max(0.026, 0.85 * board)};
    door.max = door.max - Vec2{side, board + 0.055};
  } else {
    door = door.Grown(-gap);
  }
  return door;
}

// Draws the lined box behind an appliance's door.
void DrawCavity(const Carcass& carcass, const Box& door, const Sketch& sketch) {
  const Box outer = {{std::max(door.min.x, carcass.inner_x.from), door.min.y},
                     {std::min(door.max.x, carcass.inner_x.to), door.max.y}};
  const Box inner = outer.Grown(-0.02);
  if (inner.empty()) return;
  const double back = carcass.shelf_z.from + 0.04;
  DrawSlab(outer, {back - 0.02, back}, sketch);
  sketch.Plate({Rectangle(outer.centre(), outer.size()),
                {Rectangle(inner.centre(), inner.size())}},
               {back, carcass.front_z.from});
}

void DrawLargeHandle(const Vec3& foot, const Vec3& half, const Sketch& sketch) {
  DrawBar(foot, half, 0.042, 0.009, sketch);
}

void AddFridgeDoors(const Carcass& carcass, const Bay& bay, const Box& doors,
                    std::string_view name, Assembly& parts) {
  const double middle = (carcass.front_z.from + carcass.front_z.to) / 2;
  int count = 0;
  const auto add = [&](const Box& cell, int hinge) {
    const Box leaf = cell.Grown(-carcass.module.front_gap());
    parts.Add(absl::StrCat(name, " ", count++), kAppliance,
              Swung(carcass, leaf, hinge, carcass.module.open() * 0.62 * pi),
              [&](const Sketch& sketch) {
                DrawSlab(leaf, {middle - 0.013, middle + 0.018}, sketch);
                DrawLargeHandle(
                    {hinge < 0 ? leaf.max.x - 0.04 : leaf.min.x + 0.04,
                     leaf.centre().y, middle + 0.018},
                    {0, std::min(0.36, 0.29 * leaf.size().y), 0},
                    sketch.Painted(kHardware));
              });
  };
  const auto [min, max] = doors;
  const Compartment::Type type = bay.row.type();
  if (type == Compartment::TYPE_FRIDGE_SINGLE) return add(doors, 1);
  if (type == Compartment::TYPE_FRIDGE_DOUBLE) {
    add({min, {0, max.y}}, -1);
    return add({{0, min.y}, max}, 1);
  }
  const double split = std::lerp(
      min.y, max.y, type == Compartment::TYPE_FRIDGE_TOP_FREEZER ? 0.66 : 0.32);
  add({min, {max.x, split}}, 1);
  add({{min.x, split}, max}, 1);
}

}  // namespace

void DrawAppliance(const Carcass& carcass, const Bay& bay, double ceiling,
                   const Sketch& sketch) {
  const Compartment::Type type = bay.row.type();
  const Box door = DoorOf(carcass, bay);
  const double gap = carcass.module.front_gap();
  switch (type) {
    case Compartment::TYPE_SINK:
      if (&bay == carcass.Find(type)) DrawSink(carcass, sketch);
      return;
    case Compartment::TYPE_COOKTOP_GAS:
    case Compartment::TYPE_COOKTOP_INDUCTION:
      return DrawCooktop(carcass, bay.row, sketch);
    case Compartment::TYPE_OVEN:
      DrawSlab({{door.min.x, door.max.y + gap}, bay.face.max}, carcass.front_z,
               sketch);
      break;
    case Compartment::TYPE_MICROWAVE:
      DrawSlab({{door.max.x + gap, door.min.y}, bay.face.max}, carcass.front_z,
               sketch);
      break;
    default:
      if (IsHood(type)) return DrawHood(carcass, bay, ceiling, sketch);
      if (type != Compartment::TYPE_DISHWASHER && !IsFridge(type)) return;
  }
  DrawCavity(carcass, door, sketch.Painted(kInterior));
}

void AddApplianceDoors(const Carcass& carcass, const Bay& bay,
                       std::string_view name, Assembly& parts) {
  const Box door = DoorOf(carcass, bay);
  if (door.empty()) return;
  const Compartment::Type type = bay.row.type();
  const double open = carcass.module.open();
  const Vec2 size = door.size();
  const Interval z = carcass.front_z;
  const Transform dropped = TurnedAbout({0, door.min.y, (z.from + z.to) / 2},
                                        Tilt(open * 88 * pi / 180));
  if (IsFridge(type)) {
    AddFridgeDoors(carcass, bay, door, name, parts);
  } else if (type == Compartment::TYPE_DISHWASHER) {
    parts.Add(name, kAppliance, dropped, [&](const Sketch& sketch) {
      DrawSlab(door, {z.from, z.to + 0.02}, sketch);
    });
  } else if (type == Compartment::TYPE_OVEN) {
    parts.Add(name, kAppliance, dropped, [&](const Sketch& sketch) {
      DrawGlazedPanel(carcass, door, 0.04, sketch);
      DrawLargeHandle({0, door.max.y - 0.035, z.to}, {0.425 * size.x, 0, 0},
                      sketch);
    });
  } else if (type == Compartment::TYPE_MICROWAVE) {
    parts.Add(name, kAppliance, Swung(carcass, door, -1, open * pi / 2),
              [&](const Sketch& sketch) {
                DrawGlazedPanel(carcass, door, 0.05, sketch);
                DrawLargeHandle({door.max.x - 0.035, door.centre().y, z.to},
                                {0, std::min(0.175, 0.275 * size.y), 0},
                                sketch);
              });
  }
}

}  // namespace lintel::cabinet
