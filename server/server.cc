#include "server/server.h"

#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>
#include <unistd.h>
#include <xxhash.h>

#include <chrono>
#include <cmath>
#include <filesystem>
#include <future>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "formats/files.h"
#include "server/access/tls.h"
#include "server/cluster/replica.h"
#include "server/limits/limits.h"
#include "server/limits/memory.h"
#include "server/process/container.h"
#include "server/process/log.h"
#include "server/process/ticker.h"
#include "server/rpc/scene_service.h"
#include "server/store/data_folder.h"
#include "server/store/postgres_store.h"
#include "server/store/sqlite_store.h"
#include "server/web/http_server.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

void SetTransportOptions(grpc::ServerBuilder& builder) {
  // With SO_REUSEPORT, a second server would silently take half of this one's
  // connections.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 20'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(
      GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5'000);
}

absl::Status CheckExposure(const ServerOptions& options) {
  for (const Address& address : {options.grpc, options.http}) {
    if (address.IsLoopback() || options.insecure ||
        !options.access.tokens.empty()) {
      continue;
    }
    return absl::FailedPreconditionError(
        absl::StrCat(address.ToString(),
                     " is beyond loopback, where anyone could read and change "
                     "every session: "
                     "give --tokens FILE, or allow it with --insecure"));
  }
  if (!options.grpc.IsLoopback() && !options.access.tokens.empty() &&
      options.tls.certificate.empty()) {
    LogWarning("tokens-without-tls", {{"address", options.grpc.ToString()}});
  }
  return absl::OkStatus();
}

std::string AdvertisedAddress(const ServerOptions& options) {
  Address address = options.cluster.advertised.value_or(options.grpc);
  if (char name[256] = {};
      (address.host == "0.0.0.0" || address.host == "::") &&
      gethostname(name, sizeof name - 1) == 0) {
    address.host = name;
  }
  return address.ToString();
}

// What must be opened before the rest can be put together.
struct Resources {
  std::unique_ptr<Gate> gate;
  std::shared_ptr<grpc::ServerCredentials> credentials;
  std::shared_ptr<grpc::ChannelCredentials> peer_credentials;
  // Null with neither a data folder nor a database.
  std::unique_ptr<Store> store;
  // The lock on the data folder, unless the store holds it.
  std::optional<FolderLock> lock;
  std::unique_ptr<BuildWatch> builds;
};

absl::StatusOr<Resources> OpenResources(const ServerOptions& options) {
  Resources opened;
  ASSIGN_OR_RETURN(opened.credentials, CredentialsFrom(options.tls));
  ASSIGN_OR_RETURN(opened.gate, Gate::Open(options.access));
  const std::filesystem::path folder = options.data_folder;
  if (const ClusterOptions& cluster = options.cluster;
      !cluster.database.empty()) {
    ASSIGN_OR_RETURN(opened.peer_credentials,
                     PeerCredentialsFrom(options.tls, cluster.peer_roots));
    ASSIGN_OR_RETURN(opened.store, OpenPostgresStore(cluster.database));
    if (!folder.empty()) {
      ASSIGN_OR_RETURN(opened.lock, FolderLock::Take(folder));
    }
  } else if (!folder.empty()) {
    ASSIGN_OR_RETURN(opened.store, OpenSqliteStore(folder));
  }
  ASSIGN_OR_RETURN(
      opened.builds,
      BuildWatch::Start(folder.empty() ? folder : folder / "builds"));
  return opened;
}

