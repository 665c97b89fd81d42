#ifndef LINTEL_SERVER_SESSION_PUBLISHER_H_
#define LINTEL_SERVER_SESSION_PUBLISHER_H_

#include <memory>
#include <optional>
#include <vector>

#include "absl/functional/any_invocable.h"
#include "absl/synchronization/mutex.h"
#include "kernel/schedule/snapshot.h"
#include "server/session/live_scene.h"

namespace lintel::server {

// One revision of a session, for those who read it outside its turns.
struct Revision {
  uint64_t number;
  std::shared_ptr<const Snapshot> snapshot;
  SceneUsage usage;
};

// Hands a session's latest revision to readers, without taking a turn.
// Thread-safe.
//
// The snapshot is taken when the first reader asks for it, so a session that
// nobody reads pays nothing. While a turn changes the world, readers wait for
// it, and so each of them sees every batch that was acknowledged before it
// came.
class Publisher {
 public:
  // A reader gets nullopt if the session is not in memory, and must not block.
  using Reader = absl::AnyInvocable<void(std::optional<Revision>) &&>;

  // Calls `reader`, at once unless the world is being changed.
  void Read(Reader reader) ABSL_LOCKS_EXCLUDED(mutex_);

  // Makes readers wait until the next Publish. A turn calls this before it
  // acknowledges or makes a change. It returns the last snapshot, if one was
  // taken, which may be slow to free.
  std::shared_ptr<const Snapshot> Withdraw() ABSL_LOCKS_EXCLUDED(mutex_);
  // Offers a scene that is up to date, or null if there is none. The scene must
  // then stay as it is until Withdraw.
  void Publish(const LiveScene* live) ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  std::optional<Revision> Latest() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  absl::Mutex mutex_;
  bool is_withdrawn_ ABSL_GUARDED_BY(mutex_) = false;
  const LiveScene* live_ ABSL_GUARDED_BY(mutex_) = nullptr;
  std::shared_ptr<const Snapshot> snapshot_ ABSL_GUARDED_BY(mutex_);
  std::vector<Reader> waiting_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_PUBLISHER_H_
