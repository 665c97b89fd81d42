#include "kernel/geometry/mesh_pool.h"

#include <xxhash.h>

#include <utility>

namespace lintel {

MeshPtr MeshPool::Intern(Mesh mesh) {
  const uint64_t id = mesh.id;
  return by_id_[id % kShards].Keep(
      id, std::make_shared<const Mesh>(std::move(mesh)));
}

MeshPtr MeshPool::Memoize(std::string_view recipe,
                          absl::FunctionRef<Mesh()> build) {
  const XXH128_hash_t hash = XXH3_128bits(recipe.data(), recipe.size());
  const std::pair<uint64_t, uint64_t> key = {hash.low64, hash.high64};
  auto& shard = by_recipe_[hash.low64 % kShards];
  MeshPtr known = shard.Find(key);
  return known != nullptr ? known : shard.Keep(key, Intern(build()));
}

template <typename Key>
MeshPtr MeshPool::Shard<Key>::Find(const Key& key) {
  absl::MutexLock lock(mutex_);
  const auto entry = meshes_.find(key);
  return entry == meshes_.end() ? nullptr : entry->second.lock();
}

// Sweeps each time the table has doubled, so at a constant cost a mesh.
template <typename Key>
MeshPtr MeshPool::Shard<Key>::Keep(const Key& key, MeshPtr mesh) {
  absl::MutexLock lock(mutex_);
  if (meshes_.size() >= sweep_at_) {
    absl::erase_if(meshes_,
                   [](const auto& entry) { return entry.second.expired(); });
    sweep_at_ = 2 * meshes_.size() + 2;
  }
  std::weak_ptr<const Mesh>& entry = meshes_[key];
  if (MeshPtr known = entry.lock()) return known;
  entry = mesh;
  return mesh;
}

}  // namespace lintel
