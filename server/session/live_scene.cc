#include "server/session/live_scene.h"

#include <utility>

#include "proto/random_id.h"
#include "server/store/effects.h"

namespace lintel::server {

LiveScene::LiveScene(const Runtime& runtime, Scene scene, Receipts answered)
    : metrics(runtime.metrics),
      world(runtime.engine, std::move(scene)),
      census(world.scene(), runtime.limits),
      receipts(std::move(answered)),
      feed(std::make_shared<Feed>(RandomId())) {
  metrics.AddLoadedSessions(1);
}

LiveScene::~LiveScene() { metrics.AddLoadedSessions(-1); }

void LiveScene::Build(uint64_t revision) {
  const PassReport pass = world.Update();
  metrics.CountPass(pass);
  feed->Publish(world, pass, revision);
}

store::Record LiveScene::Snapshot() const {
  store::Record snapshot;
  AddEffects(EffectsOf(world.scene()), snapshot);
  receipts.Save(snapshot);
  return snapshot;
}

}  // namespace lintel::server
