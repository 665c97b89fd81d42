// The walls' centrelines divide the plane into faces. The outline is the
// boundary of the unbounded face, and of each face that is a courtyard.

#include "systems/roof/follow.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "kernel/geometry/box_index.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/faces.h"
#include "kernel/geometry/outlines.h"
#include "lintel/v1/elements.pb.h"
#include "systems/level/neighbours.h"
#include "systems/roof/outline.h"
#include "systems/slab/components.h"
#include "systems/wall/components.h"

namespace lintel {
namespace {

// Tells whether a slab of the building lies under or over a point in plan.
using HasSlabAt = absl::FunctionRef<bool(Vec2)>;

// A stroke that is to end on a line passes it by this much, in metres, since
// there may be no pair of doubles exactly on the line.
constexpr double kOvershoot = 1e-6;

// A space with no floor that is smaller than this, in square metres, is a shaft
// and not a courtyard.
constexpr double kSmallestCourtyard = 6;

// Returns the far end of a stroke that joins `end` of `wall` to the centreline
// of `other`, if one is needed. Centrelines of walls that are placed by a face
// stop short of each other, and are carried on to where they cross. Walls that
// are nearly in line are joined by the shortest way.
std::optional<Vec2> LinkFrom(Vec2 end, const WallLine& wall,
                             const WallLine& other) {
  if (end == other.from || end == other.to) return std::nullopt;
  const double limit = 4 * (wall.half_thickness + other.half_thickness);
  const Vec2 along = Normalized(other.to - other.from);
  const double length = Distance(other.from, other.to);
  const Vec2 onward = Normalized(end - (end == wall.to ? wall.from : wall.to));
  const Vec2 at = Unturned(end - other.from, along);
  const Vec2 heading = Unturned(onward, along);
  if (std::abs(at.y) < limit * std::abs(heading.y)) {
    const double ahead = -at.y / heading.y;
    const double station = at.x + heading.x * ahead;
    if (station > -limit && station < length + limit &&
        ahead > -Distance(wall.from, wall.to)) {
      if (ahead < -kOvershoot) return std::nullopt;
      return end + onward * (ahead + 2 * kOvershoot);
    }
  }
  if (at.x < kShortestRoofEdge) return other.from;
  if (at.x > length - kShortestRoofEdge) return other.to;
  return other.from +
         Turned({at.x, at.y > 0 ? -kOvershoot : kOvershoot}, along);
}

// Returns the nearest line of each wall whose body is within `reach` of
// `point`.
std::vector<const WallLine*> LinesTouching(Vec2 point, double reach,
                                           absl::Span<const WallLine> lines,
                                           const BoxIndex& index) {
  const auto distance_to = [&](const WallLine& line) {
    return DistanceToSegment(point, line.from, line.to);
  };
  std::vector<const WallLine*> found;
  for (const uint32_t i : index.Find(Box{point, point}.Grown(reach))) {
    const WallLine& line = lines[i];
    if (distance_to(line) > reach + line.half_thickness) continue;
    if (found.empty() || found.back()->id != line.id) {
      found.push_back(&line);
    } else if (distance_to(line) < distance_to(*found.back())) {
      found.back() = &line;
    }
  }
  return found;
}

// Returns the centrelines, and the strokes that join each end to the walls that
// it touches. Each is tagged with the index of its line.
std::vector<Stroke> JoinedStrokes(absl::Span<const WallLine> lines,
                                  double tolerance) {
  BoxIndex index;
  std::vector<Stroke> strokes;
  for (uint32_t i = 0; i < lines.size(); ++i) {
    const WallLine& line = lines[i];
    index.Insert(Box::Around(line.from, line.to).Grown(line.half_thickness), i);
    strokes.push_back({line.from, line.to, i});
  }
  const auto link = [&](uint32_t i, Vec2 end) {
    const double reach = lines[i].half_thickness + tolerance;
    for (const WallLine* other : LinesTouching(end, reach, lines, index)) {
      if (other->id == lines[i].id) continue;
      if (const auto to = LinkFrom(end, lines[i], *other)) {
        strokes.push_back({end, *to, i});
      }
    }
  };
  for (uint32_t i = 0; i < lines.size() && !Work::Halted(); ++i) {
    if (i == 0 || lines[i - 1].id != lines[i].id) link(i, lines[i].from);
    if (i + 1 == lines.size() || lines[i + 1].id != lines[i].id) {
      link(i, lines[i].to);
    }
  }
  return strokes;
}

// Adds the sides round `face` to `loops`, relative to `origin`. Walls that end
// freely within the face are left out.
void AddBoundary(const PlaneFace& face, Vec2 origin, Region& loops) {
  const auto add = [&](absl::Span<const PlaneFace::Side> sides) {
    for (size_t i = 0; i < sides.size(); ++i) {
      const auto& [from, to, tag, along, loose] = sides[i];
      const bool repeated =
          i > 0 && sides[i - 1].from == from && sides[i - 1].to == to;
      if (loose || repeated) continue;
      const uint32_t first = loops.points.size();
      loops.points.insert(loops.points.end(), {from - origin, to - origin});
      loops.edges.push_back({first, first + 1});
    }
  };
  add(face.outline);
  for (const auto& island : face.islands) add(island);
}

// True if the building has a slab all round the face, and none at it.
bool IsCourtyard(const PlaneFace& face, absl::Span<const WallLine> lines,
                 HasSlabAt has_slab) {
  Ring ring;
  for (const PlaneFace::Side& side : face.outline) ring.push_back(side.from);
  if (SignedArea(ring) < kSmallestCourtyard) return false;
  return absl::c_all_of(face.outline, [&](const PlaneFace::Side& side) {
    const WallLine& line = lines[side.tag];
    const double clear = line.half_thickness + 0.1;
    // A short part of a longer wall lies in a junction.
    const double least = std::min(2 * clear, Distance(line.from, line.to) / 2);
    if (side.loose || Distance(side.from, side.to) < least) return true;
    const Vec2 middle = Lerp(side.from, side.to, 0.5);
    const Vec2 inward = Left(Normalized(side.to - side.from)) * clear;
    return !has_slab(middle + inward) && has_slab(middle - inward);
  });
}

std::vector<Shape> EnclosedBy(absl::Span<const WallLine> lines,
                              double tolerance, HasSlabAt has_slab) {
  if (lines.empty()) return {};
  const std::vector<PlaneFace> faces = FacesOf(JoinedStrokes(lines, tolerance));
  const Vec2 origin = lines.front().from;
  Region buildings;
  Region courtyards;
  AddBoundary(faces.front(), origin, buildings);
  for (size_t i = 1; i < faces.size() && !Work::Halted(); ++i) {
    if (IsCourtyard(faces[i], lines, has_slab)) {
      AddBoundary(faces[i], origin, courtyards);
    }
  }
  const auto region = Subtract(buildings, courtyards, kShortestRoofEdge);
  std::vector<Shape> pieces = region ? PiecesOf(*region) : std::vector<Shape>();
  // The links at a junction may enclose a sliver.
  std::erase_if(pieces, [](const Shape& each) {
    constexpr double kSmallestBuilding = 0.25;
    return AreaOfPiece(each) < kSmallestBuilding;
  });
  for (Shape& piece : pieces) piece = Translated(std::move(piece), origin);
  return pieces;
}

std::vector<Shape> HullAround(absl::Span<const WallLine> lines) {
  Ring ends;
  for (const WallLine& line : lines) {
    ends.insert(ends.end(), {line.from, line.to});
  }
  Ring hull = ConvexHull(std::move(ends));
  if (hull.size() < 3) return {};
  return {Shape{std::move(hull)}};
}

struct FollowSystem {
  static constexpr std::string_view kName = "roof.follow";
  using Query = List<v1::Roof>;
  using Reads = List<OfChildren<v1::RoofSegment>, Global<v1::Options>,
                     Nearby<WallAxis>, Named<WallSpan>, Nearby<SlabPlan>,
                     OfParent<Storey>, Named<Storey>, OfParent<Stack>>;
  using Writes = List<OutsideWalls>;
  using Node = NodeContext<FollowSystem>;

