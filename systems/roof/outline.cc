// Resolving an outline merges, splits and reverses its edges. So each edge of
// the result looks for the authored edges and the walls that lie along it, and
// takes its profile from those.

#include "systems/roof/outline.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <utility>

#include "absl/algorithm/container.h"
#include "kernel/geometry/box_index.h"
#include "kernel/geometry/outlines.h"
#include "kernel/geometry/work.h"
#include "systems/common/convert.h"

namespace lintel {
namespace {

// A line lies along an edge if it is within this distance of it, in metres.
constexpr double kAlongEdge = 2 * kShortestRoofEdge;

// A partition that is in line with an outside wall may run this far into the
// outline at a corner, in metres, and still be no part of it.
constexpr double kLongestStub = 0.5;

// An authored edge or a straight piece of a wall, which `RoofEdge` can name.
struct NamedLine {
  bool IsNamedBy(const v1::RoofEdge& entry) const {
    if (wall != nullptr) return entry.wall() == wall->id;
    return entry.has_index() && entry.index() == index &&
           (entry.has_hole() ? entry.hole() : -1) == hole;
  }

  Vec2 from;
  Vec2 to;
  const WallLine* wall = nullptr;
  int hole = -1;
  int index = 0;
};

// The part of an edge that one line gives its profile. `line` is null if no
// line lies along the edge.
struct Stretch {
  // Distances from the edge's start.
  Interval span;
  const NamedLine* line;
};

std::vector<NamedLine> NamedLinesOf(const v1::RoofSegment& segment,
                                    const OutsideWalls* walls, Vec2 origin) {
  std::vector<NamedLine> lines;
  const auto add_ring = [&](const v1::Polygon& ring, int hole) {
    for (int i = 0; i < ring.points_size(); ++i) {
      lines.push_back(
          {ToVec2(ring.points(i)) - origin,
           ToVec2(ring.points((i + 1) % ring.points_size())) - origin, nullptr,
           hole, i});
    }
  };
  if (walls == nullptr) {
    add_ring(segment.outline(), -1);
  } else {
    for (const WallLine& wall : walls->lines) {
      lines.push_back({wall.from - origin, wall.to - origin, &wall});
    }
  }
  for (int i = 0; i < segment.holes_size(); ++i) add_ring(segment.holes(i), i);
  return lines;
}

// Returns the distances from `from` between which `line` lies along the edge
// that ends at `to`. The interval has no length if it does not.
Interval SpanAlong(Vec2 from, Vec2 to, const NamedLine& line) {
  const Vec2 along = Normalized(to - from);
  Vec2 a = Unturned(line.from - from, along);
  Vec2 b = Unturned(line.to - from, along);
  if (a.x > b.x) std::swap(a, b);
  const Interval span = {std::max(a.x, 0.0), std::min(b.x, Distance(from, to))};
  const auto is_near = [&](double x) {
    return std::abs(std::lerp(a.y, b.y, (x - a.x) / (b.x - a.x))) < kAlongEdge;
  };
  const bool lies_along = span.length() > 0 && is_near(span.from) &&
                          is_near(span.to) && std::abs(b.y - a.y) < b.x - a.x;
  return lies_along ? span : Interval();
}

// Shares an edge out among the lines that lie along it. The longest has the
// first claim. The result is in order, and may have gaps.
std::vector<Stretch> ShareOut(std::vector<Stretch> claims) {
  std::ranges::stable_sort(claims, std::greater(), [](const Stretch& each) {
    return each.span.length();
  });
  std::vector<Stretch> granted;
  for (auto [span, line] : claims) {
    for (const auto& [taken, owner] : granted) {
      if (taken.from <= span.from) span.from = std::max(span.from, taken.to);
      if (taken.to >= span.to) span.to = std::min(span.to, taken.from);
    }
    const double least = std::clamp(Distance(line->from, line->to) / 2,
                                    kAlongEdge, kLongestStub);
    if (granted.empty() || span.length() > least) {
      granted.push_back({span, line});
    }
  }
  std::ranges::sort(granted, {},
                    [](const Stretch& each) { return each.span.from; });
  return granted;
}

class EdgeReader {
 public:
  EdgeReader(const v1::RoofSegment& segment, const OutsideWalls* walls,
             Vec2 origin)
      : segment_(segment),
        lines_(NamedLinesOf(segment, walls, origin)),
        matched_(segment.edges_size()) {
    for (uint32_t i = 0; i < lines_.size(); ++i) {
      index_.Insert(Box::Around(lines_[i].from, lines_[i].to), i);
    }
  }

