#include "analysis/print/braces.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "kernel/geometry/box_tree.h"
#include "kernel/geometry/work.h"

namespace lintel::print {
namespace {

// A piece whose foot is within this of the lowest, in metres, stands at the
// bottom.
constexpr double kAtBottom = 0.12;

Vec3 NearestOnTriangle(const Vec3& point, const std::array<Vec3, 3>& corners) {
  const Vec3 normal =
      Normalized(Cross(corners[1] - corners[0], corners[2] - corners[0]));
  Vec3 nearest = corners[0];
  bool is_over = true;
  for (int i = 0; i < 3; ++i) {
    const Vec3 side = corners[(i + 1) % 3] - corners[i];
    is_over &= Dot(Cross(side, point - corners[i]), normal) > 0;
    const double along =
        Dot(point - corners[i], side) / std::max(Dot(side, side), 1e-30);
    const Vec3 on_side = corners[i] + side * std::clamp(along, 0.0, 1.0);
    if (Length(on_side - point) < Length(nearest - point)) nearest = on_side;
  }
  return is_over ? point - normal * Dot(point - corners[0], normal) : nearest;
}

struct Gap {
  double width = Box::kFar;
  Vec3 from;
  Vec3 to;
};

// Finds the nearest points of some pieces' surfaces.
class Surfaces {
 public:
  explicit Surfaces(absl::Span<const Lump* const> pieces) {
    std::vector<Box3> boxes;
    for (size_t i = 0; i < pieces.size(); ++i) {
      const std::vector<Vec3>& points = pieces[i]->points;
      for (const auto [a, b, c] : pieces[i]->triangles) {
        facets_.push_back({{points[a], points[b], points[c]}, i});
        boxes.emplace_back();
        for (const Vec3& corner : facets_.back().corners) {
          boxes.back().Add(corner);
        }
      }
    }
    tree_.emplace(boxes);
  }

  // Narrows `gap` to that from `point` to one of the first `count` pieces, if
  // that is less.
  void Narrow(const Vec3& point, size_t count, Gap& gap) const {
    Box3 region = Box3{point, point}.Grown(gap.width);
    tree_->Query(region, [&](uint32_t index) {
      if (facets_[index].piece >= count) return;
      const Vec3 nearest = NearestOnTriangle(point, facets_[index].corners);
      if (Length(nearest - point) >= gap.width) return;
      gap = {Length(nearest - point), point, nearest};
      region = Box3{point, point}.Grown(gap.width);
    });
  }

 private:
  struct Facet {
    std::array<Vec3, 3> corners;
    size_t piece;
  };

  std::vector<Facet> facets_;
  std::optional<BoxTree> tree_;
};

// Returns the narrowest gap from each quarter of a piece's plan to the larger
// pieces, the narrowest first.
std::array<Gap, 4> GapsOf(const Lump& piece, size_t rank,
                          const Surfaces& surfaces) {
  const Vec3 centre = piece.Bounds().centre();
  std::array<Gap, 4> gaps;
  for (const Vec3& point : piece.points) {
    if (Work::Halted()) break;
    surfaces.Narrow(point, rank,
                    gaps[(point.x > centre.x) + 2 * (point.z > centre.z)]);
  }
  std::ranges::stable_sort(gaps, {}, &Gap::width);
  return gaps;
}

Convex PlateUnder(const Ring& points, Interval heights, double margin,
                  FaceLabel label) {
  Convex plate = {{{0, -1, 0}, -heights.from, label},
                  {{0, 1, 0}, heights.to, label}};
  const Box box = BoundsOf(points).Grown(margin);
  for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}}) {
    plate.push_back({AtHeight(side, 0), Dot(side, box.max), label});
    plate.push_back({AtHeight(-side, 0), -Dot(side, box.min), label});
  }
  return plate;
}

}  // namespace

Convex BarBetween(const Vec3& from, const Vec3& to, double width,
                  FaceLabel label) {
  const Vec3 along = Normalized(to - from);
  const Vec3 askew = Cross(along, {0.48, 0.31, 0.82});
  const Vec3 across =
      Normalized(Length(askew) > 0.1 ? askew : Cross(along, {0, 1, 0}));
  Convex bar = {
      HalfSpace::Through(to + along * (width / 2), along, label),
      HalfSpace::Through(from - along * (width / 2), along * -1, label)};
  for (const Vec3& side :
       {across, across * -1, Cross(along, across), Cross(across, along)}) {
    bar.push_back(HalfSpace::Through(from + side * (width / 2), side, label));
  }
  return bar;
}

std::vector<Convex> BracesFor(absl::Span<const Lump* const> pieces,
                              double width, FaceLabel label) {
  const Surfaces surfaces(pieces);
  double lowest = Box::kFar;
  for (const Lump* piece : pieces) {
    lowest = std::min(lowest, piece->Bounds().min.y);
  }
  std::vector<Convex> braces;
  // The corners of what stands on the plate, and the height of the highest
  // foot.
  Ring standing;
  double top = lowest;
  bool needs_plate = false;
  for (size_t i = 0; i < pieces.size(); ++i) {
    const Box3 bounds = pieces[i]->Bounds();
    const bool stands = bounds.min.y < lowest + kAtBottom;
    const std::array<Gap, 4> gaps =
        i > 0 ? GapsOf(*pieces[i], i, surfaces) : std::array<Gap, 4>();
    const bool takes_plate =
        stands && !standing.empty() && gaps[0].width > width;
    needs_plate |= takes_plate;
    if (stands) {
      standing.insert(standing.end(), {InPlan(bounds.min), InPlan(bounds.max)});
      top = std::max(top, bounds.min.y);
    }
    for (const Gap& gap : gaps) {
      if (takes_plate || !(gap.width < gaps[0].width + width)) break;
      braces.push_back(BarBetween(gap.from, gap.to, width, label));
    }
  }
  if (needs_plate) {
    braces.push_back(
        PlateUnder(standing, {lowest - width, top + width / 8}, width, label));
  }
  return braces;
}

}  // namespace lintel::print
