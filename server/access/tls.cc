#include "server/access/tls.h"

#include <grpcpp/security/credentials.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/security/tls_certificate_provider.h>
#include <grpcpp/security/tls_credentials_options.h>
#include <unistd.h>

#include <cerrno>

#include "absl/strings/str_cat.h"

namespace lintel::server {

absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> CredentialsFrom(
    const TlsFiles& files) {
  namespace tls = grpc::experimental;
  if (files.certificate.empty() && files.key.empty() &&
      files.client_roots.empty()) {
    return grpc::InsecureServerCredentials();
  }
  if (files.certificate.empty() || files.key.empty()) {
    return absl::InvalidArgumentError(
        "TLS needs both --tls-cert and --tls-key");
  }
  for (const std::string& path :
       {files.certificate, files.key, files.client_roots}) {
    if (!path.empty() && access(path.c_str(), R_OK) != 0) {
      return absl::ErrnoToStatus(errno, "cannot read " + path);
    }
  }
  const auto provider = std::make_shared<tls::FileWatcherCertificateProvider>(
      files.key, files.certificate, files.client_roots,
      /*refresh_interval_sec=*/1);
  if (const absl::Status status = provider->ValidateCredentials();
      !status.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat("the TLS files are not valid: ", status.message()));
  }
  tls::TlsServerCredentialsOptions options(provider);
  options.watch_identity_key_cert_pairs();
  if (!files.client_roots.empty()) {
    options.watch_root_certs();
    options.set_cert_request_type(
        GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  }
  return tls::TlsServerCredentials(options);
}

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> PeerCredentialsFrom(
    const TlsFiles& files, const std::string& roots) {
  namespace tls = grpc::experimental;
  if (files.certificate.empty()) return grpc::InsecureChannelCredentials();
  if (!roots.empty() && access(roots.c_str(), R_OK) != 0) {
    return absl::ErrnoToStatus(errno, "cannot read " + roots);
  }
  tls::TlsChannelCredentialsOptions options;
  options.set_certificate_provider(
      std::make_shared<tls::FileWatcherCertificateProvider>(
          files.key, files.certificate, roots, /*refresh_interval_sec=*/1));
  options.watch_identity_key_cert_pairs();
  if (!roots.empty()) options.watch_root_certs();
  return tls::TlsCredentials(options);
}

}  // namespace lintel::server
