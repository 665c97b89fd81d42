#ifndef LINTEL_SERVER_SESSION_SESSION_STATE_H_
#define LINTEL_SERVER_SESSION_SESSION_STATE_H_

#include <memory>
#include <optional>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "lintel/v1/service.pb.h"
#include "server/limits/ledger.h"
#include "server/session/authored_scene.h"
#include "server/session/builder.h"
#include "server/session/round.h"
#include "server/session/runtime.h"

namespace lintel::server {

// One session, in the store and perhaps in memory. Every change is committed
// before anyone can see it, so one that fails has nothing to roll back. The
// commits are then built by a Builder, for which nothing here waits.
//
// One caller at a time, on the task pool, unless a method says otherwise.
class SessionState {
 public:
  // The session does not exist until Create or Restore.
  SessionState(const Runtime& runtime, SessionKey key);

  // Stores the scene, which must be new, as for a World.
  absl::Status Create(Scene scene, store::Header header, bool ephemeral);
  // Takes on a stored session from its header, without loading its scene. If
  // `header` is an error, the session is marked damaged.
  void Restore(absl::StatusOr<store::Header> header, bool caused_crash);

  // Sets the fence under which a replica owns the session. A replica must call
  // this before Create or Restore.
  void Hold(uint64_t fence) { claim_.fence = fence; }
  const Claim& claim() const { return claim_; }
  // Marks the session as lost (see IsLost), and frees its memory.
  void Surrender();

  // Answers the batches after one commit, or several if they are large. A batch
  // with `wait` is answered later, once it is built. Call StartBuild
  // afterwards.
  void Commit(std::vector<Submission> batches);
  // Starts to build what has been committed. See Builder::Start.
  void StartBuild(bool hand_over);
  absl::Status Update(const v1::UpdateSessionRequest& request);
  // Deletes the session, and logs that as `event`.
  absl::Status Erase(std::string_view event);

  // Both load the session if need be. The second fails in quarantine, and
  // neither waits for a build.
  absl::StatusOr<const AuthoredScene*> LoadScene();
  absl::StatusOr<std::shared_ptr<Builder>> LoadBuilder();
  // Returns a copy of the scene, which shares its content. It works however
  // short memory is, and is no use of the session: one that was idle soon
  // leaves memory again.
  absl::StatusOr<Scene> CopyScene();
  // Frees the session's memory if IsIdle(since).
  void UnloadIfIdle(absl::Time since);

  // The rest are thread-safe.

  // Returns the builder, or null unless it is loaded. If `is_use`, that keeps
  // the session in memory.
  std::shared_ptr<Builder> FindBuilder(bool is_use) ABSL_LOCKS_EXCLUDED(mutex_);
  // Returns OK, or why the session cannot be used.
  absl::Status status() const ABSL_LOCKS_EXCLUDED(mutex_);

  const SessionKey& key() const { return claim_.key; }
  // True if the session has been created or restored, even if it is damaged.
  // False once it is deleted or lost.
  bool Exists() const ABSL_LOCKS_EXCLUDED(mutex_);
  // True if a replica can no longer vouch for this copy. Calls then get
  // UNAVAILABLE, and their repeats find the session afresh.
  bool IsLost() const ABSL_LOCKS_EXCLUDED(mutex_);
  // Returns the session's description. Fails unless Exists().
  absl::StatusOr<v1::Session> Describe() const ABSL_LOCKS_EXCLUDED(mutex_);
  bool WasCreatedBy(std::string_view request_id) const
      ABSL_LOCKS_EXCLUDED(mutex_);
  bool HasExpired(absl::Time now) const ABSL_LOCKS_EXCLUDED(mutex_);
  // True if the session is stored, and has had no use or viewer after `since`.
  bool IsUnused(absl::Time since) const ABSL_LOCKS_EXCLUDED(mutex_);
  // True if IsUnused(since), and the session is in memory.
  bool IsIdle(absl::Time since) const ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  // What other threads may see. Only the caller with the turn changes it, but
  // for `last_use`.
  struct Summary {
    bool exists() const { return status.ok() || absl::IsDataLoss(status); }

    store::Header header;
    // NOT_FOUND unless the session exists, DATA_LOSS if it is damaged, and
    // UNAVAILABLE if it is lost.
    absl::Status status;
    // Null for an ephemeral session.
    Archive* archive = nullptr;
    bool is_loaded = false;
    // Null unless the session is loaded, and not in quarantine.
    std::shared_ptr<Builder> builder;
    absl::Time last_use;
  };
  struct Content {
    Scene scene;
    Receipts receipts;
  };

  // Commits one round of batches, which it removes from the front of `batches`.
  void CommitRound(std::vector<Submission>& batches);
  // Sends the answers of a round that has been logged, and hands it to the
  // builder.
  void Publish(const Round& round, absl::Span<Submission> batches,
               std::vector<v1::ApplyResponse> answers,
               uint64_t revision_before);
  absl::Status Load();
  absl::StatusOr<Content> ReadArchive();
  // Keeps a scene that is new, as for a World, in memory.
  void Adopt(std::unique_ptr<AuthoredScene> authored);
  void AddBuilder(Scene scene);
  // Ends the viewers and the build with `why`.
  void CloseBuilder(const absl::Status& why);
  void Unload(const absl::Status& why);
  absl::Status Log(Round& round);
  void Compact();
  // Replaces the session's records with one of its scene as it is now.
  absl::Status StoreSnapshot();
  // Returns the archive that holds the header, or null. A replica stores the
  // header even of an ephemeral session.
  Archive* HeaderArchive() const;
  absl::Status AfterWrite(absl::Status written);
  absl::Status MarkLost();
  absl::Status MarkDamaged(const absl::Status& cause);

  void Amend(absl::FunctionRef<void(Summary&)> change)
      ABSL_LOCKS_EXCLUDED(mutex_);

  const Runtime& runtime_;
  Claim claim_;
  Share slot_;
  Share bytes_;
  std::unique_ptr<AuthoredScene> authored_;
  // Held to change the summary, and to read it outside a turn.
  mutable absl::Mutex mutex_;
  Summary summary_;
};

// The error for an id that names no session.
absl::Status NoSuchSession(std::string_view id);
// The error for a call that came while its session had no sure owner.
absl::Status SessionMoving(std::string_view id);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_SESSION_STATE_H_
