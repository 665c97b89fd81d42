#include "systems/roof/join.h"

#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "systems/common/surface.h"
#include "systems/roof/labels.h"
#include "systems/roof/slopes.h"

namespace lintel {
namespace {

// Segments whose feet differ less than this in height, in metres, stand on the
// same walls.
constexpr double kSameStorey = 0.05;

// True if `upper` stands on `lower` or over it, as a dormer or a canopy does.
bool IsOver(const PlacedSegment& upper, const PlacedSegment& lower) {
  return upper.matrix.origin.y > lower.matrix.origin.y + kSameStorey &&
         upper.shape->area() <= lower.shape->area() &&
         upper.Bounds().plan().Touches(lower.Bounds().plan());
}

Solid TakeEnvelopes(absl::Span<const PlacedSegment> segments,
                    absl::Span<SegmentSolids> solids, FaceLabel sibling,
                    Csg& csg) {
  std::vector<Solid> envelopes;
  for (size_t i = 0; i < segments.size(); ++i) {
    if (segments[i].sibling != sibling) continue;
    envelopes.push_back(std::move(solids[i].envelope));
    envelopes.back().AddToLabels(sibling);
  }
  return csg.Union(std::move(envelopes));
}

Solid TakeInteriors(absl::Span<SegmentSolids> solids, Csg& csg) {
  std::vector<Solid> interiors;
  for (SegmentSolids& each : solids) {
    interiors.push_back(std::move(each.interior));
  }
  return csg.Union(std::move(interiors));
}

// Returns nothing if none of the roof's own segments has layers.
std::optional<LayerCutter> CutterOfLayers(
    absl::Span<const PlacedSegment> segments,
    absl::Span<const SegmentSolids> solids, Csg& csg) {
  if (absl::c_none_of(segments, [](const PlacedSegment& each) {
        return each.sibling == 0 && !each.shape->layers().empty();
      })) {
    return std::nullopt;
  }
  LayerCutter cutter(csg);
  for (size_t i = 0; i < segments.size(); ++i) {
    if (segments[i].sibling != 0) continue;
    cutter.Add(segments[i].shape->layers(), solids[i]);
  }
  return cutter;
}

}  // namespace

std::vector<SegmentSolids> SolidsToJoin(
    absl::Span<const PlacedSegment> segments, const Matrix& frame, Csg& csg) {
  std::vector<SegmentSolids> solids;
  solids.reserve(segments.size());
  for (const PlacedSegment& segment : segments) {
    solids.push_back(segment.shape->Build(frame * segment.matrix, csg));
  }
  for (size_t i = 0; i < segments.size(); ++i) {
    const auto is_beneath = [&](const PlacedSegment& other) {
      return IsOver(segments[i], other);
    };
    if (absl::c_none_of(segments, is_beneath)) continue;
    Solid& interior = solids[i].interior;
    for (size_t j = 0; j < segments.size(); ++j) {
      if (j == i || is_beneath(segments[j])) continue;
      solids[j].envelope =
          csg.Difference(std::move(solids[j].envelope), interior);
    }
    interior = csg.Intersection(
        interior, csg.Within(Above(0, kWallFace), frame * segments[i].matrix));
  }
  LetInInserts(segments, frame, absl::MakeSpan(solids), csg);
  return solids;
}

JoinedRoof Join(absl::Span<const PlacedSegment> segments,
                const TakenSpace& taken) {
  Box3 bounds;
  for (const PlacedSegment& segment : segments) {
    if (segment.sibling == 0) bounds.Add(segment.Bounds());
  }
  const Vec3 origin = AtHeight(NearbyOrigin(bounds.plan()), 0);
  const Matrix to_mesh = {.origin = origin * -1};
  bounds = bounds.Placed(to_mesh);
  Csg csg(bounds.Grown(0.25 + 1e-3 * Length(bounds.size())));

  std::vector<SegmentSolids> solids = SolidsToJoin(segments, to_mesh, csg);
  for (size_t i = 0; i < segments.size(); ++i) {
    if (segments[i].finish == 0) continue;
    for (Solid* solid : {&solids[i].envelope, &solids[i].interior}) {
      solid->AddToLabels(segments[i].finish);
    }
  }
  taken.RemoveFrom(absl::MakeSpan(solids), to_mesh, csg);
  std::optional<LayerCutter> cutter = CutterOfLayers(segments, solids, csg);
  const Solid attic = TakeInteriors(absl::MakeSpan(solids), csg);
  const auto shell = [&](FaceLabel sibling) {
    return csg.Difference(
        TakeEnvelopes(segments, absl::MakeSpan(solids), sibling, csg), attic);
  };
  Solid own = shell(0);
  Solid seniors = shell(kSeniorsFace);
  Solid juniors = shell(kJuniorsFace);
  const bool alone = seniors.empty() && juniors.empty();

  const Solid kept = csg.Difference(own, seniors);
  Polyhedron surface = csg.Boundary(kept);
  MeshBuilder mesh;
  surface.AddTo(mesh, SlotOf);
  MeshBuilder sealed;
  if (Solid plugs = TakePlugs(absl::MakeSpan(solids), csg); !plugs.empty()) {
    own = csg.Union(std::move(own), csg.Difference(std::move(plugs), attic));
    surface = csg.Boundary(csg.Difference(own, seniors));
    surface.AddTo(sealed, [](FaceLabel label) {
      return (label & kInsertFace) != 0 ? kInsertSlot : SlotOf(label);
    });
  }
  if (!alone) {
    surface = csg.Boundary(csg.Union(
        csg.Union(std::move(seniors), std::move(own)), std::move(juniors)));
  }
  return {std::move(mesh).Build(), origin, TraceSkin(surface, origin),
          cutter ? std::move(*cutter).Cut(kept) : RoofLayers(),
          std::move(sealed).Build()};
}

}  // namespace lintel
