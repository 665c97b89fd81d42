#include "systems/room/finder.h"

#include <xxhash.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "kernel/geometry/outlines.h"
#include "kernel/geometry/work.h"
#include "systems/common/convert.h"
#include "systems/common/surface.h"
#include "systems/room/strokes.h"
#include "systems/room/zones.h"

namespace lintel {
namespace {

using Side = PlaneFace::Side;

// A space under this area in square metres, or this mean width in metres, is a
// gap between walls and not a room.
constexpr double kLeastArea = 0.1;
constexpr double kLeastWidth = 0.1;

Ring RingOf(absl::Span<const Side> sides) {
  Ring ring;
  for (const Side& side : sides) {
    if (ring.empty() || ring.back() != side.from) ring.push_back(side.from);
  }
  return ring;
}

double AddPolygon(RingView ring, v1::Polygon& polygon) {
  polygon = PolygonOf(ring);
  return Perimeter(ring);
}

v1::Room RoomOf(const Shape& net) {
  v1::Room room;
  double perimeter = AddPolygon(net.outline, *room.mutable_outline());
  double area = SignedArea(net.outline);
  for (const Ring& hole : net.holes) {
    perimeter += AddPolygon(hole, *room.add_holes());
    area += SignedArea(hole);
  }
  room.set_area(area);
  room.set_perimeter(perimeter);
  *room.mutable_centre() = PointOf(InnermostPoint(net));
  return room;
}

// Returns a point just within the room that lies along a side of a wall. It is
// far enough out for a zone that is not drawn exactly to the face.
Vec2 InFront(const RoomWall& wall, const Side& side, double station) {
  const Centreline& line = wall.axis->line;
  const double half = wall.axis->half_thickness;
  return line.ToPlan(
      line.At(station).Offset((half + 0.15) * (side.along ? 1 : -1)));
}

class Finder {
 public:
  explicit Finder(const FloorPlan& plan)
      : plan_(plan), walls_(plan.walls), zoning_(plan.zones) {
    for (uint32_t i = 0; i < plan.columns.size(); ++i) {
      column_index_.Insert(BoundsOf(plan.columns[i]), i);
    }
    const std::vector<RoomWall>& walls = plan.walls;
    for (uint32_t i = 0; i < walls.size(); ++i) {
      Box bounds = walls[i].axis->Bounds();
      for (const Vec2 corner : walls[i].footprint) bounds.Add(corner);
      index_.Insert(bounds, i);
      for (const RoomWall::Opening& opening : walls[i].openings) {
        if (opening.is_door) doors_[opening.id].id = opening.id;
      }
    }
  }

  Floor Find() && {
    const std::vector<PlaneFace> faces =
        FacesOf(StrokesOf(plan_, index_, column_index_));
    for (const Layout::Face& face : FacesAlong(faces.front())) {
      floor_.layout.outside.push_back(face);
    }
    for (const PlaneFace& face : absl::MakeSpan(faces).subspan(1)) {
      if (Work::Halted()) break;
      AddRooms(face);
    }
    for (auto& [id, door] : doors_) {
      floor_.layout.doors.push_back(std::move(door));
    }
    return std::move(floor_);
  }

 private:
  // True if the side is a face of a wall that the room can see. A wall that
  // ends a little past another's centreline is buried in it, and is no part of
  // the room beyond.
  bool IsExposed(const Side& side) const {
    if (side.tag == kBridge) return false;
    bool buried = false;
    index_.Query({side.from, side.from}, [&](uint32_t other) {
      const Centreline& line = walls_[other].axis->line;
      const double half = walls_[other].axis->half_thickness;
      const double farther =
          std::max(line.DistanceTo(side.from), line.DistanceTo(side.to));
      // A longer stretch runs along the other wall, and shares its faces.
      buried |= other != side.tag && Distance(side.from, side.to) <= 4 * half &&
                farther <= half + kSmallestFeature;
    });
    return !buried;
  }

  // Calls `visit(wall, side, stations)` for each stretch of a wall that the
  // face lies along.
  template <typename Visit>
  void ForEachStretch(const PlaneFace& face, Visit visit) const {
    const auto walk = [&](absl::Span<const Side> sides) {
      for (const Side& side : sides) {
        if (!IsExposed(side)) continue;
        const RoomWall& wall = walls_[side.tag];
        const Centreline& line = wall.axis->line;
        const double from = line.StationNear(line.ToChordFrame(side.from));
        const double to = line.StationNear(line.ToChordFrame(side.to));
        visit(wall, side, Interval{std::min(from, to), std::max(from, to)});
      }
    };
    walk(face.outline);
    for (const std::vector<Side>& island : face.islands) walk(island);
  }

  // Returns the wall faces that bound `face`. The front of a wall is to its
  // left. If `share` is not null, only the faces that it lies along count.
  std::set<Layout::Face> FacesAlong(const PlaneFace& face,
                                    const Shape* share = nullptr) const {
    std::set<Layout::Face> found;
    ForEachStretch(face, [&](const RoomWall& wall, const Side& side,
                             Interval stations) {
      if (share != nullptr &&
          CoveredFractions(*share, InFront(wall, side, stations.from),
                           InFront(wall, side, stations.to), kSmallestFeature)
              .empty()) {
        return;
      }
      found.insert({std::string(wall.id), side.along});
    });
    return found;
  }

