#include "server/access/gate.h"

#include <cerrno>
#include <fstream>
#include <sstream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "server/access/signed_token.h"
#include "server/process/log.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

absl::StatusOr<std::string> ReadText(const std::string& path) {
  if (path.empty()) return "";
  const std::ifstream file(path);
  std::ostringstream text;
  errno = file ? 0 : errno;
  text << file.rdbuf();
  if (errno != 0) return absl::ErrnoToStatus(errno, "cannot read " + path);
  return std::move(text).str();
}

}  // namespace

absl::StatusOr<std::unique_ptr<Gate>> Gate::Open(TokenFiles files) {
  if (files.tokens.empty() && !files.signing_key.empty()) {
    return absl::InvalidArgumentError("--signing-key needs --tokens");
  }
  std::unique_ptr<Gate> gate(new Gate(std::move(files)));
  gate->last_read_ = gate->Read();
  RETURN_IF_ERROR(gate->Adopt(gate->last_read_));
  return gate;
}

absl::StatusOr<Grant> Gate::Identify(const std::string& token) const {
  if (files_.tokens.empty()) return Grant();
  if (token.empty()) {
    return absl::UnauthenticatedError(
        "this server needs a token: use --token, or the header `authorization: "
        "Bearer TOKEN`");
  }
  const std::shared_ptr<const Secrets> known = secrets();
  if (std::optional<Grant> listed = known->tokens.Find(token)) {
    return *std::move(listed);
  }
  std::optional<Grant> grant;
  if (!known->signing_key.empty()) {
    grant = ReadSignedToken(token, known->signing_key);
  }
  if (!grant || !known->tokens.Upholds(*grant)) {
    return absl::UnauthenticatedError("the token is not valid");
  }
  if (grant->expiry <= absl::Now()) {
    return absl::UnauthenticatedError("the token has expired");
  }

  return *std::move(grant);
}

absl::StatusOr<std::string> Gate::Sign(const Grant& grant) const {
  if (files_.signing_key.empty()) {
    return absl::FailedPreconditionError(
        "the server was started without --signing-key");
  }
  return SignToken(grant, secrets()->signing_key);
}

bool Gate::Reload() {
  const Texts texts = Read();
  if (std::exchange(last_read_, texts) != texts || texts == last_tried_) {
    return false;
  }
  const absl::Status status = Adopt(texts);
  if (status.ok()) {
    LogInfo("tokens-reloaded");
  } else {
    LogError("tokens-not-reloaded", {{"reason", status.message()}});
  }
  return status.ok();
}

Gate::Texts Gate::Read() const {
  return {ReadText(files_.tokens), ReadText(files_.signing_key)};
}

absl::Status Gate::Adopt(const Texts& texts) {
  last_tried_ = texts;
  if (!texts.tokens.ok()) return texts.tokens.status();
  if (!texts.signing_key.ok()) return texts.signing_key.status();
  const std::string_view key = absl::StripAsciiWhitespace(*texts.signing_key);
  absl::StatusOr<TokenList> tokens = TokenList::Parse(*texts.tokens, key);
  if (!tokens.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat(files_.tokens, ", ", tokens.status().message()));
  }

  if (!files_.signing_key.empty() && key.size() < kShortestKey) {
    return absl::InvalidArgumentError(
        absl::StrCat(files_.signing_key, " must hold at least ", kShortestKey,
                     " characters"));
  }
  absl::MutexLock lock(mutex_);
  secrets_ =
      std::make_shared<Secrets>(Secrets{*std::move(tokens), std::string(key)});
  return absl::OkStatus();
}

std::shared_ptr<const Gate::Secrets> Gate::secrets() const {
  absl::ReaderMutexLock lock(mutex_);
  return secrets_;
}

}  // namespace lintel::server
