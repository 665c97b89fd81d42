#ifndef LINTEL_SYSTEMS_ROOF_ACCESSORY_RAINWATER_H_
#define LINTEL_SYSTEMS_ROOF_ACCESSORY_RAINWATER_H_

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/geometry/sketch.h"
#include "kernel/schedule/plugin.h"
#include "lintel/v1/roof_accessories.pb.h"

// What gutters and downspouts share.

namespace lintel::accessory {

inline constexpr SlotDefault kRainwaterSlot = {"surface", "#ffffff", 0.7, 0.25};

// The foot of the trough at one of a gutter's outlets.
struct Outlet {
  friend bool operator==(const Outlet&, const Outlet&) = default;

  std::string id;
  // The outlet's centre. +Z points outward.
  Frame frame;
  // Half the size of its bore, along X and Z.
  Vec2 bore;
  bool is_round;
  // How far it is from the back of the trough.
  double from_back;
};

// A gutter's outlets, in the frame of its segment.
struct GutterOutlets {
  static constexpr std::string_view kName = "_GutterOutlets";

  friend bool operator==(const GutterOutlets&, const GutterOutlets&) = default;

  std::string segment;
  std::vector<Outlet> list;
};

// Returns the outlets that fit in the gutter, in its own frame.
std::vector<Outlet> OutletsOf(const v1::Gutter& gutter);

// Draws a gutter whose left and right ends are cut at these angles from square.
void DrawGutter(const v1::Gutter& gutter, std::array<double, 2> mitres,
                const Sketch& sketch);

// Returns the section of a pipe, which is an ellipse or a rectangle.
inline Ring PipeSection(Vec2 half, bool is_round) {
  return is_round ? Ellipse(half, 16) : Rectangle({}, half * 2);
}

void AddGutters(Plugin& plugin);
void AddDownspouts(Plugin& plugin);

}  // namespace lintel::accessory

#endif  // LINTEL_SYSTEMS_ROOF_ACCESSORY_RAINWATER_H_
