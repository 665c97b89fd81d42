#include "server/access/signed_token.h"

#include <jwt-cpp/traits/boost-json/defaults.h>

#include <exception>

#include "wire/session_id.h"

namespace lintel::server {

namespace {

// The tolerance for the clock of another signer with the same key. It does not
// apply to expiry.
constexpr size_t kClockSkewSeconds = 60;
constexpr char kAudience[] = "lintel";

}  // namespace

std::string SignToken(const Grant& grant, const std::string& key) {
  return jwt::create()
      .set_type("JWT")
      .set_payload_claim("tenant", jwt::claim(grant.tenant))
      .set_payload_claim("session", jwt::claim(grant.session))
      .set_payload_claim("right", jwt::claim(NameOf(grant.right)))
      .set_payload_claim("maker", jwt::claim(grant.maker))
      .set_payload_claim("instance", jwt::claim(*grant.instance))
      .set_audience(kAudience)
      .set_expires_at(absl::ToChronoTime(grant.expiry))
      .sign(jwt::algorithm::hs256(key));
}

std::optional<Grant> ReadSignedToken(const std::string& token,
                                     const std::string& key) {
  try {
    const auto claims = jwt::decode(token);
    std::error_code error;
    jwt::verify()
        .allow_algorithm(jwt::algorithm::hs256(key))
        .with_claim("exp", [](const auto&, std::error_code&) {})
        .leeway(kClockSkewSeconds)
        .verify(claims, error);
    Grant grant = {
        .tenant = claims.get_payload_claim("tenant").as_string(),
        .right = RightNamed(claims.get_payload_claim("right").as_string()),
        .session = claims.get_payload_claim("session").as_string(),
        .expiry =
            absl::FromUnixSeconds(0) +
            absl::Seconds(
                claims.get_payload_claim("exp").to_json().to_number<double>())};
    if (claims.has_payload_claim("maker")) {
      grant.maker = claims.get_payload_claim("maker").as_string();
    }
    if (claims.has_payload_claim("instance")) {
      grant.instance = claims.get_payload_claim("instance").as_string();
    }
    if (claims.has_issued_at()) {
      grant.created_by = absl::FromChrono(claims.get_issued_at()) +
                         absl::Seconds(kClockSkewSeconds);
    }
    const bool is_anothers =
        claims.has_audience() && !claims.get_audience().contains(kAudience);
    if (error || is_anothers || !CheckSessionId(grant.session).ok() ||
        (grant.right != v1::RIGHT_VIEW && grant.right != v1::RIGHT_EDIT)) {
      return std::nullopt;
    }
    return grant;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace lintel::server
