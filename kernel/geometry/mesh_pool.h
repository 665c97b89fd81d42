#ifndef LINTEL_KERNEL_GEOMETRY_MESH_POOL_H_
#define LINTEL_KERNEL_GEOMETRY_MESH_POOL_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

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
  MeshPtr Intern(Mesh mesh) ABSL_LOCKS_EXCLUDED(mutex_);

  // Like Intern(build()), but does not call `build` while the mesh made for
  // `recipe` lives. The recipe must determine the mesh.
  MeshPtr Memoize(std::string_view recipe, absl::FunctionRef<Mesh()> build)
      ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  void ForgetDeadMeshes() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  absl::Mutex mutex_;
  absl::flat_hash_map<uint64_t, std::weak_ptr<const Mesh>> by_id_
      ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_map<std::string, std::weak_ptr<const Mesh>> by_recipe_
      ABSL_GUARDED_BY(mutex_);
  size_t sweep_at_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_MESH_POOL_H_
