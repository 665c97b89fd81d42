#ifndef LINTEL_SERVER_STORE_ARCHIVE_H_
#define LINTEL_SERVER_STORE_ARCHIVE_H_

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/process/metrics.h"
#include "server/store/directory.h"
#include "server/store/group_commit.h"
#include "server/store/records.pb.h"
#include "server/store/store.h"

namespace lintel::server {

// Sessions in a store, each as a snapshot and the log since. A checksum ties
// every header and record to its place, so damage is found, and harms only its
// own session.
//
// Thread-safe, with one caller at a time for each session. Each change returns
// once it is durable.
class Archive {
 public:
  Archive(std::unique_ptr<Store> store, Metrics& metrics)
      : store_(std::move(store)), commits_(*store_, metrics) {}

  // Null if one server has the store to itself.
  Directory* directory() const { return store_->directory(); }

  // Unseal checks and parses one stored header, and List does so for every
  // session. A damaged header gives DATA_LOSS.
  static absl::StatusOr<store::Header> Unseal(const SessionKey& key,
                                              std::string_view header);
  absl::StatusOr<
      std::vector<std::pair<SessionKey, absl::StatusOr<store::Header>>>>
  List();

  // Returns the session's records: the snapshot, and then the log in order.
  absl::StatusOr<std::vector<store::Record>> Read(const Claim& claim,
                                                  const store::Header& header);

  // Append adds a record to the log, and PutSnapshot replaces all earlier
  // records. Both note the record in `header`, even if they then fail, and
  // store it too.
  absl::Status Append(const Claim& claim, store::Header& header,
                      const store::Record& record);
  absl::Status PutSnapshot(const Claim& claim, store::Header& header,
                           const store::Record& snapshot);

  absl::Status PutHeader(const Claim& claim, const store::Header& header);
  absl::Status Erase(const Claim& claim);

  // True if the log has outgrown both the snapshot and 64 KiB. Compacting only
  // then costs a constant share of what has been written.
  static bool WantsSnapshot(const store::Header& header);

  absl::Status health() const { return commits_.health(); }
  void Probe() { commits_.Probe(); }

 private:
  const std::unique_ptr<Store> store_;
  GroupCommit commits_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_ARCHIVE_H_
