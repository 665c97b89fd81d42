#ifndef LINTEL_SERVER_SESSION_LIVE_SCENE_H_
#define LINTEL_SERVER_SESSION_LIVE_SCENE_H_

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kernel/scene/usage.h"
#include "kernel/schedule/snapshot.h"
#include "kernel/schedule/world.h"
#include "lintel/v1/service.pb.h"
#include "server/feed/feeds.h"
#include "server/session/metronome.h"
#include "server/session/runtime.h"

namespace lintel::server {

// Adds to `answer` the warnings that are only in `after`, as raised, and those
// only in `before`, as cleared.
void AddRaisedAndCleared(Diagnostics before, Diagnostics after,
                         v1::ApplyResponse& answer);

// Returns the warning for a caller whose change is stored, but whose wait for
// the build ended with `why`.
Diagnostic NotBuilt(const absl::Status& why);

// Returns an unbuilt world under the server's limits. Its geometry counts as
// the tenant's.
World MakeWorld(const Runtime& runtime, const std::string& tenant, Scene scene);

// What one commit does to a session's world.
struct Change {
  std::vector<Effect> effects;
  SceneUsage::Change growth;
  // The session's revision afterwards.
  uint64_t revision = 0;
  // When each of the commit's batches reached the server.
  std::vector<std::chrono::steady_clock::time_point> arrivals;
  // True if its caller wants the warnings that it alone raises and clears.
  bool wants_warnings = false;
  // True if the assets have changed.
  bool rereads_files = false;
};

// One revision of a session, which readers share.
struct Revision {
  uint64_t number;
  std::shared_ptr<const Snapshot> snapshot;
  SceneUsage usage;
  v1::Clock clock;
};

// A session's world, with its clock and its viewers' feeds. One caller at a
// time, except for `feeds()`.
class LiveScene {
 public:
  // `scene` must be new, as for a World. It is not built until Build is called.
  LiveScene(const Runtime& runtime, std::string tenant, Scene scene,
            SceneUsage usage, uint64_t revision);

  // Applies a change, which the next Build builds.
  void Apply(const Change& change);
  // Brings the world up to date, and publishes all that has changed. Returns
  // false, and publishes nothing, if the thread's Work is stopped first.
  bool Build();
  // See World::RetryIfRoom.
  bool RetryIfRoom() { return world_.RetryIfRoom(); }

  Feeds& feeds() { return feeds_; }

  // The rest need the last Build to have returned true.

  const World& world() const { return world_; }
  v1::Clock clock() const { return stamp_.ClockOf(world_); }
  // Returns an answer with the warnings that were raised and cleared by the
  // last build whose changes wanted them.
  const v1::ApplyResponse& warnings() const { return warnings_; }

  // The snapshot is taken at the first call after a change, so a session that
  // nobody reads pays nothing for it.
  Revision Latest();

  // Rewinds, steps, plays or pauses the clock, and publishes. Stepping ends
  // early after 10 seconds, once the call is `abandoned`, or when memory is
  // short.
  void UpdateClock(const v1::UpdateClockRequest& request,
                   absl::FunctionRef<bool()> abandoned);
  // Returns when the clock must next step, or nullopt if it is paused, the
  // world is at rest, or nobody watches.
  std::optional<Metronome::Time> NextStep();
  // Takes the steps that real time has made due, and publishes.
  void Play();

 private:
  // Call this before the world changes.
  void DropSnapshot();

  const Runtime& runtime_;
  const std::string tenant_;
  World world_;
  SceneUsage usage_;
  Stamp stamp_;
  Metronome metronome_;
  Feeds feeds_;
  std::shared_ptr<const Snapshot> snapshot_;
  // These two are of the changes that are not yet published.
  std::vector<std::chrono::steady_clock::time_point> arrivals_;
  bool wants_warnings_ = false;
  v1::ApplyResponse warnings_;
  bool is_published_ = false;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_LIVE_SCENE_H_