  // Gives `outline` all that follows from its pieces, and splits their edges.
  void Complete(RoofOutline& outline) {
    std::vector<Ring*> rings;
    for (Shape& piece : outline.pieces) {
      rings.push_back(&piece.outline);
      for (Ring& hole : piece.holes) rings.push_back(&hole);
    }
    std::vector<std::vector<Stretch>> stretches;
    for (const Ring* ring : rings) {
      ForEachEdge(*ring, [&](Vec2 from, Vec2 to) {
        stretches.push_back(StretchesOf(from, to));
      });
    }
    MeasureWalls(stretches, outline);
    size_t edge = 0;
    for (Ring* ring : rings) {
      const size_t count = ring->size();
      AddRing(absl::MakeSpan(stretches).subspan(edge, count), *ring, outline);
      edge += count;
    }
    for (int i = 0; i < segment_.edges_size(); ++i) {
      if (!matched_[i]) outline.unmatched.push_back(i);
    }
  }

 private:
  std::vector<Stretch> StretchesOf(Vec2 from, Vec2 to) const {
    if (Work::Halted()) return {Stretch()};
    std::vector<Stretch> claims;
    for (const uint32_t i :
         index_.Find(Box::Around(from, to).Grown(kAlongEdge))) {
      const Interval span = SpanAlong(from, to, lines_[i]);
      if (span.length() > 0) claims.push_back({span, &lines_[i]});
    }
    // A hole that is drawn over a courtyard's walls leaves the edges to them.
    const auto has_wall = [](const Stretch& each) {
      return each.line->wall != nullptr && each.span.length() > kLongestStub;
    };
    if (absl::c_any_of(claims, has_wall)) {
      std::erase_if(claims, [](const Stretch& each) {
        return each.line->wall == nullptr;
      });
    }
    if (claims.empty()) return {Stretch()};
    return ShareOut(std::move(claims));
  }

  // Returns all the entries that name the line, merged in order.
  v1::RoofEdge EntryFor(const NamedLine& line) {
    v1::RoofEdge merged;
    for (int i = 0; i < segment_.edges_size(); ++i) {
      if (!line.IsNamedBy(segment_.edges(i))) continue;
      merged.MergeFrom(segment_.edges(i));
      matched_[i] = true;
    }
    return merged;
  }

  // Sets the foot and the usual profile. A gable wall may be higher than the
  // eaves, so it gives the foot only if there is no other wall.
  void MeasureWalls(absl::Span<const std::vector<Stretch>> stretches,
                    RoofOutline& outline) {
    std::optional<std::pair<bool, double>> highest;
    double half = 0;
    for (const std::vector<Stretch>& edge : stretches) {
      for (const auto& [span, line] : edge) {
        if (line == nullptr || line->wall == nullptr) continue;
        const std::pair rank(!EntryFor(*line).gable(), line->wall->top);
        highest = std::max(highest.value_or(rank), rank);
        half = std::max(half, line->wall->half_thickness);
      }
    }
    if (highest) outline.foot = highest->second;
    outline.usual = {
        .pitch = segment_.pitch(),
        .half_thickness = highest && !segment_.has_wall_thickness()
                              ? half
                              : segment_.wall_thickness() / 2,
        .overhang = segment_.overhang() * std::cos(segment_.pitch())};
  }

