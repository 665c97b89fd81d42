#ifndef LINTEL_SERVER_SESSION_LIVE_SCENE_H_
#define LINTEL_SERVER_SESSION_LIVE_SCENE_H_

#include <cstdint>
#include <memory>
#include <optional>

#include "kernel/scene/usage.h"
#include "kernel/schedule/world.h"
#include "lintel/v1/service.pb.h"
#include "server/feed/feeds.h"
#include "server/session/metronome.h"
#include "server/session/receipts.h"
#include "server/session/runtime.h"

namespace lintel::server {

// Adds to `answer` the warnings that are only in `after`, as raised, and those
// only in `before`, as cleared.
void AddRaisedAndCleared(Diagnostics before, Diagnostics after,
                         v1::ApplyResponse& answer);

// The part of a session that is in memory only while it is in use.
struct LiveScene {
  // The scene is not built until Build is called.
  LiveScene(const Runtime& runtime, Scene scene, Receipts answered);
  LiveScene(const LiveScene&) = delete;
  LiveScene& operator=(const LiveScene&) = delete;
  ~LiveScene();

  // Brings the world up to date, and publishes all that has changed. It adds to
  // `answer`, if there is one, the warnings that this raised and cleared.
  void Build(uint64_t revision, v1::ApplyResponse* answer);
  v1::Clock clock() const { return stamp.ClockOf(world); }

  // Returns when the clock must next step, or nullopt if it is paused, the
  // world is at rest, or nobody watches.
  std::optional<Metronome::Time> NextStep();

  // Returns all authored state and receipts as one record, for the store.
  store::Record ToRecord() const;

  Metrics& metrics;
  const size_t node_limit;
  World world;
  SceneUsage usage;
  Receipts receipts;
  Stamp stamp;
  Metronome metronome;
  const std::shared_ptr<Feeds> feeds = std::make_shared<Feeds>();
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_LIVE_SCENE_H_
