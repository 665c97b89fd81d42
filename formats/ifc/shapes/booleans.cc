#include "formats/ifc/shapes/booleans.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernel/geometry/csg/csg.h"

namespace lintel::ifc {
namespace {

using Operation = Operand::Operation;

// Solids that overlap by less than this, in metres, only touch.
constexpr double kTouching = 1e-5;

// Returns the planes of a closed, convex solid of few faces, or nothing for any
// other. Most openings are such, and are far quicker to take in by their
// planes.
std::optional<Convex> PlanesOf(const Faceted& solid) {
  constexpr size_t kMostTriangles = 160;
  if (solid.triangles.size() > kMostTriangles) return std::nullopt;
  Convex planes;
  for (size_t i = 0; i < solid.triangles.size(); ++i) {
    const auto [a, b, c] = solid.CornersOf(solid.triangles[i]);
    const Vec3 area = Cross(b - a, c - a);
    if (Length(area) < 1e-10) continue;
    const HalfSpace plane =
        HalfSpace::Through(a, Normalized(area), solid.paints[i].bits);
    if (!planes.empty() && Length(planes.back().normal - plane.normal) < 1e-9) {
      if (std::abs(planes.back().offset - plane.offset) < 1e-9) continue;
    }
    for (const Vec3& point : solid.points) {
      if (Dot(plane.normal, point) > plane.offset + 1e-6) return std::nullopt;
    }
    planes.push_back(plane);
  }
  return planes.size() >= 4 ? std::optional(std::move(planes)) : std::nullopt;
}

// One chain of booleans. It works about a nearby origin, as its results are
// rounded to floats.
class Chain {
 public:
  Chain(const Box3& bounds, Paint paint)
      : origin_(OriginNear(bounds.centre())),
        bounds_(Box3{bounds.min - origin_, bounds.max - origin_}.Grown(0.01)),
        csg_(bounds_),
        paint_(paint) {}

  Faceted Run(absl::Span<const Faceted> solids,
              absl::Span<const Operand* const> operands) {
    Solid result = SolidOf(solids, /*repaint=*/false);
    for (const Operand* operand : operands) {
      Solid other = operand->half_space
                        ? HalfSpaceOf(*operand)
                        : SolidOf(operand->solids,
                                  operand->operation != Operation::kUnion);
      switch (operand->operation) {
        case Operation::kDifference:
          result = csg_.Difference(std::move(result), other);
          break;
        case Operation::kUnion:
          result = csg_.Union(std::move(result), std::move(other));
          break;
        case Operation::kIntersection:
          result = csg_.Intersection(result, other);
      }
    }
    return FacetedOf(csg_.Boundary(result));
  }

 private:
  static Vec3 OriginNear(const Vec3& centre) {
    const auto near = [](double metres) {
      return 16 * std::round(metres / 16);
    };
    return {near(centre.x), near(centre.y), near(centre.z)};
  }

  Solid SolidOf(Faceted solid) {
    solid.Transform({.origin = origin_ * -1});
    const bool closed = solid.IsClosed();
    if (const std::optional<Convex> planes =
            closed ? PlanesOf(solid) : std::nullopt) {
      return csg_.Within(*planes);
    }
    std::vector<ConvexFace> faces;
    for (size_t i = 0; i < solid.triangles.size(); ++i) {
      const auto [a, b, c] = solid.CornersOf(solid.triangles[i]);
      faces.push_back({{a, b, c}, solid.paints[i].bits});
    }
    return closed ? csg_.EnclosedByClosed(faces) : csg_.Enclosed(faces);
  }

  Solid SolidOf(absl::Span<const Faceted> parts, bool repaint) {
    std::vector<Solid> solids;
    for (Faceted part : parts) {
      if (repaint) std::ranges::fill(part.paints, paint_);
      solids.push_back(SolidOf(std::move(part)));
    }
    return csg_.Union(std::move(solids));
  }

  Solid HalfSpaceOf(const Operand& operand) {
    HalfSpace half = *operand.half_space;
    half.label = paint_.bits;
    Solid solid = csg_.Within({half}, {.origin = origin_ * -1});
    if (operand.boundary.empty()) return solid;
    Shape plan = {operand.boundary};
    for (Vec2& point : plan.outline) point.y = -point.y;
    const auto& [x, y, z] = operand.frame.axes;
    const Vec3 at = operand.frame.origin - origin_;
    const double middle = Dot(bounds_.centre() - at, z);
    const double reach = Length(bounds_.size());
    return csg_.Intersection(
        solid, csg_.Prism({plan}, {middle - reach, middle + reach}, paint_.bits,
                          {{x, z, y * -1}, at}));
  }

  Faceted FacetedOf(Polyhedron surface) const {
    Faceted solid = {std::move(surface.points)};
    for (const Polyhedron::Face& face : surface.faces) {
      for (const auto [a, b, c] : face.triangles) {
        solid.triangles.push_back(
            {face.corners[a], face.corners[b], face.corners[c]});
        solid.paints.push_back({face.label});
      }
    }
    solid.Transform({.origin = origin_});
    return solid;
  }

  const Vec3 origin_;
  const Box3 bounds_;
  Csg csg_;
  const Paint paint_;
};

Box3 BoundsOfAll(absl::Span<const Faceted> solids) {
  Box3 bounds;
  for (const Faceted& solid : solids) bounds.Add(solid.Bounds());
  return bounds;
}

// False if the operand is sure to leave `solid` as it is.
bool MayChange(const Operand& operand, const Faceted& solid,
               const Box3& bounds) {
  if (operand.operation != Operation::kDifference) return true;
  if (!operand.half_space) {
    return BoundsOfAll(operand.solids).Grown(-kTouching).Touches(bounds);
  }
  return std::ranges::any_of(solid.points, [&](const Vec3& point) {
    return Dot(operand.half_space->normal, point) <
           operand.half_space->offset - kTouching;
  });
}

}  // namespace

std::vector<Faceted> Combine(std::vector<Faceted> solids,
                             absl::Span<const Operand> operands) {
  std::erase_if(solids, [](const Faceted& solid) { return solid.empty(); });
  if (solids.empty()) return solids;
  std::vector<const Operand*> needed;
  if (std::ranges::count(operands, Operation::kUnion, &Operand::operation) >
      0) {
    Box3 bounds = BoundsOfAll(solids);
    for (const Operand& operand : operands) {
      needed.push_back(&operand);
      if (operand.operation == Operation::kUnion) {
        bounds.Add(BoundsOfAll(operand.solids));
      }
    }
    solids = {Chain(bounds, solids[0].paints[0]).Run(solids, needed)};
  } else {
    for (Faceted& solid : solids) {
      const Box3 bounds = solid.Bounds();
      needed.clear();
      for (const Operand& operand : operands) {
        if (MayChange(operand, solid, bounds)) needed.push_back(&operand);
      }
      if (!needed.empty()) {
        solid = Chain(bounds, solid.paints[0]).Run({&solid, 1}, needed);
      }
    }
  }
  std::erase_if(solids, [](const Faceted& solid) { return solid.empty(); });
  return solids;
}

}  // namespace lintel::ifc
