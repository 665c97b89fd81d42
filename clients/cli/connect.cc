#include <string>
#include <utility>

#include "clients/cli/arguments.h"
#include "clients/cli/io.h"
#include "wire/status_macros.h"

namespace lintel::cli {

absl::StatusOr<client::Client> Connect(const Remote& remote) {
  if (remote.certificate.empty() != remote.key.empty()) {
    return absl::InvalidArgumentError("mutual TLS needs both --cert and --key");
  }
  client::ClientOptions options = {.token = remote.token,
                                   .wait_for_server = remote.wait.has_value()};
  options.patience = remote.wait.value_or(options.patience);
  client::TlsOptions tls;
  for (const auto& [path, content] :
       {std::pair(remote.roots, &tls.roots),
        std::pair(remote.certificate, &tls.certificate),
        std::pair(remote.key, &tls.key)}) {
    if (path.empty()) continue;
    ASSIGN_OR_RETURN(std::string file, ReadFile(path));
    *content = std::move(file);
  }
  if (remote.tls || !remote.roots.empty() || !remote.key.empty()) {
    options.tls = std::move(tls);
  }
  return client::Client(remote.server, std::move(options));
}

}  // namespace lintel::cli