  // Returns the height of the wall's top, or of the top of a slab of the next
  // level that rests on it.
  static double BearingOf(Node& node, const WallAxis& axis,
                          const WallSpan& span) {
    const double top = span.base + span.top;
    const Storey* const storey = node.GetParent<Storey>();
    if (storey == nullptr || storey->above.empty()) return top;
    const Vec2 middle =
        axis.line.ToPlan(axis.line.At(axis.line.length() / 2).point);
    double bearing = top;
    for (const auto& slab :
         node.GetNearby<SlabPlan>(storey->above, axis.Bounds())) {
      const double gap = storey->floor_to_floor + slab->underside() - top;
      if (!slab->recessed && std::abs(gap) < kSlabTolerance &&
          Covers(slab->shape, middle, kSlabTolerance)) {
        bearing = std::max(bearing, storey->floor_to_floor + slab->elevation);
      }
    }
    return bearing;
  }

  static std::vector<WallLine> LinesOf(Node& node) {
    std::vector<WallLine> lines;
    for (const Related<WallAxis>& wall :
         node.GetNearby<WallAxis>(kEverywhere)) {
      const WallSpan* const span = node.GetNamed<WallSpan>(wall.id);
      if (span == nullptr) continue;
      const double top = BearingOf(node, *wall.value, *span);
      Vec2 from = wall->line.start();
      wall->ForEachPiece(WallAxis::kFacets, 0, [&](Vec2, Vec2 to, Interval) {
        lines.push_back({std::string(wall.id), std::exchange(from, to), to,
                         wall->half_thickness, top});
      });
      lines.back().to = wall->line.end();
    }
    return lines;
  }

  // Returns the slabs of the roof's level, of all below it and of the next.
  static std::vector<const SlabPlan*> SlabsOf(Node& node) {
    std::vector<const SlabPlan*> slabs;
    for (const auto& slab : node.GetNearby<SlabPlan>(kEverywhere)) {
      slabs.push_back(slab.value);
    }
    for (const auto& [slab, lift] :
         GetNearbyInBuilding<SlabPlan>(node, kEverywhere, {-Box::kFar, 0})) {
      slabs.push_back(slab.value);
    }
    return slabs;
  }

  static void BuildNode(Node& node) noexcept {
    if (absl::c_none_of(
            node.GetChildren<v1::RoofSegment>(),
            [](const auto& each) { return each->follows_walls(); })) {
      return;
    }
    OutsideWalls walls = {.lines = LinesOf(node)};
    const std::vector<const SlabPlan*> slabs = SlabsOf(node);
    walls.pieces = EnclosedBy(
        walls.lines, node.GetGlobal<v1::Options>().junction_tolerance(),
        [&](Vec2 point) {
          return absl::c_any_of(slabs, [&](const SlabPlan* slab) {
            return !slab->recessed && Covers(slab->shape, point, 0);
          });
        });
    walls.closed = !walls.pieces.empty();
    if (!walls.closed) walls.pieces = HullAround(walls.lines);
    if (!node.halted()) node.Set(std::move(walls));
  }
};

}  // namespace

void AddWallFollowing(Plugin& plugin) { plugin.AddSystem<FollowSystem>(); }

}  // namespace lintel
