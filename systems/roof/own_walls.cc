#include "systems/roof/own_walls.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "absl/algorithm/container.h"
#include "kernel/geometry/clip.h"
#include "kernel/geometry/measure.h"
#include "kernel/geometry/triangles.h"
#include "systems/common/convert.h"
#include "systems/door/symbol.h"
#include "systems/roof/joint.h"
#include "systems/roof/labels.h"
#include "systems/roof/solid.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

// The label of a mesh's first section. Those of segments' faces are all lower.
constexpr FaceLabel kFirstSection = 1U << 24;

Solid SolidOfMesh(const Mesh& mesh, Csg& csg) {
  std::vector<ConvexFace> faces;
  for (FaceLabel label = kFirstSection; const auto& section : mesh.sections) {
    const auto at = [&](uint32_t i) { return ToVec3(mesh.positions[i]); };
    ForEachTriangle(mesh, section, {}, [&](uint32_t a, uint32_t b, uint32_t c) {
      faces.push_back({{at(a), at(b), at(c)}, label});
    });
    ++label;
  }
  return csg.EnclosedByClosed(faces);
}

// Adds `surface`, which was cut from `whole`, as a part of its own. Returns
// false, and adds nothing, if it has no volume to speak of.
bool AddPieceOf(const Part& whole, const Polyhedron& surface,
                std::vector<Part>& parts) {
  MeshBuilder builder;
  surface.AddTo(builder, [&](FaceLabel label) -> std::string_view {
    if (label < kFirstSection) return kRoofEdgeSlot;
    return whole.mesh->sections[label - kFirstSection].slot;
  });
  Mesh mesh = std::move(builder).Build();
  const Measures measures = Measures::Of(mesh);
  if (measures.volume <= 1e-4 * measures.area) return false;
  parts.push_back(whole);
  parts.back().mesh = std::make_shared<const Mesh>(std::move(mesh));
  return true;
}

// An upright face of a roof's walls.
struct UprightFace {
  Vec2 normal;
  // The face's distance from the origin along its normal.
  double offset;
  // The length in plan that the face covers.
  double length = 0;
  double area = 0;
};

UprightFace UprightFaceOf(const Polyhedron& walls,
                          const Polyhedron::Face& face) {
  const auto at = [&](uint32_t corner) {
    return walls.points[face.corners[corner]];
  };
  const Vec2 normal = InPlan(face.normal);
  UprightFace upright = {normal, Dot(normal, InPlan(at(0)))};
  std::vector<Interval> stretches;
  for (const auto [a, b, c] : face.triangles) {
    upright.area += Length(Cross(at(b) - at(a), at(c) - at(a))) / 2;
    const auto [from, to] =
        std::minmax({Cross(normal, InPlan(at(a))), Cross(normal, InPlan(at(b))),
                     Cross(normal, InPlan(at(c)))});
    stretches.push_back({from, to});
  }
  std::ranges::sort(stretches, {}, &Interval::from);
  for (double covered = -Box::kFar; const auto [from, to] : stretches) {
    upright.length += std::max(to - std::max(from, covered), 0.0);
    covered = std::max(covered, to);
  }
  return upright;
}

// Adds the mean of the walls' two sides. A side is an upright face that is
// longer than the wall is thick behind it, which an end or a reveal is not.
void MeasureSides(const Polyhedron& walls, Takeoff& takeoff) {
  std::vector<UprightFace> faces;
  for (const Polyhedron::Face& face : walls.faces) {
    if (std::abs(face.normal.y) > 1e-3 || face.triangles.empty()) continue;
    faces.push_back(UprightFaceOf(walls, face));
  }
  for (const UprightFace& face : faces) {
    const auto backs_it = [&](const UprightFace& other) {
      const double thickness = face.offset + other.offset;
      return Dot(face.normal, other.normal) < -0.9999 && thickness > 1e-4 &&
             thickness < face.length;
    };
    if (absl::c_none_of(faces, backs_it)) continue;
    takeoff.length += face.length / 2;
    takeoff.net_area += face.area / 2;
  }
}

// Calls `visit(segment, opening)` for each opening in a wall of the roof.
template <typename Visit>
void ForEachOpening(const NodeView& roof, Visit visit) {
  for (const NodeView& segment : roof.ChildrenWith<LocalTransform>()) {
    for (const NodeView& opening : segment.ChildrenWith<RoofCutout>()) {
      visit(segment, opening);
    }
  }
}

