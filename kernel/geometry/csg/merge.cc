// Every edge of a facet lies on the line of two planes. Along each such line,
// the edges of one face that run both ways cancel, and what is left of all the
// faces is cut at the same points.

#include "kernel/geometry/csg/merge.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"

namespace lintel::csg {
namespace {

// The Unsigned ids of two planes, the lesser first. The line runs along the
// cross product of their normals.
using Line = std::pair<PlaneId, PlaneId>;

// One end of a facet's edge.
struct End {
  const Vec3* point;
  // The Unsigned id of the plane that crosses the line here.
  PlaneId plane;
};

// An edge of a facet, which has `face` on its left.
struct FacetEdge {
  End from;
  End to;
  uint32_t face;
  // The edge that was added to the same line before it.
  uint32_t earlier;
};

// A place on a line at which a face's count of edges changes. That count is 1
// between the ends of an edge that runs along the line, and -1 between those of
// one that runs against it.
struct Event {
  End end;
  // About how far along the line it is.
  double place;
  uint32_t face;
  int step;
};

constexpr uint32_t kNoEdge = UINT32_MAX;

// The numbers of edges, by face, that are not zero.
class Counts {
 public:
  void Add(uint32_t face, int step) {
    const auto entry = std::ranges::find(entries_, face, &Entry::first);
    if (entry == entries_.end()) {
      entries_.emplace_back(face, step);
      return;
    }
    entry->second += step;
    if (entry->second == 0) {
      *entry = entries_.back();
      entries_.pop_back();
    }
  }

  bool empty() const { return entries_.empty(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  using Entry = std::pair<uint32_t, int>;
  absl::InlinedVector<Entry, 4> entries_;
};

class Merger {
 public:
  Merger(const Planes& planes, size_t facet_count) : planes_(planes) {
    edges_.reserve(5 * facet_count);
    lines_.reserve(3 * facet_count);
    result_.points.reserve(2 * facet_count);
    result_.edges.reserve(4 * facet_count);
    face_ids_.reserve(facet_count);
    line_ids_.reserve(3 * facet_count);
    point_ids_.reserve(2 * facet_count);
  }

  void Add(const Facet& facet, absl::Span<const Corner> corners) {
    const uint32_t face = FaceOf(facet);
    const PlaneId plane = Unsigned(facet.plane);
    const Corner* before = &corners[corners.size() - 2];
    for (const Corner* from = &corners.back(); const Corner& to : corners) {
      FacetEdge edge = {{&from->point, Unsigned(before->edge)},
                        {&to.point, Unsigned(to.edge)},
                        face};
      if (IsReversed(facet.plane)) std::swap(edge.from, edge.to);
      edge.earlier = std::exchange(
          LastEdgeOn(std::minmax(plane, Unsigned(from->edge))), edges_.size());
      edges_.push_back(edge);
      before = std::exchange(from, &to);
    }
  }

  Wireframe Finish() && {
    for (const auto& [line, last] : lines_) {
      if (AddIfPair(line, edges_[last])) continue;
      SortEvents(line, last);
      AddEdges(line);
    }
    return std::move(result_);
  }

 private:
  uint32_t FaceOf(const Facet& facet) {
    const auto [entry, added] = face_ids_.try_emplace(
        uint64_t{facet.plane} << 32 | facet.label, result_.faces.size());
    if (added) {
      result_.faces.push_back(
          {Normalized(planes_[facet.plane].normal), facet.label});
    }
    return entry->second;
  }

  uint32_t& LastEdgeOn(const Line& line) {
    const auto [entry, added] = line_ids_.try_emplace(
        uint64_t{line.first} << 32 | line.second, lines_.size());
    if (added) lines_.emplace_back(line, kNoEdge);
    return lines_[entry->second].second;
  }

  uint32_t PointOf(const Line& line, const End& end) {
    const auto [low, high] = line;
    const Triple vertex = {std::min(low, end.plane),
                           std::clamp(end.plane, low, high),
                           std::max(high, end.plane)};
    const auto [entry, added] =
        point_ids_.try_emplace(vertex, result_.points.size());
    if (added) result_.points.push_back(*end.point + planes_.origin());
    return entry->second;
  }

  // Most lines hold one edge and its twin, which need no sorting. Returns false
  // for any other line.
  bool AddIfPair(const Line& line, const FacetEdge& last) {
    if (last.earlier == kNoEdge) return false;
    const FacetEdge& twin = edges_[last.earlier];
    if (twin.earlier != kNoEdge || twin.from.plane != last.to.plane) {
      return false;
    }
    if (twin.face == last.face) return true;
    const uint32_t from = PointOf(line, last.from);
    const uint32_t to = PointOf(line, last.to);
    result_.edges.push_back({last.face, from, to});
    result_.edges.push_back({twin.face, to, from});
    return true;
  }

  void SortEvents(const Line& line, uint32_t last) {
    const auto [low, high] = line;
    // This direction is not normalised, so its rounding error stays under
    // 2^-52 even for nearly parallel planes. The margin allows for that.
    const Vec3 along = Cross(planes_[low].normal, planes_[high].normal);
    const double margin = 4 * planes_.error();
    events_.clear();
    for (uint32_t i = last; i != kNoEdge; i = edges_[i].earlier) {
      const auto& [from, to, face, earlier] = edges_[i];
      events_.push_back({from, Dot(along, *from.point), face, 1});
      events_.push_back({to, Dot(along, *to.point), face, -1});
    }
    std::ranges::sort(events_, [&](const Event& a, const Event& b) {
      if (std::abs(a.place - b.place) > margin) return a.place < b.place;
      return a.end.plane != b.end.plane &&
             planes_.Side({low, high, a.end.plane}, b.end.plane) !=
                 planes_.Handedness({low, high, b.end.plane});
    });
  }

  void AddEdges(const Line& line) {
    Counts open;
    uint32_t from = 0;
    for (size_t i = 0; i < events_.size();) {
      const End& here = events_[i].end;
      Counts change;
      for (; i < events_.size() && events_[i].end.plane == here.plane; ++i) {
        change.Add(events_[i].face, events_[i].step);
      }
      if (change.empty()) continue;
      const uint32_t to = PointOf(line, here);
      for (const auto [face, count] : open) {
        result_.edges.push_back(
            {face, count > 0 ? from : to, count > 0 ? to : from});
      }
      for (const auto [face, step] : change) open.Add(face, step);
      from = to;
    }
  }

  const Planes& planes_;
  Wireframe result_;
  std::vector<FacetEdge> edges_;
  // The events on the line that is being merged.
  std::vector<Event> events_;
  // In the order first met, each with the last of its edges.
  std::vector<std::pair<Line, uint32_t>> lines_;
  absl::flat_hash_map<uint64_t, uint32_t> line_ids_;
  absl::flat_hash_map<uint64_t, uint32_t> face_ids_;
  absl::flat_hash_map<Triple, uint32_t> point_ids_;
};

}  // namespace

Wireframe Merge(absl::Span<const Facet> surface, const Planes& planes,
                const Facets& facets) {
  Merger merger(planes, surface.size());
  for (const Facet& facet : surface) merger.Add(facet, facets.CornersOf(facet));
  return std::move(merger).Finish();
}

}  // namespace lintel::csg