  std::optional<Shape> NetShapeOf(const PlaneFace& face) const {
    Shape shape = {RingOf(face.outline)};
    if (std::abs(SignedArea(shape.outline)) < kLeastArea) return std::nullopt;
    const Box bounds = BoundsOf(shape.outline);
    for (const uint32_t wall : index_.Find(bounds)) {
      shape.holes.push_back(walls_[wall].footprint);
    }
    for (const uint32_t column : column_index_.Find(bounds)) {
      shape.holes.emplace_back(plan_.columns[column].begin(),
                               plan_.columns[column].end());
    }
    for (const std::vector<Side>& island : face.islands) {
      Ring ring = RingOf(island);
      if (std::abs(SignedArea(ring)) > 0) {
        shape.holes.push_back(std::move(ring));
      }
    }
    const Vec2 origin = NearbyOrigin(bounds);
    const std::optional<Region> net =
        Resolve(Translated(std::move(shape), -origin), kSmallestFeature);
    std::vector<Shape> pieces = net ? PiecesOf(*net) : std::vector<Shape>();
    if (pieces.empty()) return std::nullopt;
    return Translated(std::move(pieces.front()), origin);
  }

  // Returns an unused key for a room. Two rooms between the same faces, as
  // where a curve crosses a wall twice, take neighbouring keys.
  uint64_t NewKeyFor(const PlaneFace& face, std::string_view zone) {
    std::set<std::pair<std::string_view, bool>> around;
    for (const Side& side : face.outline) {
      if (!side.loose && IsExposed(side)) {
        around.emplace(walls_[side.tag].id, side.along);
      }
    }
    uint64_t hash = 0;
    for (const auto& [id, front] : around) {
      hash = XXH3_64bits_withSeed(id.data(), id.size(), hash + (front ? 1 : 0));
    }
    if (!zone.empty()) {
      hash = XXH3_64bits_withSeed(zone.data(), zone.size(), hash);
    }
    uint64_t key = (hash >> 18) + 1;
    while (!keys_.insert(key).second) ++key;
    return key;
  }

  void AddRooms(const PlaneFace& face) {
    const std::optional<Shape> net = NetShapeOf(face);
    if (!net) return;
    const std::vector<ZonedSpace> spaces = zoning_.Divide(*net);
    const bool divided = spaces.size() > 1;
    for (const auto& [shape, zone] : spaces) {
      v1::Room room = RoomOf(shape);
      if (room.area() <
          std::max(kLeastArea, kLeastWidth * room.perimeter() / 2)) {
        continue;
      }
      const Shape* const share = divided ? &shape : nullptr;
      for (const auto& [wall, front] : FacesAlong(face, share)) {
        v1::WallFace& added = *room.add_faces();
        added.set_wall(wall);
        added.set_front(front);
      }
      const uint64_t key = NewKeyFor(face, divided ? zone->id : "");
      AddOpenings(face, share, key, room);
      if (zone != nullptr) room.set_zone(zone->id);
      floor_.rooms.push_back(
          {key, std::move(room), zone != nullptr ? zone->name : ""});
    }
  }

  void AddOpenings(const PlaneFace& face, const Shape* share, uint64_t key,
                   v1::Room& room) {
    std::set<std::pair<std::string_view, bool>> found;
    ForEachStretch(face, [&](const RoomWall& wall, const Side& side,
                             Interval stations) {
      for (const auto& [id, is_door, station] : wall.openings) {
        if (station < stations.from || station >= stations.to ||
            (share != nullptr &&
             !Covers(*share, InFront(wall, side, station), kSmallestFeature))) {
          continue;
        }
        found.emplace(id, is_door);
        if (is_door) {
          (side.along ? doors_[id].front : doors_[id].back) = key;
        }
      }
    });
    for (const auto& [id, is_door] : found) {
      *(is_door ? room.add_doors() : room.add_windows()) = id;
    }
  }

  const FloorPlan& plan_;
  const absl::Span<const RoomWall> walls_;
  const Zoning zoning_;
  BoxIndex index_;
  BoxIndex column_index_;
  std::set<uint64_t> keys_;
  std::map<std::string_view, Layout::Door> doors_;
  Floor floor_;
};

}  // namespace

void Floor::MakeOutside(const std::set<uint64_t>& keys) {
  std::set<Layout::Face> outside(layout.outside.begin(), layout.outside.end());
  for (const FoundRoom& found : rooms) {
    if (!keys.contains(found.key)) continue;
    for (const v1::WallFace& face : found.room.faces()) {
      outside.insert({face.wall(), face.front()});
    }
  }
  layout.outside.assign(outside.begin(), outside.end());
  for (Layout::Door& door : layout.doors) {
    if (keys.contains(door.front)) door.front = 0;
    if (keys.contains(door.back)) door.back = 0;
  }
  std::erase_if(
      rooms, [&](const FoundRoom& found) { return keys.contains(found.key); });
}

Floor FindRooms(const FloorPlan& plan) { return Finder(plan).Find(); }

}  // namespace lintel
