#ifndef LINTEL_SERVER_STORE_POSTGRES_DIRECTORY_H_
#define LINTEL_SERVER_STORE_POSTGRES_DIRECTORY_H_

#include <memory>
#include <string>

#include "server/store/directory.h"
#include "server/store/postgres.h"

namespace lintel::server {

// Returns a directory that uses the tables that OpenPostgresStore has made. It
// opens one connection to `url` for leases, and does the rest of its work
// through `sessions`, which must outlive it.
std::unique_ptr<Directory> MakePostgresDirectory(const std::string& url,
                                                 Postgres& sessions);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_POSTGRES_DIRECTORY_H_
