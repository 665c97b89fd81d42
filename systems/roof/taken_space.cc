#include "systems/roof/taken_space.h"

#include <array>
#include <string>
#include <utility>

#include "kernel/geometry/mesh_pool.h"
#include "systems/roof/labels.h"
#include "systems/roof/slopes.h"

namespace lintel {

Digest TakenSpace::DigestWith(const Digest& roof) const {
  if (blocks.empty()) return roof;
  std::string recipe =
      Recipe("", std::array{roof.first, roof.second}) + Recipe("", to_roof);
  for (const auto& [plan, y] : blocks) {
    recipe += Recipe("", plan.size()) + Recipe("", y);
    for (const Vec2 corner : plan) recipe += Recipe("", corner);
  }
  return DigestOf(recipe);
}

void TakenSpace::RemoveFrom(absl::Span<SegmentSolids> segments,
                            const Matrix& frame, Csg& csg) const {
  if (blocks.empty()) return;
  std::vector<Solid> prisms;
  for (const auto& [plan, y] : blocks) {
    Convex prism = Above(y.from, kWallFace) & Below(y.to, kWallFace);
    ForEachEdge(plan, [&](Vec2 a, Vec2 b) {
      prism.push_back(HalfSpace::Through(
          AtHeight(a, 0), AtHeight(Left(Normalized(a - b)), 0), kWallFace));
    });
    prisms.push_back(csg.Within(prism, frame * to_roof));
  }
  for (SegmentSolids& segment : segments) {
    // Most prisms stand clear within the attic, and need no more work.
    const Solid walls =
        csg.Difference(csg.Intersection(segment.under_deck, segment.envelope),
                       segment.interior);
    std::vector<Solid> taken;
    for (const Solid& prism : prisms) {
      if (csg.Overlap(walls, prism)) taken.push_back(prism);
    }
    const Solid all = csg.Union(std::move(taken));
    segment.envelope = csg.Difference(
        std::move(segment.envelope), csg.Intersection(segment.under_deck, all));
  }
}

}  // namespace lintel
