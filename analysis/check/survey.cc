#include "analysis/check/survey.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace lintel::check {
namespace {

std::vector<std::vector<const PlacedRoom*>> SpacesOf(const RoomMap& rooms) {
  std::vector<std::vector<const PlacedRoom*>> spaces;
  absl::flat_hash_set<const PlacedRoom*> seen;
  for (const PlacedRoom& room : rooms.rooms()) {
    if (!seen.insert(&room).second) continue;
    std::vector<const PlacedRoom*>& space = spaces.emplace_back(1, &room);
    for (size_t i = 0; i < space.size(); ++i) {
      for (const PlacedRoom* other : rooms.OpenTo(*space[i])) {
        if (seen.insert(other).second) space.push_back(other);
      }
    }
  }
  return spaces;
}

}  // namespace

Survey::Survey(const Model& whole)
    : model(whole),
      limits(model.resources->checks()),
      nodes(PlaceVisible(model)),
      parts(PlaceParts(nodes)),
      rooms(model, nodes),
      spaces(SpacesOf(rooms)),
      ground(GroundHeightOf(nodes)) {}

std::optional<RayIndex::Hit> Survey::Cast(const Vec3& from,
                                          const Vec3& direction,
                                          const PlacedNode* ignored) const {
  const World& world = model.snapshot->world();
  return model.snapshot->Get<RayIndex>().Cast(
      {from, direction}, [&](Handle node) {
        return (ignored == nullptr || node != ignored->node->handle) &&
               ModelNode::TraitsOf(world, node).category !=
                   Traits::Class::kFurnishing;
      });
}

// Under the ground, where nothing is built, the earth is taken to be just below
// the point.
double Survey::FloorUnder(const Vec3& point, const PlacedNode* ignored) const {
  const std::optional<RayIndex::Hit> hit = Cast(point, {0, -1, 0}, ignored);
  if (hit) return point.y - hit->distance;
  const PlacedRoom* const room = rooms.At(point);
  return room != nullptr && room->floor < ground ? room->floor
                                                 : std::min(ground, point.y);
}

Doorway Survey::DoorwayOf(const PlacedNode& door,
                          const PlacedRoom& room) const {
  const Vec3 middle = MiddleOf(door);
  const Vec2 across = AcrossOf(door);
  const auto measure = door.node->traits->measure;
  Takeoff size =
      measure != nullptr ? measure(model.ViewOf(*door.node)) : Takeoff();
  size.length *= Length(door.world.axes[0]);
  // A door with no stated size is taken to be large enough.
  if (size.length == 0) size.length = limits.min_door_width();
  if (size.height == 0) size.height = 2;
  return {
      InPlan(middle),
      Covers(room.shape, InPlan(middle) + across * 0.5, 0) ? across : -across,
      size.length,
      {middle.y - size.height / 2, middle.y + size.height / 2}};
}

v1::Finding& Survey::Add(std::string_view code, std::vector<std::string> ids,
                         double figure, double limit, std::string_view unit,
                         std::string_view problem, std::string_view remedy) {
  const auto amount = [&](double value) {
    return absl::StrCat(std::round(value * 1000) / 1000,
                        unit.empty() ? "" : " ", unit);
  };
  v1::Finding& finding = findings.emplace_back();
  finding.set_code(code);
  finding.set_message(absl::StrCat(
      ids.front(), ": ",
      absl::StrReplaceAll(problem,
                          {{"$0", amount(figure)}, {"$1", amount(limit)}})));
  finding.mutable_nodes()->Assign(std::make_move_iterator(ids.begin()),
                                  std::make_move_iterator(ids.end()));
  finding.set_figure(figure);
  finding.set_limit(limit);
  finding.set_unit(unit);
  finding.set_remedy(remedy);
  return finding;
}

}  // namespace lintel::check
