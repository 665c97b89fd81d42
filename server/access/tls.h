#ifndef LINTEL_SERVER_ACCESS_TLS_H_
#define LINTEL_SERVER_ACCESS_TLS_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/options.h"

namespace grpc {
class ChannelCredentials;
class ServerCredentials;
}  // namespace grpc

namespace lintel::server {

// Returns the server's credentials, which are plain text if there is no
// certificate. The files are read again every second, and new connections use
// what they then hold, if it is valid.
absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> CredentialsFrom(
    const TlsFiles& files);

// Returns the credentials for calling other replicas, to which this one shows
// its own certificate. `roots` is the path of the trusted authorities; empty
// means the system's.
absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> PeerCredentialsFrom(
    const TlsFiles& files, const std::string& roots);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_ACCESS_TLS_H_
