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
#include "wire/reading.h"

// A blocking client of a Lintel server. The server keeps each scene as a
// session, which clients change by sending batches: lists of edits that are
// applied together or not at all. Files, batches and updates may be of any
// size, since the client splits and joins large messages. After a broken
// connection or a restart it reconnects and resends by itself, and no batch is
// applied twice.

namespace lintel::client {

inline constexpr char kDefaultServer[] = "127.0.0.1:7450";

// A two-way stream of batches and their replies. One thread may send while
// another receives. Destroying it abandons what has not been answered.
class EditStream {
 public:
  virtual ~EditStream() = default;

  // Queues a batch, and returns without waiting for its reply. It blocks only
  // while 1,024 batches are unanswered. Fails once the stream has ended.
  virtual absl::Status Send(v1::ApplyRequest batch) = 0;

  // Waits for the reply to the earliest unanswered batch, and returns it. A
  // refused batch gets a reply with `error`, and the stream stays open. A
  // status other than OK means that the stream has ended. If every reply has
  // been received, it waits for another thread to send a batch.
  virtual absl::StatusOr<v1::ApplyResponse> Receive() = 0;
};

// Keeps a mirror in step with a session. Destroying it disconnects.
class Viewer {
 public:
  virtual ~Viewer() = default;

  // Waits for the next complete update, applies it to the mirror, and returns
  // it with its meshes decompressed. After an error this viewer is finished; to
  // resume, call Client::Watch again with the same mirror.
  virtual absl::StatusOr<v1::SceneUpdate> Next() = 0;

  // Returns the total size of the messages received, before decompression.
  virtual size_t bytes_received() const = 0;

  // Makes a waiting Next return. This is the only method that another thread
  // may call.
  virtual void Cancel() = 0;
};

struct WatchOptions {
  // If true, the mirror also gets the authored state: the values that clients
  // have set, such as a wall's thickness. Use the same value each time that one
  // mirror is watched.
  bool include_authored = false;
  // If set, only the nodes that match `query`, such as "Door, Window", and lie
  // under the node `subtree` are mirrored. Their ancestors come too, without
  // geometry, so that they can be placed.
  std::string query;
  std::string subtree;
  // If true, the server sends meshes compressed.
  bool compress = false;
  // A snapshot, the update that holds the whole scene, may arrive in several
  // messages. Next calls this after each one that leaves a drawable scene,
  // except the last, with the scene so far and its fraction of all the nodes.
  // `so_far` is valid only during the call, and starts again from nothing if
  // the connection breaks.
  std::function<void(const Mirror& so_far, double share)> on_progress;
};

struct BuiltModel {
  // The bytes of the file.
  std::string file;
  std::vector<v1::Diagnostic> warnings;
  // The bytes of the MTL file that goes with an OBJ. Only ExportObj sets it.
  std::string materials;
};

// Each field holds the text of a PEM file, not its path.
struct TlsOptions {
  // The certificate authorities to trust. If empty, the system's are trusted.
  std::string roots;
  // The client's own certificate and private key, for mutual TLS.
  std::string certificate;
  std::string key;
};

struct ClientOptions {
  std::string token;
  // If absent, the connection is not encrypted.
  std::optional<TlsOptions> tls;
  // How long to keep retrying a server that has stopped answering, before a
  // call fails with UNAVAILABLE.
  absl::Duration patience = absl::Minutes(1);
  // If true, `patience` also applies to a server that has never answered. If
  // false, a wrong address is an error at once.
  bool wait_for_server = false;
  // The time limit of one call, including its retries. Edit and Watch have
  // none, but it applies to each large batch that Edit uploads, and each large
  // inverse that it fetches.
  absl::Duration timeout = absl::InfiniteDuration();
};

// A connection to one server. It is thread-safe and cheap to copy, and its
// streams may outlive it.
//
// After UNAVAILABLE or DEADLINE_EXCEEDED, a change may or may not have been
// made. If a batch sets `return_inverse`, its reply holds `inverse`, the edits
// that undo it. If the reply has `inverse_bytes` instead, the batch was
// applied, but the server had discarded its large inverse before the client
// could fetch it.
class Client {
 public:
  // Connects when first used. `server` is HOST:PORT.
  explicit Client(std::string_view server = kDefaultServer,
                  ClientOptions options = {});

