#include "kernel/geometry/csg/round.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "kernel/geometry/triangulate.h"
#include "kernel/geometry/work.h"

namespace lintel::csg {
namespace {

using HalfEdge = Wireframe::HalfEdge;

// The most rounds of splitting edges. Ordinary surfaces take one or two.
constexpr int kMostSplittingRounds = 16;
// Each attempt doubles the feature size. One is enough unless a face crosses
// itself.
constexpr int kMostAttempts = 5;

// Points are sorted along this unit vector, which no ordinary edge is square
// to.
constexpr Vec3 kSweep = {0.8003, 0.3119, 0.5121};

// Rounds to a multiple of 2^-24 m, by adding and taking away a number whose
// last bit has that value, and then to float. Near zero, where floats are
// finer, a plane's rounding would otherwise turn 0 into 1e-9.
double ToFloat(double value) {
  constexpr double kBias = 0x1.8p28;
  return static_cast<float>(value + kBias - kBias);
}

// Gives one number for both ends of an edge, to order edges by.
constexpr auto kEnds = [](const HalfEdge& edge) {
  return uint64_t{edge.from} << 32 | edge.to;
};

// A surface whose points are being merged, and whose edges are being split.
class Snapper {
 public:
  Snapper(const Wireframe& exact, double feature_size)
      : exact_(exact), feature_size_(feature_size) {
    const std::vector<uint32_t> welded = Weld();
    edges_.reserve(exact.edges.size());
    for (const auto [face, from, to] : exact.edges) {
      if (welded[from] == welded[to]) continue;
      edges_.push_back({face, welded[from], welded[to]});
    }
    CancelAndSort();
    for (int round = 0; round < kMostSplittingRounds && SplitEdges(); ++round) {
      CancelAndSort();
    }
  }

  // Returns false if the edges of some face cross. Its triangles then overlap.
  bool Triangulate(Polyhedron& result) const {
    result = {points_};
    result.faces.reserve(exact_.faces.size());
    bool clean = true;
    std::vector<uint32_t> local(points_.size());
    Ring flat;
    ForEachFace([&](absl::Span<const HalfEdge> edges) {
      const auto& [normal, label] = exact_.faces[edges.front().face];
      Polyhedron::Face& face = result.faces.emplace_back(normal, label);
      const Vec3 right = TextureRight(normal);
      const Vec3 up = Cross(normal, right);
      flat.clear();
      face.corners.reserve(edges.size());
      face.edges.reserve(edges.size());
      face.triangles.reserve(edges.size());
      for (const HalfEdge& edge : edges) {
        if (!flat.empty() && face.corners.back() == edge.from) continue;
        local[edge.from] = flat.size();
        face.corners.push_back(edge.from);
        flat.push_back(
            {Dot(points_[edge.from], right), Dot(points_[edge.from], up)});
      }
      for (const HalfEdge& edge : edges) {
        face.edges.push_back({local[edge.from], local[edge.to]});
      }
      clean &= lintel::Triangulate(flat, face.edges, face.triangles);
    });
    return clean;
  }

 private:
  // A point that the edge between two others is to be led through.
  struct Split {
    friend auto operator<=>(const Split&, const Split&) = default;

    std::pair<uint32_t, uint32_t> ends;
    double along;
    uint32_t point;
  };

  // Fills `points_`, in order along the sweep, and returns the place there of
  // each exact point.
  std::vector<uint32_t> Weld() {
    std::vector<std::pair<double, uint32_t>> order;
    order.reserve(exact_.points.size());
    for (const Vec3& point : exact_.points) {
      order.emplace_back(Dot(point, kSweep), order.size());
    }
    std::ranges::sort(order);
    std::vector<uint32_t> welded(order.size());
    points_.reserve(order.size());
    places_.reserve(order.size());
    for (const auto [place, index] : order) {
      const Vec3& p = exact_.points[index];
      const Vec3 point = {ToFloat(p.x), ToFloat(p.y), ToFloat(p.z)};
      welded[index] = points_.size();
      for (int64_t i = std::ssize(points_) - 1;
           i >= 0 && places_[i] > place - 2 * feature_size_; --i) {
        if (Length(points_[i] - point) < feature_size_) welded[index] = i;
      }
      if (welded[index] < points_.size()) continue;
      points_.push_back(point);
      places_.push_back(place);
    }
    return welded;
  }

