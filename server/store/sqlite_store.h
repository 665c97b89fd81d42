#ifndef LINTEL_SERVER_STORE_SQLITE_STORE_H_
#define LINTEL_SERVER_STORE_SQLITE_STORE_H_

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "server/store/store.h"

namespace lintel::server {

bool HoldsSqliteStore(const std::filesystem::path& folder);

// Opens the store in a data folder, and makes both if need be. It holds the
// folder's lock until destroyed. A database that is damaged, or from a later
// release, is refused and left as it is.
//
// If the write-ahead log has lost acknowledged commits, this logs the fact,
// copies the store's files to a new folder within `folder`, and gives the
// sessions concerned a loss mark.
absl::StatusOr<std::unique_ptr<Store>> OpenSqliteStore(
    const std::filesystem::path& folder);

// Makes `copy` a data folder with the store as it is at one instant, and
// returns that copy, open for reading only. Sessions that have lost commits get
// their loss mark in the copy alone. A server may be using `folder`. Fails if
// `copy` already holds a store.
absl::StatusOr<std::unique_ptr<Store>> BackUpSqliteStore(
    const std::filesystem::path& folder, const std::filesystem::path& copy);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_SQLITE_STORE_H_
