#ifndef LINTEL_SERVER_STORE_STORE_H_
#define LINTEL_SERVER_STORE_STORE_H_

#include <compare>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"

namespace lintel::server {

// Raised whenever an earlier release would misread what this one stores.
inline constexpr int kStoreFormatVersion = 1;

// Each tenant has ids of its own.
struct SessionKey {
  friend auto operator<=>(const SessionKey&, const SessionKey&) = default;

  std::string tenant;
  std::string id;
};

// A database of sessions, each a header and some numbered records. It does not
// look into them.
//
// Errors are RESOURCE_EXHAUSTED for a full disk, DATA_LOSS for damage, and
// otherwise UNAVAILABLE. Reads are thread-safe, and may run beside one Commit.
class Store {
 public:
  // A change to one session.
  struct Write {
    SessionKey key;
    // Empty: the session is erased, with its records.
    std::string header;
    // Those that it has go first.
    bool clear_records = false;
    // 0 adds none.
    uint64_t record_number = 0;
    std::string record;
  };

  virtual ~Store() = default;

  virtual absl::StatusOr<std::vector<std::pair<SessionKey, std::string>>>
  ReadHeaders() = 0;

  // In order of number.
  virtual absl::StatusOr<std::vector<std::string>> ReadRecords(
      const SessionKey& key) = 0;

  // Makes all of the writes or none, and returns once they would outlive a
  // power cut. With no writes, it tests that it could.
  virtual absl::Status Commit(absl::Span<const Write* const> writes) = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_STORE_H_
