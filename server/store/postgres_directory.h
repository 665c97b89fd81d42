#ifndef LINTEL_SERVER_STORE_POSTGRES_DIRECTORY_H_
#define LINTEL_SERVER_STORE_POSTGRES_DIRECTORY_H_

#include <memory>
#include <string>

#include "server/store/directory.h"

namespace lintel::server {

// Returns a directory that uses the tables that OpenPostgresStore has made.
std::unique_ptr<Directory> MakePostgresDirectory(const std::string& url);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_POSTGRES_DIRECTORY_H_