class RunningServer final : public Server {
 public:
  RunningServer(const Engine& engine, ServerOptions options,
                Resources resources)
      : options_(std::move(options)),
        metrics_(engine),
        gate_(std::move(resources.gate)),
        archive_(resources.store == nullptr
                     ? nullptr
                     : std::make_unique<Archive>(std::move(resources.store),
                                                 metrics_)),
        lease_(options_.cluster.database.empty()
                   ? nullptr
                   : std::make_unique<Lease>(*archive_->directory(),
                                             options_.cluster.lease)),
        lock_(std::move(resources.lock)),
        builds_(std::move(resources.builds)),
        workers_(options_.threads),
        tasks_(workers_, options_.threads),
        runtime_{engine,         options_.limits, ledger_, metrics_,
                 tasks_,         *builds_,        alarms_, supervisor_,
                 archive_.get(), lease_.get()},
        credentials_(std::move(resources.credentials)) {
    ledger_.SetQuotas(gate_->quotas());
    if (lease_ == nullptr) {
      sessions_ = std::make_unique<SessionTable>(runtime_);
      service_ = MakeSceneService(BackendOn(*sessions_));
      return;
    }
    auto owned = std::make_unique<ReplicaTable>(runtime_);
    replica_ = std::make_unique<Replica>(BackendOn(*owned), *owned,
                                         std::move(resources.peer_credentials),
                                         options_.cluster);
    sessions_ = std::move(owned);
  }

  ~RunningServer() override {
    if (streams_.closed().ok()) Stop();
    tasks_.Drain();
    CloseConnections();
    alarms_.Stop();
    tasks_.Drain();
  }

  bool Stop() override {
    const absl::Status why =
        absl::UnavailableError("the server is stopping: reconnect");
    builds_->ClearBlame();
    if (grpc_ != nullptr) grpc_->GetHealthCheckService()->Shutdown();
    streams_.Close(why);
    if (replica_ != nullptr) replica_->EndForwarding(why);
    watch_.reset();
    tidy_.reset();
    tasks_.Drain(grace());
    supervisor_.StopAll(why);
    for (const auto& builder : sessions_->Builders()) builder->Close(why);
    if (replica_ != nullptr) {
      // One long commit must not keep all its sessions from the other replicas.
      // What it writes after this is fenced.
      tasks_.DrainTurns(4 * grace());
      replica_->Leave();
    }
    tasks_.DrainTurns(absl::InfiniteDuration());
    return tasks_.Drain(grace());
  }

  absl::Status Start() {
    RETURN_IF_ERROR(sessions_->Restore());
    RETURN_IF_ERROR(ListenForGrpc());
    RETURN_IF_ERROR(ListenForHttp());
    if (replica_ != nullptr) {
      RETURN_IF_ERROR(replica_->Join(AdvertisedAddress(options_)));
    }
    Watch();
    watch_.emplace(absl::Milliseconds(250), [this] { Watch(); });
    tidy_.emplace(absl::Seconds(1), [this] { Tidy(); });
    LogInfo("server-started", {{"grpc", options_.grpc.ToString()},
                               {"http", options_.http.ToString()},
                               {"data", options_.data_folder},
                               {"sessions", sessions_->size()}});
    return absl::OkStatus();
  }

  const Address& grpc_address() const override { return options_.grpc; }
  const Address& http_address() const override { return options_.http; }

  absl::StatusOr<v1::Session> Open(const std::string& id,
                                   const std::string& file,
                                   const Reading& reading,
                                   std::function<bool()> abandoned) override {
    std::promise<absl::StatusOr<v1::Session>> opened;
    auto session = opened.get_future();
    sessions_->Create(
        {.id = id,
         .request_id = absl::StrCat(
             "open:",
             XXH3_64bits_withSeed(file.data(), file.size(), reading.units),
             absl::StrJoin(reading.layers, ",").substr(0, 64)),
         .read_scene =
             [&](Diagnostics& warnings) {
               return ReadScene(runtime_.engine, file, warnings, reading);
             },
         .abandoned = std::move(abandoned),
         .reply =
             [opened =
                  std::move(opened)](absl::StatusOr<v1::Session> made) mutable {
               opened.set_value(std::move(made));
             }});
    return session.get();
  }

 private:
  // Stopping has three waits of this length: for work to finish, for it to
  // stop, and for clients to read their last messages.
  absl::Duration grace() const {
    return std::min(options_.stop_time / 40, absl::Minutes(1));
  }

