#include "server/store/ack_file.h"

#include <xxhash.h>

#include <array>
#include <cstring>
#include <fstream>
#include <string>

#include "absl/algorithm/container.h"
#include "server/process/log.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

// An Ack as it is in the file. It fills one sector, so a power cut cannot tear
// it. Names are at most 128 bytes long, and are padded with zeros.
struct AckSlot {
  using Name = std::array<char, 244>;

  uint64_t commit = 0;
  uint64_t header_hash = 0;
  Name tenant = {};
  Name id = {};
  // The hash of the fields above.
  uint64_t checksum = 0;
};
static_assert(sizeof(AckSlot) == 512);

uint64_t HashOfHeader(std::string_view header) {
  return XXH3_64bits(header.data(), header.size());
}

uint64_t ChecksumOf(const AckSlot& slot) {
  return XXH3_64bits(&slot, offsetof(AckSlot, checksum));
}

std::string TextOf(const AckSlot::Name& name) {
  return {name.data(), strnlen(name.data(), name.size())};
}

Ack AckIn(const AckSlot& slot) {
  if (slot.checksum != ChecksumOf(slot)) return {};
  return {
      {TextOf(slot.tenant), TextOf(slot.id)}, slot.commit, slot.header_hash};
}

absl::Status WriteSlot(const PlainFile& file, size_t index, const Ack& ack) {
  AckSlot slot = {ack.commit, ack.header_hash};
  ack.key.tenant.copy(slot.tenant.data(), slot.tenant.size());
  ack.key.id.copy(slot.id.data(), slot.id.size());
  slot.checksum = ChecksumOf(slot);
  return file.Write(index * sizeof slot,
                    {reinterpret_cast<const char*>(&slot), sizeof slot});
}

}  // namespace

absl::StatusOr<std::vector<Ack>> AckFile::Read(
    const std::filesystem::path& path) {
  std::vector<Ack> acks;
  std::error_code error;
  if (!std::filesystem::exists(path, error) && !error) return acks;
  std::ifstream file(path, std::ios::binary);
  for (AckSlot slot; file.read(reinterpret_cast<char*>(&slot), sizeof slot);) {
    acks.push_back(AckIn(slot));
  }
  if (file.eof()) return acks;
  return absl::UnavailableError("cannot read " + path.string());
}

absl::Status AckFile::StartAt(const std::filesystem::path& path,
                              uint64_t commit) {
  ASSIGN_OR_RETURN(const PlainFile file, PlainFile::Open(path));
  RETURN_IF_ERROR(WriteSlot(file, 0, {.commit = commit}));
  return file.Sync();
}

absl::StatusOr<std::unique_ptr<AckFile>> AckFile::Open(
    const std::filesystem::path& path, const StoredHeaders& headers) {
  ASSIGN_OR_RETURN(const std::vector<Ack> acks, Read(path));
  ASSIGN_OR_RETURN(PlainFile file, PlainFile::Open(path));
  std::unique_ptr<AckFile> opened(new AckFile(std::move(file)));
  opened->Adopt(acks, headers);
  return opened;
}

AckFile::~AckFile() { SyncIfChanged(); }

// The slots differ from the store if the last process ended between a commit
// and its note, or was of a release that keeps no such file.
void AckFile::Adopt(const std::vector<Ack>& acks,
                    const StoredHeaders& headers) {
  std::map<SessionKey, std::string_view> unmatched(headers.begin(),
                                                   headers.end());
  for (size_t slot = 0; slot < acks.size(); ++slot) {
    const Ack& ack = acks[slot];
    if (const auto stored = unmatched.extract(ack.key)) {
      slot_of_[ack.key] = slot;
      if (ack.header_hash != HashOfHeader(stored.mapped())) {
        Set(ack.key, stored.mapped());
      }
    } else {
      free_slots_.push_back(slot);
      if (!ack.key.id.empty()) unwritten_[slot] = {};
    }
  }
  for (const auto& [key, header] : unmatched) Set(key, header);
}

absl::Status AckFile::Reserve(
    absl::Span<const Store::Write* const> writes) const {
  const size_t added = absl::c_count_if(writes, [&](const Store::Write* write) {
    return !slot_of_.contains(write->claim.key);
  });
  if (added == 0) return absl::OkStatus();
  return file_.Extend((slot_of_.size() + added) * sizeof(AckSlot));
}

void AckFile::Note(uint64_t commit,
                   absl::Span<const Store::Write* const> writes) {
  for (const Store::Write* write : writes) Set(write->claim.key, write->header);
  absl::Status status;
  while (status.ok() && !unwritten_.empty()) {
    auto& [slot, ack] = *unwritten_.begin();
    ack.commit = commit;
    status = WriteSlot(file_, slot, ack);
    if (status.ok()) unwritten_.erase(unwritten_.begin());
  }
  changed_ = true;
  // The commit stands, and the next one writes the slots that are left.
  if (!status.ok()) {
    LogWarning("store-ack-failed", {{"reason", status.message()}});
  }
}

// Gives the session a slot, or frees its slot if `header` is empty.
void AckFile::Set(const SessionKey& key, std::string_view header) {
  const auto [entry, is_new] = slot_of_.try_emplace(key, slot_of_.size());
  size_t& slot = entry->second;
  if (is_new && !free_slots_.empty()) {
    slot = free_slots_.back();
    free_slots_.pop_back();
  }
  if (!header.empty()) {
    unwritten_[slot] = {.key = key, .header_hash = HashOfHeader(header)};
    return;
  }
  unwritten_[slot] = {};
  free_slots_.push_back(slot);
  slot_of_.erase(entry);
}

void AckFile::SyncIfChanged() {
  if (changed_.exchange(false)) file_.Sync().IgnoreError();
}

}  // namespace lintel::server
