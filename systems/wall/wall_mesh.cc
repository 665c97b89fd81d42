#include "systems/wall/wall_mesh.h"

#include <utility>

#include "absl/container/inlined_vector.h"
#include "kernel/geometry/cut_prism.h"
#include "systems/wall/paint.h"

namespace lintel {
namespace {

// Returns the wall's outline from the side, between two stations beyond its
// ends.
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

Ring RingOf(const Box& box) {
  return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

// Adds the wall over one footprint, less `holes` as seen from the side.
bool AddPiece(const v1::Wall& wall, const WallFootprint& footprint,
              const WallSpan& span, std::vector<Ring> holes,
              MeshBuilder& mesh) {
  absl::InlinedVector<FootprintCorner, 8> corners;
  Box bounds = Box::Around({}, {span.steps.back().station, 0});
  for (const auto& [straightened, plan, face] : footprint.corners) {
    corners.push_back({straightened, plan, SlotOf(wall, face)});
    bounds.Add(straightened);
  }
  return AddCutPrism(
      corners,
      {Elevation(span, {bounds.min.x - 1, bounds.max.x + 1}), std::move(holes)},
      kEdgeSlot, mesh);
}

// Adds to `holes` all that is below and above a band.
std::vector<Ring> WithinBand(std::vector<Ring> holes,
                             const WallOverlaps& overlaps, Interval y,
                             const WallFootprint& whole) {
  Box reach;
  for (const auto& corner : whole.corners) reach.Add(corner.straightened);
  reach = reach.Grown(WallSpan::kBeyond);
  holes.push_back(RingOf({{reach.min.x, overlaps.bands.front().y.from - 1},
                          {reach.max.x, y.from}}));
  holes.push_back(RingOf(
      {{reach.min.x, y.to}, {reach.max.x, overlaps.bands.back().y.to + 1}}));
  return holes;
}

}  // namespace

std::optional<Mesh> BuildWallMesh(const v1::Wall& wall,
                                  const WallFootprint& footprint,
                                  const WallSpan& span,
                                  const WallOverlaps* overlaps,
                                  absl::Span<const Related<Cutout>> cutouts) {
  std::vector<Ring> holes;
  holes.reserve(cutouts.size());
  for (const Related<Cutout>& cutout : cutouts) {
    holes.push_back(cutout->profile);
  }
  for (const Box& notch : span.notches) holes.push_back(RingOf(notch));
  MeshBuilder mesh;
  bool resolved = true;
  if (overlaps == nullptr || overlaps->bands.empty()) {
    resolved = AddPiece(wall, footprint, span, std::move(holes), mesh);
  } else {
    for (const auto& [y, pieces] : overlaps->bands) {
      for (const WallFootprint& piece : pieces) {
        resolved &= AddPiece(wall, piece, span,
                             WithinBand(holes, *overlaps, y, footprint), mesh);
      }
    }
  }
  if (!resolved) return std::nullopt;
  Mesh solid = std::move(mesh).Build();
  return wall.band_heights().empty() ? std::move(solid) : Banded(wall, solid);
}

}  // namespace lintel
