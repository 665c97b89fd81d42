#ifndef LINTEL_SERVER_ACCESS_SIGNED_TOKEN_H_
#define LINTEL_SERVER_ACCESS_SIGNED_TOKEN_H_

#include <optional>
#include <string>

#include "server/access/grant.h"

namespace lintel::server {

// Returns a JSON Web Token for one session, signed with HS256. Its claims are
// `tenant`, `session`, `right` and `exp`, and also `aud`, `maker` and
// `instance`.
std::string SignToken(const Grant& grant, const std::string& key);

// Returns the token's grant, or nullopt unless `key` signed it, it has the
// first four claims, it is for viewing or editing, and any `aud` includes
// "lintel". The caller must check the expiry, the maker and the session.
std::optional<Grant> ReadSignedToken(const std::string& token,
                                     const std::string& key);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_ACCESS_SIGNED_TOKEN_H_