  void CloseConnections() {
    if (grpc_ != nullptr) {
      grpc_->Shutdown(absl::ToChronoTime(absl::Now() + grace()));
    }
    if (bridge_ != nullptr) bridge_->Close();
  }

  Backend BackendOn(SessionTable& sessions) {
    return {runtime_, *gate_, sessions, uploads_, streams_};
  }

  absl::Status ListenForGrpc() {
    grpc::EnableDefaultHealthCheckService(true);
    const std::string address = options_.grpc.ToString();
    grpc::ServerBuilder builder;
    SetTransportOptions(builder);
    builder.AddListeningPort(address, credentials_, &options_.grpc.port);
    if (replica_ != nullptr) {
      replica_->ServeOn(builder);
    } else {
      builder.RegisterService(service_.get());
    }
    grpc_ = builder.BuildAndStart();
    if (grpc_ != nullptr) return absl::OkStatus();
    return absl::UnavailableError(absl::StrCat(
        "cannot listen on ", address, ": it is in use, or not this machine's"));
  }

  absl::Status ListenForHttp() {
    const auto probe = [this](absl::Status (RunningServer::*check)() const) {
      return [=, this]() -> absl::StatusOr<std::string> {
        RETURN_IF_ERROR((this->*check)());
        return "ok\n";
      };
    };
    Site::Probes probes = {
        {"/livez", probe(&RunningServer::Liveness)},
        {"/healthz", probe(&RunningServer::Health)},
        {"/readyz", probe(&RunningServer::Readiness)},
        {"/metrics", [this] {
           return metrics_.Render(
               {sessions_->size(), builds_->running(), supervisor_.running(),
                ledger_.UsedOf(kMaxTotalGeometryBytes), ResidentBytes(),
                replica_ != nullptr ? replica_->live_count() : 0,
                Readiness().ok()});
         }}};
    bridge_ = GrpcBridge::To(*grpc_);
    site_.emplace(options_, std::move(probes), *bridge_);
    auto http = HttpServer::Start(options_.http, options_.tls, *site_);
    if (!http.ok() && options_.any_http_port) {
      http = HttpServer::Start(options_.http = {}, options_.tls, *site_);
    }
    if (!http.ok()) return http.status();
    http_ = *std::move(http);
    options_.http.port = http_->port();
    return absl::OkStatus();
  }

  // Health includes Liveness, and Readiness includes Health.
  absl::Status Liveness() const {
    return CheckStuck(tasks_.LongestWait(), "every thread");
  }

  absl::Status CheckStuck(absl::Duration time, std::string_view what) const {
    if (time <= options_.stuck_time) return absl::OkStatus();
    return absl::UnavailableError(absl::StrCat(
        what, " has been stuck for ",
        absl::FormatDuration(absl::Trunc(time, absl::Milliseconds(1)))));
  }

  absl::Status Health() const {
    absl::Status status = Liveness();
    status.Update(CheckStuck(tasks_.LongestTurn(), "a commit"));
    if (archive_ != nullptr) status.Update(archive_->health());
    if (lease_ != nullptr) status.Update(lease_->held());
    return status;
  }
  absl::Status Readiness() const {
    absl::Status status = streams_.closed();
    status.Update(Health());
    return status;
  }

  bool IsShortOfMemory() const { return !CheckHeadroom(options_.limits).ok(); }

