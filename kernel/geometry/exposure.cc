#include "kernel/geometry/exposure.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "kernel/geometry/mesh_builder.h"
#include "kernel/geometry/region.h"
#include "kernel/geometry/work.h"

namespace lintel {
namespace {

// Surfaces that are nearer than this, in metres, touch.
constexpr double kContact = 1e-4;
constexpr size_t kMostTriangles = 200'000;

// Returns, for each vertex, the first that has the same position.
std::vector<uint32_t> Welded(const Mesh& mesh) {
  absl::flat_hash_map<std::array<float, 3>, uint32_t> firsts;
  std::vector<uint32_t> welded;
  welded.reserve(mesh.positions.size());
  for (const auto& position : mesh.positions) {
    welded.push_back(firsts.try_emplace(position, welded.size()).first->second);
  }
  return welded;
}

// Returns, for each vertex, one that stands for all that it is connected to.
std::vector<uint32_t> Connected(const Mesh& mesh, std::vector<uint32_t> links) {
  const auto root = [&](uint32_t vertex) {
    while (links[vertex] != vertex) {
      vertex = links[vertex] = links[links[vertex]];
    }
    return vertex;
  };
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    const uint32_t first = root(mesh.indices[i - i % 3]);
    links[root(mesh.indices[i])] = first;
  }
  for (uint32_t i = 0; i < links.size(); ++i) links[i] = root(i);
  return links;
}

// Returns the first vertex of each edge that has no twin.
std::vector<uint32_t> OnOpenEdges(const Mesh& mesh,
                                  absl::Span<const uint32_t> welded) {
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, int> uses;
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    const uint32_t from = welded[mesh.indices[i]];
    const uint32_t to = welded[mesh.indices[i % 3 == 2 ? i - 2 : i + 1]];
    if (from != to) uses[std::minmax(from, to)] += from < to ? 1 : -1;
  }
  std::vector<uint32_t> open;
  for (const auto& [ends, count] : uses) {
    if (count != 0) open.push_back(ends.first);
  }
  return open;
}

struct Segment {
  Vec2 from;
  Vec2 to;
};

// Returns how often loops of segments wind counter-clockwise round (0, 0).
int WindingOf(absl::Span<const Segment> loops) {
  int winding = 0;
  for (const auto& [from, to] : loops) {
    if (from.y <= 0 && to.y > 0 && Cross(from, to) > 0) ++winding;
    if (from.y > 0 && to.y <= 0 && Cross(from, to) < 0) --winding;
  }
  return winding;
}

bool Touches(const Segment& segment, const Box& box) {
  const Vec2 along = segment.to - segment.from;
  const Vec2 half = box.size() / 2;
  return box.Touches(Box::Around(segment.from, segment.to)) &&
         std::abs(Cross(along, box.centre() - segment.from)) <=
             std::abs(along.x) * half.y + std::abs(along.y) * half.x;
}

void AddEdge(Vec2 from, Vec2 to, Region& region) {
  const uint32_t first = region.points.size();
  region.points.insert(region.points.end(), {from, to});
  region.edges.push_back({first, first + 1});
}

}  // namespace

// The triangles of a shell that have one plane and one section.
class Exposure::Face {
 public:
  Face(const Facet& facet, const Vec3& normal)
      : origin_(facet.corners[0]),
        normal_(normal),
        right_(TextureRight(normal)),
        up_(Cross(normal, right_)),
        section_(facet.section) {}

  const Box3& bounds() const { return bounds_; }
  const Vec3& normal() const { return normal_; }
  uint32_t section() const { return section_; }

  void Add(const Facet& facet) {
    for (size_t i = 0; i < 3; ++i) {
      bounds_.Add(facet.corners[i]);
      flat_bounds_.Add(Flat(facet.corners[i]));
      warp_ =
          std::max(warp_, std::abs(Dot(normal_, facet.corners[i] - origin_)));
      AddEdge(Flat(facet.corners[i]), Flat(facet.corners[(i + 1) % 3]), shown_);
    }
  }

  // Hides what lies within `solid` at `offset` in front of the face. That is
  // measured from its outermost corner, or a long face would hide itself.
  void HideWithin(const Shell& solid, double offset) {
    offset += std::copysign(warp_, offset);
    const Vec3 shift = normal_ * offset;
    if (!solid.bounds.Touches({bounds_.min + shift, bounds_.max + shift})) {
      return;
    }
    const Slice slice = SliceOf(solid, offset);
    const Box reach = flat_bounds_.Grown(kContact);
    // Many slices miss the face, and would only make it slower to clip.
    const bool misses =
        WindingOf(slice) == 0 &&
        std::ranges::none_of(slice, [&](const Segment& segment) {
          return Touches(segment, reach);
        });
    if (misses) return;
    for (const auto& [from, to] : slice) AddEdge(from, to, hidden_);
  }

  // Returns the area that shows, and the integral over it of the height above
  // `datum`.
  std::pair<double, double> Measure(double datum) const {
    const std::optional<Region> rest =
        hidden_.empty() && shown_.edges.size() <= 6
            ? std::nullopt
            : Subtract(shown_, hidden_, kSmallestFeature / 10);
    const Region& region = rest ? *rest : shown_;
    double area = 0;
    double integral = 0;
    for (const auto [from, to] : region.edges) {
      const double piece = Cross(region.points[from], region.points[to]) / 2;
      const Vec2 centre = (region.points[from] + region.points[to]) / 3;
      area += piece;
      integral +=
          piece * (origin_.y - datum + right_.y * centre.x + up_.y * centre.y);
    }
    return {area, integral};
  }

 private:
  using Slice = absl::InlinedVector<Segment, 32>;

