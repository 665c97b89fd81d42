#ifndef LINTEL_SYSTEMS_FURNITURE_CARCASS_H_
#define LINTEL_SYSTEMS_FURNITURE_CARCASS_H_

#include <string_view>
#include <vector>

#include "kernel/schedule/plugin.h"
#include "lintel/v1/furniture.pb.h"
#include "systems/common/assembly.h"

// The layout of a cabinet module, and the functions that draw its pieces.

namespace lintel::cabinet {

using Compartment = v1::CabinetModule::Compartment;

inline constexpr std::string_view kFront = "front";
inline constexpr std::string_view kCarcass = "carcass";
inline constexpr std::string_view kPlinth = "plinth";
inline constexpr std::string_view kCountertop = "countertop";
inline constexpr std::string_view kHardware = "hardware";
inline constexpr std::string_view kGlass = "glass";
inline constexpr std::string_view kAppliance = "appliance";
inline constexpr std::string_view kInterior = "applianceInterior";

// Returns the slots that runs and modules share.
std::vector<SlotDefault> Slots();

// One row of a module's stack.
struct Bay {
  Compartment row;
  // The heights that the row takes, and those that are clear between its
  // boards.
  Interval y;
  Interval opening;
  // The rectangle, by x and y, that its fronts and their gaps cover.
  Box face;
};

// A module's dimensions, in its own frame.
struct Carcass {
  // `unit` must outlive this.
  explicit Carcass(const v1::CabinetModule& unit);

  // Returns the first row of that type, or null.
  const Bay* Find(Compartment::Type type) const;
  // Returns the plan of each bowl of the module's sink, if it has one.
  std::vector<Box> Bowls() const;
  // Returns the plan of the holes that those bowls need in a countertop, when
  // the module is at `offset`.
  std::vector<Ring> SinkHoles(Vec2 offset) const;
  bool HasOnlyHoods() const;

  const v1::CabinetModule& module;
  // The outside of the carcass.
  Interval x;
  Interval y;
  Interval z;
  // The space between its sides, and the depth of its shelves.
  Interval inner_x;
  Interval shelf_z;
  // The thickness of the back panel, and that of the doors and drawers.
  Interval back_z;
  Interval front_z;
  std::vector<Bay> bays;
};

bool IsHood(Compartment::Type type);

// Draws the boards, shelves, plinth and countertop.
void DrawCarcass(const Carcass& carcass, const Sketch& sketch);

// Draws a rectangle, which may be empty, between two values of z.
void DrawSlab(const Box& face, Interval z, const Sketch& sketch);

// Draws a box that is open at the top.
void DrawTray(Interval x, Interval y, Interval z, double thickness,
              const Sketch& sketch);

// Draws a door or a drawer front in the module's style, with no handle.
void DrawPanel(const Carcass& carcass, const Box& face, const Sketch& sketch);

// Draws a frame `border` wide within `face`, round a pane of glass.
void DrawGlazedPanel(const Carcass& carcass, const Box& face, double border,
                     const Sketch& sketch);

// Draws a bar on two posts, which stand on the plane z = `foot.z`. The bar
// reaches `half` each way from the point that is `reach` in front of `foot`.
void DrawBar(const Vec3& foot, const Vec3& half, double reach, double radius,
             const Sketch& sketch);

// Returns the pose of a leaf that has swung by `angle` about its left edge if
// `side` is -1, or its right edge if that is 1.
Transform Swung(const Carcass& carcass, const Box& leaf, int side,
                double angle);

// Adds the doors, drawers or pull-out of a row that has them. `name` is the
// row's own.
void AddFronts(const Carcass& carcass, const Bay& bay, std::string_view name,
               Assembly& parts);

// Draws what does not move of the appliance in a row that has one. A hood's
// duct ends at the height `ceiling`.
void DrawAppliance(const Carcass& carcass, const Bay& bay, double ceiling,
                   const Sketch& sketch);
// Adds that appliance's doors.
void AddApplianceDoors(const Carcass& carcass, const Bay& bay,
                       std::string_view name, Assembly& parts);

}  // namespace lintel::cabinet

#endif  // LINTEL_SYSTEMS_FURNITURE_CARCASS_H_
