#include "server/http_server.h"

#include <boost/asio/awaitable.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <chrono>
#include <string_view>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"

namespace lintel::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;

constexpr std::chrono::seconds kIdleTimeout(30);
constexpr std::chrono::milliseconds kAcceptRetry(100);

class BeastServer final : public HttpServer {
 public:
  // Throws if it cannot listen.
  BeastServer(const Address& address, Pages pages)
      : pages_(std::move(pages)),
        acceptor_(io_, tcp::resolver(io_)
                           .resolve(address.host, std::to_string(address.port),
                                    tcp::resolver::passive)
                           .begin()
                           ->endpoint()),
        port_(acceptor_.local_endpoint().port()) {
    asio::co_spawn(io_, Accept(), asio::detached);
    thread_ = std::jthread([this] { io_.run(); });
  }

  ~BeastServer() override { io_.stop(); }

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
      asio::co_spawn(io_, Serve(boost::beast::tcp_stream(std::move(socket))),
                     asio::detached);
    }
  }

  // Any failure is an exception, which only ends this connection.
  asio::awaitable<void> Serve(boost::beast::tcp_stream stream) {
    boost::beast::flat_buffer buffer;
    for (bool keep_alive = true; keep_alive;) {
      stream.expires_after(kIdleTimeout);
      http::request<http::string_body> request;
      co_await http::async_read(stream, buffer, request);
      const http::response<http::string_body> response = Answer(request);
      co_await http::async_write(stream, response);
      keep_alive = response.keep_alive();
    }
  }

  http::response<http::string_body> Answer(
      const http::request<http::string_body>& request) const {
    const std::string_view target = request.target();
    const auto page = pages_.find(target.substr(0, target.find('?')));
    const bool head = request.method() == http::verb::head;
    http::response<http::string_body> response(http::status::ok,
                                               request.version());
    if (page == pages_.end()) {
      response.result(http::status::not_found);
      response.body() = "not found\n";
    } else if (request.method() != http::verb::get && !head) {
      response.result(http::status::method_not_allowed);
      response.set(http::field::allow, "GET, HEAD");
    } else if (absl::StatusOr<std::string> body = page->second(); body.ok()) {
      response.body() = *std::move(body);
    } else {
      response.result(http::status::service_unavailable);
      response.body() = absl::StrCat(body.status().message(), "\n");
    }
    response.set(http::field::content_type,
                 "text/plain; version=0.0.4; charset=utf-8");
    response.keep_alive(request.keep_alive());
    response.prepare_payload();
    if (head) response.body().clear();
    return response;
  }

  const Pages pages_;
  asio::io_context io_;
  tcp::acceptor acceptor_;
  const int port_;
  std::jthread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(
    const Address& address, Pages pages) {
  try {
    return std::make_unique<BeastServer>(address, std::move(pages));
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(absl::StrCat(
        "cannot listen on ", address.ToString(), ": ", error.code().message()));
  }
}

}  // namespace lintel::server
