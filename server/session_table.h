#ifndef LINTEL_SERVER_SESSION_TABLE_H_
#define LINTEL_SERVER_SESSION_TABLE_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/container/btree_map.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "server/session.h"

namespace lintel::server {

// The server's sessions, by id. Thread-safe.
class SessionTable {
 public:
  explicit SessionTable(const Runtime& runtime) : runtime_(runtime) {}

  // Whether Create could use `id` now. An empty one asks for a random id.
  absl::Status CheckNewId(std::string_view id) const
      ABSL_LOCKS_EXCLUDED(mutex_);

  // Builds the scene, so call it on a worker. The result lists `warnings`, and
  // those of the build.
  absl::StatusOr<v1::Session> Create(std::string id, Scene scene,
                                     Diagnostics warnings)
      ABSL_LOCKS_EXCLUDED(mutex_);

  absl::StatusOr<std::shared_ptr<Session>> Find(std::string_view id) const
      ABSL_LOCKS_EXCLUDED(mutex_);

  // The first `limit` whose ids sort after `after`.
  std::vector<v1::Session> List(std::string_view after, size_t limit) const
      ABSL_LOCKS_EXCLUDED(mutex_);

  absl::Status Delete(std::string_view id) ABSL_LOCKS_EXCLUDED(mutex_);

  // Closes every session with `why`.
  void CloseAll(const absl::Status& why) ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  const Runtime runtime_;
  mutable absl::Mutex mutex_;
  absl::btree_map<std::string, std::shared_ptr<Session>> sessions_
      ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_TABLE_H_
