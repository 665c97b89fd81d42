#include "analysis/drawing/projection.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/work.h"

namespace lintel::drawing {
namespace {

// A shorter line, in metres, is a speck left by rounding.
constexpr double kShortestLine = 1e-3;
// Shading normals whose dot product is less than this make a crease: 4 degrees.
constexpr double kSmooth = 0.9975;

// A visible line, by its place on the endless line that it is part of.
struct Segment {
  static Segment Between(Vec2 from, Vec2 to, const PlacedNode* owner) {
    const Vec2 along = Readable(Normalized(to - from));
    if (Dot(to - from, along) < 0) std::swap(from, to);
    return {{std::llround(1e4 * AngleOf(along)),
             std::llround(2e3 * Cross(along, from))},
            from,
            to,
            Dot(along, from),
            Dot(along, to),
            owner};
  }

  std::pair<int64_t, int64_t> line;
  Vec2 from;
  Vec2 to;
  double start;
  double end;
  const PlacedNode* owner;
};

// Trims away what earlier segments cover, and joins those of one node that
// meet.
std::vector<Segment> Merged(std::vector<Segment> segments) {
  std::ranges::stable_sort(segments, {}, [](const Segment& each) {
    return std::pair(each.line, each.start);
  });
  std::vector<Segment> merged;
  for (Segment& next : segments) {
    Segment* const last = merged.empty() ? nullptr : &merged.back();
    if (last != nullptr && last->line == next.line &&
        next.start < last->end + kShortestLine) {
      if (next.end < last->end + kShortestLine) continue;
      if (last->owner == next.owner) {
        std::tie(last->to, last->end) = std::pair(next.to, next.end);
        continue;
      }
      next.from = Lerp(next.from, next.to,
                       (last->end - next.start) / (next.end - next.start));
    }
    merged.push_back(next);
  }
  return merged;
}

}  // namespace

Lens::Lens(const Viewpoint& viewpoint, const Box3& subject)
    : to_view_(*viewpoint.frame.Inverse()) {
  // The shape of a perspective camera's picture, which it does not state.
  constexpr double kAspect = 1.5;
  if (viewpoint.cuts) field_ = {{{0, 0, 1}, 0}};
  if (viewpoint.camera == nullptr) return;
  const v1::Camera& camera = *viewpoint.camera;
  field_ = {{{0, 0, 1}, -camera.near()}, {{0, 0, -1}, camera.far()}};
  const double slope = std::tan(camera.perspective().field_of_view() / 2);
  for (const double side : {-1, 1}) {
    if (camera.has_orthographic()) {
      field_.push_back({{side, 0, 0}, camera.orthographic().width() / 2});
      field_.push_back({{0, side, 0}, camera.orthographic().height() / 2});
    } else {
      field_.push_back({{side, 0, kAspect * slope}, 0});
      field_.push_back({{0, side, slope}, 0});
      focus_ = std::max(1.0, Length(to_view_.Apply(subject.centre())));
    }
  }
}

bool Lens::Faces(const std::array<Vec3, 3>& corners) const {
  const Vec3 area = Cross(corners[1] - corners[0], corners[2] - corners[0]);
  const Vec3 to_viewer =
      is_perspective() ? Normalized(corners[0]) * -1 : Vec3{0, 0, 1};
  return Dot(area, to_viewer) > 1e-4 * Length(area);
}

// Dividing the depth too keeps flat faces flat.
Vec3 Lens::Project(const Vec3& point) const {
  if (!is_perspective()) return point;
  return Vec3{point.x, point.y, focus_} * (focus_ / -point.z);
}

// Turns parts into the facets and the lines of a Projection.
class Projection::Gatherer {
 public:
  Gatherer(const Model& model, const Lens& lens, Projection& out)
      : model_(model), lens_(lens), out_(out) {}

