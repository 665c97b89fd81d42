#ifndef LINTEL_CLIENTS_CPP_CLIENT_H_
#define LINTEL_CLIENTS_CPP_CLIENT_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "clients/cpp/mirror.h"
#include "lintel/v1/service.pb.h"

// A blocking client of a Lintel server. It hides uploads and fragments, so
// files, batches and updates may be of any size.

namespace lintel::client {

inline constexpr char kDefaultServer[] = "127.0.0.1:7450";

// A two-way stream of batches and their replies. One thread may send while
// another receives. Destroying it abandons what has not been answered.
class EditStream {
 public:
  virtual ~EditStream() = default;

  // Does not wait for the reply, but may block while many replies are unread.
  // If the stream has ended, Receive says why.
  virtual absl::Status Send(v1::ApplyRequest batch) = 0;

  // The reply to the earliest batch not yet answered.
  virtual absl::StatusOr<v1::ApplyResponse> Receive() = 0;
};

// Keeps a mirror in step with a session. Destroying it disconnects.
class Viewer {
 public:
  virtual ~Viewer() = default;

  // Waits for the next whole update, applies it to the mirror, and returns it.
  // After an error the stream is over; Watch with the same mirror resumes.
  virtual absl::StatusOr<v1::SceneUpdate> Next() = 0;

  // Makes a waiting Next return. It alone may be called from another thread.
  virtual void Cancel() = 0;
};

struct WatchOptions {
  // Also mirror what clients have set. Keep it the same for one mirror.
  bool include_authored = false;
};

// Thread-safe, and cheap to copy. Streams may outlive it.
class Client {
 public:
  // Connects when first used. `server` is HOST:PORT.
  explicit Client(std::string_view server = kDefaultServer);

  // With an empty `id`, the server picks one.
  absl::StatusOr<v1::Session> CreateSession(std::string_view id = "") const;
  // `file` is the content of a Pascal Editor or Lintel scene file.
  absl::StatusOr<v1::Session> ImportSession(
      std::string_view file, std::string_view id = "",
      v1::Units units = v1::UNITS_METRES) const;
  absl::StatusOr<v1::Session> GetSession(std::string_view id) const;
  absl::StatusOr<std::vector<v1::Session>> ListSessions() const;
  absl::Status DeleteSession(std::string_view id) const;

  // A refused batch is a reply with `error`, and not a failed call.
  absl::StatusOr<v1::ApplyResponse> Apply(std::string_view session,
                                          v1::ApplyRequest batch) const;
  std::unique_ptr<EditStream> Edit(std::string_view session) const;

  // Resumes from where `mirror` is, which must outlive the viewer.
  std::unique_ptr<Viewer> Watch(std::string_view session, Mirror& mirror,
                                const WatchOptions& options = {}) const;

  // The content of the file.
  absl::StatusOr<std::string> Export(std::string_view session,
                                     v1::Format format) const;

 private:
  std::shared_ptr<class Connection> connection_;
};

}  // namespace lintel::client

#endif  // LINTEL_CLIENTS_CPP_CLIENT_H_
