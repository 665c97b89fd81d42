#include "server/session/header.h"

#include "absl/strings/str_cat.h"
#include "wire/session_id.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

constexpr size_t kMaxLabels = 64;
constexpr size_t kMaxLabelBytes = 256;
// The last second of the year 9999, beyond which a Timestamp cannot be printed.
constexpr absl::Time kEndOfTime = absl::FromUnixSeconds(253'402'300'799);

template <typename Request>
absl::Status SetLabels(const Request& request, store::Header& header) {
  for (const auto& [key, value] : request.labels()) {
    if (!CheckSessionId(key).ok()) {
      return absl::InvalidArgumentError(
          "a label's key must be 1 to 128 letters, digits, '.', '_' or '-'");
    }
    if (value.size() > kMaxLabelBytes) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the label ", key, " is over ", kMaxLabelBytes, " bytes long"));
    }
    (*header.mutable_labels())[key] = value;
    if (value.empty()) header.mutable_labels()->erase(key);
  }
  if (header.labels().size() <= kMaxLabels) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("a session may have at most ", kMaxLabels, " labels"));
}

template <typename Request>
absl::Status SetExpiry(const Request& request, absl::Time now,
                       store::Header& header) {
  if (!request.has_ttl() && !request.has_expire_time()) return absl::OkStatus();
  const absl::Time expiry = request.has_ttl()
                                ? now + FromProto(request.ttl())
                                : FromProto(request.expire_time());
  if (expiry <= now || expiry > kEndOfTime) {
    return absl::InvalidArgumentError(
        "the expiry must be in the future, and before the year 10000");
  }
  *header.mutable_expire_time() = ToProto(expiry);
  return absl::OkStatus();
}

}  // namespace

google::protobuf::Timestamp ToProto(absl::Time time) {
  const timespec parts = absl::ToTimespec(time);
  google::protobuf::Timestamp timestamp;
  timestamp.set_seconds(parts.tv_sec);
  timestamp.set_nanos(parts.tv_nsec);
  return timestamp;
}

absl::Time FromProto(const google::protobuf::Timestamp& time) {
  return absl::FromUnixSeconds(time.seconds()) +
         absl::Nanoseconds(time.nanos());
}

absl::Duration FromProto(const google::protobuf::Duration& duration) {
  return absl::Seconds(duration.seconds()) +
         absl::Nanoseconds(duration.nanos());
}

absl::Status Configure(const v1::SessionOptions& options, absl::Time now,
                       store::Header& header) {
  RETURN_IF_ERROR(SetLabels(options, header));
  return SetExpiry(options, now, header);
}

absl::Status Configure(const v1::UpdateSessionRequest& request, absl::Time now,
                       store::Header& header) {
  if (request.never_expire()) header.clear_expire_time();
  if (request.lift_quarantine()) header.clear_crash_count();
  RETURN_IF_ERROR(SetLabels(request, header));
  return SetExpiry(request, now, header);
}

v1::Session Describe(std::string_view id,
                     const absl::StatusOr<store::Header>& header) {
  v1::Session session;
  session.set_id(id);
  session.set_state(!header.ok()             ? v1::Session::STATE_DAMAGED
                    : IsQuarantined(*header) ? v1::Session::STATE_QUARANTINED
                                             : v1::Session::STATE_ACTIVE);
  if (!header.ok()) return session;
  session.set_revision(header->revision());
  session.set_node_count(header->node_count());
  *session.mutable_create_time() = header->create_time();
  session.set_ephemeral(header->ephemeral());
  session.set_instance(header->instance());
  session.set_project_id(header->project_id());
  *session.mutable_labels() = header->labels();
  if (header->has_expire_time()) {
    *session.mutable_expire_time() = header->expire_time();
  }
  return session;
}

bool WasCreatedBy(const store::Header& header, std::string_view request_id) {
  return !request_id.empty() && header.request_id() == request_id;
}

bool HasExpired(const store::Header& header, absl::Time now) {
  return header.has_expire_time() && FromProto(header.expire_time()) <= now;
}

void CountCrash(absl::Time now, store::Header& header) {
  const bool is_repeat = now - FromProto(header.crash_time()) < absl::Hours(24);
  header.set_crash_count(is_repeat ? header.crash_count() + 1 : 1);
  *header.mutable_crash_time() = ToProto(now);
  header.clear_edited_since_crash();
}

bool IsQuarantined(const store::Header& header) {
  return header.crash_count() >= (header.edited_since_crash() ? 5 : 2);
}

}  // namespace lintel::server
