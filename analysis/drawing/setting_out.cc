#include "analysis/drawing/setting_out.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <utility>

#include "kernel/geometry/outlines.h"
#include "kernel/geometry/work.h"

namespace lintel::drawing {
namespace {

// The distance from the walls to the first chain, in millimetres on paper.
constexpr double kClearance = 13;
// A shorter face, in metres, is a step or a frame, and is not set out.
constexpr double kShortestFace = 0.07;
// A shorter slanting face, in metres, may be a piece of a curve.
constexpr double kShortestSlant = 0.9;

bool IsSquare(Vec2 a, Vec2 b) { return std::abs(Dot(a, b)) < 1e-3; }
bool IsSlanting(Vec2 direction, Vec2 axis) {
  return !IsSquare(direction, axis) && !IsSquare(direction, Left(axis));
}

template <typename Visit>
void ForEachFace(const Shape& piece, Visit visit) {
  ForEachEdge(piece.outline, visit);
  for (const Ring& hole : piece.holes) ForEachEdge(hole, visit);
}

Vec2 AxisOf(const Walls& walls) {
  // The faces' sum, by their direction in steps of a milliradian.
  std::map<int, Vec2> sums = {{0, {1e-9, 0}}};
  double total = 0;
  for (const Shape& piece : walls.pieces) {
    ForEachFace(piece, [&](Vec2 from, Vec2 to) {
      total += Distance(from, to);
      if (walls.IsCurved(from, to)) return;
      Vec2 face = to - from;
      for (int i = 0; i < 3 && face.x < std::abs(face.y); ++i) {
        face = Left(face);
      }
      Vec2& sum = sums[std::lround(1e3 * AngleOf(face))];
      sum = sum + face;
    });
  }
  const auto& [angle, sum] = *std::ranges::max_element(
      sums, {}, [](const auto& entry) { return Length(entry.second); });
  // In a plan of many directions, none leads.
  return std::abs(AngleOf(sum)) < 1e-5 || Length(sum) < total / 5
             ? Vec2{1, 0}
             : Normalized(sum);
}

// Walls that are too near each other to have chains between them.
struct Group {
  Box bounds;
  std::vector<const Shape*> pieces;
};

std::vector<Group> GroupsOf(absl::Span<const Shape> pieces, double apart) {
  std::vector<Group> groups;
  for (const Shape& piece : pieces) {
    if (Work::Halted()) break;
    Group group = {BoundsOf(piece.outline), {&piece}};
    const auto is_near = [&](const Group& other) {
      return other.bounds.Touches(group.bounds.Grown(apart));
    };
    for (auto near = std::ranges::find_if(groups, is_near);
         near != groups.end(); near = std::ranges::find_if(groups, is_near)) {
      near->bounds.Add(group.bounds.min);
      near->bounds.Add(group.bounds.max);
      near->pieces.insert(near->pieces.end(), group.pieces.begin(),
                          group.pieces.end());
      group = std::move(*near);
      groups.erase(near);
    }
    groups.push_back(std::move(group));
  }
  return groups;
}

// One side of a group of walls, which faces along `out`.
class Side {
 public:
  Side(const Walls& walls, const Group& group, Vec2 out)
      : walls_(walls), group_(group), out_(out) {
    for (const Shape* piece : group.pieces) {
      for (const Vec2 point : piece->outline) reach_.Add(Unturned(point, out));
    }
  }

  void Draw(const Ring& jambs, Chains& chains) const {
    const Ring ends = {Turned(reach_.min, out_), Turned(reach_.max, out_)};
    double offset = reach_.max.x + chains.Paper(kClearance);
    double witness = chains.Paper(kClearance - 7);
    const auto add = [&](Ring points) {
      points.insert(points.end(), ends.begin(), ends.end());
      chains.Add(points, out_, offset, witness);
      offset += chains.Paper(Chains::kPitch);
      witness = chains.Paper(2);
    };
    if (!jambs.empty()) add(jambs);
    const Ring faces = FacesToward();
    if (std::ranges::any_of(faces,
                            [&](Vec2 point) { return IsInner(point); })) {
      add(faces);
    }
    add({});
  }

 private:
  bool IsInner(Vec2 point) const {
    const double station = Unturned(point, out_).y;
    return station > reach_.min.y + 1e-3 && station < reach_.max.y - 1e-3;
  }

