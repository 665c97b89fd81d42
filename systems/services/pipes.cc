// Draws waste pipes, their fittings and traps, and refrigerant lines.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "systems/services/drawing.h"

namespace lintel::services {
namespace {

using std::numbers::pi;

constexpr SlotDefault kPipeSlots[] = {{"pvc", "#f5f5f5", 0.45, 0.05},
                                      {"abs", "#3a3a3a", 0.45, 0.05},
                                      {"castIron", "#54575c", 0.6, 0.5}};

Sketch In(v1::PipeMaterial material, const Sketch& sketch) {
  return sketch.Painted(kPipeSlots[std::max<int>(material, 1) - 1].slot);
}

// Draws a thin line, whose ends are rounded too.
void DrawLine(const Path& path, double diameter, const Sketch& sketch) {
  const std::vector<Vec3> points = PointsOf(path);
  if (points.size() < 2) return;
  DrawRun(Section::Round(diameter), points, 1, sketch);
  sketch.Ball(points.front(), diameter / 2);
  sketch.Ball(points.back(), diameter / 2);
}

}  // namespace

std::vector<SlotDefault> PipeSlots() {
  return {std::begin(kPipeSlots), std::end(kPipeSlots)};
}

// The foam hides the copper, which is therefore not drawn.
void Draw(const v1::Lineset& line, const Sketch& sketch) {
  DrawLine(line.path(), line.diameter() + (line.insulated() ? 0.02 : 0),
           sketch.Painted(line.insulated() ? kInsulation : kCopper));
}

void Draw(const v1::LiquidLine& line, const Sketch& sketch) {
  DrawLine(line.path(), line.diameter(), sketch.Painted(kCopper));
}

void Draw(const v1::Pipe& pipe, const Sketch& sketch) {
  DrawRun(Section::Round(pipe.diameter()), PointsOf(pipe.path()), 1.12,
          In(pipe.material(), sketch));
}

void Draw(const v1::PipeFitting& fitting, const Sketch& sketch) {
  constexpr double kHub = 0.59;
  const Sketch body = In(fitting.material(), sketch);
  const auto add_leg = [&](double angle, double diameter) {
    const Vec3 port = Heading(angle) * std::max(0.07, 1.1 * diameter);
    DrawLeg(Section::Round(diameter), {}, port, body);
    body.Ball(port, kHub * diameter);
  };
  const v1::PipeFitting::Type type = fitting.type();
  const bool elbow = type <= v1::PipeFitting::TYPE_ELBOW;
  body.Ball({}, kHub * fitting.diameter());
  add_leg(pi, fitting.diameter());
  add_leg(elbow ? fitting.angle() : 0, fitting.diameter());
  if (elbow) return;
  add_leg(type == v1::PipeFitting::TYPE_WYE ? pi / 4 : pi / 2,
          fitting.branch_diameter());
  if (type == v1::PipeFitting::TYPE_CROSS) {
    add_leg(-pi / 2, fitting.branch_diameter());
  }
}

void Draw(const v1::PipeTrap& trap, const Sketch& sketch) {
  constexpr int kSteps = 8;
  const Sketch body = In(trap.material(), sketch);
  const Section section = Section::Round(trap.diameter());
  const double bend = 0.8 * trap.diameter();
  body.Sweep(section.Outline(), kSteps + 1, [&](int i, Vec2 point) {
    const double out = bend + point.x;
    return Vec3{bend - out * std::cos(pi * i / kSteps),
                bend - out * std::sin(pi * i / kSteps), point.y};
  });
  const Vec3 inlet = {0, bend, 0};
  const Vec3 outlet = {2 * bend, bend, 0};
  DrawLeg(section, inlet, inlet + Vec3{0, 1.3 * trap.diameter(), 0}, body);
  DrawLeg(section, outlet,
          outlet + Vec3{std::max(2 * bend, trap.arm_length()), 0, 0}, body);
  for (const Vec3& hub : {inlet, outlet}) {
    body.Ball(hub, 0.56 * trap.diameter());
  }
}

}  // namespace lintel::services
