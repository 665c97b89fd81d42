#include "server/session/live_scene.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>
#include <vector>

#include "server/feed/wire.h"
#include "server/store/effects.h"

namespace lintel::server {
void AddRaisedAndCleared(Diagnostics before, Diagnostics after,
                         v1::ApplyResponse& answer) {
  constexpr size_t kMostBytes = 128 << 10;
  const auto key = [](const Diagnostic& each) {
    return std::tie(each.message, each.code);
  };
  for (Diagnostics* list : {&before, &after}) {
    std::ranges::sort(*list, {}, key);
    list->erase(std::unique(list->begin(), list->end()), list->end());
  }
  const auto add = [&](const Diagnostics& in, const Diagnostics& but_not_in,
                       auto& wire) {
    Diagnostics only;
    std::ranges::set_difference(in, but_not_in, std::back_inserter(only), {},
                                key, key);
    AppendWithin(kMostBytes, only, wire);
  };
  add(after, before, *answer.mutable_raised());
  add(before, after, *answer.mutable_cleared());
}

LiveScene::LiveScene(const Runtime& runtime, Scene scene, Receipts answered)
    : metrics(runtime.metrics),
      node_limit(std::min<double>(runtime.limits[kMaxNodes], Handle::kMaxRows)),
      world(runtime.engine, std::move(scene), World::kParallelThreshold,
            node_limit),
      usage(world.scene(), runtime.limits),
      receipts(std::move(answered)) {
  metrics.AddLoadedSessions(1);
}

LiveScene::~LiveScene() { metrics.AddLoadedSessions(-1); }

void LiveScene::Build(uint64_t revision, v1::ApplyResponse* answer) {
  const PassReport pass = world.Update();
  metrics.CountPass(pass);
  stamp.revision = revision;
  if (answer == nullptr) return feeds->Publish(world, pass, stamp);
  const std::vector<Handle> nodes = pass.nodes();
  Diagnostics before = feeds->whole().DiagnosticsOf(nodes);
  feeds->Publish(world, pass, stamp);
  AddRaisedAndCleared(std::move(before), feeds->whole().DiagnosticsOf(nodes),
                      *answer);
}

std::optional<Metronome::Time> LiveScene::NextStep() {
  if (stamp.playing && !world.at_rest() && feeds->listener_count() > 0) {
    return metronome.NextBeat(std::chrono::steady_clock::now());
  }
  metronome.Stop();
  return std::nullopt;
}

store::Record LiveScene::ToRecord() const {
  store::Record snapshot;
  AddEffects(EffectsOf(world.scene()), snapshot);
  receipts.Save(snapshot);
  return snapshot;
}

}  // namespace lintel::server
