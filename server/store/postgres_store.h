#ifndef LINTEL_SERVER_STORE_POSTGRES_STORE_H_
#define LINTEL_SERVER_STORE_POSTGRES_STORE_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/store/store.h"

namespace lintel::server {

// Opens the store in a database, and makes its tables if need be. `url` is any
// that libpq reads. A store from a later release is refused and left as it is.
// The store and its directory open at most six connections between them.
absl::StatusOr<std::unique_ptr<Store>> OpenPostgresStore(
    const std::string& url);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_POSTGRES_STORE_H_
