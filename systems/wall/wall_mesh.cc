#include "systems/wall/wall_mesh.h"

#include <utility>

#include "absl/container/inlined_vector.h"
#include "kernel/geometry/cut_prism.h"
#include "systems/wall/paint.h"

namespace lintel {
namespace {

// The wall from the side, between two stations beyond its ends.
Ring Elevation(const WallSpan& span, Interval reach) {
  Ring ring;
  ring.reserve(2 * span.steps.size() + 2);
  ring.push_back({reach.from, span.steps.front().bottom});
  for (size_t i = 1; i < span.steps.size(); ++i) {
    ring.push_back({span.steps[i].station, span.steps[i - 1].bottom});
    ring.push_back({span.steps[i].station, span.steps[i].bottom});
  }
  ring.insert(ring.end(), {{reach.to, span.steps.back().bottom},
                           {reach.to, span.top},
                           {reach.from, span.top}});
  return ring;
}

}  // namespace

std::optional<Mesh> BuildWallMesh(const v1::Wall& wall,
                                  const WallFootprint& footprint,
                                  const WallSpan& span,
                                  absl::Span<const Related<Cutout>> cutouts) {
  absl::InlinedVector<FootprintCorner, 8> corners;
  Box bounds = Box::Around({}, {span.steps.back().station, 0});
  for (const auto& [straightened, plan, face] : footprint.corners) {
    corners.push_back({straightened, plan, SlotOf(wall, face)});
    bounds.Add(straightened);
  }
  Shape profile = {Elevation(span, {bounds.min.x - 1, bounds.max.x + 1})};
  profile.holes.reserve(cutouts.size());
  for (const Related<Cutout>& cutout : cutouts) {
    profile.holes.push_back(cutout->profile);
  }
  MeshBuilder mesh;
  if (!AddCutPrism(corners, std::move(profile), kEdgeSlot, mesh)) {
    return std::nullopt;
  }
  Mesh solid = std::move(mesh).Build();
  return wall.band_heights().empty() ? std::move(solid) : Banded(wall, solid);
}

}  // namespace lintel
