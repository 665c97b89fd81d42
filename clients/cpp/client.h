#ifndef LINTEL_CLIENTS_CPP_CLIENT_H_
#define LINTEL_CLIENTS_CPP_CLIENT_H_

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "clients/cpp/mirror.h"
#include "lintel/v1/service.pb.h"

// A blocking client of a Lintel server. It hides uploads and fragments, so
// files, batches and updates may be of any size. It also hides broken
// connections and restarts: it reconnects, resumes and resends by itself, and
// no batch is applied twice.

namespace lintel::client {

inline constexpr char kDefaultServer[] = "127.0.0.1:7450";

// A two-way stream of batches and their replies. One thread may send while
// another receives. Destroying it abandons what has not been answered.
class EditStream {
 public:
  virtual ~EditStream() = default;

  // Does not wait for the reply, unless very many are outstanding. Fails once
  // the stream has ended.
  virtual absl::Status Send(v1::ApplyRequest batch) = 0;

  // The reply to the earliest batch not yet answered. An error ends the stream.
  virtual absl::StatusOr<v1::ApplyResponse> Receive() = 0;
};

// Keeps a mirror in step with a session. Destroying it disconnects.
class Viewer {
 public:
  virtual ~Viewer() = default;

  // Waits for the next whole update, applies it to the mirror, and returns it,
  // with its meshes unpacked.
  // After an error the stream is over; Watch with the same mirror resumes.
  virtual absl::StatusOr<v1::SceneUpdate> Next() = 0;

  // The size of all the messages so far, as they travelled.
  virtual size_t bytes_received() const = 0;

  // Makes a waiting Next return. It alone may be called from another thread.
  virtual void Cancel() = 0;
};

struct WatchOptions {
  // Also mirror what clients have set. Keep it the same for one mirror.
  bool include_authored = false;
  // Only the nodes that a query selects within a subtree, and their ancestors
  // as carriers. Empty: any.
  std::string query;
  std::string subtree;
  // Meshes travel packed.
  bool compress = false;
  // Next calls this as each piece of a snapshot but the last arrives, with a
  // scene to draw meanwhile, and the share of the nodes that it has. `so_far`
  // is valid only during the call, and starts again if the connection breaks.
  std::function<void(const Mirror& so_far, double share)> on_progress;
};

struct BuiltModel {
  // Its content.
  std::string file;
  std::vector<v1::Diagnostic> warnings;
  // The content of its MTL, if it comes from ExportObj.
  std::string materials;
};

// The content of PEM files.
struct TlsOptions {
  // Empty: the system's.
  std::string roots;
  // These two are for mutual TLS.
  std::string certificate;
  std::string key;
};

struct ClientOptions {
  std::string token;
  // Absent: plain text.
  std::optional<TlsOptions> tls;
  // How long to keep trying a server that has gone away, before UNAVAILABLE.
  absl::Duration patience = absl::Minutes(1);
  // Be as patient with one that has never answered. Otherwise a wrong address
  // is an error at once.
  bool wait_for_server = false;
  // For each call but Edit and Watch, with all its attempts.
  absl::Duration timeout = absl::InfiniteDuration();
};

// Thread-safe, and cheap to copy. Streams may outlive it.
//
// After UNAVAILABLE or DEADLINE_EXCEEDED, a change may or may not have been
// made. A reply that has `inverse_bytes` came too late for the server to still
// have its inverse.
class Client {
 public:
  // Connects when first used. `server` is HOST:PORT.
  explicit Client(std::string_view server = kDefaultServer,
                  ClientOptions options = {});

  // In these three, an empty `id` means a random one.
  absl::StatusOr<v1::Session> CreateSession(
      std::string_view id = "", const v1::SessionOptions& options = {}) const;
  // `file` is the content of a Pascal Editor or Lintel scene file.
  absl::StatusOr<v1::Session> ImportSession(
      std::string_view file, std::string_view id = "",
      v1::Units units = v1::UNITS_METRES,
      const v1::SessionOptions& options = {}) const;
  absl::StatusOr<v1::Session> ForkSession(
      std::string_view original, std::string_view id = "",
      const v1::SessionOptions& options = {}) const;

