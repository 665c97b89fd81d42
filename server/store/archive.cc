#include "server/store/archive.h"

#include <xxhash.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "server/store/loss_mark.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

using google::protobuf::Message;

// The header's number in its checksum. Records are numbered from 1.
constexpr uint64_t kHeaderNumber = 0;
constexpr size_t kChecksumBytes = sizeof(XXH64_canonical_t);
constexpr uint64_t kSmallLogBytes = 64 << 10;
// SQLite and PostgreSQL refuse a value of 1 GB, and Protobuf serialises a
// message of 2 GB as nothing at all.
constexpr size_t kLargestRecordBytes = 900'000'000;

absl::Status CheckSize(const store::Record& record) {
  if (record.ByteSizeLong() <= kLargestRecordBytes) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("the store takes at most ", kLargestRecordBytes,
                   " bytes at once, so nothing was changed"));
}

std::string Checksum(const SessionKey& key, uint64_t number,
                     std::string_view bytes) {
  const std::string place = absl::StrCat(key.tenant, "/", key.id, "/", number);
  XXH64_canonical_t sum;
  XXH64_canonicalFromHash(
      &sum, XXH3_64bits_withSeed(bytes.data(), bytes.size(),
                                 XXH3_64bits(place.data(), place.size())));
  return {std::begin(sum.digest), std::end(sum.digest)};
}

// Returns the serialised message followed by its checksum.
std::string Seal(const SessionKey& key, uint64_t number,
                 const Message& message) {
  std::string bytes = message.SerializeAsString();
  bytes += Checksum(key, number, bytes);
  return bytes;
}

bool UnsealInto(const SessionKey& key, uint64_t number, std::string_view sealed,
                Message& message) {
  if (sealed.size() < kChecksumBytes) return false;
  const std::string_view bytes =
      sealed.substr(0, sealed.size() - kChecksumBytes);
  return sealed.ends_with(Checksum(key, number, bytes)) &&
         message.ParseFromString(bytes);
}

Store::Write WriteOf(const Claim& claim, const store::Header& header,
                     Store::Write write = {}) {
  write.claim = claim;
  write.header = Seal(claim.key, kHeaderNumber, header);
  write.scene_bytes = header.scene_bytes();
  if (header.has_expire_time()) {
    write.expiry = absl::FromUnixSeconds(header.expire_time().seconds());
  }
  // An ephemeral session is due for deletion as soon as it has no owner.
  if (header.ephemeral()) write.expiry = absl::UnixEpoch();
  return write;
}

}  // namespace

absl::StatusOr<store::Header> Archive::Unseal(const SessionKey& key,
                                              std::string_view header) {
  store::Header parsed;
  if (UnsealInto(key, kHeaderNumber, header, parsed)) return parsed;
  const std::optional<std::string_view> last = UnderLossMark(header);
  if (last && last->empty()) {
    return absl::DataLossError("the store's log has lost all of it");
  }
  if (last && UnsealInto(key, kHeaderNumber, *last, parsed)) {
    return absl::DataLossError(
        absl::StrCat("the store's log has lost what followed its revision ",
                     parsed.revision()));
  }
  return absl::DataLossError("its header fails its checksum");
}

absl::StatusOr<
    std::vector<std::pair<SessionKey, absl::StatusOr<store::Header>>>>
Archive::List() {
  ASSIGN_OR_RETURN(const auto stored, store_->ReadHeaders());
  std::vector<std::pair<SessionKey, absl::StatusOr<store::Header>>> sessions;
  sessions.reserve(stored.size());
  for (const auto& [key, sealed] : stored) {
    sessions.emplace_back(key, Unseal(key, sealed));
  }
  return sessions;
}

absl::StatusOr<std::vector<store::Record>> Archive::Read(
    const Claim& claim, const store::Header& header) {
  ASSIGN_OR_RETURN(const std::vector<std::string> stored,
                   store_->ReadRecords(claim));
  const uint64_t count = header.last_record() - header.first_record() + 1;
  if (stored.size() != count) {
    return absl::DataLossError(
        absl::StrCat("it has ", stored.size(), " records of ", count));
  }
  std::vector<store::Record> records(count);
  for (size_t i = 0; i < count; ++i) {
    const uint64_t number = header.first_record() + i;
    if (!UnsealInto(claim.key, number, stored[i], records[i])) {
      return absl::DataLossError(
          absl::StrCat("its record ", number, " fails its checksum"));
    }
  }
  return records;
}

absl::Status Archive::Append(const Claim& claim, store::Header& header,
                             const store::Record& record) {
  RETURN_IF_ERROR(CheckSize(record));
  const uint64_t number = header.last_record() + 1;
  Store::Write write = {.record_number = number,
                        .record = Seal(claim.key, number, record)};
  header.set_last_record(number);
  header.set_log_bytes(header.log_bytes() + write.record.size());
  return commits_.Commit(WriteOf(claim, header, std::move(write)));
}

absl::Status Archive::PutSnapshot(const Claim& claim, store::Header& header,
                                  const store::Record& snapshot) {
  RETURN_IF_ERROR(CheckSize(snapshot));
  const uint64_t number = header.last_record() + 1;
  Store::Write write = {.clear_records = true,
                        .record_number = number,
                        .record = Seal(claim.key, number, snapshot)};
  header.set_first_record(number);
  header.set_last_record(number);
  header.set_snapshot_bytes(write.record.size());
  header.clear_log_bytes();
  return commits_.Commit(WriteOf(claim, header, std::move(write)));
}

absl::Status Archive::PutHeader(const Claim& claim,
                                const store::Header& header) {
  return commits_.Commit(WriteOf(claim, header));
}

absl::Status Archive::Erase(const Claim& claim) {
  return commits_.Commit({claim});
}

bool Archive::WantsSnapshot(const store::Header& header) {
  return header.log_bytes() > std::max(header.snapshot_bytes(), kSmallLogBytes);
}

}  // namespace lintel::server
