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

// The even sides of two planes, the lesser first. The line runs along the cross
// product of their normals.
using Line = std::pair<PlaneId, PlaneId>;

// One end of a facet's edge.
struct End {
  const Vec3* point;
  // The even side of the plane that crosses the line here.
  PlaneId plane;
  uint32_t face;
  // What passing this end adds to the number of the face's edges that run along
  // the line, less those that run against it.
  int step;
  // The next end on the same line.
  uint32_t next;
};

constexpr uint32_t kNoEnd = UINT32_MAX;

// The numbers of edges, by face, that are not zero.
class Counts {
 public:
  void Add(uint32_t face, int step) {
    const auto entry = std::ranges::find(entries_, face, &Entry::first);
    if (entry == entries_.end()) {
      entries_.emplace_back(face, step);
    } else if ((entry->second += step) == 0) {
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
    ends_.reserve(9 * facet_count);
    face_ids_.reserve(facet_count);
    line_ids_.reserve(3 * facet_count);
    point_ids_.reserve(2 * facet_count);
  }

  void Add(const Facet& facet, absl::Span<const Corner> corners) {
    const uint32_t face = FaceOf(facet);
    const PlaneId plane = Unsigned(facet.plane);
    // The count is 1 between the ends of an edge that runs along its line, and
    // -1 between those of one that runs against it.
    const int step = IsReversed(facet.plane) ? -1 : 1;
    const Corner* before = &corners[corners.size() - 2];
    for (const Corner* from = &corners.back(); const Corner& to : corners) {
      const PlaneId edge = Unsigned(from->edge);
      uint32_t& last = LastEndOn(std::minmax(plane, edge));
      ends_.push_back({&from->point, Unsigned(before->edge), face, step, last});
      ends_.push_back({&to.point, Unsigned(to.edge), face, -step,
                       static_cast<uint32_t>(ends_.size() - 1)});
      last = ends_.size() - 1;
      before = std::exchange(from, &to);
    }
  }

  Wireframe Finish() && {
    std::vector<End> ends;
    for (const auto& [line, last] : lines_) {
      ends.clear();
      for (uint32_t i = last; i != kNoEnd; i = ends_[i].next) {
        ends.push_back(ends_[i]);
      }
      SortAlong(line, ends);
      AddEdges(line, ends);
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

  uint32_t& LastEndOn(const Line& line) {
    const auto [entry, added] = line_ids_.try_emplace(
        uint64_t{line.first} << 32 | line.second, lines_.size());
    if (added) lines_.emplace_back(line, kNoEnd);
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

  void SortAlong(const Line& line, std::vector<End>& ends) const {
    const auto [low, high] = line;
    // Its error is under 2^-52, and so far below the margin, however short it
    // is.
    const Vec3 along = Cross(planes_[low].normal, planes_[high].normal);
    std::ranges::sort(ends, [&](const End& a, const End& b) {
      if (a.plane == b.plane) return false;
      const double ahead = Dot(along, *b.point - *a.point);
      if (std::abs(ahead) > 4 * planes_.error()) return ahead > 0;
      return planes_.Side({low, high, a.plane}, b.plane) !=
             planes_.Handedness({low, high, b.plane});
    });
  }

  void AddEdges(const Line& line, absl::Span<const End> ends) {
    Counts open;
    uint32_t from = 0;
    for (size_t i = 0; i < ends.size();) {
      const End& here = ends[i];
      Counts change;
      for (; i < ends.size() && ends[i].plane == here.plane; ++i) {
        change.Add(ends[i].face, ends[i].step);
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
  std::vector<End> ends_;
  // In the order first met, each with the last of its ends.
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
