// A hip roof over any polygon. The straight skeleton of its eaves gives the
// faces.

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "kernel/geometry/extrude.h"
#include "kernel/geometry/skeleton.h"
#include "kernel/geometry/sketch.h"
#include "systems/common/convert.h"
#include "systems/roof/segment.h"
#include "systems/roof/slopes.h"

namespace lintel {
namespace {

using Layer = Slopes::Layer;
using Faces = std::vector<std::vector<Vec3>>;

// Merges points within a millimetre, and cuts the tip off a corner so sharp
// that its eave would be a spike.
Ring Tidied(const Ring& given) {
  Ring ring;
  for (const Vec2 point : given) {
    if (ring.empty() || std::min(Distance(point, ring.back()),
                                 Distance(point, ring.front())) >= 0.001) {
      ring.push_back(point);
    }
  }
  Ring blunt;
  for (size_t i = 0; i < ring.size(); ++i) {
    const Vec2 back = ring[(i + ring.size() - 1) % ring.size()] - ring[i];
    const Vec2 on = ring[(i + 1) % ring.size()] - ring[i];
    // Twice the sine of half the corner's angle.
    const double spread = Distance(Normalized(back), Normalized(on));
    if (spread >= 2 / kLongestMitre) {
      blunt.push_back(ring[i]);
      continue;
    }
    const double cut = std::min(0.4 * std::min(Length(back), Length(on)),
                                0.01 / (spread + 1e-9));
    blunt.insert(blunt.end(), {ring[i] + Normalized(back) * cut,
                               ring[i] + Normalized(on) * cut});
  }
  return blunt;
}

// Counter-clockwise, and near the origin, where floats are fine enough.
struct Footprint {
  explicit Footprint(const v1::RoofSegment& segment)
      : ring(ToRing(segment.outline())) {
    to_segment.origin = AtHeight(ring.front(), 0);
    ring = Tidied(Translated({ring}, -ring.front()).outline);
    if (SignedArea(ring) < 0) std::ranges::reverse(ring);
  }

  std::optional<Ring> Grown(double distance) const {
    return distance < kSmallestFeature ? ring : Grow(ring, distance);
  }

  Ring ring;
  Matrix to_segment;
};

// Where several ridges meet, the skeleton may have a knot of corners.
Faces Welded(Faces faces) {
  std::vector<Vec3> seen;
  for (std::vector<Vec3>& face : faces) {
    for (Vec3& corner : face) {
      const auto near = std::ranges::find_if(seen, [&](const Vec3& other) {
        return Distance(InPlan(other), InPlan(corner)) < 10 * kSmallestFeature;
      });
      corner = near != seen.end() ? *near : seen.emplace_back(corner);
    }
    face.erase(std::unique(face.begin(), face.end()), face.end());
    if (face.size() > 1 && face.front() == face.back()) face.pop_back();
  }
  return faces;
}

void AddFace(const std::vector<Vec3>& corners, MeshBuilder& mesh) {
  Ring plan;
  for (const Vec3& corner : corners) plan.push_back(InPlan(corner));
  const Region loop = Region::Loop(plan);
  std::vector<Triangle> triangles;
  Triangulate(loop.points, loop.edges, triangles);
  for (Triangle& triangle : triangles) std::swap(triangle[1], triangle[2]);
  mesh.AddFace({kTopSlot, {0, 1, 0}}, corners, triangles);
}

// The space under a layer's top and within the eaves, down to `floor`.
Solid Under(const v1::RoofSegment& segment, const Footprint& footprint,
            Layer layer, double floor) {
  const Slopes slopes(segment);
  const std::optional<Ring> eaves = footprint.Grown(slopes.reach());
  std::optional<Faces> faces = eaves ? HipFaces(*eaves) : std::nullopt;
  if (!faces) return Solid::Failed();
  const auto height = [&](double inset) {
    return slopes.UndersideAt(slopes.reach() - inset) + slopes.Lift(layer);
  };
  MeshBuilder mesh;
  for (std::vector<Vec3>& face : Welded(*std::move(faces))) {
    for (Vec3& corner : face) corner.y = height(corner.y);
    AddFace(face, mesh);
  }
  const Region outline = Region::Loop(*eaves);
  std::vector<Triangle> triangles;
  Triangulate(outline.points, outline.edges, triangles);
  std::vector<Vec3> bottom;
  for (const Vec2 point : *eaves) bottom.push_back(AtHeight(point, floor));
  mesh.AddFace({kRoofEdgeSlot, {0, -1, 0}}, bottom, triangles);
  AddSides(outline, floor, height(0), kRoofWallSlot, mesh);
  return {std::move(mesh).Build(),
          layer == Layer::kUnderside ? kRoofEdgeSlot : kTopSlot, kRoofWallSlot};
}

Solid Extruded(const std::optional<std::vector<Ring>>& rings, Interval y,
               std::string_view slot) {
  if (!rings) return Solid::Failed();
  MeshBuilder mesh;
  for (const Ring& ring : *rings) Sketch(mesh, slot).Prism({ring}, y);
  return {std::move(mesh).Build(), slot, slot};
}

// From below the lowest eave to above the ridge.
Interval HeightsOf(const v1::RoofSegment& segment, const Footprint& footprint) {
  const Slopes slopes(segment);
  return {std::min(slopes.UndersideAt(slopes.reach()), 0.0) - kInteriorDepth,
          slopes.UndersideAt(-Length(BoundsOf(footprint.ring).size())) + 1};
}

Solid WithinWalls(const v1::RoofSegment& segment, const Footprint& footprint,
                  Interval y) {
  const double half = segment.wall_thickness() / 2;
  return Extruded(half < kSmallestFeature ? std::vector<Ring>{footprint.ring}
                                          : Shrink(footprint.ring, half),
                  y, kRoofWallSlot);
}

}  // namespace

Solid PolygonBody(const v1::RoofSegment& segment) {
  const Footprint footprint(segment);
  const Interval y = HeightsOf(segment, footprint);
  const std::optional<Ring> outside =
      footprint.Grown(segment.wall_thickness() / 2);
  if (!outside) return Solid::Failed();
  Solid walls = Extruded(std::vector<Ring>{*outside}, {0, y.to}, kRoofEdgeSlot);
  walls.Subtract(WithinWalls(segment, footprint, {-1, y.to + 1}));
  Solid hollow = Under(segment, footprint, Layer::kUnderside, y.from - 1);
  Solid body = Under(segment, footprint, Layer::kShingles, y.from);
  body.Subtract(std::move(hollow.Subtract(std::move(walls))));
  return std::move(body.Place(footprint.to_segment));
}

Solid PolygonInterior(const v1::RoofSegment& segment) {
  const Footprint footprint(segment);
  const Interval y = HeightsOf(segment, footprint);
  Solid interior = WithinWalls(segment, footprint, {-kInteriorDepth, y.to});
  interior.Intersect(Under(segment, footprint, Layer::kUnderside, y.from - 1));
  return std::move(interior.Place(footprint.to_segment));
}

}  // namespace lintel
