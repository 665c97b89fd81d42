#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "systems/common/convert.h"
#include "systems/opening/anchor.h"
#include "systems/wall/axis.h"
#include "systems/wall/edits/plan.h"

namespace lintel::plan {
namespace {

// Works out where the ends of a level's walls go when one junction moves. A
// "stem" is a wall that ends on the side of another, its "host", as in a T.
class Drag {
 public:
  Drag(std::vector<Wall> walls, double tolerance)
      : walls_(std::move(walls)),
        tolerance_(tolerance),
        visits_(walls_.size()) {
    for (const Wall& wall : walls_) {
      for (const Vec2 point : {wall.line.start(), wall.line.end()}) {
        ends_.push_back({point, point});
      }
    }
  }

  void Move(Vec2 from, Vec2 to) {
    for (const size_t end : MoveJunctionAt(from, to)) ends_[end].held = true;
    // Walls that stand on each other in a ring would otherwise chase for ever.
    constexpr int kMostVisits = 8;
    for (; !moved_.empty(); moved_.pop_front()) {
      if (++visits_[moved_.front()] <= kMostVisits) {
        CarryStemsOf(moved_.front());
      }
    }
  }

  Refusal Stage(const std::string& level, Draft& draft) const {
    Refusal refusal;
    for (size_t wall = 0; wall < walls_.size() && !refusal; ++wall) {
      refusal = StageWall(wall, draft);
    }
    for (const v1::Node* child : draft.ChildrenOf(level)) {
      if (!refusal && !child->disabled()) refusal = StageOutline(*child, draft);
    }
    return refusal;
  }

 private:
  struct End {
    double shift() const { return Distance(from, to); }

    Vec2 from;
    Vec2 to;
    // True if the end is at the junction that the client moves.
    bool held = false;
  };

  // Moves to `to` the ends that meet at `from`, directly or in a chain, and
  // returns their indices.
  std::vector<size_t> MoveJunctionAt(Vec2 from, Vec2 to) {
    std::vector<size_t> met;
    std::vector<bool> taken(ends_.size());
    for (size_t done = 0; done <= met.size(); ++done) {
      const Vec2 point = done == 0 ? from : ends_[met[done - 1]].from;
      for (size_t end = 0; end < ends_.size(); ++end) {
        if (taken[end] || Distance(ends_[end].from, point) > tolerance_) {
          continue;
        }
        taken[end] = true;
        met.push_back(end);
        if (std::exchange(ends_[end].to, to) != to) moved_.push_back(end / 2);
      }
    }
    return met;
  }

  void CarryStemsOf(size_t host) {
    const Centreline now = LineNow(host);
    CarryStemsOn(walls_[host].line, now);
    const double offset = ReferenceOffsetOf(walls_[host].node->wall());
    const Centreline centre = OffsetLine(now, -offset);
    if (offset != 0 && centre.chord() > 0) {
      CarryStemsOn(walls_[host].centre, centre);
    }
  }

  void CarryStemsOn(const Centreline& before, const Centreline& now) {
    std::vector<bool> carried(ends_.size());
    for (size_t end = 0; end < ends_.size(); ++end) {
      const auto [from, to, held] = ends_[end];
      if (held || carried[end] || before.DistanceTo(from) > tolerance_ ||
          std::min(Distance(from, before.start()),
                   Distance(from, before.end())) <= tolerance_ ||
          now.DistanceTo(to) < 1e-6) {
        continue;
      }
      const Centreline& stem = walls_[end / 2].line;
      const Vec2 target =
          FootOn(now, from, TangentAt(stem, end % 2 * stem.length()));
      for (const size_t each : MoveJunctionAt(from, target)) {
        carried[each] = true;
      }
    }
  }

  // Returns where the line through `point` along `direction` meets the host, or
  // else the host's nearest point.
  static Vec2 FootOn(const Centreline& host, Vec2 point, Vec2 direction) {
    const Vec2 reach =
        direction * (Distance(point, host.start()) + host.length() + 1);
    std::optional<Vec2> best;
    for (const double station :
         Crossings(host, {point - reach, point + reach, 0})) {
      const Vec2 foot = PointAt(host, station);
      if (!best || Distance(foot, point) < Distance(*best, point)) best = foot;
    }
    return ToVec2(
        ToPoint(best.value_or(PointAt(host, StationNear(host, point)))));
  }

  Refusal StageWall(size_t wall, Draft& draft) const {
    const End& start = ends_[2 * wall];
    const End& end = ends_[2 * wall + 1];
    if (start.shift() == 0 && end.shift() == 0) return std::nullopt;
    if (Distance(start.to, end.to) <
        std::min(kShortest, walls_[wall].line.chord())) {
      return Invalid(walls_[wall].id(), "to",
                     "would leave this wall under 10 mm long; delete it first");
    }
    v1::Edit edit = UpdateOf(walls_[wall].id());
    v1::Wall& fields = *edit.mutable_update()->mutable_node()->mutable_wall();
    if (start.shift() > 0) *fields.mutable_start() = ToPoint(start.to);
    if (end.shift() > 0) *fields.mutable_end() = ToPoint(end.to);
    Refusal refusal = draft.Stage(edit);
    // Children's positions count from the wall's start, so they change by as
    // much as the start moves. One with an anchor follows that instead.
    const double growth =
        Distance(start.to, end.to) - walls_[wall].line.chord();
    const double slide = end.shift() == 0 ? growth
                                          : Dot(start.from - start.to,
                                                walls_[wall].line.direction());
    if (Tidied(slide) == 0) return refusal;
    for (const v1::Node* child : draft.ChildrenOf(walls_[wall].id())) {
      if (AnchorOf(*child) != v1::ANCHOR_UNSPECIFIED) continue;
      v1::Edit shift = UpdateOf(child->id());
      v1::Vector& position = *shift.mutable_update()
                                  ->mutable_node()
                                  ->mutable_transform()
                                  ->mutable_position() =
          child->transform().position();
      position.set_x(Tidied(position.x() + slide));
      if (!refusal && !child->disabled()) refusal = draft.Stage(shift);
    }
    return refusal;
  }

