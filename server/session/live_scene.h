#ifndef LINTEL_SERVER_SESSION_LIVE_SCENE_H_
#define LINTEL_SERVER_SESSION_LIVE_SCENE_H_

#include <cstdint>
#include <memory>

#include "kernel/scene/census.h"
#include "kernel/schedule/world.h"
#include "server/feed/feed.h"
#include "server/session/receipts.h"
#include "server/session/runtime.h"

namespace lintel::server {

// The part of a session that is in memory only while it is in use.
struct LiveScene {
  // Nothing is built yet.
  LiveScene(const Runtime& runtime, Scene scene, Receipts answered);
  LiveScene(const LiveScene&) = delete;
  LiveScene& operator=(const LiveScene&) = delete;
  ~LiveScene();

  // Runs a pass, and publishes it.
  void Build(uint64_t revision);

  // All of its authored state and receipts.
  store::Record Snapshot() const;

  Metrics& metrics;
  World world;
  Census census;
  Receipts receipts;
  const std::shared_ptr<Feed> feed;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_LIVE_SCENE_H_
