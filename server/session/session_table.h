#ifndef LINTEL_SERVER_SESSION_SESSION_TABLE_H_
#define LINTEL_SERVER_SESSION_SESSION_TABLE_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/container/btree_map.h"
#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "server/session/session.h"

namespace lintel::server {

// A session to be made. Its functions may be called on any thread.
struct Creation {
  std::string tenant = kDefaultTenant;
  // If the id is empty, the table picks one.
  std::string id;
  std::string request_id;
  v1::SessionOptions options;
  absl::AnyInvocable<absl::StatusOr<Scene>(Diagnostics& warnings)> read_scene;
  // If this returns true before the scene is stored, no session is made.
  Abandoned abandoned;
  // Receives the new session, with the warnings from reading and building it.
  absl::AnyInvocable<void(absl::StatusOr<v1::Session>) &&> reply;
  // The warnings from reading the scene, once it is read.
  Diagnostics warnings;
  // A fork has the project id of its original. Any other session gets a new
  // one.
  std::optional<std::string> project_id;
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

  // Creates a session. It may call `creation.reply` at once, on this thread.
  void Create(Creation creation) ABSL_LOCKS_EXCLUDED(mutex_);
  // Deletes a session, and logs that as `event`. Call it in the session's turn.
  absl::Status Erase(SessionState& state, std::string_view event);

  virtual absl::StatusOr<std::shared_ptr<Session>> Find(
      const SessionKey& key) const ABSL_LOCKS_EXCLUDED(mutex_);
  // Returns one page of the tenant's sessions, in order of id. Call it on the
  // task pool.
  absl::StatusOr<v1::ListSessionsResponse> List(
      const std::string& tenant, const v1::ListSessionsRequest& request) const
      ABSL_LOCKS_EXCLUDED(mutex_);
  size_t size() const ABSL_LOCKS_EXCLUDED(mutex_);

  // Returns the builders of the sessions that are in memory.
  std::vector<std::shared_ptr<Builder>> Builders() const
      ABSL_LOCKS_EXCLUDED(mutex_);

  // Starts to delete the sessions that have expired, and to unload those unused
  // since `idle_since`. Returns how many sessions that affects.
  virtual size_t Sweep(absl::Time idle_since) ABSL_LOCKS_EXCLUDED(mutex_);

 protected:
  // A visitor returns false to stop.
  using Visit = absl::FunctionRef<bool(absl::StatusOr<v1::Session>)>;

  // Creates the session in `state`, which is new to the table and is removed
  // again unless the session then exists or is lost.
  virtual absl::StatusOr<v1::Session> Make(Creation& creation,
                                           store::Header header,
                                           SessionState& state);
  // Visits the tenant's sessions whose ids come after `key.id`, in order.
  virtual absl::Status VisitAfter(const SessionKey& key, Visit visit) const
      ABSL_LOCKS_EXCLUDED(mutex_);

  // Answers a creation whose id is in use: with `existing` if the same request
  // made it, and otherwise with ALREADY_EXISTS.
  static absl::StatusOr<v1::Session> Repeated(const Creation& creation,
                                              const SessionState& existing);

  // Runs `task` in the session's turn. If the table lacks it, or has it as
  // lost, a new one is entered, and this is its first task, in `lane`.
  void Enter(const SessionKey& key, Lane lane,
             absl::AnyInvocable<void(SessionState&, bool is_new) &&> task)
      ABSL_LOCKS_EXCLUDED(mutex_);
  // Posts `chore` to each session for which `needs` is true, and returns how
  // many.
  size_t PostChores(absl::FunctionRef<bool(const SessionState&)> needs,
                    const std::function<void(SessionState&)>& chore)
      ABSL_LOCKS_EXCLUDED(mutex_);
  // Removes the session from the table, unless another has taken its place.
  void Forget(const SessionState& state) ABSL_LOCKS_EXCLUDED(mutex_);
  std::vector<std::shared_ptr<Session>> ForgetAll() ABSL_LOCKS_EXCLUDED(mutex_);

  const Runtime& runtime_;

 private:
  mutable absl::Mutex mutex_;
  // A session is entered before it is made, so that calls queue behind its
  // creation.
  absl::btree_map<SessionKey, std::shared_ptr<Session>> sessions_
      ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_SESSION_TABLE_H_
