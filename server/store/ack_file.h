#ifndef LINTEL_SERVER_STORE_ACK_FILE_H_
#define LINTEL_SERVER_STORE_ACK_FILE_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "server/process/ticker.h"
#include "server/store/plain_file.h"
#include "server/store/sqlite_tables.h"
#include "server/store/store.h"

namespace lintel::server {

// The last acknowledged change to one session.
struct Ack {
  // The id is empty if the change erased the session.
  SessionKey key;
  // The number of the commit that made the change.
  uint64_t commit = 0;
  uint64_t header_hash = 0;
};

// A file beside the database, with a slot for each session's Ack.
//
// SQLite takes a damaged frame of its log for the end of the log, just as it
// does a commit that a crash left unfinished. This file tells the two apart. A
// slot is written only once its commit is on disk, so a slot with a higher
// number than the database's last commit proves that commits have been lost.
//
// Commits do not wait for the file to be synced, which happens once a second. A
// power cut can therefore leave it behind the database, but never ahead.
//
// For one thread at a time.
class AckFile {
 public:
  // Returns the content of each slot. One that is unused or unreadable gives an
  // Ack of commit 0, and a missing file has no slots. A server may be writing.
  static absl::StatusOr<std::vector<Ack>> Read(
      const std::filesystem::path& path);

  // Records, in a file that has no Acks, that commits up to number `commit`
  // were acknowledged. It returns once that is on disk.
  static absl::Status StartAt(const std::filesystem::path& path,
                              uint64_t commit);

  // Opens the file, or makes it, for a store that has `headers`.
  static absl::StatusOr<std::unique_ptr<AckFile>> Open(
      const std::filesystem::path& path, const StoredHeaders& headers);
  ~AckFile();

  // True if some slots do not match the store. The next Note writes them too.
  bool is_behind() const { return !unwritten_.empty(); }

  // Makes sure that the disk has room for noting the writes.
  absl::Status Reserve(absl::Span<const Store::Write* const> writes) const;
  // Notes the writes of a commit that is on disk.
  void Note(uint64_t commit, absl::Span<const Store::Write* const> writes);

 private:
  explicit AckFile(PlainFile file) : file_(std::move(file)) {}

  void Adopt(const std::vector<Ack>& acks, const StoredHeaders& headers);
  void Set(const SessionKey& key, std::string_view header);
  void SyncIfChanged();

  const PlainFile file_;
  // Every slot belongs to a session or is free.
  std::map<SessionKey, size_t> slot_of_;
  std::vector<size_t> free_slots_;
  // The new content of slots, which gets its commit number when it is written.
  std::map<size_t, Ack> unwritten_;
  std::atomic<bool> changed_ = false;
  const Ticker syncs_{absl::Seconds(1), [this] { SyncIfChanged(); }};
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_ACK_FILE_H_
