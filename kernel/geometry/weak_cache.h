#ifndef LINTEL_KERNEL_GEOMETRY_WEAK_CACHE_H_
#define LINTEL_KERNEL_GEOMETRY_WEAK_CACHE_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/container/flat_hash_map.h"
#include "absl/synchronization/mutex.h"

namespace lintel {

// A 128-bit hash, which is long enough to stand for its input.
using Digest = std::pair<uint64_t, uint64_t>;

Digest DigestOf(std::string_view bytes);

// Finds immutable values by digest for as long as someone else holds them. It
// keeps no value alive. Thread-safe.
template <typename T>
class WeakCache {
 public:
  using Pointer = std::shared_ptr<const T>;

  // Returns null if no value with this key is alive.
  Pointer Find(const Digest& key) {
    Shard& shard = shards_[key.first % kShards];
    absl::MutexLock lock(shard.mutex);
    const auto entry = shard.values.find(key);
    return entry == shard.values.end() ? nullptr : entry->second.lock();
  }

  // Returns the live value with this key, or else records and returns `value`.
  Pointer Keep(const Digest& key, Pointer value) {
    Shard& shard = shards_[key.first % kShards];
    absl::MutexLock lock(shard.mutex);
    // Sweeping each time the table has doubled costs a constant for each value.
    if (shard.values.size() >= shard.sweep_at) {
      absl::erase_if(shard.values,
                     [](const auto& entry) { return entry.second.expired(); });
      shard.sweep_at = 2 * shard.values.size() + 2;
    }
    std::weak_ptr<const T>& entry = shard.values[key];
    if (Pointer known = entry.lock()) return known;
    entry = value;
    return value;
  }

 private:
  // Each shard has its own lock, so that threads seldom contend.
  struct alignas(64) Shard {
    absl::Mutex mutex;
    absl::flat_hash_map<Digest, std::weak_ptr<const T>> values
        ABSL_GUARDED_BY(mutex);
    size_t sweep_at ABSL_GUARDED_BY(mutex) = 0;
  };

  static constexpr size_t kShards = 16;

  std::array<Shard, kShards> shards_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_WEAK_CACHE_H_