  Centreline LineNow(size_t wall) const {
    return ToCentreline(ToPoint(ends_[2 * wall].to),
                        ToPoint(ends_[2 * wall + 1].to),
                        walls_[wall].node->wall().bulge());
  }

  // Returns where a corner of an outline goes: with the wall end that it is at,
  // or else with the wall that it is on.
  Vec2 Carried(Vec2 corner) const {
    for (const End& end : ends_) {
      if (Distance(end.from, corner) <= tolerance_) {
        return end.shift() > 0 ? end.to : corner;
      }
    }
    for (size_t wall = 0; wall < walls_.size(); ++wall) {
      const Centreline& before = walls_[wall].line;
      if (visits_[wall] == 0 || before.DistanceTo(corner) > tolerance_) {
        continue;
      }
      const Centreline now = LineNow(wall);
      if (now.DistanceTo(corner) <= tolerance_) break;
      return PointAt(
          now, StationNear(before, corner) / before.length() * now.length());
    }
    return corner;
  }

  // Returns the new corner of an outline's edge from `a` to `b`, if walls run
  // along the edge and their junction is dragged from the middle of it.
  std::optional<Vec2> BendIn(Vec2 a, Vec2 b) const {
    const Centreline edge(a, b, 0);
    const auto is_in_line = [&](Vec2 point) {
      return std::abs(edge.ToChordFrame(point).y) <= tolerance_;
    };
    for (size_t i = 0; i < ends_.size(); ++i) {
      const auto [from, to, held] = ends_[i];
      if (held && edge.DistanceTo(from) <= tolerance_ &&
          is_in_line(ends_[i ^ 1].from) && !is_in_line(to) &&
          std::min(Distance(from, a), Distance(from, b)) > tolerance_) {
        return to;
      }
    }
    return std::nullopt;
  }

  // Moves the outline's corners with the walls. Returns true if it has changed.
  bool Carry(v1::Polygon& outline) const {
    const v1::Polygon old = std::exchange(outline, {});
    bool changed = false;
    for (int i = 0; i < old.points_size(); ++i) {
      const Vec2 corner = ToVec2(old.points(i));
      const Vec2 to = Carried(corner);
      const std::optional<Vec2> bend =
          BendIn(corner, ToVec2(old.points((i + 1) % old.points_size())));
      *outline.add_points() = to == corner ? old.points(i) : ToPoint(to);
      if (bend) *outline.add_points() = ToPoint(*bend);
      changed |= to != corner || bend;
    }
    return changed;
  }

  Refusal StageOutline(const v1::Node& node, Draft& draft) const {
    v1::Edit edit = UpdateOf(node.id());
    v1::Node& patch = *edit.mutable_update()->mutable_node();
    v1::Polygon* outline = nullptr;
    if (node.has_slab()) {
      outline =
          &(*patch.mutable_slab()->mutable_outline() = node.slab().outline());
    } else if (node.has_ceiling()) {
      outline = &(*patch.mutable_ceiling()->mutable_outline() =
                      node.ceiling().outline());
    } else if (node.has_zone() &&
               ToTransform(&node.transform()) == Transform{}) {
      outline =
          &(*patch.mutable_zone()->mutable_outline() = node.zone().outline());
    }
    return outline != nullptr && Carry(*outline) ? draft.Stage(edit)
                                                 : Refusal();
  }

  const std::vector<Wall> walls_;
  const double tolerance_;
  // The start and the end of each wall.
  std::vector<End> ends_;
  // The indices of the walls that have moved, and whose stems have yet to
  // follow.
  std::deque<size_t> moved_;
  std::vector<int> visits_;
};

}  // namespace

Refusal MoveJunction(const v1::MoveJunction& move, Draft& draft) {
  if (Refusal refusal = CheckIsWall(draft, move.wall(), "wall")) return refusal;
  if (move.end() != v1::MoveJunction::END_START &&
      move.end() != v1::MoveJunction::END_END) {
    return Invalid(move.wall(), "end", "must be END_START or END_END");
  }
  if (!move.has_to()) return Invalid(move.wall(), "to", "is required");
  if (Refusal refusal = CheckPoint(move.to(), move.wall(), "to")) {
    return refusal;
  }
  const Wall wall(*draft.Find(move.wall()));
  Drag drag(WallsIn(draft, wall.node->parent()), ToleranceIn(draft));
  drag.Move(move.end() == v1::MoveJunction::END_START ? wall.line.start()
                                                      : wall.line.end(),
            ToVec2(move.to()));
  return drag.Stage(wall.node->parent(), draft);
}

}  // namespace lintel::plan