  void Add(const PlacedPart& part) {
    const Matrix to_view = lens_.to_view() * part.placement;
    const Topology& surface = topologies_.Of(part.mesh());
    points_.clear();
    for (const Vec3& point : surface.points) {
      points_.push_back(to_view.Apply(point));
    }
    FindFinishes(part);
    // A mirror turns every triangle over.
    mirrored_ = DeterminantOf(to_view) < 0;
    shown_.assign(surface.triangles.size(), {});
    for (const Topology::Shell& shell : surface.shells) {
      out_.owners_.push_back(part.owner);
      for (const uint32_t triangle : shell.triangles) {
        AddFacet(surface, triangle, shell.closed);
      }
      for (const uint32_t triangle : shell.triangles) {
        for (int side = 0; side < 3 && shown_[triangle].facet; ++side) {
          AddEdge(part.mesh(), surface, 3 * triangle + side);
        }
      }
    }
    memory_.Holds(4 * sizeof(HiddenLines::Facet) * facets.size());
  }

  std::vector<HiddenLines::Facet> facets;

 private:
  // How one triangle of the current part is seen.
  struct Shown {
    // Its first facet. It has none if it is turned away or out of the field.
    std::optional<uint32_t> facet;
    // True if it runs clockwise as it is seen.
    bool reversed = false;
  };

  // Flush walls and slabs of one material are one surface. Each door, window
  // and furnishing keeps its own outline.
  void FindFinishes(const PlacedPart& part) {
    const bool merges = part.node().traits->category == Traits::Class::kElement;
    finishes_.clear();
    for (const Mesh::Section& section : part.mesh().sections) {
      const v1::Material& material =
          model_.MaterialOf(part.node(), section.slot);
      const auto key = std::tuple(std::string_view(material.color()),
                                  std::string_view(material.texture().uri()),
                                  merges ? nullptr : part.owner);
      finishes_.insert(
          finishes_.end(), section.index_count / 3,
          known_.try_emplace(key, known_.size() + 1).first->second);
    }
  }

  void AddFacet(const Topology& surface, uint32_t triangle, bool closed) {
    const auto [a, b, c] = surface.triangles[triangle];
    std::array<Vec3, 3> corners = {points_[a], points_[b], points_[c]};
    const bool reversed = !lens_.Faces(corners);
    if (reversed) std::swap(corners[1], corners[2]);
    if ((closed && reversed != mirrored_) || !lens_.Faces(corners)) return;
    const uint32_t body = out_.owners_.size() - 1;
    std::vector<Vec3> polygon(corners.begin(), corners.end());
    for (const HalfSpace& half : lens_.field()) {
      polygon = WherePositive(polygon, [&](const Vec3& p) {
        return half.offset - Dot(half.normal, p);
      });
    }
    if (polygon.size() >= 3) shown_[triangle] = {facets.size(), reversed};
    for (size_t i = 2; i < polygon.size(); ++i) {
      facets.push_back(
          {{lens_.Project(polygon[0]), lens_.Project(polygon[i - 1]),
            lens_.Project(polygon[i])},
           body,
           finishes_[triangle]});
    }
  }

  static bool IsCrease(const Mesh& mesh, uint32_t half_edge, uint32_t twin) {
    const uint32_t same_corner = twin - twin % 3 + (twin + 1) % 3;
    return Dot(ToVec3(mesh.normals[mesh.indices[half_edge]]),
               ToVec3(mesh.normals[mesh.indices[same_corner]])) < kSmooth;
  }

  void AddEdge(const Mesh& mesh, const Topology& surface, uint32_t half_edge) {
    const Shown& own = shown_[half_edge / 3];
    const uint32_t twin = surface.twins[half_edge];
    const bool is_outline = twin == Topology::kNoTwin ||
                            !shown_[twin / 3].facet ||
                            shown_[twin / 3].reversed != own.reversed;
    if (!is_outline &&
        (twin < half_edge || (finishes_[twin / 3] == finishes_[half_edge / 3] &&
                              !IsCrease(mesh, half_edge, twin)))) {
      return;
    }
    const Edge ends = surface.EndsOf(half_edge);
    Vec3 from = points_[own.reversed ? ends.to : ends.from];
    Vec3 to = points_[own.reversed ? ends.from : ends.to];
    for (const HalfSpace& half : lens_.field()) {
      const double start = half.offset - Dot(half.normal, from);
      const double end = half.offset - Dot(half.normal, to);
      if (start < 0 && end < 0) return;
      if (start * end < 0) {
        (start < 0 ? from : to) = Lerp(from, to, start / (start - end));
      }
    }
    out_.lines_.push_back({lens_.Project(from), lens_.Project(to),
                           is_outline ? own.facet : std::nullopt});
    out_.bodies_.push_back(out_.owners_.size() - 1);
  }