  // Checks builds, tokens, the lease and health. It never waits for the store,
  // so it keeps running when the store hangs.
  void Watch() {
    // A build that heeds its stop token has ended by this age, so one that has
    // not may be about to get the process killed.
    if (IsShortOfMemory()) builds_->BlameBuildsOlderThan(absl::Seconds(1));
    const bool tokens_changed = gate_->Reload();
    if (tokens_changed) ledger_.SetQuotas(gate_->quotas());
    streams_.EndLapsed(*gate_, tokens_changed);
    // Without the lease, the streams' sessions may have moved on under another
    // replica.
    if (const absl::Status held =
            lease_ != nullptr ? lease_->held() : absl::OkStatus();
        !held.ok()) {
      streams_.EndAll(held);
      replica_->EndForwarding(held);
    }
    const absl::Status health = Health();
    if (std::exchange(serving_, health.ok()) == health.ok()) return;
    if (!health.ok()) {
      LogError("server-unhealthy", {{"reason", health.message()}});
    }
    for (const char* service : {"", "lintel.v1.SceneService"}) {
      grpc_->GetHealthCheckService()->SetServingStatus(service, health.ok());
    }
  }

  void Tidy() {
    // Under pressure, every stored session that is not in use leaves memory.
    const bool pressed = ledger_.TakeShortfall() || IsShortOfMemory();
    // What the last sweep began has been freed by now.
    if (pressed || swept_ > 0) ReleaseFreeMemory();
    const absl::Time now = absl::Now();
    swept_ = sessions_->Sweep(
        now - std::min(options_.idle_time,
                       pressed ? absl::Seconds(1) : absl::InfiniteDuration()));
    uploads_.DropExpired(now);
    if (archive_ != nullptr) archive_->Probe();
    const bool assets_changed = now >= next_scan_ && HaveAssetsChanged();
    for (const auto& builder : sessions_->Builders()) {
      if (assets_changed) builder->RereadFiles();
      builder->Tidy();
    }
  }

  // A scan looks at every file of the assets, so scans are spaced to take a
  // hundredth of the time, but at most a minute apart.
  bool HaveAssetsChanged() {
    const auto& have_changed = runtime_.engine.library.have_files_changed;
    const absl::Time start = absl::Now();
    const bool changed = have_changed && have_changed();
    next_scan_ =
        start + std::min(100 * (absl::Now() - start), absl::Minutes(1));
    return changed;
  }

  ServerOptions options_;
  Metrics metrics_;
  Ledger ledger_{options_.limits};
  const std::unique_ptr<Gate> gate_;
  const std::unique_ptr<Archive> archive_;
  const std::unique_ptr<Lease> lease_;
  const std::optional<FolderLock> lock_;
  const std::unique_ptr<BuildWatch> builds_;
  Workers workers_;
  TaskPool tasks_;
  Alarms alarms_;
  Supervisor supervisor_{alarms_};
  const Runtime runtime_;
  std::unique_ptr<SessionTable> sessions_;
  Uploads uploads_{ledger_, lease_.get()};
  OpenStreams streams_{ledger_};
  const std::shared_ptr<grpc::ServerCredentials> credentials_;
  // A lone server has `service_`, and a replica has `replica_`.
  std::unique_ptr<grpc::Service> service_;
  std::unique_ptr<Replica> replica_;
  std::unique_ptr<grpc::Server> grpc_;
  std::unique_ptr<GrpcBridge> bridge_;
  std::optional<Site> site_;
  std::unique_ptr<HttpServer> http_;
  std::optional<bool> serving_;
  size_t swept_ = 0;
  absl::Time next_scan_;
  std::optional<Ticker> watch_;
  std::optional<Ticker> tidy_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const Engine& engine,
                                                      ServerOptions options) {
  RETURN_IF_ERROR(CheckExposure(options));
  if (options.limits[kMaxMemory] == 0) {
    options.limits.Set(kMaxMemory, std::floor(0.75 * AvailableBytes()));
  }
  FitToMemory(options.limits[kMaxMemory], options.limits);
  if (options.threads == 0) options.threads = AvailableCores();
  ASSIGN_OR_RETURN(Resources resources, OpenResources(options));
  auto server = std::make_unique<RunningServer>(engine, std::move(options),
                                                std::move(resources));
  RETURN_IF_ERROR(server->Start());
  return server;
}

}  // namespace lintel::server
