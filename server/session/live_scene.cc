#include "server/session/live_scene.h"

#include <algorithm>
#include <utility>

#include "server/store/effects.h"

namespace lintel::server {

LiveScene::LiveScene(const Runtime& runtime, Scene scene, Receipts answered)
    : metrics(runtime.metrics),
      world(runtime.engine, std::move(scene), World::kParallelThreshold,
            std::min<double>(runtime.limits[kMaxNodes], Handle::kMaxRows)),
      census(world.scene(), runtime.limits),
      receipts(std::move(answered)) {
  metrics.AddLoadedSessions(1);
}

LiveScene::~LiveScene() { metrics.AddLoadedSessions(-1); }

void LiveScene::Build(uint64_t revision) {
  const PassReport pass = world.Update();
  metrics.CountPass(pass);
  stamp.revision = revision;
  feeds->Publish(world, pass, stamp);
}

std::optional<Metronome::Time> LiveScene::NextStep() {
  if (stamp.playing && !world.at_rest() && feeds->listener_count() > 0) {
    return metronome.NextBeat(std::chrono::steady_clock::now());
  }
  metronome.Stop();
  return std::nullopt;
}

store::Record LiveScene::Snapshot() const {
  store::Record snapshot;
  AddEffects(EffectsOf(world.scene()), snapshot);
  receipts.Save(snapshot);
  return snapshot;
}

}  // namespace lintel::server
