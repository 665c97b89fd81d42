#ifndef LINTEL_SYSTEMS_ELEVATOR_SHAFT_H_
#define LINTEL_SYSTEMS_ELEVATOR_SHAFT_H_

#include <vector>

#include "kernel/schedule/plugin.h"
#include "lintel/v1/elevators.pb.h"
#include "systems/common/assembly.h"

namespace lintel {

// An elevator's dimensions, in its own frame.
struct ElevatorShaft {
  static constexpr std::string_view kName = "_ElevatorShaft";

  // Returns the plan of the shaft's outside.
  Ring Outline(double margin = 0) const {
    return Rectangle({}, clear + Vec2{1, 1} * (2 * (wall + margin)));
  }

  friend bool operator==(const ElevatorShaft&, const ElevatorShaft&) = default;

  // The plan size within the walls, and their thickness.
  Vec2 clear;
  double wall;
  // The width and height of each door.
  Vec2 door;
  // The height of each level that is served, from the lowest up. There is at
  // least one.
  std::vector<double> landings;
  // The heights of the cab's underside, and of the shaft's top.
  double cab;
  double top;
};

std::vector<SlotDefault> ElevatorSlots();

// Adds the shaft, the cab and the doors. Equal landings share their meshes.
void AddElevatorParts(const v1::Elevator& elevator, const ElevatorShaft& shaft,
                      Assembly& parts);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ELEVATOR_SHAFT_H_
