#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "formats/answers/answers.h"
#include "formats/answers/survey.h"
#include "formats/diagnostics.h"
#include "kernel/scene/transaction.h"
#include "systems/clash/clash.h"

namespace lintel {
namespace {

v1::Resources WithClashes(const Model& model) {
  v1::Resources resources = *model.resources;
  resources.mutable_clashes();
  resources.clear_rooms();
  return resources;
}

Diagnostics ClashesIn(World& world) {
  world.Update();
  Diagnostics clashes;
  world.AppendDiagnostics(clashes);
  std::erase_if(clashes, std::not_fn(IsClash));
  return clashes;
}

Batch EditsToPlace(v1::Node node, const Scene& scene) {
  Batch edits;
  if (!scene.Find(node.id())) {
    *edits.Add()->mutable_create() = std::move(node);
    return edits;
  }
  if (node.has_parent()) {
    v1::Edit::Move& move = *edits.Add()->mutable_move();
    move.set_id(node.id());
    move.set_parent(node.parent());
    node.clear_parent();
  }
  *edits.Add()->mutable_update()->mutable_node() = std::move(node);
  return edits;
}

// Whoever may view a scene may ask, so a request cannot make many nodes of one.
absl::Status CheckCandidate(const v1::Node& node, const Model& model,
                            const Scene& authored) {
  if (node.has_array() || node.has_emitter()) {
    return absl::InvalidArgumentError(
        node.id() +
        ": an array or an emitter cannot be checked; check its source");
  }
  for (const ModelNode& each : model.nodes) {
    const std::string& id = each.authored->id();
    if ((id == node.id() || id == node.parent()) && !authored.Find(id)) {
      return absl::InvalidArgumentError(id +
                                        ": derived nodes cannot be checked");
    }
  }
  return absl::OkStatus();
}

bool IsOnALevel(const Scene& scene, Handle node) {
  while (node != Handle::Root() && scene.Get<v1::Level>(node) == nullptr) {
    node = scene.parent(node);
  }
  return node != Handle::Root();
}

}  // namespace

absl::StatusOr<v1::FindClashesResponse> Answer(const Model& model,
                                               const v1::FindClashesRequest&) {
  World world(*model.engine, SceneOf(model, WithClashes(model)));
  v1::FindClashesResponse response;
  for (const Diagnostic& clash : ClashesIn(world)) {
    *response.add_clashes() = ToWire(clash);
  }
  return response;
}

absl::StatusOr<v1::CheckPlacementResponse> Answer(
    const Model& model, const v1::CheckPlacementRequest& request) {
  constexpr size_t kMostBytes = 256 << 10;
  Scene scene = SceneOf(model, WithClashes(model));
  v1::Node node = request.node();
  if (node.id().empty()) {
    for (node.set_id("candidate"); scene.Find(node.id());) {
      *node.mutable_id() += '_';
    }
  }
  if (absl::Status status = CheckCandidate(node, model, scene); !status.ok()) {
    return status;
  }
  // With the default limits, since a request may ask for any amount of work.
  const Limits limits;
  const Census census(scene, limits);
  Transaction transaction(scene, &census);
  if (const Transaction::Refusal error =
          transaction.Stage(EditsToPlace(node, scene))) {
    return absl::InvalidArgumentError(absl::StrCat(
        error->node(), ": ", error->field(), " ", error->reason()));
  }
  for (const Effect& effect : std::vector(transaction.effects())) {
    scene.Apply(effect);
  }
  if (!IsOnALevel(scene, *scene.Find(node.id()))) {
    return absl::InvalidArgumentError(
        node.id() +
        ": parent must be on a level, since only there do things clash");
  }
  World world(*model.engine, std::move(scene));
  Diagnostics clashes = ClashesIn(world);

  absl::flat_hash_set<std::string_view> own = {node.id()};
  world.scene().ForEachNode(*world.scene().Find(node.id()), [&](Handle each) {
    own.insert(world.scene().id(each));
  });
  std::erase_if(clashes, [&](const Diagnostic& clash) {
    return std::ranges::none_of(
        clash.nodes, [&](const std::string& id) { return own.contains(id); });
  });
  v1::CheckPlacementResponse response;
  response.set_fits(clashes.empty());
  AppendWithin(kMostBytes, clashes, *response.mutable_clashes());
  return response;
}

}  // namespace lintel
