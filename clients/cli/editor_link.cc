#include "clients/cli/editor_link.h"

#include <curl/curl.h>

#include <cstdlib>
#include <regex>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"

namespace lintel::cli {
namespace {

// The editor allows 120 requests a minute, which its own page shares.
constexpr absl::Duration kPollInterval = absl::Seconds(2);
constexpr absl::Duration kLeastInterval = absl::Milliseconds(250);
// The editor's own limit is 10 MiB by default.
constexpr size_t kLargestScene = 256 << 20;

using Request = std::unique_ptr<CURL, decltype(&curl_easy_cleanup)>;

// Finds the ids of server-sent events. It skips their data, which is a whole
// scene on one line.
class EventScanner {
 public:
  void Scan(std::string_view bytes) {
    constexpr size_t kLongestId = 64;
    for (const char byte : bytes) {
      if (byte != '\n' && byte != '\r') {
        if (line_.size() < kLongestId) line_ += byte;
        continue;
      }
      if (std::string_view id = line_;
          absl::ConsumePrefix(&id, "id:") && absl::SimpleAtoi(id, &last_id_)) {
        has_news_ = true;
      }
      line_.clear();
    }
  }

  // Forgets a line that a dropped connection cut short.
  void Restart() { line_.clear(); }
  bool TakeNews() { return std::exchange(has_news_, false); }
  uint64_t last_id() const { return last_id_; }

 private:
  std::string line_;
  uint64_t last_id_ = 0;
  bool has_news_ = false;
};

// Returns the error for a response that is not 200.
absl::Status Refusal(int64_t code, const std::string& body) {
  const std::string answer = absl::StrCat("the editor answered ", code);
  if (code == 401 || absl::StrContains(body, "scene_api_token_required")) {
    return absl::PermissionDeniedError(
        answer +
        "; set PASCAL_SCENE_API_TOKEN to the same token for it and for this "
        "command");
  }
  if (code == 404) {
    return absl::NotFoundError(answer + ": it has no such scene");
  }
  return code == 429 || code >= 500 ? absl::UnavailableError(answer)
                                    : absl::FailedPreconditionError(answer);
}

class CurlLink final : public EditorLink {
 public:
  CurlLink(std::string url, std::string token)
      : url_(std::move(url)), token_(std::move(token)) {}
  ~CurlLink() override { Disconnect(); }

  // Only the headers are read of a version that is known already.
  absl::StatusOr<std::optional<std::string>> FetchIfSaved() override {
    asked_ = absl::Now();
    body_.clear();
    const CURLcode result = curl_easy_perform(scene_.get());
    int64_t code = 0;
    curl_easy_getinfo(scene_.get(), CURLINFO_RESPONSE_CODE, &code);
    if (code == 200 && IsKnownVersion()) return std::nullopt;
    if (body_.size() > kLargestScene) {
      return absl::OutOfRangeError("the scene is over 256 MiB");
    }
    if (result != CURLE_OK) {
      return absl::UnavailableError(absl::StrCat("the editor does not answer: ",
                                                 curl_easy_strerror(result)));
    }
    if (code != 200) return Refusal(code, body_);
    version_ = VersionInHeaders();
    return std::move(body_);
  }

  void AwaitNews() override {
    if (events_ == nullptr && absl::Now() - connected_ >= kPollInterval) {
      Connect();
    }
    for (bool news = false;;) {
      int running = 0;
      curl_multi_perform(multi_.get(), &running);
      if (running == 0) Disconnect();
      news |= scanner_.TakeNews();
      const absl::Duration left =
          asked_ + (news ? kLeastInterval : kPollInterval) - absl::Now();
      if (left <= absl::ZeroDuration()) return;
      curl_multi_poll(multi_.get(), nullptr, 0,
                      absl::ToInt64Milliseconds(left) + 1, nullptr);
    }
  }

 private:
  // Redirects are not followed, so the token goes to no other host.
  Request RequestFor(const std::string& url, curl_write_callback receive) {
    Request request(curl_easy_init(), curl_easy_cleanup);
    CURL* const curl = request.get();
    curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, this);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 10L);
    // A stream that is alive has a comment every 15 seconds.
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 60L);
    curl_easy_setopt(curl, CURLOPT_NOPROXY, "localhost,127.0.0.1,::1");
    // The library's own certificates are where it was installed, not where it
    // runs.
    curl_easy_setopt(curl, CURLOPT_CAINFO, std::getenv("SSL_CERT_FILE"));
    curl_easy_setopt(curl, CURLOPT_CAPATH, "/etc/ssl/certs");
    if (!token_.empty()) {
      curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
      curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, token_.c_str());
    }
    return request;
  }

  std::string VersionInHeaders() const {
    curl_header* tag = nullptr;
    return curl_easy_header(scene_.get(), "ETag", 0, CURLH_HEADER, -1, &tag) ==
                   CURLHE_OK
               ? tag->value
               : "";
  }
  bool IsKnownVersion() const {
    return !version_.empty() && VersionInHeaders() == version_;
  }

  static size_t ReceiveScene(char* bytes, size_t, size_t count, void* self) {
    auto& link = *static_cast<CurlLink*>(self);
    if (link.IsKnownVersion() || link.body_.size() > kLargestScene) {
      return CURL_WRITEFUNC_ERROR;
    }
    link.body_.append(bytes, count);
    return count;
  }

  static size_t ReceiveEvents(char* bytes, size_t, size_t count, void* self) {
    static_cast<CurlLink*>(self)->scanner_.Scan({bytes, count});
    return count;
  }

  // The first stream replays every event of the scene, since no route gives the
  // latest id. Later ones go on from the last.
  void Connect() {
    connected_ = absl::Now();
    scanner_.Restart();
    events_ =
        RequestFor(absl::StrCat(url_, "/events?after=", scanner_.last_id()),
                   ReceiveEvents);
    curl_multi_add_handle(multi_.get(), events_.get());
  }

  void Disconnect() {
    if (events_ != nullptr) {
      curl_multi_remove_handle(multi_.get(), events_.get());
    }
    events_.reset();
  }

  const std::string url_;
  const std::string token_;
  const std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{
      curl_multi_init(), curl_multi_cleanup};
  const Request scene_ = RequestFor(url_, ReceiveScene);
  Request events_{nullptr, curl_easy_cleanup};
  EventScanner scanner_;
  std::string body_;
  // The ETag of the last scene that was returned.
  std::string version_;
  absl::Time asked_;
  absl::Time connected_;
};

}  // namespace

bool IsWebAddress(std::string_view input) {
  return absl::StartsWithIgnoreCase(input, "http://") ||
         absl::StartsWithIgnoreCase(input, "https://");
}

absl::StatusOr<std::unique_ptr<EditorLink>> EditorLink::Open(
    const std::string& address, const std::string& token) {
  static const std::regex route(
      R"((.+?)/(?:scene|editor|api/scenes)/([\w-]+)(?:/events)?/?(?:[?#].*)?)");
  std::smatch parts;
  if (address.size() > 2048 || !std::regex_match(address, parts, route)) {
    return absl::InvalidArgumentError(
        "that is not the address of a scene in the Pascal Editor, such as "
        "http://localhost:3000/scene/ID");
  }
  return std::make_unique<CurlLink>(parts.format("$1/api/scenes/$2"), token);
}

}  // namespace lintel::cli
