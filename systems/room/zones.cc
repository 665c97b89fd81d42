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

// Returns how much of a space its zones may leave bare.
double SlackOf(const Shape& space) {
  double perimeter = 0;
  ForEachEdge(space.outline,
              [&](Vec2 a, Vec2 b) { perimeter += Distance(a, b); });
  const double area = AreaOfPiece(space);
  return std::clamp(0.1 * perimeter, 0.05 * area, 0.35 * area);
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
  const double slack = SlackOf(space);
  const RoomZone* covering = nullptr;
  std::vector<ZonedSpace> shares;
  Region bare = whole;
  for (const RoomZone* zone : near) {
    const Region own = RegionOf({zone->outline}, origin);
    const double outside = Less(whole, own).Area();
    if (outside <= slack) {
      covering = zone;
      continue;
    }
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
  if (shares.size() >= 2 && bare.Area() <= slack) return shares;
  return {{space, covering}};
}

}  // namespace lintel
