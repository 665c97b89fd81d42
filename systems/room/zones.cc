#include "systems/room/zones.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernel/geometry/outlines.h"
#include "systems/common/surface.h"

namespace lintel {
namespace {

Region RegionOf(const Shape& shape, Vec2 origin) {
  return Resolve(Translated(shape, -origin), kSmallestFeature)
      .value_or(Region{});
}

Region Less(const Region& kept, const Region& removed) {
  return Subtract(kept, removed, kSmallestFeature).value_or(kept);
}

// True if a region is only strips, such as a zone leaves if it is drawn a
// little within the walls.
bool IsThin(const Region& region) {
  constexpr double kWidest = 0.12;
  return std::ranges::all_of(PiecesOf(region), [](const Shape& piece) {
    double perimeter = Perimeter(piece.outline);
    for (const Ring& hole : piece.holes) perimeter += Perimeter(hole);
    return 2 * AreaOfPiece(piece) <= kWidest * perimeter;
  });
}

}  // namespace

Zoning::Zoning(absl::Span<const RoomZone> zones) : zones_(zones) {
  for (uint32_t i = 0; i < zones.size(); ++i) {
    index_.Insert(BoundsOf(zones[i].outline), i);
  }
}

std::vector<ZonedSpace> Zoning::Divide(const Shape& space) const {
  // A zone that takes less than this of a space, in square metres, only strays
  // into it.
  constexpr double kLeastShare = 0.5;
  const Box bounds = BoundsOf(space.outline);
  std::vector<const RoomZone*> near;
  index_.Query(bounds, [&](uint32_t i) { near.push_back(&zones_[i]); });
  if (near.empty()) return {{space, nullptr}};
  // Largest first, so that a zone within another is no room of its own.
  std::ranges::sort(near, {}, [](const RoomZone* zone) {
    return std::pair(-std::abs(SignedArea(zone->outline)), zone->id);
  });
  const Vec2 origin = NearbyOrigin(bounds);
  const Region whole = RegionOf(space, origin);
  const double slack = 0.05 * whole.Area();
  const RoomZone* covering = nullptr;
  std::vector<ZonedSpace> shares;
  Region bare = whole;
  for (const RoomZone* zone : near) {
    const Region own = RegionOf({zone->outline}, origin);
    const Region uncovered = Less(whole, own);
    const double outside = uncovered.Area();
    const bool is_whole = IsThin(uncovered);
    if (is_whole || outside <= slack) covering = zone;
    if (is_whole) continue;
    const Region rest = Less(bare, own);
    const std::vector<Shape> pieces = PiecesOf(Less(bare, rest));
    if (pieces.empty() ||
        AreaOfPiece(pieces.front()) <
            std::max(kLeastShare, (whole.Area() - outside) / 2)) {
      continue;
    }
    shares.push_back({Translated(pieces.front(), origin), zone});
    bare = rest;
  }
  if (shares.size() >= 2 && (bare.Area() <= slack || IsThin(bare))) {
    return shares;
  }
  return {{space, covering}};
}

}  // namespace lintel
