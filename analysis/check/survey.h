#ifndef LINTEL_ANALYSIS_CHECK_SURVEY_H_
#define LINTEL_ANALYSIS_CHECK_SURVEY_H_

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/bodies.h"
#include "analysis/ray_index.h"
#include "analysis/room_map.h"
#include "lintel/v1/answers.pb.h"

namespace lintel::check {

// A door, as it is seen from one of its rooms.
struct Doorway {
  Vec2 middle;
  // The unit vector into that room.
  Vec2 inward;
  double width;
  // The heights of its sill and its head.
  Interval heights;
};

// A crawl space, or a flat roof within its parapet, is no room to stand in.
inline bool IsUsable(const PlacedRoom& room) {
  return room.node->room().usable_area() > 0.01;
}

// What the checks of one scene read, and where they put their findings. It
// points into itself, so it is not copied.
class Survey {
 public:
  // A figure that is within this of its limit meets it.
  static constexpr double kSlack = 1e-3;
  // A floor that is within this of the ground, in metres, can be walked to.
  static constexpr double kNearGround = 1;

  // BuildRooms must have succeeded. `whole` must outlive this.
  explicit Survey(const Model& whole);
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;

  // Returns what a ray hits first of the building itself, which leaves out
  // furnishings and the node `ignored`.
  std::optional<RayIndex::Hit> Cast(const Vec3& from, const Vec3& direction,
                                    const PlacedNode* ignored = nullptr) const;
  // Returns the height of what is under a point: the building, the terrain or
  // level ground.
  double FloorUnder(const Vec3& point,
                    const PlacedNode* ignored = nullptr) const;

  Doorway DoorwayOf(const PlacedNode& door, const PlacedRoom& room) const;

  // Adds a finding about the nodes `ids`. In `problem`, "$0" stands for the
  // figure and "$1" for the limit, each with its unit. The result is valid
  // until the next call.
  v1::Finding& Add(std::string_view code, std::vector<std::string> ids,
                   double figure, double limit, std::string_view unit,
                   std::string_view problem, std::string_view remedy);

  const Model& model;
  const v1::CheckLimits& limits;
  const std::deque<PlacedNode> nodes;
  const std::vector<PlacedPart> parts;
  const RoomMap rooms;
  // The rooms, in groups that are open to each other.
  const std::vector<std::vector<const PlacedRoom*>> spaces;
  const double ground;
  std::vector<v1::Finding> findings;
};

}  // namespace lintel::check

#endif  // LINTEL_ANALYSIS_CHECK_SURVEY_H_
