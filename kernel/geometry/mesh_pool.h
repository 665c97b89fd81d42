#ifndef LINTEL_KERNEL_GEOMETRY_MESH_POOL_H_
#define LINTEL_KERNEL_GEOMETRY_MESH_POOL_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/synchronization/mutex.h"
#include "kernel/geometry/mesh.h"

namespace lintel {

// A key for MeshPool::Memoize: the builder's name and the bytes of all that it
// is given. `inputs` must have no padding.
template <typename Inputs>
  requires std::is_trivially_copyable_v<Inputs>
std::string Recipe(std::string_view builder, const Inputs& inputs) {
  return std::string(builder).append(reinterpret_cast<const char*>(&inputs),
                                     sizeof inputs);
}

// Makes equal meshes share their memory. It keeps no mesh alive. Thread-safe.
class MeshPool {
 public:
  // Returns the live mesh with this content, or else `mesh`.
  MeshPtr Intern(Mesh mesh);

  // Like Intern(build()), but does not call `build` while the mesh made for
  // `recipe` lives. The recipe must determine the mesh.
  MeshPtr Memoize(std::string_view recipe, absl::FunctionRef<Mesh()> build);

 private:
  // Each has its own lock, so that threads seldom meet.
  template <typename Key>
  class alignas(64) Shard {
   public:
    // Null if no such mesh lives.
    MeshPtr Find(const Key& key) ABSL_LOCKS_EXCLUDED(mutex_);
    // Returns the live mesh with that key, or else `mesh`.
    MeshPtr Keep(const Key& key, MeshPtr mesh) ABSL_LOCKS_EXCLUDED(mutex_);

   private:
    absl::Mutex mutex_;
    absl::flat_hash_map<Key, std::weak_ptr<const Mesh>> meshes_
        ABSL_GUARDED_BY(mutex_);
    size_t sweep_at_ ABSL_GUARDED_BY(mutex_) = 0;
  };

  static constexpr size_t kShards = 16;

  std::array<Shard<uint64_t>, kShards> by_id_;
  // By a hash of 128 bits.
  std::array<Shard<std::pair<uint64_t, uint64_t>>, kShards> by_recipe_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_MESH_POOL_H_
