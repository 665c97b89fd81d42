// Draws a cabinet module's doors, drawers and pull-outs, with their handles.

#include <algorithm>
#include <numbers>

#include "systems/furniture/carcass.h"
#include "systems/opening/joinery.h"

namespace lintel::cabinet {
namespace {

using Module = v1::CabinetModule;

// Draws the strip `border` wide within `face`, and returns what it surrounds.
Box DrawBorder(const Box& face, double border, Interval z,
               const Sketch& sketch) {
  const Box inner = face.Grown(-border);
  if (std::min(inner.size().x, inner.size().y) <= 0.01) {
    DrawSlab(face, z, sketch);
    return {};
  }
  sketch.Plate({Rectangle(face.centre(), face.size()),
                {Rectangle(inner.centre(), inner.size())}},
               z);
  return inner;
}

// Returns the width of a styled front's frame, or 0 for a slab.
double BorderOf(const Module& module, const Box& face) {
  if (module.front_style() <= Module::FRONT_STYLE_SLAB) return 0;
  const Vec2 size = face.size();
  return std::clamp(std::min(size.x, size.y) * (size.y >= 0.22 ? 0.16 : 0.2),
                    0.045, 0.085);
}

// `half` is half of a bar, if the module's handles are bars.
void DrawHandle(const Carcass& carcass, Vec2 at, const Vec3& half,
                const Sketch& sketch) {
  const Sketch metal = sketch.Painted(kHardware);
  const Vec3 foot = {at.x, at.y, carcass.front_z.to};
  if (carcass.module.handle() == Module::HANDLE_BAR) {
    DrawBar(foot, half, 0.028, 0.006, metal);
  } else if (carcass.module.handle() == Module::HANDLE_KNOB) {
    metal.Rod(foot, foot + Vec3{0, 0, 0.02}, 0.005, 8);
    metal.Ball(foot + Vec3{0, 0, 0.022}, 0.011);
  }
}

void DrawDoor(const Carcass& carcass, const Box& leaf, int hinge, bool glazed,
              const Sketch& sketch) {
  const auto handle_at = [&](double inset) {
    return hinge < 0 ? leaf.max.x - inset : leaf.min.x + inset;
  };
  if (glazed) {
    const double border =
        std::max(0.03, 0.12 * std::min(leaf.size().x, leaf.size().y));
    DrawGlazedPanel(carcass, leaf, border, sketch);
    return DrawBar({handle_at(border / 2), leaf.centre().y, carcass.front_z.to},
                   {0, 0.09, 0}, 0.028, 0.006, sketch.Painted(kHardware));
  }
  DrawPanel(carcass, leaf, sketch);
  const double border = BorderOf(carcass.module, leaf);
  const bool high =
      carcass.module.handle_position() == Module::HANDLE_POSITION_TOP;
  DrawHandle(carcass,
             {handle_at(border > 0 ? border / 2 : 0.053),
              high ? leaf.max.y - 0.095 : leaf.centre().y},
             {0, 0.09, 0}, sketch);
}

void AddDoors(const Carcass& carcass, const Bay& bay, std::string_view name,
              Assembly& parts) {
  const Module& module = carcass.module;
  Compartment::Doors doors = bay.row.doors();
  if (doors == Compartment::DOORS_UNSPECIFIED) {
    doors = module.width() > 0.5 ? Compartment::DOORS_DOUBLE
                                 : Compartment::DOORS_SINGLE_LEFT;
  }
  const auto add = [&](const Box& leaf, int hinge) {
    parts.Add(absl::StrCat(name, " ", hinge), kFront,
              Swung(carcass, leaf, hinge, module.open() * std::numbers::pi / 2),
              [&](const Sketch& sketch) {
                DrawDoor(carcass, leaf, hinge,
                         doors == Compartment::DOORS_GLASS, sketch);
              });
  };
  const Box whole = bay.face.Grown(-module.front_gap());
  if (whole.empty()) return;
  if (doors < Compartment::DOORS_DOUBLE) {
    return add(whole, doors == Compartment::DOORS_SINGLE_LEFT ? -1 : 1);
  }
  add({whole.min, {-module.front_gap() / 2, whole.max.y}}, -1);
  add({{module.front_gap() / 2, whole.min.y}, whole.max}, 1);
}

void DrawDrawer(const Carcass& carcass, const Box& face, Interval z,
                const Sketch& sketch) {
  const Module& module = carcass.module;
  DrawPanel(carcass, face, sketch);
  const double border = BorderOf(module, face);
  DrawHandle(carcass,
             {0, module.handle_position() == Module::HANDLE_POSITION_CENTER
                     ? face.centre().y
                     : face.max.y - (border > 0 ? border / 2 : 0.05)},
             {0.06, 0, 0}, sketch);
  const double board = module.board_thickness();
  DrawTray(Around(0, carcass.inner_x.length() - 0.026),
           {face.min.y + board, face.max.y - board}, z,
           std::min(0.012, 0.7 * board), sketch.Painted(kCarcass));
}

// The lowest drawer opens farthest, so that each can be seen.
void AddDrawers(const Carcass& carcass, const Bay& bay, std::string_view name,
                Assembly& parts) {
  const Module& module = carcass.module;
  const Box whole = bay.face.Grown(-module.front_gap());
  if (whole.empty()) return;
  const int count = bay.row.drawer_count();
  const Interval z = {carcass.back_z.from + 0.02, carcass.front_z.from};
  const double travel = module.open() * std::min(0.9 * z.length(), 0.35);
  for (int i = 0; const Interval y :
                  Divide({whole.min.y, whole.max.y},
                         std::vector<double>(count, 1), module.front_gap())) {
    const double share = 1 - 0.68 * i / std::max(count - 1, 1);
    parts.Add(absl::StrCat(name, " ", i++), kFront, {{0, 0, travel * share}},
              [&](const Sketch& sketch) {
                DrawDrawer(carcass, Spanning({whole.min.x, whole.max.x}, y), z,
                           sketch);
              });
  }
}

void AddPantry(const Carcass& carcass, const Bay& bay, std::string_view name,
               Assembly& parts) {
  const Box face = bay.face.Grown(-carcass.module.front_gap());
  if (face.empty()) return;
  const Interval z = {carcass.shelf_z.from + 0.06, carcass.front_z.from};
  const double travel =
      carcass.module.open() * std::min(0.82 * z.length(), 0.48);
  parts.Add(name, kFront, {{0, 0, travel}}, [&](const Sketch& sketch) {
    const Sketch metal = sketch.Painted(kHardware);
    DrawPanel(carcass, face, sketch);
    DrawBar({0, face.centre().y, carcass.front_z.to},
            {0, std::clamp(0.26 * face.size().y, 0.09, 0.36), 0}, 0.028, 0.006,
            metal);
    for (const double y : SpreadOver({face.min.y + 0.15, face.max.y - 0.15},
                                     std::max(bay.row.shelf_count(), 2))) {
      DrawTray(Around(0, carcass.inner_x.length() - 0.05), {y, y + 0.045}, z,
               0.008, metal);
    }
  });
}

}  // namespace

void DrawSlab(const Box& face, Interval z, const Sketch& sketch) {
  sketch.Block({face.min.x, face.max.x}, {face.min.y, face.max.y}, z);
}

void DrawTray(Interval x, Interval y, Interval z, double thickness,
              const Sketch& sketch) {
  const Box plan = Spanning(x, z);
  const Box inner = plan.Grown(-thickness);
  if (inner.empty()) return;
  sketch.Block(x, {y.from, y.from + thickness}, z);
  sketch.Prism({Rectangle(plan.centre(), plan.size()),
                {Rectangle(inner.centre(), inner.size())}},
               {y.from + thickness, y.to});
}

void DrawPanel(const Carcass& carcass, const Box& face, const Sketch& sketch) {
  const Interval z = carcass.front_z;
  const double border = BorderOf(carcass.module, face);
  if (border == 0) return DrawSlab(face, z, sketch);
  DrawSlab(DrawBorder(face, border, z, sketch),
           {z.from, z.to - 0.4 * z.length()}, sketch);
}

void DrawGlazedPanel(const Carcass& carcass, const Box& face, double border,
                     const Sketch& sketch) {
  const Interval z = carcass.front_z;
  DrawSlab(DrawBorder(face, border, z, sketch),
           Around((z.from + z.to) / 2, z.length() / 3), sketch.Painted(kGlass));
}

void DrawBar(const Vec3& foot, const Vec3& half, double reach, double radius,
             const Sketch& sketch) {
  const Vec3 out = {0, 0, reach};
  sketch.Rod(foot + out - half, foot + out + half, radius, 8);
  for (const double side : {-0.76, 0.76}) {
    sketch.Rod(foot + half * side, foot + half * side + out, radius * 2 / 3, 8);
  }
}

Transform Swung(const Carcass& carcass, const Box& leaf, int side,
                double angle) {
  return TurnedAbout({side < 0 ? leaf.min.x : leaf.max.x, 0,
                      (carcass.front_z.from + carcass.front_z.to) / 2},
                     Quaternion::Yaw(side * angle));
}

void AddFronts(const Carcass& carcass, const Bay& bay, std::string_view name,
               Assembly& parts) {
  switch (bay.row.type()) {
    case Compartment::TYPE_DOOR:
      return AddDoors(carcass, bay, name, parts);
    case Compartment::TYPE_DRAWER:
      return AddDrawers(carcass, bay, name, parts);
    case Compartment::TYPE_PULL_OUT_PANTRY:
      return AddPantry(carcass, bay, name, parts);
    default:
      return AddApplianceDoors(carcass, bay, name, parts);
  }
}

}  // namespace lintel::cabinet
