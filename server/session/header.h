#ifndef LINTEL_SERVER_SESSION_HEADER_H_
#define LINTEL_SERVER_SESSION_HEADER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "google/protobuf/duration.pb.h"
#include "google/protobuf/timestamp.pb.h"
#include "lintel/v1/service.pb.h"
#include "server/store/records.pb.h"

// What a session's header says, and how clients change it.

namespace lintel::server {

google::protobuf::Timestamp ToProto(absl::Time time);
absl::Time FromProto(const google::protobuf::Timestamp& time);
absl::Duration FromProto(const google::protobuf::Duration& duration);

// Apply a request's settings to the header. They fail for a label or an expiry
// that is not valid, and may then have changed the header in part.
absl::Status Configure(const v1::SessionOptions& options, absl::Time now,
                       store::Header& header);
absl::Status Configure(const v1::UpdateSessionRequest& request, absl::Time now,
                       store::Header& header);

// Returns the session's description, without its viewer count. If `header` is
// an error, the session is described as damaged.
v1::Session Describe(std::string_view id,
                     const absl::StatusOr<store::Header>& header);
// True if the request with this id created the session. False for an empty id.
bool WasCreatedBy(const store::Header& header, std::string_view request_id);
bool HasExpired(const store::Header& header, absl::Time now);

// Records that the session's build crashed the server. A second crash within 24
// hours of the last quarantines it. An edit lifts the quarantine until the next
// crash, but after five crashes only an administrator can.
void CountCrash(absl::Time now, store::Header& header);
bool IsQuarantined(const store::Header& header);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_HEADER_H_
