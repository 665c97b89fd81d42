#include "server/store/wal_scan.h"

#include <array>
#include <bit>
#include <cstdint>
#include <fstream>
#include <optional>

#include "absl/types/span.h"

// The format is described at https://sqlite.org/fileformat2.html#walformat.

namespace lintel::server {
namespace {

static_assert(std::endian::native == std::endian::little);

// Two 32-bit words as they are in the file, where numbers are big-endian.
using WordPair = std::array<uint32_t, 2>;

struct WalHeader {
  // The magic number, the version, the page size and a count of checkpoints.
  std::array<WordPair, 2> fields;
  WordPair salt;
  WordPair checksum;
};

struct WalFrame {
  bool ends_commit() const { return page_and_size[1] != 0; }

  // The page's number and, if the frame ends a commit, the database's size.
  WordPair page_and_size;
  // It changes each time that the log starts again from its first frame.
  WordPair salt;
  // It covers the header, and every frame up to this one.
  WordPair checksum;
  // Every store has SQLite's default page size.
  std::array<WordPair, 4096 / sizeof(WordPair)> page;
};

// Continues a stored checksum over `data`, and returns it as it would be
// stored.
WordPair ContinueChecksum(WordPair stored, absl::Span<const WordPair> data) {
  uint32_t first = __builtin_bswap32(stored[0]);
  uint32_t second = __builtin_bswap32(stored[1]);
  for (const WordPair& words : data) {
    first += words[0] + second;
    second += words[1] + first;
  }
  return {__builtin_bswap32(first), __builtin_bswap32(second)};
}

bool IsWhole(const WalHeader& header) {
  // A header of zeros has a valid checksum.
  return header.fields[0][0] != 0 &&
         header.checksum ==
             ContinueChecksum(ContinueChecksum({}, header.fields),
                              {header.salt});
}

bool Follows(const WalFrame& frame, const WalFrame& previous) {
  const WordPair start =
      ContinueChecksum(previous.checksum, {frame.page_and_size});
  return frame.salt == previous.salt &&
         frame.checksum == ContinueChecksum(start, frame.page);
}

template <typename Part>
bool ReadPart(std::ifstream& file, Part& part) {
  return file.read(reinterpret_cast<char*>(&part), sizeof part).good();
}

// Returns how many frames SQLite would read, if a finished commit lies beyond.
std::optional<int64_t> FindBreak(const std::filesystem::path& wal) {
  std::ifstream file(wal, std::ios::binary);
  WalHeader header;
  if (!ReadPart(file, header)) return std::nullopt;
  const bool has_header = IsWhole(header);
  bool is_broken = !has_header;
  int64_t readable = 0;
  WalFrame previous = {.salt = header.salt, .checksum = header.checksum};
  for (WalFrame frame; ReadPart(file, frame); previous = frame) {
    const bool follows = Follows(frame, previous);
    // Frames with another salt are left from before the log last started again.
    const bool is_current = !has_header || frame.salt == header.salt;
    if (is_broken && follows && is_current && previous.ends_commit()) {
      return readable;
    }
    is_broken = is_broken || !follows;
    if (!is_broken) ++readable;
  }
  return std::nullopt;
}

}  // namespace

// A writer that overtakes the scan looks like a break, but not twice in one
// place.
bool WalHidesCommits(const std::filesystem::path& wal) {
  const std::optional<int64_t> found = FindBreak(wal);
  return found.has_value() && found == FindBreak(wal);
}

}  // namespace lintel::server
