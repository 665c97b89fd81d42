#ifndef LINTEL_SERVER_STORE_STORE_H_
#define LINTEL_SERVER_STORE_STORE_H_

#include <compare>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "absl/types/span.h"

namespace lintel::server {

// Raised whenever an earlier release would misread what this one stores. An
// older store takes this version before anything is written to it.
inline constexpr int kStoreFormatVersion = 2;

// Identifies a session. Each tenant has ids of its own.
struct SessionKey {
  friend auto operator<=>(const SessionKey&, const SessionKey&) = default;

  std::string tenant;
  std::string id;
};

// The right to use a session. In a store with a directory, the session gets a
// new fence number whenever it changes owner, and a claim holds only while its
// fence is the latest.
struct Claim {
  SessionKey key;
  uint64_t fence = 0;
};

class Directory;

// A database of sessions, each a header and some numbered records. It does not
// look into them.
//
// Errors are RESOURCE_EXHAUSTED for a full disk, DATA_LOSS for damage, ABORTED
// for a claim that no longer holds, and otherwise UNAVAILABLE. Reads are
// thread-safe, and may run beside one Commit.
class Store {
 public:
  // A change to one session.
  struct Write {
    Claim claim;
    // If the header is empty, the session is erased with its records.
    std::string header;
    // If true, the session's existing records are deleted first.
    bool clear_records = false;
    // The number of the record to add, or 0 to add none.
    uint64_t record_number = 0;
    std::string record;
    // These repeat fields of the header, for a directory to sum and to search.
    uint64_t scene_bytes = 0;
    absl::Time expiry = absl::InfiniteFuture();
  };

  virtual ~Store() = default;

  // Null if one server has the store to itself.
  virtual Directory* directory() { return nullptr; }

  virtual absl::StatusOr<std::vector<std::pair<SessionKey, std::string>>>
  ReadHeaders() = 0;

  // Returns the session's records in order of number.
  virtual absl::StatusOr<std::vector<std::string>> ReadRecords(
      const Claim& claim) = 0;

  // Makes all of the writes or none, and returns once they would survive a
  // power cut. No two may be to the same session. With no writes, it tests that
  // the store can be written.
  virtual absl::Status Commit(absl::Span<const Write* const> writes) = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_STORE_H_