  // CreateSession, ImportSession and ForkSession pick a random id for the new
  // session if `id` is empty.
  absl::StatusOr<v1::Session> CreateSession(
      std::string_view id = "", const v1::SessionOptions& options = {}) const;
  // `file` is the content of a Lintel, Pascal Editor or IFC file.
  absl::StatusOr<v1::Session> ImportSession(
      std::string_view file, std::string_view id = "",
      const Reading& reading = {},
      const v1::SessionOptions& options = {}) const;
  absl::StatusOr<v1::Session> ForkSession(
      std::string_view original, std::string_view id = "",
      const v1::SessionOptions& options = {}) const;

  absl::StatusOr<v1::Session> GetSession(std::string_view id) const;
  // Returns the sessions that have all of `labels`.
  absl::StatusOr<std::vector<v1::Session>> ListSessions(
      const std::map<std::string, std::string>& labels = {}) const;
  absl::StatusOr<v1::Session> UpdateSession(
      const v1::UpdateSessionRequest& request) const;
  absl::Status DeleteSession(std::string_view id) const;
  absl::StatusOr<v1::CreateTokenResponse> CreateToken(
      const v1::CreateTokenRequest& request) const;

  // Applies one batch. If the server refuses it, the call still succeeds, and
  // the reply has `error`. The exception is a wrong `expected_revision`, which
  // fails with ABORTED.
  absl::StatusOr<v1::ApplyResponse> Apply(std::string_view session,
                                          v1::ApplyRequest batch) const;
  // Makes the session match the content of a scene file. As with Apply, a
  // refusal is a reply. A file with no nodes, which would empty the session, is
  // an error unless `force` is set.
  absl::StatusOr<v1::SyncResponse> Sync(std::string_view session,
                                        std::string_view file,
                                        const Reading& reading = {},
                                        bool force = false) const;
  std::unique_ptr<EditStream> Edit(std::string_view session) const;

  // Returns a viewer that keeps `mirror` up to date. A mirror that was watched
  // before gets only what it missed. It must outlive the viewer.
  std::unique_ptr<Viewer> Watch(std::string_view session, Mirror& mirror,
                                const WatchOptions& options = {}) const;

  // Returns the nodes that `query` selects within `subtree`, sorted by id. A
  // long list is fetched in pages, and the scene may change between them.
  absl::StatusOr<std::vector<v1::NodeReport>> Query(
      std::string_view session, std::string_view query,
      std::string_view subtree = "") const;

  // Steps, plays or pauses the session's motion. A request that steps without
  // rewinding is not safe to repeat, so it is never retried.
  absl::StatusOr<v1::Clock> UpdateClock(
      const v1::UpdateClockRequest& request) const;

  // Each Ask puts one question to a session, and returns the complete answer.
  absl::StatusOr<v1::ComputeQuantitiesResponse> Ask(
      const v1::ComputeQuantitiesRequest& request) const;
  absl::StatusOr<v1::FindRoomsResponse> Ask(
      const v1::FindRoomsRequest& request) const;
  absl::StatusOr<v1::FindClashesResponse> Ask(
      const v1::FindClashesRequest& request) const;
  absl::StatusOr<v1::CheckSceneResponse> Ask(
      const v1::CheckSceneRequest& request) const;
  absl::StatusOr<v1::DescribeSceneResponse> Ask(
      const v1::DescribeSceneRequest& request) const;
  absl::StatusOr<v1::CheckPlacementResponse> Ask(
      const v1::CheckPlacementRequest& request) const;
  absl::StatusOr<v1::CastRayResponse> Ask(
      const v1::CastRayRequest& request) const;

  // Returns the bytes of the image that a texture's `uri` names.
  absl::StatusOr<std::string> ReadImage(std::string_view uri) const;

  absl::StatusOr<v1::ListSystemsResponse> ListSystems() const;
  absl::StatusOr<v1::ListPluginsResponse> ListPlugins() const;

  // Returns the session as the bytes of a file. If `warnings` is not null, it
  // receives warnings of what the file had to leave out.
  absl::StatusOr<std::string> Export(
      std::string_view session, v1::Format format,
      const v1::ExportOptions& options = {},
      std::vector<v1::Diagnostic>* warnings = nullptr) const;
  // Returns an OBJ file and its MTL file of materials, made from one revision.
  absl::StatusOr<BuiltModel> ExportObj(
      std::string_view session, const v1::ExportOptions& options = {}) const;

  // Converts the bytes of a scene file to `format` on the server, without
  // creating a session.
  absl::StatusOr<BuiltModel> Build(std::string_view file, v1::Format format,
                                   const v1::ExportOptions& options = {},
                                   const Reading& reading = {}) const;

 private:
  std::shared_ptr<class Connection> connection_;
};

}  // namespace lintel::client

#endif  // LINTEL_CLIENTS_CPP_CLIENT_H_
