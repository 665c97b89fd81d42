#include "tests/faults/relay.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <vector>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"

namespace lintel {
namespace {

int NewSocket() { return socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0); }

sockaddr_in Loopback(int port) {
  return {.sin_family = AF_INET,
          .sin_port = htons(port),
          .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

// gRPC always reads its socket, so a blocking write soon ends.
bool Forward(int from, int to) {
  char bytes[1 << 16];
  const ssize_t count = read(from, bytes, sizeof bytes);
  return count > 0 && send(to, bytes, count, MSG_NOSIGNAL) == count;
}

void Accept(int listener, int port, std::vector<pollfd>& sockets) {
  const int near = accept4(listener, nullptr, nullptr, SOCK_CLOEXEC);
  const int far = NewSocket();
  sockaddr_in target = Loopback(port);
  const bool joined =
      port != 0 &&
      connect(far, reinterpret_cast<sockaddr*>(&target), sizeof target) == 0;
  for (const int end : {near, far}) {
    const int on = 1;
    setsockopt(end, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    if (joined) {
      sockets.push_back({end, POLLIN});
    } else {
      close(end);
    }
  }
}

}  // namespace

Relay::Relay() : listener_(NewSocket()) {
  sockaddr_in address = Loopback(0);
  socklen_t size = sizeof address;
  CHECK_EQ(bind(listener_, reinterpret_cast<sockaddr*>(&address), size), 0);
  CHECK_EQ(listen(listener_, SOMAXCONN), 0);
  CHECK_EQ(getsockname(listener_, reinterpret_cast<sockaddr*>(&address), &size),
           0);
  port_ = ntohs(address.sin_port);
  thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
}

Relay::~Relay() {
  thread_ = {};
  close(listener_);
}

std::string Relay::address() const { return absl::StrCat("127.0.0.1:", port_); }

void Relay::Run(const std::stop_token& stop) {
  // The listener, and then each connection's two ends.
  std::vector<pollfd> sockets = {{listener_, POLLIN}};
  for (bool last = false; !last;) {
    poll(sockets.data(), sockets.size(), /*timeout=*/5);
    last = stop.stop_requested();
    const bool cut = cut_.exchange(false) || last;
    for (auto pair = sockets.begin() + 1; pair != sockets.end();) {
      const auto [near, far] = std::pair(pair[0], pair[1]);
      if (!cut && (near.revents == 0 || Forward(near.fd, far.fd)) &&
          (far.revents == 0 || Forward(far.fd, near.fd))) {
        pair += 2;
        continue;
      }
      close(near.fd);
      close(far.fd);
      pair = sockets.erase(pair, pair + 2);
    }
    if (sockets[0].revents != 0 && !last) Accept(listener_, target_, sockets);
  }
}

}  // namespace lintel