void DrawRoofOpenings(const NodeInPlan& placed, const PlanSheet& sheet) {
  // An opening whose sill is higher than this belongs to another storey.
  constexpr double kHighestSill = 2.2;
  ForEachOpening(
      placed.view, [&](const NodeView& segment, const NodeView& opening) {
        const auto [from, to, y, half] = RoofOpening::Of(
            segment.authored(), *opening.Get<RoofCutout>(), placed.placement);
        if (opening.hidden() || y.from > kHighestSill || y.from + y.to < 0 ||
            Distance(from, to) < 1e-3) {
          return;
        }
        const Matrix frame = placed.placement *
                             Matrix::Of(segment.Get<LocalTransform>()->value) *
                             Matrix::Of(opening.Get<LocalTransform>()->value);
        DrawOpening(opening.authored(), frame, {Centreline(from, to, 0), half},
                    {0, Distance(from, to)}, sheet);
      });
}

std::vector<Shape> PlanOfParts(absl::Span<const Part> parts,
                               const Matrix& placement, double y) {
  std::vector<Shape> plan;
  for (const Part& part : parts) {
    absl::c_move(
        SectionAt(*part.mesh, placement * Matrix::Of(part.transform), y),
        std::back_inserter(plan));
  }
  return plan;
}

}  // namespace

Division DivideRoof(const NodeView& roof) {
  const RoofSolid* const solid = roof.Get<RoofSolid>();
  if (solid == nullptr) return {};
  const Matrix to_mesh = {.origin = solid->origin * -1};
  Csg csg(solid->bounds.Placed(to_mesh).Grown(1));
  const Solid under = UnderDecks(*roof.Get<RoofJoint>(), to_mesh, csg);
  Division division;
  for (const Part& part : roof.Get<Parts>()->list) {
    if (part.layer) {
      division.rest.push_back(part);
      continue;
    }
    const Solid whole = SolidOfMesh(*part.mesh, csg);
    const Polyhedron walls = csg.Boundary(csg.Intersection(whole, under));
    if (!AddPieceOf(part, walls, division.walls)) {
      division.rest.push_back(part);
      continue;
    }
    MeasureSides(walls, division.takeoff);
    AddPieceOf(part, csg.Boundary(csg.Difference(whole, under)), division.rest);
  }
  division.takeoff.gross_area = division.takeoff.net_area;
  ForEachOpening(roof, [&](const NodeView&, const NodeView& opening) {
    division.takeoff.gross_area +=
        std::abs(SignedArea(opening.Get<RoofCutout>()->profile));
  });
  return division;
}

// A wall that is lower than the plan's cut is outlined, as any low wall is.
void DrawRoofWalls(const NodeInPlan& placed, const PlanSheet& sheet) {
  // Walls are outlined this far above the level, in metres, to clear its floor.
  constexpr double kAboveFloor = 0.1;
  const RoofJoint* const joint = placed.view.Get<RoofJoint>();
  if (joint == nullptr) return;
  const double foot =
      joint->foot + placed.placement.origin.y - joint->placement.origin.y;
  if (foot >= PlanSheet::kCutHeight) return;
  const std::vector<Part> walls = DivideRoof(placed.view).walls;
  const std::vector<Shape> low =
      PlanOfParts(walls, placed.placement, std::max(foot + 0.01, kAboveFloor));
  const std::vector<Shape> high =
      PlanOfParts(walls, placed.placement, PlanSheet::kCutHeight);
  if (low.empty() && high.empty()) return;
  sheet.Begin("wall", placed.id);
  for (const Shape& shape : low) sheet.Polygon(shape, {.fill = "#fff"});
  for (const Shape& shape : high) {
    sheet.Polygon(shape, {.fill = "#222", .width = 0.12});
  }
  sheet.End();
  DrawRoofOpenings(placed, sheet);
}

RoofOpening RoofOpening::Of(const v1::Node& segment, const RoofCutout& cutout,
                            const Matrix& placement) {
  const Box hole = BoundsOf(cutout.profile);
  const Mount mount = MountInRoof(segment.roof_segment(), cutout.face, 0);
  const Matrix frame =
      placement * Matrix::Of(ToTransform(&segment.transform()));
  const Vec3 from = frame.Apply(mount.frame.Apply({hole.min.x, hole.min.y, 0}));
  const Vec3 to = frame.Apply(mount.frame.Apply({hole.max.x, hole.max.y, 0}));
  return {InPlan(from), InPlan(to), {from.y, to.y}, mount.half_thickness};
}

}  // namespace lintel
