#include "server/web/site.h"

#include <arpa/inet.h>

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "wire/session_id.h"

namespace lintel::server {
namespace {

constexpr char kGrpcWeb[] = "application/grpc-web+proto";
constexpr const char* kForwarded[] = {"authorization", kSessionHeader,
                                      "grpc-timeout"};
// The viewer's Content-Security-Policy. It allows WebAssembly for the mesh
// decoder.
constexpr char kPolicy[] =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' "
    "data: blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
// The KTX2 transcoder needs eval. It runs in a worker, which obeys the policy
// that its script came with: this one gives it no way to the network.
constexpr char kWorker[] = "ktx2_worker.js";
constexpr char kWorkerPolicy[] = "default-src 'none'; script-src 'unsafe-eval'";

HttpResponse Text(int status, std::string_view line) {
  return {status,
          {{"content-type", "text/plain; charset=utf-8"}},
          absl::StrCat(line, "\n")};
}

HttpResponse OnlyFor(const char* methods) {
  HttpResponse response = Text(405, "method not allowed");
  response.headers["allow"] = methods;
  return response;
}

bool IsRead(const HttpRequest& request) {
  return request.method == "GET" || request.method == "HEAD";
}

std::string_view HeaderOf(const HttpRequest& request, const std::string& name) {
  const auto header = request.headers.find(name);
  return header == request.headers.end() ? std::string_view() : header->second;
}

// Returns the host name in "host", "host:port" or an origin, without any
// brackets.
std::string NameIn(std::string_view authority) {
  authority.remove_prefix(authority.rfind('/') + 1);
  const bool bracketed = absl::ConsumePrefix(&authority, "[");
  return absl::AsciiStrToLower(
      authority.substr(0, authority.find(bracketed ? ']' : ':')));
}

const char* TypeOf(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".wasm")) return "application/wasm";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/plain; charset=utf-8";
}

}  // namespace

absl::StatusOr<std::string> ParseOrigin(std::string_view text) {
  std::string origin = absl::AsciiStrToLower(absl::StripSuffix(text, "/"));
  std::string_view rest = origin;
  const bool secure = absl::ConsumePrefix(&rest, "https://");
  if ((!secure && !absl::ConsumePrefix(&rest, "http://")) ||
      NameIn(rest).empty() ||
      rest.find_first_of("/*?#@ ") != std::string_view::npos) {
    return absl::InvalidArgumentError(
        "must be an origin, such as https://plans.example.com");
  }
  return std::string(absl::StripSuffix(origin, secure ? ":443" : ":80"));
}

HttpResponse Site::Answer(const HttpRequest& request) const {
  const std::string_view path =
      request.target.substr(0, request.target.find('?'));
  if (const auto probe = probes_.find(path); probe != probes_.end()) {
    if (!IsRead(request)) return OnlyFor("GET, HEAD");
    absl::StatusOr<std::string> body = probe->second();
    if (!body.ok()) return Text(503, body.status().message());
    return {200,
            {{"content-type", "text/plain; version=0.0.4; charset=utf-8"}},
            *std::move(body)};
  }
  if (!request.secure && !options_.tls.certificate.empty()) {
    return Text(403, "this server uses TLS: use https");
  }
  const std::string_view host = HeaderOf(request, "host");
  if (!IsOwnHost(host)) {
    return Text(
        403,
        "this Host is not the server's; allow its origin with --allow-origin");
  }
  const std::string_view origin = HeaderOf(request, "origin");
  const bool allowed = absl::c_linear_search(options_.allowed_origins, origin);
  if (request.headers.contains("origin") && !allowed &&
      origin != absl::StrCat(request.secure ? "https://" : "http://", host)) {
    return Text(
        403,
        "this Origin may not use the server; allow it with --allow-origin");
  }
  HttpResponse response = AnswerTrusted(request, path);
  response.headers["x-content-type-options"] = "nosniff";
  response.headers["vary"] = "Origin";
  if (allowed) response.headers["access-control-allow-origin"] = origin;
  return response;
}

// Guards against DNS rebinding: another site can point a name of its own here,
// but not an IP address.
bool Site::IsOwnHost(std::string_view host) const {
  const std::string name = NameIn(host);
  in6_addr address;
  return name == "localhost" ||
         name == absl::AsciiStrToLower(options_.http.host) ||
         inet_pton(AF_INET, name.c_str(), &address) == 1 ||
         inet_pton(AF_INET6, name.c_str(), &address) == 1 ||
         absl::c_any_of(
             options_.allowed_origins,
             [&](const std::string& origin) { return NameIn(origin) == name; });
}

HttpResponse Site::AnswerTrusted(const HttpRequest& request,
                                 std::string_view path) const {
  if (request.method == "OPTIONS") {
    return {204,
            {{"access-control-allow-methods", "POST"},
             {"access-control-allow-headers",
              absl::StrCat("authorization, content-type, grpc-timeout, "
                           "x-grpc-web, x-user-agent, ",
                           kSessionHeader)},
             {"access-control-max-age", "7200"}}};
  }
  const std::string_view name =
      path == "/" ? "index.html" : absl::StripPrefix(path, "/");
  if (const auto file = options_.viewer.find(name);
      file != options_.viewer.end()) {
    if (!IsRead(request)) return OnlyFor("GET, HEAD");
    const char* policy = name == kWorker ? kWorkerPolicy : kPolicy;
    return {200,
            {{"content-type", TypeOf(name)},
             {"content-security-policy", policy},
             {"referrer-policy", "no-referrer"},
             {"cache-control", "no-cache"}},
            std::string(file->second)};
  }
  return request.method == "POST" ? StartCall(request, path)
                                  : Text(404, "not found");
}

HttpResponse Site::StartCall(const HttpRequest& request,
                             std::string_view path) const {
  const std::string_view type = HeaderOf(request, "content-type");
  if (type != kGrpcWeb && type != "application/grpc-web") {
    return Text(415, absl::StrCat("the Content-Type must be ", kGrpcWeb));
  }
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("._/", c);
  };
  if (!path.starts_with('/') || !absl::c_all_of(path, is_plain)) {
    return Text(404, "not found");
  }
  Headers metadata;
  for (const char* name : kForwarded) {
    if (request.headers.contains(name)) {
      metadata[name] = HeaderOf(request, name);
    }
  }
  HttpResponse response = {200, {{"content-type", kGrpcWeb}}};
  auto call = request.has_room_for_call
                  ? bridge_.Start(std::string(path), metadata, request.body)
                  : absl::UnavailableError(
                        "the server has too many gRPC-Web calls open for its "
                        "limit on open files");
  if (call.ok()) {
    response.call = *std::move(call);
  } else {
    response.body = TrailersOf(call.status());
  }
  return response;
}

}  // namespace lintel::server
