#include "formats/answers/answers.h"
#include "formats/answers/survey.h"
#include "formats/scope.h"
#include "systems/room/finder.h"
#include "systems/room/room.h"

namespace lintel {

absl::StatusOr<v1::FindRoomsResponse> Answer(
    Model model, const v1::FindRoomsRequest& request) {
  if (absl::Status status = Restrict(request.scope(), model); !status.ok()) {
    return status;
  }
  const Survey survey(model);
  v1::FindRoomsResponse response;
  for (const ModelNode& level : model.nodes) {
    const Layout* const layout =
        level.carrier || level.derived ? nullptr : survey.Get<Layout>(level);
    if (layout == nullptr) continue;
    for (const v1::Node* room : survey.RoomsOn(level)) {
      *response.add_rooms() = *room;
    }
    for (const auto& [id, front, back] : layout->doors) {
      v1::Passage& passage = *response.add_doors();
      passage.set_door(id);
      if (front != 0) {
        passage.set_front_room(RoomId(level.authored->id(), front));
      }
      if (back != 0) passage.set_back_room(RoomId(level.authored->id(), back));
    }
    for (const auto& [wall, front] : layout->outside) {
      v1::WallFace& face = *response.add_outside();
      face.set_wall(wall);
      face.set_front(front);
    }
  }
  return response;
}

}  // namespace lintel
