#include "server/web/http_server.h"

#include <netinet/tcp.h>

#include <array>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <cerrno>
#include <chrono>
#include <memory>
#include <thread>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "server/web/connection_table.h"

namespace lintel::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;
using Clock = std::chrono::steady_clock;
using Frame = GrpcBridge::Frame;
using Request = http::request<http::string_body>;

constexpr std::chrono::seconds kIdleTimeout(30);
constexpr std::chrono::milliseconds kAcceptRetry(100);
// How many connections may wait to be accepted. Asio's default may be only 128,
// and a probe that finds the queue full is delayed by a second or more.
constexpr int kBacklog = 4096;
// gRPC's own limit on a message, and its prefix.
constexpr size_t kMostBodyBytes = (4 << 20) + 5;

// Throws if the files are not valid.
std::shared_ptr<asio::ssl::context> ReadTls(const TlsFiles& files) {
  auto context =
      std::make_shared<asio::ssl::context>(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
  // A resumed session would skip the check of a client's certificate.
  SSL_CTX_set_num_tickets(context->native_handle(), 0);
  SSL_CTX_set_options(context->native_handle(), SSL_OP_NO_TICKET);
  SSL_CTX_set_session_cache_mode(context->native_handle(), SSL_SESS_CACHE_OFF);
  context->use_certificate_chain_file(files.certificate);
  context->use_private_key_file(files.key, asio::ssl::context::pem);
  if (!files.client_roots.empty()) {
    context->load_verify_file(files.client_roots);
    context->set_verify_mode(asio::ssl::verify_peer |
                             asio::ssl::verify_fail_if_no_peer_cert);
  }
  return context;
}

// A stream must notice a peer that has vanished, or has stopped reading.
void Tune(tcp::socket& socket) {
  const int descriptor = socket.native_handle();
  for (const auto [level, name, value] :
       {std::array{int{IPPROTO_TCP}, TCP_NODELAY, 1},
        {SOL_SOCKET, SO_KEEPALIVE, 1},
        {IPPROTO_TCP, TCP_KEEPIDLE, 30},
        {IPPROTO_TCP, TCP_KEEPINTVL, 5},
        {IPPROTO_TCP, TCP_USER_TIMEOUT, 50'000}}) {
    setsockopt(descriptor, level, name, &value, sizeof value);
  }
}

asio::awaitable<Frame> NextOf(GrpcBridge::Call& call) {
  const auto start = [&call](auto resume) {
    const auto kept = std::make_shared<decltype(resume)>(std::move(resume));
    call.Next([kept](Frame frame) {
      const auto executor = asio::get_associated_executor(*kept);
      asio::post(executor, [resume = std::move(*kept),
                            frame = std::move(frame)]() mutable {
        std::move(resume)(std::move(frame));
      });
    });
  };
  return asio::async_initiate<const asio::use_awaitable_t<>, void(Frame)>(
      start, asio::use_awaitable);
}

// Cancels a call, while this lives, if its client says anything or hangs up.
class HangUpWatch : public std::enable_shared_from_this<HangUpWatch> {
 public:
  // Both must outlive this.
  HangUpWatch(tcp::socket& socket, GrpcBridge::Call& call)
      : socket_(socket), call_(call) {}

  void Arm() {
    socket_.async_wait(
        tcp::socket::wait_read,
        [weak = weak_from_this()](boost::system::error_code error) {
          if (const auto self = weak.lock(); self != nullptr && !error) {
            self->Look();
          }
        });
  }

 private:
  // The wake-up may be for the end of the request, which has been read since.
  void Look() {
    char byte = 0;
    const ssize_t count =
        recv(socket_.native_handle(), &byte, 1, MSG_PEEK | MSG_DONTWAIT);
    count < 0 && (errno == EAGAIN || errno == EINTR) ? Arm() : call_.Cancel();
  }

  tcp::socket& socket_;
  GrpcBridge::Call& call_;
};

template <typename Stream>
asio::awaitable<void> Relay(Stream& stream,
                            std::shared_ptr<GrpcBridge::Call> call,
                            bool chunked) {
  beast::tcp_stream& plain = beast::get_lowest_layer(stream);
  plain.expires_never();
  const auto watch = std::make_shared<HangUpWatch>(plain.socket(), *call);
  watch->Arm();
  for (bool last = false; !last;) {
    const Frame frame = co_await NextOf(*call);
    last = frame.last;
    if (last) plain.socket().cancel();
    const std::string chunk =
        absl::StrCat(absl::Hex(frame.bytes.size()), "\r\n", frame.bytes,
                     last ? "\r\n0\r\n\r\n" : "\r\n");
    co_await asio::async_write(stream,
                               asio::buffer(chunked ? chunk : frame.bytes));
  }
}

// Writes the answer to `request`, with all the frames of its call if it has
// one. Returns true if the connection can take another request.
template <typename Stream>
asio::awaitable<bool> Respond(Stream& stream, const Request& request,
                              HttpResponse answer) {
  const bool streams = answer.call != nullptr;
  // HTTP/1.0 has no chunks, so there a stream ends with its connection.
  const bool chunked = streams && request.version() >= 11;
  http::response<http::string_body> response(
      static_cast<http::status>(answer.status), 11, std::move(answer.body));
  for (const auto& [name, value] : answer.headers) response.set(name, value);
  response.keep_alive(request.keep_alive() && chunked == streams);
  response.chunked(chunked);
  if (!streams) response.prepare_payload();
  http::response_serializer<http::string_body> serializer(response);
  if (streams || request.method() == http::verb::head) {
    co_await http::async_write_header(stream, serializer);
  } else {
    co_await http::async_write(stream, serializer);
  }
  if (streams) co_await Relay(stream, answer.call, chunked);
  co_return response.keep_alive();
}

class BeastServer final : public HttpServer {
 public:
  // Throws if it cannot listen.
  BeastServer(const Address& address, TlsFiles tls, const Site& site)
      : site_(site),
        tls_files_(std::move(tls)),
        acceptor_(io_, tcp::resolver(io_)
                           .resolve(address.host, std::to_string(address.port),
                                    tcp::resolver::passive)
                           .begin()
                           ->endpoint()),
        port_(acceptor_.local_endpoint().port()) {
    acceptor_.listen(kBacklog);
    asio::co_spawn(io_, Accept(), asio::detached);
    thread_ = std::jthread([this] { io_.run(); });
  }

  // The calls have ended by now, but their clients may not yet have been told.
  ~BeastServer() override {
    io_.stop();
    thread_.join();
    io_.restart();
    const Clock::time_point deadline = Clock::now() + std::chrono::seconds(1);
    while (connections_.open_calls() > 0 && Clock::now() < deadline) {
      io_.run_one_until(deadline);
    }
  }

  int port() const override { return port_; }

 private:
  asio::awaitable<void> Accept() {
    for (;;) {
      boost::system::error_code error;
      tcp::socket socket =
          co_await acceptor_.async_accept(asio::redirect_error(error));
      if (error) {
        // Out of file descriptors, most likely.
        co_await asio::steady_timer(io_, kAcceptRetry).async_wait();
        continue;
      }
      Tune(socket);
      asio::co_spawn(io_, Greet(beast::tcp_stream(std::move(socket))),
                     asio::detached);
    }
  }

  // Any failure is an exception, which only ends this connection.
  asio::awaitable<void> Greet(beast::tcp_stream stream) {
    ConnectionTable::Entry entry(connections_, [&stream] { stream.close(); });
    beast::flat_buffer buffer;
    stream.expires_after(kIdleTimeout);
    bool secure = false;
    if (!tls_files_.certificate.empty()) {
      secure =
          co_await beast::async_detect_ssl(stream, buffer, asio::use_awaitable);
    }
    if (!secure) co_return co_await Serve(stream, entry, buffer, secure);
    const std::shared_ptr<asio::ssl::context> context = CurrentTls();
    asio::ssl::stream<beast::tcp_stream&> tls(stream, *context);
    buffer.consume(co_await tls.async_handshake(asio::ssl::stream_base::server,
                                                buffer.data()));
    co_await Serve(tls, entry, buffer, secure);
  }

  // Returns the TLS context from the last valid files, read at most once a
  // second.
  std::shared_ptr<asio::ssl::context> CurrentTls() {
    if (tls_ != nullptr && Clock::now() - tls_read_ < std::chrono::seconds(1)) {
      return tls_;
    }
    tls_read_ = Clock::now();
    try {
      tls_ = ReadTls(tls_files_);
    } catch (const boost::system::system_error&) {
      if (tls_ == nullptr) throw;
    }
    return tls_;
  }

  template <typename Stream>
  asio::awaitable<void> Serve(Stream& stream, ConnectionTable::Entry& entry,
                              beast::flat_buffer& buffer, bool secure) {
    beast::tcp_stream& plain = beast::get_lowest_layer(stream);
    for (bool keep_alive = true; keep_alive;) {
      plain.expires_after(kIdleTimeout);
      http::request_parser<http::string_body> parser;
      parser.body_limit(kMostBodyBytes);
      boost::system::error_code error;
      co_await http::async_read(stream, buffer, parser,
                                asio::redirect_error(error));
      if (error && error != http::error::body_limit) co_return;
      // The connection may have been displaced just after the read finished.
      if (!plain.socket().is_open()) co_return;
      Request& request = parser.get();
      // The rest of a body that is too large is never read.
      if (error) request.keep_alive(false);
      HttpResponse answer = error ? HttpResponse{413} : Answer(request, secure);
      if (answer.call != nullptr) entry.BeginCall();
      const absl::Cleanup end_call = [&entry, call = answer.call] {
        if (call == nullptr) return;
        call->Cancel();
        entry.EndCall();
      };
      keep_alive = co_await Respond(stream, request, std::move(answer));
    }
  }

  HttpResponse Answer(const Request& request, bool secure) const {
    Headers headers;
    for (const auto& header : request) {
      headers[absl::AsciiStrToLower(std::string_view(header.name_string()))] =
          header.value();
    }
    return site_.Answer({request.method_string(), request.target(),
                         std::move(headers), request.body(), secure,
                         connections_.HasRoomForCall()});
  }

  const Site& site_;
  const TlsFiles tls_files_;
  std::shared_ptr<asio::ssl::context> tls_;
  Clock::time_point tls_read_;
  // It must outlive `io_`, which destroys the connections that are still open.
  ConnectionTable connections_;
  asio::io_context io_;
  tcp::acceptor acceptor_;
  const int port_;
  std::jthread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(
    const Address& address, const TlsFiles& tls, const Site& site) {
  try {
    return std::make_unique<BeastServer>(address, tls, site);
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(absl::StrCat(
        "cannot listen on ", address.ToString(), ": ", error.code().message()));
  }
}

}  // namespace lintel::server
