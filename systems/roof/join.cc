#include "systems/roof/join.h"

#include <utility>
#include <vector>

#include "systems/common/surface.h"
#include "systems/roof/labels.h"
#include "systems/roof/slopes.h"
#include "systems/roof/trace.h"

namespace lintel {
namespace {

std::string_view SlotOf(FaceLabel label) {
  // A face that lies against a sibling is hidden, and needs no shingles.
  if ((label & kSeniorsFace) != 0) return kRoofEdgeSlot;
  if ((label & kTopFace) != 0) return kRoofTopSlot;
  return (label & kWallFace) != 0 ? kRoofWallSlot : kRoofEdgeSlot;
}

// A segment's solids, in the frame of the mesh.
struct Member : SegmentSolids {
  double area;
  Matrix matrix;
  Box plan;
  FaceLabel sibling;
};

// True if `upper` stands over segments at least as large, and touches none of
// them, as a canopy does.
bool Hovers(const Member& upper, absl::Span<const Member> members, Csg& csg) {
  bool over_any = false;
  for (const Member& lower : members) {
    if (lower.area < upper.area || !lower.plan.Touches(upper.plan) ||
        lower.matrix.origin.y >= upper.matrix.origin.y) {
      continue;
    }
    if (!csg.Intersection(upper.envelope, lower.envelope).empty()) return false;
    over_any = true;
  }
  return over_any;
}

// An interior reaches below its segment's foot, and so opens what it stands on.
// That of a segment which hovers must make no hole in the roof beneath; it cuts
// only smaller segments, such as a porch that runs in under it.
void SpareRoofsUnderCanopies(absl::Span<Member> members, Csg& csg) {
  std::vector<Member*> canopies;
  for (Member& member : members) {
    if (Hovers(member, members, csg)) canopies.push_back(&member);
  }
  for (Member* canopy : canopies) {
    for (Member& smaller : members) {
      if (smaller.area >= canopy->area) continue;
      smaller.envelope =
          csg.Difference(std::move(smaller.envelope), canopy->interior);
    }
    canopy->interior = csg.Intersection(
        canopy->interior, csg.Within(Above(0, kWallFace), canopy->matrix));
  }
}

Solid TakeEnvelopes(absl::Span<Member> members, FaceLabel sibling, Csg& csg) {
  std::vector<Solid> envelopes;
  for (Member& member : members) {
    if (member.sibling != sibling) continue;
    envelopes.push_back(std::move(member.envelope));
    envelopes.back().AddToLabels(sibling);
  }
  return csg.Union(std::move(envelopes));
}

Solid TakeInteriors(absl::Span<Member> members, Csg& csg) {
  std::vector<Solid> interiors;
  for (Member& member : members)
    interiors.push_back(std::move(member.interior));
  return csg.Union(std::move(interiors));
}

}  // namespace

JoinedRoof Join(absl::Span<const PlacedSegment> segments) {
  Box3 bounds;
  for (const PlacedSegment& segment : segments) {
    if (segment.sibling == 0) bounds.Add(segment.Bounds());
  }
  const Vec3 origin = AtHeight(NearbyOrigin(bounds.plan()), 0);
  const Matrix to_mesh = {.origin = origin * -1};
  bounds = bounds.Placed(to_mesh);
  Csg csg(bounds.Grown(0.25 + 1e-3 * Length(bounds.size())));

  std::vector<Member> members;
  members.reserve(segments.size());
  for (const auto& [shape, placement, sibling] : segments) {
    const Matrix matrix = to_mesh * placement;
    members.push_back({shape->Build(matrix, csg), shape->area(), matrix,
                       shape->bounds().Placed(matrix).plan(), sibling});
  }
  SpareRoofsUnderCanopies(absl::MakeSpan(members), csg);
  const Solid attic = TakeInteriors(absl::MakeSpan(members), csg);
  const auto shell = [&](FaceLabel sibling) {
    return csg.Difference(TakeEnvelopes(absl::MakeSpan(members), sibling, csg),
                          attic);
  };
  Solid own = shell(0);
  Solid seniors = shell(kSeniorsFace);
  Solid juniors = shell(kJuniorsFace);
  const bool alone = seniors.empty() && juniors.empty();

  Polyhedron surface = *csg.Boundary(csg.Difference(own, seniors));
  MeshBuilder mesh;
  surface.AddTo(mesh, SlotOf);
  if (!alone) {
    surface = *csg.Boundary(csg.Union(
        csg.Union(std::move(seniors), std::move(own)), std::move(juniors)));
  }
  return {std::move(mesh).Build(), origin, TraceSkin(surface, origin)};
}

}  // namespace lintel
