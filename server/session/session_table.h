#ifndef LINTEL_SERVER_SESSION_SESSION_TABLE_H_
#define LINTEL_SERVER_SESSION_SESSION_TABLE_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/container/btree_map.h"
#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "server/session/session.h"

namespace lintel::server {

// A session to be made. Its functions are called on the task pool.
struct Creation {
  Caller caller;
  // Empty: the table picks one.
  std::string id;
  std::string request_id;
  v1::SessionOptions options;
  absl::AnyInvocable<absl::StatusOr<Scene>(Diagnostics& warnings)> read_scene;
  // If so once the scene is read, nothing is made.
  std::function<bool()> abandoned;
  // The session lists the warnings of reading and of building.
  absl::AnyInvocable<void(absl::StatusOr<v1::Session>) &&> reply;
};

// The error for an id that is in use.
absl::Status SessionTaken(std::string_view id);

// Every session of the server, loaded or not. Thread-safe.
class SessionTable {
 public:
  // `runtime` must outlive the table, and the table every task that it posts.
  explicit SessionTable(const Runtime& runtime) : runtime_(runtime) {}
  virtual ~SessionTable() = default;

  // Lists the archive's sessions. Call it once, before anything else.
  virtual absl::Status Restore() ABSL_LOCKS_EXCLUDED(mutex_);

  // It may reply at once, on this thread.
  void Create(Creation creation) ABSL_LOCKS_EXCLUDED(mutex_);
  // Call it in the session's turn. `event` is for the log.
  absl::Status Erase(SessionState& state, std::string_view event);

  virtual absl::StatusOr<std::shared_ptr<Session>> Find(
      const SessionKey& key) const ABSL_LOCKS_EXCLUDED(mutex_);
  // Call it on the task pool.
  absl::StatusOr<v1::ListSessionsResponse> List(
      const std::string& tenant, const v1::ListSessionsRequest& request) const
      ABSL_LOCKS_EXCLUDED(mutex_);
  size_t size() const ABSL_LOCKS_EXCLUDED(mutex_);

  // Deletes those that have expired, and unloads those unused since
  // `idle_since`. Returns how many it is doing so to.
  virtual size_t Sweep(absl::Time idle_since) ABSL_LOCKS_EXCLUDED(mutex_);

 protected:
  // Returns whether to go on.
  using Visit = absl::FunctionRef<bool(absl::StatusOr<v1::Session>)>;

  // `state` is new to the table, and leaves it again unless it then exists.
  virtual absl::StatusOr<v1::Session> Make(Creation& creation,
                                           store::Header header,
                                           SessionState& state);
  // The tenant's later sessions, in order.
  virtual absl::Status VisitAfter(const SessionKey& key, Visit visit) const
      ABSL_LOCKS_EXCLUDED(mutex_);

  // The answer to a creation whose id `existing` has.
  static absl::StatusOr<v1::Session> Repeated(const Creation& creation,
                                              const SessionState& existing);

  // Runs `task` in the session's turn. If the table lacks it, or has it as
  // lost, a new one is entered, and this is its first task.
  void Enter(const SessionKey& key,
             absl::AnyInvocable<void(SessionState&, bool is_new) &&> task)
      ABSL_LOCKS_EXCLUDED(mutex_);
  // Returns to how many.
  size_t PostChores(absl::FunctionRef<bool(const SessionState&)> needs,
                    const std::function<void(SessionState&)>& chore)
      ABSL_LOCKS_EXCLUDED(mutex_);
  // Unless another has taken its place.
  void Forget(const SessionState& state) ABSL_LOCKS_EXCLUDED(mutex_);
  std::vector<std::shared_ptr<Session>> ForgetAll() ABSL_LOCKS_EXCLUDED(mutex_);

  const Runtime& runtime_;

 private:
  mutable absl::Mutex mutex_;
  // One that is being made is here already, so that calls queue behind that.
  absl::btree_map<SessionKey, std::shared_ptr<Session>> sessions_
      ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_SESSION_TABLE_H_
