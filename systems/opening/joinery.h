#ifndef LINTEL_SYSTEMS_OPENING_JOINERY_H_
#define LINTEL_SYSTEMS_OPENING_JOINERY_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/sketch.h"
#include "kernel/schedule/plugin.h"
#include "lintel/v1/openings.pb.h"

// What doors and windows are both made of.

namespace lintel {

// How far a door or window is open, in place of its authored value.
struct Openness {
  static constexpr std::string_view kName = "_Openness";

  friend bool operator==(const Openness&, const Openness&) = default;

  double share;
};

inline constexpr std::string_view kFrameSlot = "frame";
inline constexpr std::string_view kGlassSlot = "glass";

inline constexpr SlotDefault kGlassDefault = {
    .slot = kGlassSlot, .color = "#bcd9e8", .roughness = 0.05, .opacity = 0.3};

// -1 for the left and 1 for the right.
inline double SignOf(v1::Hand hand) { return hand == v1::HAND_RIGHT ? 1 : -1; }

// A turn about +X.
inline Quaternion Tilt(double radians) {
  return Quaternion::Euler({radians, 0, 0});
}

inline Box Spanning(Interval x, Interval y) {
  return {{x.from, y.from}, {x.to, y.to}};
}

// Divides what `gap` leaves of `span` by `shares`, in order. With no shares, or
// none above zero, there is one piece.
std::vector<Interval> Divide(Interval span, absl::Span<const double> shares,
                             double gap);

// The same from the top of `span` down.
std::vector<Interval> DivideDown(Interval span, absl::Span<const double> shares,
                                 double gap);

// All that a door's or window's meshes depend on.
template <typename Opening>
std::string RecipeOf(Opening opening) {
  opening.clear_open();
  return std::string(opening.GetTypeName()) + opening.SerializeAsString();
}

// Gives `node` the parts that `build(opening, meshes)` makes, as far open as
// its Openness says, if it has one.
template <typename Node, typename Opening, typename Build>
void SetJoinery(Node& node, const Opening& opening, Build build) {
  const Openness* openness = node.template Get<Openness>();
  if (openness == nullptr) return node.Set(build(opening, node.meshes()));
  Opening moved = opening;
  moved.set_open(openness->share);
  node.Set(build(moved, node.meshes()));
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_OPENING_JOINERY_H_
