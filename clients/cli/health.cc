#include <boost/asio/co_spawn.hpp>
#include <boost/asio/use_future.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"

namespace lintel::cli {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;

// Asks the server for /readyz. Throws if no HTTP response comes in 3 seconds.
// It is a coroutine because Beast's timeouts apply only to asynchronous calls.
asio::awaitable<http::response<http::string_body>> GetReadiness(
    server::Address address) {
  boost::beast::tcp_stream stream(co_await asio::this_coro::executor);
  const auto peers = asio::ip::tcp::resolver(stream.get_executor())
                         .resolve(address.host, std::to_string(address.port));
  stream.expires_after(std::chrono::seconds(3));
  co_await stream.async_connect(peers);
  http::request<http::empty_body> request(http::verb::get, "/readyz", 10);
  request.set(http::field::host, address.ToString());
  co_await http::async_write(stream, request);
  boost::beast::flat_buffer buffer;
  http::response<http::string_body> response;
  co_await http::async_read(stream, buffer, response);
  co_return response;
}

absl::Status CheckHealth(const server::Address& address) {
  const auto not_ready = [&](std::string_view reason) {
    return absl::UnavailableError(absl::StrCat(
        "the server at ", address.ToString(), " is not ready: ", reason));
  };
  asio::io_context context;
  auto pending =
      asio::co_spawn(context, GetReadiness(address), asio::use_future);
  context.run();
  try {
    const auto response = pending.get();
    if (response.result() != http::status::ok) {
      return not_ready(absl::StripAsciiWhitespace(response.body()));
    }
  } catch (const boost::system::system_error& error) {
    return not_ready("it does not answer in HTTP: " + error.code().message());
  }
  Print("ok");
  return absl::OkStatus();
}

}  // namespace

void AddHealth(const Commands& commands) {
  auto [command, address] =
      commands.Add("health", CheckHealth, "Succeed if a server is ready",
                   "  lintel health --http 127.0.0.1:7451");
  address.port = 7451;
  AddAddress(command, "--http", address, "The server's HTTP port");
  ReadFromVariables(command);
}

}  // namespace lintel::cli
