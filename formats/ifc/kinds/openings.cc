#include "formats/ifc/kinds/openings.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/match.h"
#include "formats/ifc/kinds/figures.h"
#include "formats/ifc/model/operations.h"
#include "kernel/geometry/convex.h"

namespace lintel::ifc {
namespace {

constexpr double kMostOff = 0.15;

// Gives `opening` the shape of a convex outline, which must fill `bounds`.
template <typename Opening>
bool SetShape(RingView outline, const Box& bounds, Opening& opening) {
  constexpr double kCornerShare = 1 - std::numbers::pi / 4;
  const Vec2 size = bounds.size();
  const double missing = size.x * size.y - SignedArea(outline);
  if (missing < 1e-3 * size.x * size.y) return true;
  // The straight part of the left side.
  Interval side = {Box::kFar, -Box::kFar};
  for (const Vec2 point : outline) {
    if (point.x > bounds.min.x + kSame) continue;
    side = {std::min(side.from, point.y), std::max(side.to, point.y)};
  }
  const double head = std::min(bounds.max.y - side.to, size.y);
  double expected = kCornerShare * size.x * head;
  if (side.from < bounds.min.y + kSame) {
    opening.set_shape(v1::OPENING_SHAPE_ARCH);
    opening.set_arch_height(Tidy(head));
  } else {
    const double radius = std::min({head, size.x / 2, size.y / 2});
    opening.set_shape(v1::OPENING_SHAPE_ROUNDED);
    opening.set_corner_radius(Tidy(radius));
    opening.set_reveal(0);
    expected = 4 * kCornerShare * radius * radius;
  }
  return std::abs(missing - expected) < 0.02 * size.x * size.y;
}

void SetOperation(const Filling& filling, v1::Door& door) {
  const auto has = [&](std::string_view word) {
    return absl::StrContains(filling.operation, word);
  };
  const v1::Hand hand =
      has("RIGHT") != filling.turned ? v1::HAND_RIGHT : v1::HAND_LEFT;
  const bool is_double = has("DOUBLE_DOOR");
  if (has("SLIDING") || has("FOLDING")) {
    door.set_type(has("SLIDING") ? v1::Door::TYPE_SLIDING
                                 : v1::Door::TYPE_FOLDING);
    door.set_slides_to(hand);
  } else if (has("ROLLINGUP")) {
    door.set_type(v1::Door::TYPE_GARAGE_ROLLUP);
  } else if (is_double) {
    door.set_type(v1::Door::TYPE_DOUBLE);
  } else {
    door.set_hinges(hand);
    door.set_handle_side(hand == v1::HAND_LEFT ? v1::HAND_RIGHT
                                               : v1::HAND_LEFT);
  }
  if (!filling.turned) door.set_swings_back(true);
  door.set_threshold(false);
}

void SetOperation(const Filling& filling, v1::Window& window) {
  const std::string_view word = filling.operation;
  const int panels = word.starts_with("TRIPLE")   ? 3
                     : word.starts_with("DOUBLE") ? 2
                                                  : 0;
  if (word.ends_with("VERTICAL")) window.mutable_columns()->Resize(panels, 1);
  if (word.ends_with("HORIZONTAL")) window.mutable_rows()->Resize(panels, 1);
  window.set_sill(false);
}

template <typename Opening>
bool FillWith(const Filling& filling, double wall_thickness, Opening& opening,
              v1::Vector& position) {
  const Vec3 size = filling.bounds.size();
  const Vec3 centre = filling.bounds.centre();
  // What stands out from the wall is a handle, a casing or a sill.
  const Interval depth = {std::max(filling.bounds.min.z, -wall_thickness / 2),
                          std::min(filling.bounds.max.z, wall_thickness / 2)};
  const Vec3 off = {std::abs(centre.x - position.x()) +
                        std::abs(size.x - opening.width()) / 2,
                    std::abs(centre.y - position.y()) +
                        std::abs(size.y - opening.height()) / 2,
                    std::max(depth.from - filling.bounds.min.z,
                             filling.bounds.max.z - depth.to)};
  if (depth.length() < 1e-3 || std::max({off.x, off.y, off.z}) > kMostOff) {
    return false;
  }
  opening.clear_bare();
  opening.set_frame_depth(Tidy(depth.length()));
  position.set_z(Tidy((depth.from + depth.to) / 2));
  SetOperation(filling, opening);
  return true;
}

}  // namespace

std::optional<v1::Node> GuessHole(const Faceted& opening, const Box3& wall,
                                  bool is_door) {
  const Box3 reach = opening.Bounds();
  if (reach.min.z > wall.min.z + 10 * kSame ||
      reach.max.z < wall.max.z - 10 * kSame) {
    return std::nullopt;
  }
  Ring outline;
  for (const Vec3& point : opening.points) {
    outline.push_back({point.x, point.y});
  }
  outline = ConvexHull(std::move(outline));
  outline = WherePositive(outline, [&](Vec2 p) { return p.y - wall.min.y; });
  const Box bounds = BoundsOf(outline);
  if (!(bounds.size().x > 1e-3 && bounds.size().y > 1e-3)) return std::nullopt;
  v1::Node node;
  node.mutable_transform()->mutable_position()->set_x(Tidy(bounds.centre().x));
  node.mutable_transform()->mutable_position()->set_y(
      std::round(bounds.centre().y * 2e5) / 2e5);
  const auto set = [&](auto& kind) {
    kind.set_width(Tidy(bounds.size().x));
    kind.set_height(Tidy(bounds.size().y));
    kind.set_bare(true);
    return SetShape(outline, bounds, kind);
  };
  if (!(is_door ? set(*node.mutable_door()) : set(*node.mutable_window()))) {
    return std::nullopt;
  }
  return node;
}

bool Fill(const Filling& filling, double wall_thickness, v1::Node& hole) {
  const Operation* const operation =
      FindOperation(kDoorOperations, filling.operation);
  if (hole.has_door() && (operation == nullptr || operation->nearest.empty())) {
    return false;
  }
  v1::Vector& position = *hole.mutable_transform()->mutable_position();
  return hole.has_door()
             ? FillWith(filling, wall_thickness, *hole.mutable_door(), position)
             : FillWith(filling, wall_thickness, *hole.mutable_window(),
                        position);
}

}  // namespace lintel::ifc
