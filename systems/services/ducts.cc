// Draws ducts, their fittings and their terminals.

#include <algorithm>
#include <numbers>
#include <utility>

#include "systems/services/drawing.h"

namespace lintel::services {
namespace {

using std::numbers::pi;
using v1::DuctFitting;

double LegLength(double diameter) { return std::max(0.14, 1.25 * diameter); }

// Draws the bead or the flange at the open end of a leg from the origin.
void DrawFlange(const Section& section, const Vec3& port,
                const Sketch& sketch) {
  const double bead = 0.06 * section.size.x;
  const Vec3 half = Normalized(port) * (section.is_round() ? bead : 0.006);
  DrawLeg(section.Grown(section.is_round() ? bead : 0.02), port - half,
          port + half, sketch);
}

// Draws a reducer or a transition, whose outlet is round. A rectangular inlet
// narrows to the square within that circle.
void DrawTaper(const Section& inlet, double diameter, double leg,
               const Sketch& sketch) {
  const Section outlet = Section::Round(diameter);
  DrawLeg(inlet, {-leg, 0, 0}, {-leg / 3, 0, 0}, sketch);
  DrawLeg(outlet, {leg / 3, 0, 0}, {leg, 0, 0}, sketch);
  DrawFlange(inlet, {-leg, 0, 0}, sketch);
  DrawFlange(outlet, {leg, 0, 0}, sketch);
  const double end =
      inlet.is_round() ? diameter : diameter / std::numbers::sqrt2;
  sketch.Sweep(Section{inlet.shape, {1, 1}}.Outline(), 2,
               [&](int i, Vec2 point) {
                 const Vec2 size = i == 0 ? inlet.size : Vec2{end, end};
                 return Vec3{i == 0 ? -leg / 3 : leg / 3, point.y * size.y,
                             point.x * size.x};
               });
}

}  // namespace

void Draw(const v1::Duct& duct, const Sketch& sketch) {
  Section section =
      Section::Of(duct.shape(), duct.diameter(), {duct.width(), duct.height()});
  section.roll = duct.roll();
  std::vector<Vec3> points = PointsOf(duct.path());
  DrawRun(section, points, 1, sketch);
  if (duct.insulation() == 0 || points.size() < 2) return;
  // The jacket stops short, so that the duct's ends show.
  const auto shorten = [](Vec3& end, const Vec3& next) {
    end = Lerp(end, next, std::min(0.01 / Length(next - end), 0.25));
  };
  shorten(points.front(), points[1]);
  shorten(points.back(), points[points.size() - 2]);
  DrawRun(section.Grown(duct.insulation()), points, 1,
          sketch.Painted(kInsulation));
}

void Draw(const DuctFitting& fitting, bool on_side, const Sketch& sketch) {
  const auto level = [&](double width, double height) {
    return on_side ? Vec2{height, width} : Vec2{width, height};
  };
  const double leg = LegLength(fitting.diameter());
  const Vec2 size = level(fitting.width(), fitting.height());
  if (fitting.type() >= DuctFitting::TYPE_REDUCER) {
    return DrawTaper(fitting.type() == DuctFitting::TYPE_REDUCER
                         ? Section::Round(fitting.diameter())
                         : Section{v1::DUCT_SHAPE_RECT, size},
                     fitting.branch_diameter(), leg, sketch);
  }
  const Section main = Section::Of(fitting.shape(), fitting.diameter(), size);
  const bool elbow = fitting.type() <= DuctFitting::TYPE_ELBOW;
  const Vec3 inlet = {-leg, 0, 0};
  const Vec3 outlet = Heading(elbow ? fitting.angle() : 0) * leg;
  DrawRun(main, {inlet, {}, outlet}, 1.02, sketch);
  DrawFlange(main, inlet, sketch);
  DrawFlange(main, outlet, sketch);
  const auto add_branch = [&](double angle) {
    const Section branch =
        Section::Of(main.is_round() ? main.shape : fitting.branch_shape(),
                    fitting.branch_diameter(),
                    level(fitting.branch_width(), fitting.branch_height()));
    const Vec3 port = Heading(angle) * LegLength(fitting.branch_diameter());
    DrawLeg(branch, {}, port, sketch);
    DrawFlange(branch, port, sketch);
  };
  if (fitting.type() == DuctFitting::TYPE_TEE) {
    add_branch(fitting.branch_angle());
  }
  if (fitting.type() != DuctFitting::TYPE_CROSS) return;
  add_branch(pi / 2);
  add_branch(-pi / 2);
}

// It is drawn facing up, and then turned to suit its mount.
void Draw(const v1::DuctTerminal& terminal, const Sketch& sketch) {
  double tilt = 0;
  if (terminal.mount() == v1::DuctTerminal::MOUNT_CEILING) tilt = pi;
  if (terminal.mount() == v1::DuctTerminal::MOUNT_WALL) tilt = pi / 2;
  const Sketch plate = sketch.In({.rotation = Quaternion::Euler({tilt, 0, 0})});
  plate.Block(Around(0, terminal.width()), {0, 0.018},
              Around(0, terminal.depth()));
  const int slats =
      terminal.type() == v1::DuctTerminal::TYPE_RETURN_GRILLE ? 7 : 4;
  const double pitch = 0.82 * terminal.depth() / slats;
  const double lean =
      terminal.type() == v1::DuctTerminal::TYPE_DIFFUSER ? 0 : -0.5;
  for (const double z : SpreadOver(Around(0, pitch * (slats - 1)), slats)) {
    plate.Painted(kTrim)
        .In({{0, 0.02, z}, Quaternion::Euler({lean, 0, 0})})
        .Block({}, {0.86 * terminal.width(), 0.006, 0.55 * pitch});
  }
  DrawLeg(Section::Of(terminal.collar_shape(), terminal.collar_diameter(),
                      {terminal.collar_width(), terminal.collar_height()})
              .Grown(0.005),
          {0, -0.12, 0}, {}, plate.Painted(kCollar));
}

}  // namespace lintel::services