  // Returns a point of each face that runs toward this side and reaches its
  // half of the plan, and the ends of the slanting faces and of the curved
  // walls there.
  Ring FacesToward() const {
    Ring points;
    const auto add = [&](Vec2 from, Vec2 to) {
      if (walls_.IsCurved(from, to)) return;
      const Vec2 direction = Normalized(to - from);
      const bool counts = IsSlanting(direction, out_)
                              ? Distance(from, to) >= kShortestSlant
                              : Distance(from, to) >= kShortestFace &&
                                    !IsSquare(direction, out_);
      for (const Vec2 end : {from, to}) {
        if (counts && Dot(end, out_) >= reach_.centre().x) {
          points.push_back(end);
        }
      }
    };
    for (const Shape* piece : group_.pieces) ForEachFace(*piece, add);
    for (const uint32_t i : walls_.curve_index.Find(group_.bounds)) {
      for (const Vec2 end :
           {walls_.curves[i].line.start(), walls_.curves[i].line.end()}) {
        if (Dot(end, out_) >= reach_.centre().x - 1e-3) points.push_back(end);
      }
    }
    return points;
  }

  const Walls& walls_;
  const Group& group_;
  const Vec2 out_;
  // The group's bounds, with x along `out_`.
  Box reach_;
};

// Returns the jambs of the openings in `group` that look out along `out`.
Ring JambsFacing(Vec2 out, const Group& group,
                 absl::Span<const std::pair<const Opening*, Vec2>> outer) {
  Ring jambs;
  for (const auto& [opening, outward] : outer) {
    if (Dot(outward, out) > 0.7 &&
        group.bounds.Touches({opening->from, opening->from})) {
      jambs.insert(jambs.end(), {opening->from, opening->to});
    }
  }
  return jambs;
}

// Gives each long, slanting outside face a chain along it, through the jambs of
// its openings, which are removed from `outer`.
void SetOutSlants(const Walls& walls,
                  std::vector<std::pair<const Opening*, Vec2>>& outer,
                  Chains& chains) {
  const auto add = [&](Vec2 from, Vec2 to) {
    const Vec2 out = -Left(Normalized(to - from));
    if (Distance(from, to) < kShortestSlant || !IsSlanting(out, walls.axis) ||
        walls.IsCurved(from, to)) {
      return;
    }
    Ring points = {from, to};
    std::erase_if(outer, [&](const auto& entry) {
      const Opening& opening = *entry.first;
      if (DistanceToSegment(opening.Middle(), from, to) > opening.Depth()) {
        return false;
      }
      points.insert(points.end(), {opening.from, opening.to});
      return true;
    });
    chains.Add(points, out, Dot(from, out) + chains.Paper(8), chains.Paper(7));
  };
  for (const Shape& piece : walls.pieces) {
    if (!Work::Halted()) ForEachEdge(piece.outline, add);
  }
}

// Returns where a line from `start` first meets a wall, within 20 m.
std::optional<Vec2> WallAhead(const Walls& walls, Vec2 start, Vec2 direction) {
  const Vec2 end = start + direction * 20;
  double nearest = 1;
  walls.index.Query(Box::Around(start, end), [&](uint32_t piece) {
    const Intervals met = CoveredFractions(walls.pieces[piece], start, end, 0);
    if (!met.empty()) nearest = std::min(nearest, met.front().from);
  });
  return nearest < 1 ? std::optional(Lerp(start, end, nearest)) : std::nullopt;
}

// The jambs of a plan's inner openings.
class Jambs {
 public:
  explicit Jambs(absl::Span<const Opening* const> openings) {
    for (const Opening* opening : openings) {
      for (const Vec2 jamb : {opening->from, opening->to}) {
        index_.Insert({jamb, jamb}, points_.size());
        points_.push_back(jamb);
      }
    }
  }

  // Returns the first jamb in the wall of `opening` on the way to `corner`, or
  // else that corner.
  Vec2 FirstToward(const Opening& opening, Vec2 corner) const {
    const auto local = [&](Vec2 point) {
      return Unturned(point - opening.Middle(), opening.Along());
    };
    const double own = Distance(opening.from, opening.to) / 2 + 1e-3;
    for (const uint32_t i :
         index_.Find(Box::Around(opening.Middle(), corner).Grown(1e-2))) {
      const auto [x, y] = local(points_[i]);
      if (std::abs(y) < 1e-2 && std::abs(x) > own && x / local(corner).x > 0 &&
          x / local(corner).x < 1) {
        corner = points_[i];
      }
    }
    return corner;
  }

