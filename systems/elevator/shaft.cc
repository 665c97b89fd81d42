#include "systems/elevator/shaft.h"

#include <algorithm>

namespace lintel {
namespace {

using v1::Elevator;

constexpr std::string_view kShaft = "shaft";
constexpr std::string_view kCab = "cab";
constexpr std::string_view kDoors = "doors";
constexpr std::string_view kGlass = "glass";
constexpr std::string_view kControls = "controls";

// Returns the z of the middle of the cab's doors, which hang outside the shaft.
double DoorPlane(const ElevatorShaft& shaft) {
  return -shaft.clear.y / 2 - shaft.wall - 0.018;
}

void DrawLeaf(const Elevator& elevator, Vec2 centre, Vec2 size,
              const Sketch& sketch) {
  const Vec2 pane = size - Vec2{std::clamp(0.18 * size.x, 0.04, 0.07),
                                std::clamp(0.04 * size.y, 0.055, 0.09)} *
                               2;
  Shape leaf = {Rectangle(centre, size)};
  if (elevator.door_panel() <= Elevator::DOOR_PANEL_GLASS_FRAME) {
    leaf.holes.push_back(Rectangle(centre, pane));
    sketch.Painted(kGlass).Plate({leaf.holes.front()}, Around(0, 0.012));
  }
  sketch.Painted(kDoors).Plate(leaf, Around(0, 0.05));
}

void DrawLeaves(const Elevator& elevator, Vec2 door, const Sketch& sketch) {
  const int count = elevator.doors() <= Elevator::DOORS_CENTER_OPENING ? 2 : 1;
  for (const double x : SpreadOver(Around(0, door.x / 2), count)) {
    DrawLeaf(elevator, {x, door.y / 2}, {door.x / count - 0.018, door.y},
             sketch);
  }
}

void DrawWalls(const Elevator& elevator, const ElevatorShaft& shaft,
               const Sketch& sketch) {
  const Interval y = {shaft.landings.front(), shaft.top - shaft.wall};
  const Vec2 half = shaft.clear / 2;
  const Sketch walls = sketch.Painted(elevator.glazed() ? kGlass : kShaft);
  walls.Block({-half.x, half.x}, y, {half.y, half.y + shaft.wall});
  for (const double side : {-1, 1}) {
    walls.Block(Around(side * (half.x + shaft.wall / 2), shaft.wall), y,
                Around(0, shaft.clear.y + 2 * shaft.wall));
  }
  sketch.Prism({shaft.Outline()}, {y.to, shaft.top});
}

// Draws the front wall of one storey, which is `height` high, with its doors.
void DrawLanding(const Elevator& elevator, const ElevatorShaft& shaft,
                 double height, const Sketch& sketch) {
  const Vec2 door = shaft.door;
  const double wall = -(shaft.clear.y + shaft.wall) / 2;
  const Ring doorway = Rectangle({}, {door.x, 2 * door.y});
  sketch.Plate({Rectangle({0, height / 2}, {shaft.clear.x, height}), {doorway}},
               Around(wall, 0.09));
  const Vec2 casing = door + Vec2{0.11, 0.055};
  sketch.Plate({Rectangle({0, casing.y / 2}, casing), {doorway}},
               Around(wall - 0.006, 0.1));
  const Sketch front = sketch.At({0, 0, DoorPlane(shaft)});
  DrawLeaves(elevator, door, front.At({0, 0, -0.02}));
  const Sketch controls = front.Painted(kControls);
  controls.Block(Around(0, 0.26), Around(door.y + 0.16, 0.1), {-0.069, 0.02});
  controls.Block(
      Around(std::min(shaft.clear.x / 2 - 0.16, door.x / 2 + 0.18), 0.18),
      Around(std::max(0.6 * door.y, 0.95), 0.42), {-0.055, 0.02});
}

// The cab stands against the front of the shaft, and is open toward it.
void DrawCab(const Elevator& elevator, const ElevatorShaft& shaft,
             const Sketch& sketch) {
  constexpr double kPanel = 0.08;
  const Vec2 size = {elevator.width(), elevator.cab_height()};
  const double front = -shaft.clear.y / 2;
  const double back = front + elevator.depth();
  const Ring outside = Rectangle({0, size.y / 2}, size);
  sketch.Plate(
      {outside, {Rectangle({0, size.y / 2}, size - Vec2{2, 2} * kPanel)}},
      {front, back - kPanel});
  sketch.Plate({outside}, {back - kPanel, back});
  DrawLeaves(elevator, shaft.door, sketch.At({0, 0, DoorPlane(shaft)}));
}

}  // namespace

std::vector<SlotDefault> ElevatorSlots() {
  return {{kShaft, "#d8d6d1"},
          {kCab, "#ebe7df"},
          {kDoors, "#b4b7ba", 0.45, 0.6},
          {kGlass, "#87ceeb", 0.1, 0.1, 0.2},
          {kControls, "#1f2937", 0.4}};
}

void AddElevatorParts(const Elevator& elevator, const ElevatorShaft& shaft,
                      Assembly& parts) {
  const std::vector<double>& landings = shaft.landings;
  parts.Add(Recipe("walls", Interval{landings.front(), shaft.top}), kShaft, {},
            [&](const Sketch& sketch) { DrawWalls(elevator, shaft, sketch); });
  parts.Add("cab", kCab, {{0, shaft.cab, 0}},
            [&](const Sketch& sketch) { DrawCab(elevator, shaft, sketch); });
  for (size_t i = 0; i < landings.size(); ++i) {
    const double next =
        i + 1 < landings.size() ? landings[i + 1] : shaft.top - shaft.wall;
    const double height = std::max(next - landings[i], shaft.door.y + 0.12);
    parts.Add(Recipe("landing", height), kShaft, {{0, landings[i], 0}},
              [&](const Sketch& sketch) {
                DrawLanding(elevator, shaft, height, sketch);
              });
  }
}

}  // namespace lintel
