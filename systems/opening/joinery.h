#ifndef LINTEL_SYSTEMS_OPENING_JOINERY_H_
#define LINTEL_SYSTEMS_OPENING_JOINERY_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/sketch.h"
#include "kernel/schedule/plugin.h"
#include "lintel/v1/openings.pb.h"

// Slots and helpers that the builders of doors and of windows share.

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

// Returns -1 for the left and 1 for the right.
inline double SignOf(v1::Hand hand) { return hand == v1::HAND_RIGHT ? 1 : -1; }

// Returns a rotation about +X.
inline Quaternion Tilt(double radians) {
  return Quaternion::Euler({radians, 0, 0});
}

inline Box Spanning(Interval x, Interval y) {
  return {{x.from, y.from}, {x.to, y.to}};
}

// Divides `span` into pieces in proportion to `shares`, in order, with `gap`
// between them. Shares of {1, 2} and a gap of 1 divide [0, 4] into [0, 1] and
// [2, 4]. With no shares, or none above zero, there is one piece.
std::vector<Interval> Divide(Interval span, absl::Span<const double> shares,
                             double gap);

// Like Divide, but the first piece is at the top of `span`.
std::vector<Interval> DivideDown(Interval span, absl::Span<const double> shares,
                                 double gap);

// Returns a key that encodes all that a door's or window's meshes depend on:
// every field but `open`.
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