  const Model& model_;
  const Lens& lens_;
  Projection& out_;
  Topologies topologies_;
  WorkingMemory memory_;
  absl::flat_hash_map<
      std::tuple<std::string_view, std::string_view, const PlacedNode*>,
      uint32_t>
      known_;
  // These describe the current part: its points in the view's frame, and each
  // of its triangles.
  std::vector<Vec3> points_;
  std::vector<uint32_t> finishes_;
  std::vector<Shown> shown_;
  bool mirrored_ = false;
};

Projection::Projection(const Model& model, absl::Span<const PlacedPart> parts,
                       const Lens& lens,
                       absl::Span<const std::array<Vec3, 3>> masks) {
  Gatherer gatherer(model, lens, *this);
  for (const PlacedPart& part : parts) {
    if (!Work::Halted()) gatherer.Add(part);
  }
  for (const auto& corners : masks) {
    gatherer.facets.push_back({corners, HiddenLines::kMask, 0});
  }
  if (Work::Halted()) {
    gatherer.facets.clear();
    lines_.clear();
  }
  hidden_.emplace(std::move(gatherer.facets));
}

std::vector<Symbol> Projection::Draw() const {
  constexpr size_t kBatch = 1024;
  const std::vector<HiddenLines::Facet>& facets = hidden_->facets();
  // Each line is a task, and so is each facet, for its crossings.
  const size_t tasks = lines_.size() + facets.size();
  std::vector<std::vector<Segment>> batches(tasks / kBatch + 1);
  const Work::Bounds& bounds = Work::bounds();
  tbb::parallel_for(size_t{0}, batches.size(), [&](size_t batch) {
    const Work work(bounds);
    const auto add = [&](const HiddenLines::Line& line, uint32_t body) {
      const Vec2 a = OnSheet(Projected(line.from));
      const Vec2 b = OnSheet(Projected(line.to));
      if (Distance(a, b) < kShortestLine) return;
      for (const auto [from, to] : hidden_->VisibleParts(line)) {
        if ((to - from) * Distance(a, b) < kShortestLine) continue;
        batches[batch].push_back(
            Segment::Between(Lerp(a, b, from), Lerp(a, b, to), owners_[body]));
      }
    };
    const size_t end = std::min(tasks, (batch + 1) * kBatch);
    for (size_t i = batch * kBatch; i < end && !Work::Halted(); ++i) {
      if (i < lines_.size()) {
        add(lines_[i], bodies_[i]);
      } else if (const uint32_t body = facets[i - lines_.size()].body;
                 body != HiddenLines::kMask) {
        for (const auto& line : hidden_->CrossingsOf(i - lines_.size())) {
          add(line, body);
        }
      }
    }
  });
  std::vector<Segment> segments;
  for (const auto& batch : batches) {
    segments.insert(segments.end(), batch.begin(), batch.end());
  }
  absl::flat_hash_map<const PlacedNode*, std::vector<Ring>> by_node;
  for (const Segment& segment : Merged(std::move(segments))) {
    by_node[segment.owner].push_back({segment.from, segment.to});
  }
  std::vector<Symbol> symbols;
  for (const PlacedNode* owner : owners_) {
    auto entry = by_node.extract(owner);
    if (entry.empty()) continue;
    const bool is_element =
        owner->node->traits->category == Traits::Class::kElement;
    symbols.push_back({std::string(owner->node->counted_as()),
                       owner->id(),
                       {Path{std::move(entry.mapped()),
                             false,
                             {.width = is_element ? 0.18 : 0.1}}}});
  }
  return symbols;
}

}  // namespace lintel::drawing