  // Sorts by face first, by counting, which leaves only short runs to compare.
  void Sort() {
    std::vector<uint32_t> starts(exact_.faces.size() + 1);
    for (const HalfEdge& edge : edges_) ++starts[edge.face];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<HalfEdge> sorted(edges_.size());
    for (const HalfEdge& edge : edges_) sorted[--starts[edge.face]] = edge;
    for (size_t face = 0; face < exact_.faces.size(); ++face) {
      std::ranges::sort(sorted.begin() + starts[face],
                        sorted.begin() + starts[face + 1], {}, kEnds);
    }
    edges_ = std::move(sorted);
  }

  // Drops pairs of edges that run both ways in one face, and sorts the rest.
  void CancelAndSort() {
    Sort();
    std::vector<HalfEdge> kept;
    kept.reserve(edges_.size());
    ForEachFace([&](absl::Span<const HalfEdge> edges) {
      for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
        const auto twins = std::ranges::equal_range(
            edges, kEnds({.from = edge->to, .to = edge->from}), {}, kEnds);
        // Of several equal edges, as many go as there are twins.
        if (edge - edges.begin() >= std::ssize(twins) &&
            kEnds(*(edge - twins.size())) == kEnds(*edge)) {
          kept.push_back(*edge);
        }
      }
    });
    edges_ = std::move(kept);
  }

  template <typename Visit>
  void ForEachFace(Visit visit) const {
    for (size_t first = 0, last = 0; first < edges_.size(); first = last) {
      while (last < edges_.size() && edges_[last].face == edges_[first].face) {
        ++last;
      }
      visit(absl::MakeConstSpan(edges_).subspan(first, last - first));
    }
  }

  // Appends the corners of `face` that `edge` passes too near to.
  void FindSplits(const HalfEdge& edge, absl::Span<const HalfEdge> face,
                  std::vector<Split>& splits) const {
    const auto [low, high] = std::minmax(edge.from, edge.to);
    const Vec3 line = points_[high] - points_[low];
    const double squared_length = Dot(line, line);
    const double limit = feature_size_ * feature_size_ / 4 * squared_length;
    for (auto other = std::ranges::lower_bound(
             face, places_[low] - feature_size_, {},
             [&](const HalfEdge& each) { return places_[each.from]; });
         other != face.end() &&
         places_[other->from] < places_[high] + feature_size_;
         ++other) {
      if (other->from == low || other->from == high) continue;
      const Vec3 offset = points_[other->from] - points_[low];
      const Vec3 across = Cross(line, offset);
      const double along = Dot(line, offset);
      if (Dot(across, across) < limit && along > 0 && along < squared_length) {
        splits.push_back({{low, high}, along, other->from});
      }
    }
  }

  // Leads each edge through the corners that it passes too near to. Returns
  // false if there are none.
  bool SplitEdges() {
    std::vector<Split> splits;
    ForEachFace([&](absl::Span<const HalfEdge> face) {
      for (const HalfEdge& edge : face) FindSplits(edge, face, splits);
    });
    if (splits.empty()) return false;
    std::ranges::sort(splits);
    splits.erase(std::unique(splits.begin(), splits.end()), splits.end());
    for (size_t i = 0, count = edges_.size(); i < count; ++i) {
      const auto [face, from, to] = edges_[i];
      const std::pair<uint32_t, uint32_t> ends = std::minmax(from, to);
      for (const Split& split :
           std::ranges::equal_range(splits, ends, {}, &Split::ends)) {
        // The piece at the lower end is cut off, and the rest stays in place.
        HalfEdge piece = edges_[i];
        (from < to ? piece.to : piece.from) = split.point;
        (from < to ? edges_[i].from : edges_[i].to) = split.point;
        edges_.push_back(piece);
      }
    }
    return true;
  }

  const Wireframe& exact_;
  const double feature_size_;
  std::vector<Vec3> points_;
  // How far along the sweep each point is, in rising order.
  std::vector<double> places_;
  std::vector<HalfEdge> edges_;
};

}  // namespace

// Welding can pull a corner across an edge of its own face. A larger feature
// size then leads the edge through that corner.
Polyhedron Round(const Wireframe& exact, double feature_size) {
  Polyhedron result;
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    if (Work::Halted()) return {};
    if (Snapper(exact, std::ldexp(feature_size, attempt)).Triangulate(result)) {
      break;
    }
  }
  return result;
}

}  // namespace lintel::csg
