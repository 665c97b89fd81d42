#include "server/cluster/router.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "google/protobuf/unknown_field_set.h"
#include "server/limits/limits.h"
#include "wire/session_id.h"

namespace lintel::server {
namespace {

using google::protobuf::MethodDescriptor;
using google::protobuf::UnknownField;
using Refused = RefusedStream<grpc::ServerGenericBidiReactor>;

constexpr char kForwardedHeader[] = "x-lintel-forwarded";

const MethodDescriptor* MethodAt(std::string_view path) {
  const google::protobuf::ServiceDescriptor& service =
      *v1::Session::descriptor()->file()->service(0);
  return absl::ConsumePrefix(&path, absl::StrCat("/", service.full_name(), "/"))
             ? service.FindMethodByName(path)
             : nullptr;
}

// Returns a string field of a serialised request, or "" if it is absent. The
// other fields are not parsed.
std::string TextIn(const grpc::ByteBuffer& request,
                   const MethodDescriptor& method, std::string_view name) {
  const auto* const wanted = method.input_type()->FindFieldByName(name);
  grpc::Slice bytes;
  google::protobuf::UnknownFieldSet fields;
  std::string text;
  if (wanted == nullptr || !request.DumpToSingleSlice(&bytes).ok() ||
      !fields.ParseFromArray(bytes.begin(), bytes.size())) {
    return text;
  }
  for (int i = 0; i < fields.field_count(); ++i) {
    const UnknownField& field = fields.field(i);
    if (field.number() == wanted->number() &&
        field.type() == UnknownField::TYPE_LENGTH_DELIMITED) {
      text = field.length_delimited();
    }
  }
  return text;
}

// gRPC aborts when it is asked to send a header that is not printable.
absl::StatusOr<std::map<std::string, std::string>> MetadataOf(
    const Call& call) {
  std::map<std::string, std::string> metadata;
  for (const char* name : {"authorization", kSessionHeader, kForwardedHeader}) {
    const std::optional<std::string_view> value = HeaderOf(call, name);
    if (!value) continue;
    if (!std::ranges::all_of(*value, absl::ascii_isprint)) {
      return absl::InvalidArgumentError(
          absl::StrCat("the header ", name, " must be ASCII"));
    }
    metadata[name] = *value;
  }
  return metadata;
}

}  // namespace

bool Router::Routes(const MethodDescriptor& method) {
  return method.input_type()->FindFieldByName("session_id") != nullptr ||
         method.input_type()->FindFieldByName("upload_id") != nullptr;
}

Router::Router(const Backend& backend, ReplicaTable& sessions,
               std::shared_ptr<grpc::Channel> here,
               std::shared_ptr<grpc::ChannelCredentials> peer_credentials,
               std::string peer_name)
    : backend_(backend),
      sessions_(sessions),
      here_(std::move(here)),
      peer_credentials_(std::move(peer_credentials)),
      peer_name_(std::move(peer_name)) {}

// The service checks the call's rights in full, wherever it ends up.
grpc::ServerGenericBidiReactor* Router::CreateReactor(
    grpc::GenericCallbackServerContext* call) {
  const MethodDescriptor* const method = MethodAt(call->method());
  if (method == nullptr) return new Refused(absl::UnimplementedError(""));
  const absl::StatusOr<Pass> pass = Admit(backend_, *call, {v1::RIGHT_VIEW});
  if (!pass.ok()) return new Refused(pass.status());
  const auto metadata = MetadataOf(*call);
  if (!metadata.ok()) return new Refused(metadata.status());
  // An Edit or Build stream counts against the limit here until its first
  // message, since no service has counted it yet.
  auto waiting = std::make_unique<Share>(backend_.runtime.ledger, kMaxEditors,
                                         pass->grant.tenant);
  if (absl::Status room = waiting->Resize(method->client_streaming() ? 1 : 0);
      !room.ok()) {
    return new Refused(room);
  }
  const auto owned = std::make_shared<Relay>(*call, method->client_streaming());
  Relay* const relay = owned.get();
  relay->Start(
      {.on_request =
           [=, this](const grpc::ByteBuffer& request) {
             Route({relay->shared_from_this(), method, pass->grant, *metadata},
                   request);
           },
       .on_done =
           [=, this] {
             absl::MutexLock lock(mutex_);
             open_.erase(relay);
           }});
  absl::MutexLock lock(mutex_);
  open_[relay].relay = owned;
  open_[relay].waiting = std::move(waiting);
  return relay;
}

void Router::Route(const RoutedCall& routed, const grpc::ByteBuffer& request) {
  const MethodDescriptor& method = *routed.method;
  const bool creates = method.name() == "CreateSession";
  const bool uploads = method.name() == "Upload";
  if (creates || uploads) {
    const std::string upload = TextIn(request, method, "upload_id");
    if (creates || !upload.empty()) return RouteToUpload(routed, upload);
  }
  const auto header = routed.metadata.find(kSessionHeader);
  const std::string id = header != routed.metadata.end()
                             ? header->second
                             : TextIn(request, method, "session_id");
  const Grant& grant = routed.grant;
  if (!CheckSessionId(id).ok() ||
      (!grant.session.empty() && grant.session != id)) {
    return Send(routed, Directory::Owner());
  }
  sessions_.Locate({grant.tenant, id},
                   [=, this](const absl::StatusOr<Directory::Owner>& owner) {
                     // An upload may be for a session that it will make.
                     Send(routed, uploads && absl::IsNotFound(owner.status())
                                      ? Directory::Owner()
                                      : owner);
                   });
}

void Router::RouteToUpload(const RoutedCall& routed, std::string_view upload) {
  const Lease& lease = *backend_.runtime.lease;
  const ReplicaId holder = Uploads::HolderOf(upload);
  if (holder == 0 || holder == lease.self()) {
    return Send(routed, Directory::Owner());
  }
  backend_.runtime.tasks.Enqueue(
      routed.grant.tenant, Lane::kTurn, [=, this, &lease] {
        Send(routed, lease.directory().FindReplica(holder));
      });
}

void Router::Send(RoutedCall routed,
                  const absl::StatusOr<Directory::Owner>& owner) {
  if (!owner.ok()) return routed.relay->End(owner.status());
  if (owner->id != 0) {
    // `lintel migrate` holds sessions, and has no address.
    if (owner->address.empty() ||
        !routed.metadata.emplace(kForwardedHeader, "1").second) {
      return routed.relay->End(absl::UnavailableError(
          "the session is changing owner: repeat the call"));
    }
    backend_.runtime.metrics.CountForwarded();
  }
  std::shared_ptr<grpc::Channel> channel;
  {
    absl::MutexLock lock(mutex_);
    const auto open = open_.find(routed.relay.get());
    if (open == open_.end()) return;
    open->second.destination = owner->id;
    open->second.waiting = nullptr;
    channel = ChannelTo(*owner);
  }
  routed.relay->Connect(channel, routed.metadata);
}

std::shared_ptr<grpc::Channel> Router::ChannelTo(
    const Directory::Owner& owner) {
  if (owner.id == 0) return here_;
  Peer& peer = peers_[owner.id];
  if (peer.channel != nullptr) return peer.channel;
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 2'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 15'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  if (!peer_name_.empty()) arguments.SetSslTargetNameOverride(peer_name_);
  peer = {
      grpc::CreateCustomChannel(owner.address, peer_credentials_, arguments),
      absl::Now()};
  return peer.channel;
}

void Router::KeepPeers(const std::vector<ReplicaId>& live, absl::Time as_of) {
  std::set<ReplicaId> gone;
  {
    absl::MutexLock lock(mutex_);
    for (const auto& [id, peer] : peers_) {
      if (peer.since < as_of && std::ranges::count(live, id) == 0) {
        gone.insert(id);
      }
    }
    for (const ReplicaId id : gone) peers_.erase(id);
  }
  if (gone.empty()) return;
  EndIf([&](std::optional<ReplicaId> to) { return to && gone.contains(*to); },
        absl::UnavailableError("the session's owner has gone: reconnect"));
}

void Router::EndOthers(const absl::Status& why) {
  EndIf([](std::optional<ReplicaId> to) { return to != ReplicaId{0}; }, why);
}

void Router::EndIf(absl::FunctionRef<bool(std::optional<ReplicaId>)> matches,
                   const absl::Status& why) {
  std::vector<std::shared_ptr<Relay>> relays;
  {
    absl::MutexLock lock(mutex_);
    for (const auto& [key, open] : open_) {
      if (matches(open.destination)) relays.push_back(open.relay);
    }
  }
  for (const std::shared_ptr<Relay>& relay : relays) relay->End(why);
}

}  // namespace lintel::server
