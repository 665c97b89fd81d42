#include "analysis/drawing/cut.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "analysis/drawing/projection.h"
#include "kernel/geometry/outlines.h"
#include "kernel/geometry/work.h"
#include "systems/common/layers.h"

namespace lintel::drawing {
namespace {

// Structure is black unless it is a layer. Doors, windows and furniture are
// white.
Style StyleOfCut(const Source& source, const PlacedPart& part, Cut& cut) {
  if (part.part->layer) {
    const std::string material =
        source.model.PaintOf(part.node(), kLayerSlots[part.part->layer->index])
            .first;
    cut.materials.insert(material);
    Style style = source.KeyOf(material).style;
    style.width = 0.18;
    return style;
  }
  return part.node().traits->category == Traits::Class::kElement
             ? Style{.fill = "#222", .width = 0.12}
             : Style{.fill = "#fff", .width = 0.12};
}

void AddMasks(const Shape& face, Cut& cut) {
  for (const Ring& piece : ConvexPieces(face)) {
    const auto at = [&](size_t i) { return Vec3{piece[i].x, piece[i].y, 0}; };
    for (size_t i = 2; i < piece.size(); ++i) {
      cut.masks.push_back({at(0), at(i - 1), at(i)});
    }
  }
}

Path Flipped(Path path) {
  for (Ring& ring : path.rings) {
    std::ranges::transform(ring, ring.begin(), OnSheet);
  }
  return path;
}

}  // namespace

Cut::Cut(const Source& source, const Matrix& to_view) {
  Topologies topologies;
  absl::flat_hash_map<const PlacedNode*, Box> basements;
  for (const PlacedPart& part : source.parts) {
    const Box3 bounds = part.bounds.Placed(to_view);
    if (bounds.min.z > 0 || bounds.max.z <= 0 || IsTerrain(part.node())) {
      continue;
    }
    if (Work::Halted()) return;
    const Matrix placement = to_view * part.placement;
    Symbol symbol = {"cut", part.owner->id()};
    if (!std::ranges::all_of(topologies.Of(part.mesh()).shells,
                             &Topology::Shell::closed)) {
      Path lines = {.style = {.width = 0.25}};
      for (const CutLine& line : CutLinesOf(part.mesh(), placement)) {
        lines.rings.push_back({line.from, line.to});
      }
      if (!lines.rings.empty()) {
        symbol.marks.emplace_back(Flipped(std::move(lines)));
      }
    } else {
      for (const Shape& face : CutOf(part.mesh(), placement)) {
        symbol.marks.emplace_back(
            Flipped(Path::Of(face, StyleOfCut(source, part, *this))));
        AddMasks(face, *this);
        area += AreaOfPiece(face);
        pits.push_back(BoundsOf(face.outline));
        const PlacedNode* const level = part.owner->level;
        if (level == nullptr || level->world.origin.y > source.ground - 1) {
          continue;
        }
        for (const Vec2 point : face.outline) basements[level].Add(point);
      }
    }
    if (!symbol.marks.empty()) symbols.push_back(std::move(symbol));
  }
  for (const auto& [level, box] : basements) pits.push_back(box);
}

}  // namespace lintel::drawing
