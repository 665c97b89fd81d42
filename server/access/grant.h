#ifndef LINTEL_SERVER_ACCESS_GRANT_H_
#define LINTEL_SERVER_ACCESS_GRANT_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "lintel/v1/service.pb.h"
#include "server/limits/ledger.h"

namespace lintel::server {

// What a token allows. The default allows everything, to the default tenant.
struct Grant {
  std::string tenant = kDefaultTenant;
  v1::Right right = v1::RIGHT_ADMIN;
  // The one session that the token is for. Empty means all of the tenant's.
  std::string session;
  absl::Time expiry = absl::InfiniteFuture();
  // Names the line of the tokens file that the grant comes from, and reveals
  // nothing of its secret. It is empty in a token that a user's backend signed.
  std::string maker;
  // If they are set, the session must have this `instance`, and must not have
  // been created after this time.
  std::optional<std::string> instance;
  absl::Time created_by = absl::InfiniteFuture();
};

// Returns "view", "edit" or "admin".
inline std::string NameOf(v1::Right right) {
  return absl::AsciiStrToLower(
      absl::StripPrefix(v1::Right_Name(right), "RIGHT_"));
}

// Returns the right that NameOf gives this name, or RIGHT_UNSPECIFIED.
inline v1::Right RightNamed(std::string_view name) {
  for (const v1::Right right :
       {v1::RIGHT_VIEW, v1::RIGHT_EDIT, v1::RIGHT_ADMIN}) {
    if (name == NameOf(right)) return right;
  }
  return v1::RIGHT_UNSPECIFIED;
}

}  // namespace lintel::server

#endif  // LINTEL_SERVER_ACCESS_GRANT_H_