 private:
  Ring points_;
  BoxIndex index_;
};

// The chain goes on the side with fewer lines, away from a door's swing.
void SetOutInner(const Walls& walls, const Jambs& jambs, const Opening& opening,
                 Chains& chains) {
  const Vec2 along = opening.Along();
  const double face = opening.Depth() / 2;
  const double gap = chains.Paper(3.5);
  const Vec2 out =
      std::ranges::min({Left(along), -Left(along)}, {}, [&](Vec2 side) {
        return chains.labels().CountLinesIn(
            Rectangle(opening.Middle() + side * (face + gap),
                      {Distance(opening.from, opening.to), gap}, along));
      });
  Ring points = {opening.from, opening.to};
  Ring corners;
  for (const auto [jamb, direction] :
       {std::pair(opening.from, -along), std::pair(opening.to, along)}) {
    for (const double side : {face + 1e-3, -face - 1e-3}) {
      if (const auto corner = WallAhead(walls, jamb + out * side, direction)) {
        corners.push_back(*corner);
        break;
      }
    }
  }
  if (!corners.empty()) {
    const Vec2 nearest = std::ranges::min(corners, {}, [&](Vec2 corner) {
      return Distance(corner, opening.Middle());
    });
    points.push_back(jambs.FirstToward(opening, nearest));
  }
  chains.Add(points, out, Dot(opening.from, out) + face + gap,
             chains.Paper(2.5));
}

}  // namespace

Walls::Walls(std::vector<Ring> solid, absl::Span<const Opening> openings,
             std::vector<CurvedWall> curved_walls)
    : curves(std::move(curved_walls)) {
  for (size_t i = 0; i < curves.size(); ++i) {
    curve_index.Insert(curves[i].line.Bounds().Grown(curves[i].half_thickness),
                       i);
  }
  if (solid.empty()) return;
  for (const Opening& opening : openings) solid.push_back(opening.extent);
  pieces = UnionOf(solid);
  axis = AxisOf(*this);
  for (size_t i = 0; i < pieces.size(); ++i) {
    index.Insert(BoundsOf(pieces[i].outline), i);
  }
}

bool Walls::IsCurved(Vec2 from, Vec2 to) const {
  return std::ranges::any_of(
      curve_index.Find(Box::Around(from, to)), [&](uint32_t i) {
        return curves[i].Holds(from) && curves[i].Holds(to) &&
               curves[i].Holds(Lerp(from, to, 0.5));
      });
}

std::optional<Vec2> Walls::OutwardOf(const Opening& opening) const {
  const auto is_outside = [&](Vec2 side) {
    const Vec2 point = opening.Middle() + side * (opening.Depth() / 2 + 0.45);
    return std::ranges::none_of(
        index.Find({point, point}),
        [&](uint32_t piece) { return Encloses(pieces[piece].outline, point); });
  };
  const Vec2 left = Left(opening.Along());
  if (is_outside(left) == is_outside(-left)) return std::nullopt;
  return is_outside(left) ? left : -left;
}

void SetOut(const Walls& walls, absl::Span<const Opening> openings,
            Chains& chains) {
  std::vector<std::pair<const Opening*, Vec2>> outer;
  std::vector<const Opening*> inner;
  std::vector<std::vector<const Opening*>> on_curves(walls.curves.size());
  for (const Opening& opening : openings) {
    const auto near =
        walls.curve_index.Find(Box::Around(opening.from, opening.to));
    const auto curve = std::ranges::find_if(near, [&](uint32_t i) {
      return walls.curves[i].Holds(opening.from) &&
             walls.curves[i].Holds(opening.to);
    });
    if (curve != near.end()) {
      on_curves[*curve].push_back(&opening);
    } else if (const std::optional<Vec2> outward = walls.OutwardOf(opening)) {
      outer.emplace_back(&opening, *outward);
    } else {
      inner.push_back(&opening);
    }
  }
  SetOutSlants(walls, outer, chains);
  for (size_t i = 0; i < on_curves.size() && !Work::Halted(); ++i) {
    SetOutCurve(walls.curves[i], on_curves[i], chains);
  }
  const double apart = chains.Paper(2 * (kClearance + 3 * Chains::kPitch));
  for (const Group& group : GroupsOf(walls.pieces, apart)) {
    const Vec2 axis = walls.axis;
    for (const Vec2 out : {-Left(axis), -axis, Left(axis), axis}) {
      Side(walls, group, out).Draw(JambsFacing(out, group, outer), chains);
    }
  }
  const Jambs jambs(inner);
  for (const Opening* opening : inner) {
    if (!Work::Halted()) SetOutInner(walls, jambs, *opening, chains);
  }
}

}  // namespace lintel::drawing