  EdgeProfile ProfileOf(const NamedLine* line, const RoofOutline& outline) {
    EdgeProfile profile = outline.usual;
    if (line == nullptr) return profile;
    if (const WallLine* wall = line->wall) {
      if (!segment_.has_wall_thickness()) {
        profile.half_thickness = wall->half_thickness;
      }
      profile.drop = std::max(outline.foot - wall->top, 0.0);
    }
    const v1::RoofEdge entry = EntryFor(*line);
    profile.gable = entry.gable();
    if (entry.has_pitch() && !entry.gable()) profile.pitch = entry.pitch();
    if (entry.has_overhang()) {
      profile.overhang =
          entry.overhang() * (entry.gable() ? 1 : std::cos(profile.pitch));
    }
    return profile;
  }

  // Adds the ring's edges to `outline`, and to `ring` the points that split
  // them. `stretches` has an entry for each edge that the ring had.
  void AddRing(absl::Span<const std::vector<Stretch>> stretches, Ring& ring,
               RoofOutline& outline) {
    Ring split;
    std::vector<EdgeProfile> profiles;
    for (size_t i = 0; i < ring.size(); ++i) {
      const Vec2 along = Normalized(ring[(i + 1) % ring.size()] - ring[i]);
      for (const Stretch& stretch : stretches[i]) {
        const bool first = &stretch == &stretches[i].front();
        const EdgeProfile profile = ProfileOf(stretch.line, outline);
        if (!first && profile == profiles.back()) continue;
        split.push_back(ring[i] + along * (first ? 0 : stretch.span.from));
        profiles.push_back(profile);
      }
    }
    ring = std::move(split);
    const size_t base = outline.edges.size();
    const size_t count = ring.size();
    for (size_t i = 0; i < count; ++i) {
      const size_t next = (i + 1) % count;
      outline.edges.push_back({ring[i], ring[next], profiles[i],
                               base + (i + count - 1) % count, base + next});
    }
  }

  const v1::RoofSegment& segment_;
  const std::vector<NamedLine> lines_;
  BoxIndex index_;
  // True for each of the segment's `edges` that has named some stretch.
  std::vector<bool> matched_;
};

// Returns what the walls enclose less `holes`, relative to `origin`.
std::optional<Region> RegionWithin(const OutsideWalls& walls,
                                   absl::Span<const Ring> holes, Vec2 origin) {
  std::vector<Ring> rings;
  for (const Shape& each : walls.pieces) {
    Shape piece = Translated(each, -origin);
    rings.push_back(std::move(piece.outline));
    absl::c_move(piece.holes, std::back_inserter(rings));
  }
  std::optional<Region> region = ResolvePositive(rings, kShortestRoofEdge);
  for (const Ring& ring : holes) {
    const auto hole = Resolve(Translated({ring}, -origin), kShortestRoofEdge);
    if (!region || !hole) return std::nullopt;
    region = Subtract(*region, *hole, kShortestRoofEdge);
  }
  return region;
}

}  // namespace

std::optional<RoofOutline> RoofOutline::Of(const v1::RoofSegment& segment,
                                           const OutsideWalls* walls) {
  const Shape given = ToShape(segment.outline(), segment.holes());
  const Ring& first = walls != nullptr && !walls->pieces.empty()
                          ? walls->pieces.front().outline
                          : given.outline;
  const Vec2 origin = first.empty() ? Vec2{} : first.front();
  const std::optional<Region> region =
      walls != nullptr ? RegionWithin(*walls, given.holes, origin)
                       : Resolve(Translated(given, -origin), kShortestRoofEdge);
  if (!region) return std::nullopt;
  RoofOutline outline = {
      .origin = origin, .area = region->Area(), .pieces = PiecesOf(*region)};
  EdgeReader(segment, walls, origin).Complete(outline);
  if (Work::Halted()) return std::nullopt;
  return outline;
}

bool RoofOutline::IsPlainHip() const {
  return absl::c_all_of(edges, [&](const OutlineEdge& edge) {
    return edge.profile.steepness() == usual.pitch &&
           edge.profile.overhang == usual.overhang;
  });
}

}  // namespace lintel
