#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "analysis/answers.h"
#include "analysis/diagnostics.h"
#include "analysis/switched_on.h"
#include "kernel/scene/transaction.h"
#include "systems/clash/clash.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

absl::StatusOr<const World*> WorldWithClashes(const Model& model) {
  return model.snapshot->Get<SwitchedOn<v1::ClashOptions>>().Build();
}

// The scene's usage of the default limits. A candidate for placement is held to
// them, since it could otherwise ask for any amount of work.
struct DefaultUsage {
  explicit DefaultUsage(const Snapshot& snapshot)
      : usage(snapshot.world().scene(), limits) {}

  Limits limits;
  SceneUsage usage;
};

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

// Refuses arrays, emitters and derived nodes. Any viewer may check a placement,
// so one candidate must not expand into many nodes.
absl::Status CheckCandidate(const v1::Node& node, const Scene& scene) {
  if (node.has_array() || node.has_emitter()) {
    return absl::InvalidArgumentError(
        node.id() +
        ": an array or an emitter cannot be checked; check its source");
  }
  for (const std::string& id : {node.id(), node.parent()}) {
    if (const auto found = scene.Find(id); found && scene.derived(*found)) {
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

Diagnostics ClashesIn(const World& world) {
  Diagnostics clashes;
  world.AppendDiagnostics(clashes);
  std::erase_if(clashes, std::not_fn(IsClash));
  return clashes;
}

absl::StatusOr<v1::FindClashesResponse> Answer(const Model& model,
                                               const v1::FindClashesRequest&) {
  ASSIGN_OR_RETURN(const World* world, WorldWithClashes(model));
  v1::FindClashesResponse response;
  for (const Diagnostic& clash : ClashesIn(*world)) {
    *response.add_clashes() = ToWire(clash);
  }
  return response;
}

absl::StatusOr<v1::CheckPlacementResponse> Answer(
    const Model& model, const v1::CheckPlacementRequest& request) {
  constexpr size_t kMostBytes = 256 << 10;
  ASSIGN_OR_RETURN(const World* before, WorldWithClashes(model));
  World world(*before);
  const Scene& scene = world.scene();
  v1::Node node = request.node();
  if (node.id().empty()) {
    for (node.set_id("candidate"); scene.Find(node.id());) {
      *node.mutable_id() += '_';
    }
  }
  RETURN_IF_ERROR(CheckCandidate(node, scene));
  Transaction transaction(scene, &model.snapshot->Get<DefaultUsage>().usage);
  if (const Transaction::Refusal error =
          transaction.Stage(EditsToPlace(node, scene))) {
    return absl::InvalidArgumentError(absl::StrCat(
        error->node(), ": ", error->field(), " ", error->reason()));
  }
  world.Apply(transaction.effects());
  if (!IsOnALevel(scene, *scene.Find(node.id()))) {
    return absl::InvalidArgumentError(
        node.id() +
        ": parent must be on a level, since only there do things clash");
  }
  RETURN_IF_ERROR(world.UpdateWithinBudget().status());
  for (const Diagnostic& each : world.Unbuilt()) {
    if (each.nodes[0] == node.id()) {
      return absl::ResourceExhaustedError(each.message);
    }
  }
  Diagnostics clashes = ClashesIn(world);

  absl::flat_hash_set<std::string_view> own = {node.id()};
  scene.ForEachNode(*scene.Find(node.id()),
                    [&](Handle each) { own.insert(scene.id(each)); });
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
