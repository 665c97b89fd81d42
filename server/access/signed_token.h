#ifndef LINTEL_SERVER_ACCESS_SIGNED_TOKEN_H_
#define LINTEL_SERVER_ACCESS_SIGNED_TOKEN_H_

#include <optional>
#include <string>

#include "server/access/grant.h"

// Returns a JSON Web Token for one session, signed with HS256. Its claims are
// `tenant`, `session`, `right` and `exp`.

namespace lintel::server {

std::string SignToken(const Grant& grant, const std::string& key);

// Returns the token's grant, or nullopt unless `key` signed it, it has every
// claim, and it is for viewing or editing. The caller must check the expiry.
// The grant has no quota.
std::optional<Grant> ReadSignedToken(const std::string& token,
                                     const std::string& key);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_ACCESS_SIGNED_TOKEN_H_
