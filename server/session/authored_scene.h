#ifndef LINTEL_SERVER_SESSION_AUTHORED_SCENE_H_
#define LINTEL_SERVER_SESSION_AUTHORED_SCENE_H_

#include <utility>

#include "kernel/scene/scene.h"
#include "kernel/scene/usage.h"
#include "server/session/receipts.h"
#include "server/session/runtime.h"
#include "server/store/effects.h"

namespace lintel::server {

// What a loaded session's turns work on: the scene as it is committed, with
// nothing derived from it.
struct AuthoredScene {
  AuthoredScene(const Runtime& runtime, Scene content, Receipts answered)
      : metrics(runtime.metrics),
        scene(std::move(content)),
        usage(scene, runtime.limits),
        receipts(std::move(answered)) {
    metrics.AddLoadedSessions(1);
  }
  AuthoredScene(const AuthoredScene&) = delete;
  AuthoredScene& operator=(const AuthoredScene&) = delete;
  ~AuthoredScene() { metrics.AddLoadedSessions(-1); }

  // Returns the scene and the receipts as one record, for the store.
  store::Record ToRecord() const {
    store::Record snapshot;
    AddEffects(EffectsOf(scene), snapshot);
    receipts.Save(snapshot);
    return snapshot;
  }

  Metrics& metrics;
  Scene scene;
  SceneUsage usage;
  Receipts receipts;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_AUTHORED_SCENE_H_
