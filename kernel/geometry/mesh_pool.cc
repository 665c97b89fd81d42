#include "kernel/geometry/mesh_pool.h"

#include <utility>

namespace lintel {

MeshPtr MeshPool::Intern(Mesh mesh) {
  MeshPtr fresh = std::make_shared<const Mesh>(std::move(mesh));
  absl::MutexLock lock(mutex_);
  ForgetDeadMeshes();
  std::weak_ptr<const Mesh>& entry = by_id_[fresh->id];
  if (MeshPtr known = entry.lock()) return known;
  entry = fresh;
  return fresh;
}

MeshPtr MeshPool::Memoize(std::string_view recipe,
                          absl::FunctionRef<Mesh()> build) {
  {
    absl::MutexLock lock(mutex_);
    if (const auto entry = by_recipe_.find(recipe); entry != by_recipe_.end()) {
      if (MeshPtr known = entry->second.lock()) return known;
    }
  }
  MeshPtr mesh = Intern(build());
  absl::MutexLock lock(mutex_);
  by_recipe_[recipe] = mesh;
  return mesh;
}

// Sweeps each time the tables have doubled, so at a constant cost a mesh.
void MeshPool::ForgetDeadMeshes() {
  if (by_id_.size() + by_recipe_.size() < sweep_at_) return;
  const auto is_dead = [](const auto& entry) { return entry.second.expired(); };
  absl::erase_if(by_id_, is_dead);
  absl::erase_if(by_recipe_, is_dead);
  sweep_at_ = 2 * (by_id_.size() + by_recipe_.size()) + 64;
}

}  // namespace lintel
