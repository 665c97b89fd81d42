#ifndef LINTEL_KERNEL_SCENE_COPY_ON_WRITE_H_
#define LINTEL_KERNEL_SCENE_COPY_ON_WRITE_H_

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <utility>

#include "absl/base/no_destructor.h"
#include "absl/container/flat_hash_map.h"

namespace lintel {

// Containers whose copies are cheap, because a copy shares its content with the
// original until one of them changes. A change then copies only the part that
// it touches. They make a snapshot, or a fork, of a whole scene cheap.
//
// Different copies may be used on different threads at once. A reference that a
// const method returned is valid until a non-const method of that copy is
// called. A mutable reference must not be written through once the container
// has been copied, because both copies would change.

// Holds one value, which starts as `T()` and is copied whole on the first
// change after it was shared.
template <typename T>
class CopyOnWrite {
 public:
  const T& operator*() const {
    static const absl::NoDestructor<T> kInitial;
    return value_ != nullptr ? *value_ : *kInitial;
  }
  const T* operator->() const { return &**this; }

  // Returns the value for changing, after copying it if it is shared. While it
  // is not shared, calls may run concurrently.
  T& Mutable() {
    if (value_.use_count() != 1) {
      value_ = value_ != nullptr ? std::make_shared<T>(*value_)
                                 : std::make_shared<T>();
    }
    // The fence orders this thread's writes after the last sharer's reads.
    std::atomic_thread_fence(std::memory_order_acquire);
    return *value_;
  }

 private:
  std::shared_ptr<T> value_;
};

// An array that can only grow, kept in chunks of 32 values that are shared one
// by one. The first change after a copy also copies the list of chunks.
template <typename T>
class SharedArray {
 public:
  size_t size() const { return size_; }

  // Appends values of `T()`. `size` must not be less than the present size.
  void resize(size_t size) {
    size_ = size;
    const size_t needed = (size + kChunkSize - 1) / kChunkSize;
    if (needed > chunk_count_) {
      CopyChunkList(std::max(needed, 2 * chunk_count_));
    }
  }

  const T& operator[](size_t i) const {
    return (*chunks_[i / kChunkSize])[i % kChunkSize];
  }

  // Returns a value for changing, and stops sharing its chunk even if the
  // caller only reads. Once this has been called for some indices, and until
  // the array is copied or resized, calls for those indices may run
  // concurrently.
  T& operator[](size_t i) {
    if (chunks_.use_count() != 1) CopyChunkList(chunk_count_);
    std::atomic_thread_fence(std::memory_order_acquire);
    return chunks_[i / kChunkSize].Mutable()[i % kChunkSize];
  }

 private:
  static constexpr size_t kChunkSize = 32;
  using Chunk = CopyOnWrite<std::array<T, kChunkSize>>;

  void CopyChunkList(size_t count) {
    auto chunks = std::make_shared<Chunk[]>(count);
    std::copy_n(chunks_.get(), chunk_count_, chunks.get());
    chunks_ = std::move(chunks);
    chunk_count_ = count;
  }

  std::shared_ptr<Chunk[]> chunks_;
  size_t chunk_count_ = 0;
  size_t size_ = 0;
};

// A hash map, kept in small shards that are shared one by one. A large value
// should be a CopyOnWrite, so that a shard stays cheap to copy.
template <typename Key, typename Value>
class SharedMap {
 public:
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  // Returns null if there is no such entry. A string_view finds a string.
  template <typename Like = Key>
  const Value* Find(const Like& key) const {
    if (empty()) return nullptr;
    const Shard& shard = *shards_[ShardOf(key)];
    const auto entry = shard.find(key);
    return entry == shard.end() ? nullptr : &entry->second;
  }

  // Returns the value for changing, after adding `Value()` if there is none.
  Value& operator[](const Key& key) {
    if (size_ >= kMeanShardSize * shards_.size()) Grow();
    const auto [entry, added] =
        shards_[ShardOf(key)].Mutable().try_emplace(key);
    size_ += added;
    return entry->second;
  }

  // Returns false if there was no such entry.
  bool Erase(const Key& key) {
    if (Find(key) == nullptr) return false;
    shards_[ShardOf(key)].Mutable().erase(key);
    --size_;
    return true;
  }

 private:
  using Shard = absl::flat_hash_map<Key, Value>;

  static constexpr size_t kMeanShardSize = 128;

  // Returns the index of the key's shard. It is taken from the hash's bits 36
  // and up, which a shard's own small table makes little use of. The number of
  // shards is a power of two.
  template <typename Like>
  size_t ShardOf(const Like& key) const {
    return (typename Shard::hasher()(key) >> 36) & (shards_.size() - 1);
  }

  void Grow() {
    SharedArray<CopyOnWrite<Shard>> old = std::exchange(shards_, {});
    shards_.resize(std::max<size_t>(4 * old.size(), 1));
    for (size_t i = 0; i < old.size(); ++i) {
      for (auto& [key, value] : old[i].Mutable()) {
        shards_[ShardOf(key)].Mutable().emplace(key, std::move(value));
      }
    }
  }

  SharedArray<CopyOnWrite<Shard>> shards_;
  size_t size_ = 0;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_COPY_ON_WRITE_H_
