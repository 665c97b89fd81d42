#include <algorithm>
#include <cmath>
#include <numbers>

#include "systems/door/doorway.h"
#include "systems/door/leaf.h"
#include "systems/opening/joinery.h"

namespace lintel {
namespace {

using std::numbers::pi;

constexpr double kRailSize = 0.03;

// Returns the frame that turns a garage door's parts, which are laid out to
// roll toward -Z, to the side that a hinged door would swing to.
Frame Facing(const Doorway& way) {
  return way.door.swings_back() ? Frame{} : Frame{{}, {0, 1, 0, 0}};
}

// Adds a rail on each side, running back from the door frame at height `y`.
void AddRails(const Doorway& way, double y, double length, Assembly& parts) {
  parts.Add("rails", kHardwareSlot, Facing(way) * Transform{},
            [&](const Sketch& sketch) {
              for (const double side : {-1, 1}) {
                sketch.Block(
                    {side * (way.width() - kRailSize) / 2, y, -length / 2},
                    {kRailSize, kRailSize, length});
              }
            });
}

// Returns the pose of a panel `distance` along the track. The track rises to
// the origin at distance 0, bends through a quarter circle, and then runs back
// along -Z.
Transform AlongTrack(double distance, double radius) {
  const double angle = std::clamp(distance / radius, 0.0, pi / 2);
  return {{0, std::min(distance, 0.0) + radius * std::sin(angle),
           radius * (std::cos(angle) - 1) -
               std::max(distance - radius * pi / 2, 0.0)},
          Tilt(-angle)};
}

}  // namespace

void AddSectional(const Doorway& way, Assembly& parts) {
  const int count = std::max(way.door.panel_count(), 3);
  const double pitch = way.height() / count;
  const double height = pitch - std::min(0.012, 0.08 * pitch);
  const double radius = 0.58 * pitch;
  const double advance =
      0.88 * way.door.open() * ((count - 0.35) * pitch + radius * pi / 2);
  const Frame bend = Facing(way) * Frame::At({0, way.top() - pitch / 2, 0});
  for (int i = 0; i < count; ++i) {
    parts.Add("panel", kPanelSlot,
              bend * AlongTrack(advance - i * pitch, radius),
              [&](const Sketch& sketch) {
                sketch.Block({}, {way.width(), height, kLeafThickness});
                for (const double side : {-1, 1}) {
                  sketch.Block({0, side * 0.22 * height, 0.03},
                               {way.width() - 0.16, 0.012, 0.022});
                }
              });
  }
  AddRails(way, way.top() - kRailSize / 2, std::max(way.height(), 1.4), parts);
}

void AddRollUp(const Doorway& way, Assembly& parts) {
  const v1::Door& door = way.door;
  const double shut = 1 - door.open();
  // Once wound up, the curtain and its bottom bar vanish into the head of the
  // frame.
  const double shown = shut > 0 ? 1 : 0;
  parts.Add("curtain", kPanelSlot,
            Facing(way) * Transform{{0, way.top(), 0}, {}, {1, shut, 1}},
            [&](const Sketch& sketch) {
              sketch.Block({0, -way.height() / 2, 0},
                           {way.width(), way.height(), kLeafThickness});
            });
  parts.Add(
      "bar", kHardwareSlot,
      Facing(way) *
          Transform{{0, way.top() - shut * way.height(), 0}, {}, {1, 1, shown}},
      [&](const Sketch& sketch) {
        sketch.Block({0, 0.014, 0.024}, {way.width() - 0.04, 0.028, 0.058});
      });
  const double radius = std::clamp(0.075 * way.height(), 0.12, 0.22);
  const Vec3 axis = {0, way.top() + 0.12 * radius,
                     -door.frame_depth() / 2 - 0.72 * radius};
  parts.Add("drum", kPanelSlot, Facing(way) * Transform{axis},
            [&](const Sketch& sketch) {
              const double half = (way.width() + door.frame_width()) / 2;
              sketch.Rod({-half, 0, 0}, {half, 0, 0}, radius, 24);
            });
}

void AddTiltUp(const Doorway& way, Assembly& parts) {
  const double angle = way.door.open() * pi / 2;
  const Vec3 top_edge = {0, way.top(), -way.height() * std::sin(angle)};
  parts.Add("leaf", kPanelSlot, Facing(way) * Transform{top_edge, Tilt(-angle)},
            [&](const Sketch& sketch) {
              const Vec2 centre = {0, -way.height() / 2};
              const Ring leaf = Rectangle(centre, way.bounds.size());
              const Ring moulding = Inset(leaf, {0.11, 0.14});
              sketch.Plate({leaf}, Around(0, kLeafThickness));
              sketch.Plate({moulding, {Inset(moulding, {0.018, 0.018})}},
                           {kLeafThickness / 2, 0.044});
            });
  AddRails(way, way.top() - kRailSize / 2, std::max(0.72 * way.height(), 1.2),
           parts);
}

}  // namespace lintel
