// A solid is kept twice: as the convex facets of its surface, and as a node of
// a tree that can classify any facet. A boolean keeps the pieces of each
// surface that the other solid's node accepts.

#include "kernel/geometry/csg/csg.h"

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"
#include "kernel/geometry/csg/merge.h"
#include "kernel/geometry/csg/partition.h"
#include "kernel/geometry/csg/round.h"
#include "kernel/geometry/work.h"

namespace lintel {

using csg::Facet;
using csg::PlaneId;
using csg::Planes;
using Operation = csg::Tree::Operation;

Box3 Csg::BoundsOf(absl::Span<const Facet> surface) const {
  Box3 bounds;
  for (const Facet& facet : surface) bounds.Add(facets_.BoundsOf(facet));
  return bounds.Grown(planes_.tolerance());
}

Solid Csg::Within(absl::Span<const HalfSpace> convex, const Matrix& placement) {
  absl::InlinedVector<PlaneId, 24> cell;
  absl::InlinedVector<FaceLabel, 24> labels;
  const auto add = [&](PlaneId plane, FaceLabel label) {
    if (absl::c_linear_search(cell, plane)) return;
    cell.push_back(plane);
    labels.push_back(label);
  };
  for (const HalfSpace& half : convex) {
    const std::optional<PlaneId> plane = planes_.Add(half.Placed(placement));
    if (!plane) return {};
    add(*plane, half.label);
  }
  const size_t given = cell.size();
  for (int i = 0; i < 6; ++i) add(Planes::Bound(i / 2, i % 2), 0);

  Solid solid;
  solid.surface_.reserve(cell.size());
  absl::InlinedVector<PlaneId, 24> faces;
  // A bound has a face only if it borders another, or if nothing else has one.
  bool clipped = false;
  for (size_t i = 0; i < cell.size() && !Work::Halted(); ++i) {
    if (i >= given && !clipped && !solid.empty()) break;
    const std::optional<Facet> facet =
        facets_.Section(cell[i], labels[i], cell);
    if (!facet) continue;
    solid.surface_.push_back(*facet);
    faces.push_back(cell[i]);
    for (const csg::Corner& corner : facets_.CornersOf(*facet)) {
      clipped |= Planes::IsBound(corner.edge);
    }
  }
  solid.node_ = tree_.AddConvex(faces, BoundsOf(solid.surface_));
  return solid;
}

Solid Csg::EnclosedWithin(absl::Span<const ConvexFace> faces,
                          absl::FunctionRef<bool(const Vec3&)> contains,
                          const Solid& limit) {
  if (limit.empty()) return {};
  Solid cells;
  cells.node_ = csg::Partition({faces, contains, limit.surface_}, planes_,
                               facets_, tree_, cells.surface_);
  return Intersection(limit, cells);
}

Solid Csg::Enclosed(absl::Span<const ConvexFace> faces) {
  return EnclosedWithin(
      faces,
      [&](const Vec3& point) { return WindingNumber(faces, point) > 0.5; },
      Within({}));
}

// Counts the faces that a ray leaves through. The ray leans by no round amount,
// so that it passes through none of the edges that symmetry puts over a point.
Solid Csg::EnclosedByClosed(absl::Span<const ConvexFace> faces) {
  const auto along_ray = [](const Vec3& p) {
    return InPlan(p) - Vec2{0.013719, 0.029173} * p.y;
  };
  std::vector<Ring> rings(faces.size());
  std::vector<Box> bounds(faces.size());
  for (size_t i = 0; i < faces.size(); ++i) {
    for (const Vec3& corner : faces[i].corners) {
      rings[i].push_back(along_ray(corner));
      bounds[i].Add(rings[i].back());
    }
  }
  const auto contains = [&](const Vec3& point) {
    const Vec2 at = along_ray(point);
    int winding = 0;
    for (size_t i = 0; i < faces.size(); ++i) {
      if (!bounds[i].Touches({at, at}) || !Encloses(rings[i], at)) continue;
      const std::vector<Vec3>& corners = faces[i].corners;
      const Vec3 normal =
          Cross(corners[1] - corners[0], corners[2] - corners[0]);
      const bool behind = Dot(normal, point - corners[0]) < 0;
      // A face that looks up runs clockwise in plan.
      if (behind == (SignedArea(rings[i]) < 0)) winding += behind ? 1 : -1;
    }
    return winding > 0;
  };
  return EnclosedWithin(faces, contains, Within({}));
}

Solid Csg::Prism(absl::Span<const Shape> plan, Interval heights,
                 FaceLabel label, const Matrix& placement) {
  const std::optional<Matrix> to_plan = placement.Inverse();
  if (!to_plan) return {};
  std::vector<ConvexFace> sides;
  const auto add_side = [&](Vec2 a, Vec2 b) {
    sides.push_back({{placement.Apply(AtHeight(b, heights.from)),
                      placement.Apply(AtHeight(a, heights.from)),
                      placement.Apply(AtHeight(a, heights.to)),
                      placement.Apply(AtHeight(b, heights.to))},
                     label});
  };
  for (const Shape& shape : plan) {
    ForEachEdge(shape.outline, add_side);
    for (const Ring& hole : shape.holes) ForEachEdge(hole, add_side);
  }
  const auto contains = [&](const Vec3& point) {
    const auto holds = [at = InPlan(to_plan->Apply(point))](const Ring& ring) {
      return Encloses(ring, at);
    };
    return absl::c_any_of(plan, [&](const Shape& shape) {
      return holds(shape.outline) && absl::c_none_of(shape.holes, holds);
    });
  };
  return EnclosedWithin(sides, contains,
                        Within({{{0, -1, 0}, -heights.from, label},
                                {{0, 1, 0}, heights.to, label}},
                               placement));
}

bool Csg::Apart(const Solid& a, const Solid& b) const {
  return !tree_.BoundsOf(a.node_).Touches(tree_.BoundsOf(b.node_));
}

void Csg::Keep(const Solid& solid, const Solid& other, csg::Sides tested,
               bool inside, std::vector<Facet>& kept) {
  for (const Facet& facet : solid.surface_) {
    if (Work::Halted()) return;
    const uint32_t mark = facets_.mark();
    const auto pieces = tree_.Classify(facet, other.node_);
    const size_t before = kept.size();
    for (const auto& [piece, sides] : pieces) {
      if ((sides & tested) == (inside ? tested : 0)) kept.push_back(piece);
    }
    if (kept.size() == before + pieces.size()) {
      kept.resize(before + 1);
      kept.back() = facet;
      facets_.Release(mark);
    } else {
      facets_.ReleaseAllBut(mark, absl::MakeSpan(kept).subspan(before));
    }
  }
}

void Csg::Sort(const Solid& solid, const Solid& other,
               std::vector<Facet>& inside, std::vector<Facet>& outside) {
  for (const Facet& facet : solid.surface_) {
    if (Work::Halted()) return;
    const uint32_t mark = facets_.mark();
    const auto pieces = tree_.Classify(facet, other.node_);
    const auto side_of = [&](const csg::Tree::Piece& piece) {
      return (piece.sides & csg::kBack) != 0 ? &inside : &outside;
    };
    const auto is_as_first = [&](const csg::Tree::Piece& piece) {
      return side_of(piece) == side_of(pieces.front());
    };
    if (absl::c_all_of(pieces, is_as_first)) {
      side_of(pieces.front())->push_back(facet);
      facets_.Release(mark);
      continue;
    }
    for (const auto& piece : pieces) side_of(piece)->push_back(piece.facet);
  }
}

bool Csg::Enters(const Solid& solid, const Solid& other) {
  return absl::c_any_of(solid.surface_, [&](const Facet& facet) {
    if (Work::Halted()) return true;
    const uint32_t mark = facets_.mark();
    const auto pieces = tree_.Classify(facet, other.node_);
    facets_.Release(mark);
    return absl::c_any_of(pieces, [](const csg::Tree::Piece& piece) {
      return (piece.sides & csg::kBack) != 0;
    });
  });
}

Solid Csg::Result(Operation operation, const Solid& a, const Solid& b,
                  std::vector<Facet> surface) {
  Solid solid;
  solid.node_ =
      tree_.AddBoolean(operation, a.node_, b.node_, BoundsOf(surface));
  solid.surface_ = std::move(surface);
  return solid;
}

// In each of the three booleans, the facets of `a` are tested on one side and
// those of `b` on both. So of two facets that coincide, at most that of `a` is
// kept.

Solid Csg::Union(Solid a, Solid b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  std::vector<Facet> surface;
  surface.reserve(2 * (a.surface_.size() + b.surface_.size()));
  Keep(a, b, csg::kFront, /*inside=*/false, surface);
  Keep(b, a, csg::kBoth, /*inside=*/false, surface);
  return Result(Operation::kUnion, a, b, std::move(surface));
}

Solid Csg::Intersection(const Solid& a, const Solid& b) {
  if (Apart(a, b)) return {};
  std::vector<Facet> surface;
  surface.reserve(a.surface_.size() + b.surface_.size());
  Keep(a, b, csg::kBack, /*inside=*/true, surface);
  Keep(b, a, csg::kBoth, /*inside=*/true, surface);
  return Result(Operation::kIntersection, a, b, std::move(surface));
}

Solid Csg::Difference(Solid a, const Solid& b) {
  if (Apart(a, b)) return a;
  std::vector<Facet> surface;
  surface.reserve(2 * (a.surface_.size() + b.surface_.size()));
  Keep(a, b, csg::kBack, /*inside=*/false, surface);
  const size_t from_a = surface.size();
  Keep(b, a, csg::kBoth, /*inside=*/true, surface);
  for (size_t i = from_a; i < surface.size(); ++i) {
    surface[i].plane = csg::Opposite(surface[i].plane);
  }
  return Result(Operation::kDifference, a, b, std::move(surface));
}

Csg::Parted Csg::Split(const Solid& a, const Solid& b) {
  if (Apart(a, b)) return {{}, a};
  std::vector<Facet> inside;
  std::vector<Facet> outside;
  Sort(a, b, inside, outside);
  const size_t from_a = inside.size();
  Keep(b, a, csg::kBoth, /*inside=*/true, inside);
  for (Facet facet : absl::MakeSpan(inside).subspan(from_a)) {
    facet.plane = csg::Opposite(facet.plane);
    outside.push_back(facet);
  }
  return {Result(Operation::kIntersection, a, b, std::move(inside)),
          Result(Operation::kDifference, a, b, std::move(outside))};
}

bool Csg::Overlap(const Solid& a, const Solid& b) {
  return !Apart(a, b) && (Enters(a, b) || Enters(b, a));
}

Solid Csg::Union(std::vector<Solid> solids) {
  std::erase_if(solids, [](const Solid& solid) { return solid.empty(); });
  return solids.empty() ? Solid() : UnionOfRange(absl::MakeSpan(solids));
}

// Halving along the widest spread makes the result's nodes a hierarchy of
// bounding boxes too.
Solid Csg::UnionOfRange(absl::Span<Solid> solids) {
  if (solids.size() == 1) return std::move(solids.front());
  const auto centre = [&](const Solid& solid) {
    return tree_.BoundsOf(solid.node_).centre();
  };
  Box3 centres;
  for (const Solid& solid : solids) centres.Add(centre(solid));
  const Vec3 widest = std::ranges::max(
      Matrix().axes, {},
      [&](const Vec3& axis) { return Dot(axis, centres.size()); });
  std::ranges::sort(solids, {}, [&](const Solid& solid) {
    return std::pair(Dot(widest, centre(solid)), solid.node_);
  });
  Solid low = UnionOfRange(solids.first(solids.size() / 2));
  return Union(std::move(low), UnionOfRange(solids.subspan(solids.size() / 2)));
}

Polyhedron Csg::Boundary(const Solid& solid) const {
  if (Work::Halted()) return {};
  return csg::Round(csg::Merge(solid.surface_, planes_, facets_),
                    planes_.tolerance());
}

}  // namespace lintel
