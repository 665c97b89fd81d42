#include "systems/wall/edits/plan.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "systems/common/convert.h"
#include "systems/wall/axis.h"

namespace lintel::plan {
namespace {

// Returns the signed distance of `point` from the infinite line, or the full
// circle, that `line` is part of.
double SideOf(const Centreline& line, Vec2 point) {
  const Vec2 local = line.ToChordFrame(point);
  if (!line.curved()) return local.y;
  const Vec2 centre = line.At(line.length() / 2).Offset(line.radius());
  return Distance(local, centre) - std::abs(line.radius());
}

}  // namespace

Wall::Wall(const v1::Node& wall)
    : node(&wall),
      line(ReferenceLineOf(wall.wall())),
      centre(OffsetLine(line, -ReferenceOffsetOf(wall.wall()))) {}

std::vector<Wall> WallsIn(const Draft& draft, const std::string& parent) {
  std::vector<Wall> walls;
  for (const v1::Node* child : draft.ChildrenOf(parent)) {
    if (child->has_wall() && !child->disabled()) walls.emplace_back(*child);
  }
  return walls;
}

double ToleranceIn(const Draft& draft) {
  return draft.resources().options().junction_tolerance();
}

Refusal Invalid(std::string_view node, std::string_view field,
                std::string_view reason) {
  v1::EditError error;
  error.set_code(v1::EditError::CODE_INVALID_VALUE);
  if (!CheckId(node)) error.set_node(node);
  error.set_field(field);
  error.set_reason(reason);
  return error;
}

Refusal CheckIsWall(const Draft& draft, const std::string& id,
                    std::string_view field) {
  const v1::Node* node = draft.Find(id);
  if (node == nullptr) return Draft::NoSuchNode(id, std::string(field));
  if (node->has_wall() && !node->disabled()) return std::nullopt;
  return Invalid(id, field, "must name a wall that is not disabled");
}

Refusal CheckPoint(const v1::Point& point, std::string_view node,
                   std::string_view field) {
  if (std::abs(point.x()) <= kLargestNumber &&
      std::abs(point.z()) <= kLargestNumber) {
    return std::nullopt;
  }
  return Invalid(node, field,
                 absl::StrCat("must be finite, and within ±", kLargestNumber));
}

double Tidied(double length) { return std::round(length * 1e9) / 1e9 + 0.0; }

v1::Point ToPoint(Vec2 point) {
  v1::Point proto;
  proto.set_x(Tidied(point.x));
  proto.set_z(Tidied(point.y));
  return proto;
}

v1::Edit UpdateOf(const std::string& id) {
  v1::Edit edit;
  edit.mutable_update()->mutable_node()->set_id(id);
  return edit;
}

Vec2 PointAt(const Centreline& line, double station) {
  return line.ToPlan(line.At(station).point);
}

Vec2 TangentAt(const Centreline& line, double station) {
  return Turned(line.At(station).tangent, line.direction());
}

double StationNear(const Centreline& line, Vec2 point) {
  return line.StationNear(line.ToChordFrame(point));
}

std::vector<double> Crossings(const Centreline& line, const Centreline& other) {
  // Lines that run together differ only by rounding, which is no crossing.
  constexpr double kLeastSine = 1e-3;
  const int pieces = line.curved() || other.curved() ? 256 : 1;
  const auto is_left = [&](double station) {
    return SideOf(other, PointAt(line, station)) > 0;
  };
  std::vector<double> stations;
  for (int i = 0; i < pieces; ++i) {
    double from = line.length() * i / pieces;
    double to = line.length() * (i + 1) / pieces;
    const bool starts_left = is_left(from);
    if (starts_left == is_left(to)) continue;
    for (int halvings = 0; halvings < 64; ++halvings) {
      const double middle = (from + to) / 2;
      (is_left(middle) == starts_left ? from : to) = middle;
    }
    const Vec2 point = PointAt(line, to);
    const Vec2 across = TangentAt(other, StationNear(other, point));
    if (other.DistanceTo(point) < 1e-6 &&
        std::abs(Cross(TangentAt(line, to), across)) > kLeastSine) {
      stations.push_back(to);
    }
  }
  return stations;
}

}  // namespace lintel::plan
