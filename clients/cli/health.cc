#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <string>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"

namespace lintel::cli {
namespace {

absl::StatusOr<std::string> Exchange(const addrinfo& peer,
                                     const std::string& request) {
  constexpr timeval kPatience = {.tv_sec = 3};
  constexpr size_t kMostBytes = 4096;
  const int connection = socket(peer.ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const absl::Cleanup closer = [=] { close(connection); };
  for (const int option : {SO_SNDTIMEO, SO_RCVTIMEO}) {
    setsockopt(connection, SOL_SOCKET, option, &kPatience, sizeof kPatience);
  }
  std::string response(kMostBytes, '\0');
  const bool sent =
      connect(connection, peer.ai_addr, peer.ai_addrlen) == 0 &&
      send(connection, request.data(), request.size(), MSG_NOSIGNAL) >= 0;
  const ssize_t size =
      sent ? recv(connection, response.data(), kMostBytes, MSG_WAITALL) : -1;
  if (size < 0) return absl::ErrnoToStatus(errno, "it does not answer");
  response.resize(size);
  return response;
}

// The whole response, from the first of the host's addresses to give one.
absl::StatusOr<std::string> Get(const server::Address& address,
                                std::string_view path) {
  const addrinfo wanted = {.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error =
          getaddrinfo(address.host.c_str(),
                      std::to_string(address.port).c_str(), &wanted, &found)) {
    return absl::UnavailableError(gai_strerror(error));
  }
  const absl::Cleanup freer = [=] { freeaddrinfo(found); };
  absl::StatusOr<std::string> response;
  for (const addrinfo* peer = found; peer != nullptr && !response.ok();
       peer = peer->ai_next) {
    response = Exchange(*peer, absl::StrCat("GET ", path, " HTTP/1.0\r\nHost: ",
                                            address.ToString(), "\r\n\r\n"));
  }
  return response;
}

}  // namespace

absl::Status CheckHealth(const Arguments& arguments) {
  const server::Address& address = arguments.serving.http;
  const absl::StatusOr<std::string> response = Get(address, "/readyz");
  std::string_view reason = response.status().message();
  if (response.ok()) {
    if (response->starts_with("HTTP/") && response->find(" 200 ") == 8) {
      Print("ok");
      return absl::OkStatus();
    }
    const size_t gap = response->find("\r\n\r\n");
    reason = gap == std::string::npos
                 ? "it does not answer in HTTP"
                 : absl::StripAsciiWhitespace(
                       std::string_view(*response).substr(gap));
  }
  return absl::UnavailableError(absl::StrCat(
      "the server at ", address.ToString(), " is not ready: ", reason));
}

}  // namespace lintel::cli
