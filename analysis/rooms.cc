#include "analysis/rooms.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "analysis/answers.h"
#include "analysis/scope.h"
#include "analysis/switched_on.h"
#include "systems/room/finder.h"
#include "systems/room/room.h"
#include "wire/status_macros.h"

namespace lintel {

namespace {

absl::StatusOr<const World*> WorldWithRooms(const Model& model) {
  return model.snapshot->Get<SwitchedOn<v1::RoomOptions>>().Build();
}

void AddLayout(const std::string& level, const Layout& layout,
               v1::FindRoomsResponse& response) {
  for (const auto& [id, front, back] : layout.doors) {
    v1::Passage& passage = *response.add_doors();
    passage.set_door(id);
    if (front != 0) passage.set_front_room(RoomId(level, front));
    if (back != 0) passage.set_back_room(RoomId(level, back));
  }
  for (const auto& [wall, front] : layout.outside) {
    v1::WallFace& face = *response.add_outside();
    face.set_wall(wall);
    face.set_front(front);
  }
}

// The levels that clients made, in the order of the hierarchy.
struct LevelList {
  explicit LevelList(const Snapshot& snapshot) {
    for (const ModelNode& node : Model::NodesOf(snapshot)) {
      if (node.traits->category == Traits::Class::kStorey && !node.derived) {
        levels.push_back(&node);
      }
    }
  }

  std::vector<const ModelNode*> levels;
};

}  // namespace

absl::Status BuildRooms(const Model& model) {
  return model.omits_rooms ? absl::OkStatus() : WorldWithRooms(model).status();
}

std::vector<const v1::Node*> RoomsOn(const Model& model,
                                     const ModelNode& level) {
  std::vector<const v1::Node*> rooms;
  if (model.omits_rooms) return rooms;
  const Scene& scene = WorldWithRooms(model).value()->scene();
  for (const Handle child :
       scene.DerivedChildren(*scene.Find(level.look().id()))) {
    if (scene.node(child)->has_room()) rooms.push_back(scene.node(child).get());
  }
  std::ranges::stable_sort(rooms, {}, [](const v1::Node* node) {
    return std::pair(std::round(node->room().centre().z() * 1e3),
                     node->room().centre().x());
  });
  return rooms;
}

std::vector<std::string_view> OutsideWallsOn(const Model& model,
                                             const ModelNode& level) {
  std::vector<std::string_view> walls;
  if (model.omits_rooms) return walls;
  const World& world = *WorldWithRooms(model).value();
  if (const auto* layout =
          world.derived().Get<Layout>(*world.scene().Find(level.look().id()))) {
    for (const Layout::Face& face : layout->outside) walls.push_back(face.wall);
  }
  return walls;
}

absl::StatusOr<v1::FindRoomsResponse> Answer(
    const Model& model, const v1::FindRoomsRequest& request) {
  ASSIGN_OR_RETURN(const Scope scope, Scope::Of(request.scope(), model));
  ASSIGN_OR_RETURN(const World* world, WorldWithRooms(model));
  v1::FindRoomsResponse response;
  for (const ModelNode* level : model.snapshot->Get<LevelList>().levels) {
    const Layout* const layout = world->derived().Get<Layout>(level->handle);
    if (layout == nullptr || !scope.Includes(level->handle)) continue;
    if (!scope.omits_rooms()) {
      for (const v1::Node* room : RoomsOn(model, *level)) {
        *response.add_rooms() = *room;
      }
    }
    AddLayout(level->authored->id(), *layout, response);
  }
  return response;
}

}  // namespace lintel