  absl::StatusOr<v1::Session> GetSession(std::string_view id) const;
  // Those that have all of `labels`.
  absl::StatusOr<std::vector<v1::Session>> ListSessions(
      const std::map<std::string, std::string>& labels = {}) const;
  absl::StatusOr<v1::Session> UpdateSession(
      const v1::UpdateSessionRequest& request) const;
  absl::Status DeleteSession(std::string_view id) const;
  absl::StatusOr<v1::CreateTokenResponse> CreateToken(
      const v1::CreateTokenRequest& request) const;

  // A refused batch is a reply with `error`, and not a failed call; but one
  // whose `expected_revision` is wrong gives ABORTED.
  absl::StatusOr<v1::ApplyResponse> Apply(std::string_view session,
                                          v1::ApplyRequest batch) const;
  // Makes the session match the content of a scene file. As with Apply, a
  // refusal is a reply. A file with no nodes is an error unless `force` is set.
  absl::StatusOr<v1::SyncResponse> Sync(std::string_view session,
                                        std::string_view file,
                                        v1::Units units = v1::UNITS_METRES,
                                        bool force = false) const;
  std::unique_ptr<EditStream> Edit(std::string_view session) const;

  // Resumes from where `mirror` is, which must outlive the viewer.
  std::unique_ptr<Viewer> Watch(std::string_view session, Mirror& mirror,
                                const WatchOptions& options = {}) const;

  // The nodes that `query` selects within `subtree`, in order of id. Many take
  // several calls, between which the scene may change.
  absl::StatusOr<std::vector<v1::NodeReport>> Query(
      std::string_view session, std::string_view query,
      std::string_view subtree = "") const;

  // One that steps without rewinding is not safe to repeat, so it is tried
  // once.
  absl::StatusOr<v1::Clock> UpdateClock(
      const v1::UpdateClockRequest& request) const;

  // Each gives its whole answer.
  absl::StatusOr<v1::ComputeQuantitiesResponse> Ask(
      const v1::ComputeQuantitiesRequest& request) const;
  absl::StatusOr<v1::FindRoomsResponse> Ask(
      const v1::FindRoomsRequest& request) const;
  absl::StatusOr<v1::FindClashesResponse> Ask(
      const v1::FindClashesRequest& request) const;
  absl::StatusOr<v1::CheckPlacementResponse> Ask(
      const v1::CheckPlacementRequest& request) const;
  absl::StatusOr<v1::CastRayResponse> Ask(
      const v1::CastRayRequest& request) const;

  // The content of the image that a texture names.
  absl::StatusOr<std::string> ReadImage(std::string_view uri) const;

  absl::StatusOr<v1::ListSystemsResponse> ListSystems() const;
  absl::StatusOr<v1::ListPluginsResponse> ListPlugins() const;

  // The content of the file. What it lacks goes to `warnings`, if that is not
  // null.
  absl::StatusOr<std::string> Export(
      std::string_view session, v1::Format format,
      const v1::ExportOptions& options = {},
      std::vector<v1::Diagnostic>* warnings = nullptr) const;
  // An OBJ with its MTL, both of one revision.
  absl::StatusOr<BuiltModel> ExportObj(
      std::string_view session, const v1::ExportOptions& options = {}) const;

  // Builds the content of a scene file, with no session.
  absl::StatusOr<BuiltModel> Build(std::string_view file, v1::Format format,
                                   const v1::ExportOptions& options = {},
                                   v1::Units units = v1::UNITS_METRES) const;

 private:
  std::shared_ptr<class Connection> connection_;
};

}  // namespace lintel::client

#endif  // LINTEL_CLIENTS_CPP_CLIENT_H_