  // Returns the outline of `solid` in the plane that is `offset` in front.
  Slice SliceOf(const Shell& solid, double offset) const {
    Slice slice;
    for (const Facet& facet : solid.facets) {
      std::array<double, 3> heights;
      for (size_t i = 0; i < 3; ++i) {
        heights[i] = Dot(normal_, facet.corners[i] - origin_) - offset;
      }
      if ((heights[0] > 0) == (heights[1] > 0) &&
          (heights[0] > 0) == (heights[2] > 0)) {
        continue;
      }
      // Both triangles at an edge find the same point, from its lower end.
      const auto crossing = [&](size_t low, size_t high) {
        return Flat(Lerp(facet.corners[low], facet.corners[high],
                         heights[low] / (heights[low] - heights[high])));
      };
      Vec2 from;
      Vec2 to;
      for (size_t i = 0; i < 3; ++i) {
        const size_t next = (i + 1) % 3;
        if (heights[i] > 0 && heights[next] <= 0) from = crossing(next, i);
        if (heights[i] <= 0 && heights[next] > 0) to = crossing(i, next);
      }
      slice.push_back({from, to});
    }
    return slice;
  }

  Vec2 Flat(const Vec3& point) const {
    return {Dot(right_, point - origin_), Dot(up_, point - origin_)};
  }

  Vec3 origin_;
  Vec3 normal_;
  Vec3 right_;
  Vec3 up_;
  uint32_t section_;
  Box3 bounds_;
  // The bounds in the face's plane. They hold (0, 0), which is a corner.
  Box flat_bounds_;
  // How far rounding has put any corner from the plane.
  double warp_ = 0;
  // The face's own area and the area hidden, as loops of edges that may
  // overlap.
  Region shown_;
  Region hidden_;
};

size_t Exposure::Add(const Mesh& mesh, const Matrix& placement) {
  const std::vector<uint32_t> welded = Welded(mesh);
  const std::vector<uint32_t> roots = Connected(mesh, welded);
  const bool mirrored = DeterminantOf(placement) < 0;
  const size_t first = shells_.size();
  absl::flat_hash_map<uint32_t, size_t> places;
  for (uint32_t section = 0; section < mesh.sections.size(); ++section) {
    const auto& [slot, start, count] = mesh.sections[section];
    for (uint32_t i = start; i < start + count; i += 3) {
      const auto [place, added] =
          places.try_emplace(roots[mesh.indices[i]], shells_.size());
      if (added) shells_.push_back({.closed = true});
      Shell& shell = shells_[place->second];
      Facet& facet = shell.facets.emplace_back(Facet{.section = section});
      for (uint32_t k = 0; k < 3; ++k) {
        const auto& p =
            mesh.positions[mesh.indices[i + (mirrored ? 2 - k : k)]];
        facet.corners[k] = placement.Apply({p[0], p[1], p[2]});
        shell.bounds.Add(facet.corners[k]);
      }
    }
  }
  for (const uint32_t vertex : OnOpenEdges(mesh, welded)) {
    shells_[places.at(roots[vertex])].closed = false;
  }
  for (size_t i = first; i < shells_.size(); ++i) {
    if (shells_[i].closed && mesh.indices.size() <= 3 * kMostTriangles) {
      index_.Insert(shells_[i].bounds.plan(), i);
    }
  }
  entries_.push_back({first, shells_.size(), mesh.sections.size()});
  return entries_.size() - 1;
}

std::vector<Exposure::Face> Exposure::FacesOf(const Shell& shell) {
  std::vector<Face> faces;
  absl::flat_hash_map<std::array<int64_t, 5>, size_t> places;
  for (const Facet& facet : shell.facets) {
    const auto& [a, b, c] = facet.corners;
    const Vec3 facing = Cross(b - a, c - a);
    if (Length(facing) == 0) continue;
    const Vec3 normal = Normalized(facing);
    const auto step = [](double value) { return std::llround(value * 5e4); };
    const auto [place, added] = places.try_emplace(
        {facet.section, step(normal.x), step(normal.y), step(normal.z),
         step(Dot(normal, a - shell.bounds.min))},
        faces.size());
    if (added) faces.emplace_back(facet, normal);
    faces[place->second].Add(facet);
  }
  return faces;
}

void Exposure::Hide(size_t own, Face& face) const {
  const Box3 reach = face.bounds().Grown(kContact);
  for (const uint32_t other : index_.Find(reach.plan())) {
    if (!shells_[other].bounds.Touches(reach)) continue;
    face.HideWithin(shells_[other], kContact);
    if (other < own) face.HideWithin(shells_[other], -kContact);
  }
}

std::vector<double> Exposure::AreasOf(size_t mesh) const {
  const auto [first, end, section_count] = entries_[mesh];
  std::vector<double> areas(section_count);
  for (size_t i = first; i < end; ++i) {
    for (Face& face : FacesOf(shells_[i])) {
      if (Work::Halted()) return areas;
      Hide(i, face);
      areas[face.section()] += face.Measure(0).first;
    }
  }
  return areas;
}

// Uses the divergence theorem, to which upright faces contribute nothing.
double Exposure::Volume() const {
  double volume = 0;
  for (size_t i = 0; i < shells_.size(); ++i) {
    if (!shells_[i].closed) continue;
    for (Face& face : FacesOf(shells_[i])) {
      if (std::abs(face.normal().y) < 1e-9) continue;
      if (Work::Halted()) return 0;
      Hide(i, face);
      volume += face.normal().y * face.Measure(shells_[0].bounds.min.y).second;
    }
  }
  return volume;
}

}  // namespace lintel
