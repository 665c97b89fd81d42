#ifndef LINTEL_SYSTEMS_ROOM_ZONES_H_
#define LINTEL_SYSTEMS_ROOM_ZONES_H_

#include <vector>

#include "kernel/geometry/box_index.h"
#include "systems/room/finder.h"

namespace lintel {

// A room: a walled space, or the share of one that a zone takes.
struct ZonedSpace {
  Shape shape;
  // The zone that the room is named after. It may be null for a whole space.
  const RoomZone* zone;
};

// Matches a level's named zones with its walled spaces.
class Zoning {
 public:
  // `zones` must outlive this object.
  explicit Zoning(absl::Span<const RoomZone> zones);

  // Returns a share for each zone, if several tile the space. Otherwise it
  // returns the whole, with the smallest zone that covers it. Zones need not be
  // drawn exactly: they may leave bare 5% of the space, or strips up to 0.12 m
  // wide. A zone that lies mostly within a larger one's share, or takes under
  // 0.5 square metres, gets no share.
  std::vector<ZonedSpace> Divide(const Shape& space) const;

 private:
  const absl::Span<const RoomZone> zones_;
  BoxIndex index_;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOM_ZONES_H_
