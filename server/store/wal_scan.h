#ifndef LINTEL_SERVER_STORE_WAL_SCAN_H_
#define LINTEL_SERVER_STORE_WAL_SCAN_H_

#include <filesystem>

namespace lintel::server {

// True if SQLite would stop reading this write-ahead log before a commit that
// is known to have finished, because a later transaction builds on it. So it is
// false for a log that a crash has torn. It also cannot tell of a log that is
// missing, was cut short, or is damaged at its end. A server may be writing.
bool WalHidesCommits(const std::filesystem::path& wal);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_WAL_SCAN_H_
