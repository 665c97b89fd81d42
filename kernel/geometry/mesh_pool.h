#ifndef LINTEL_KERNEL_GEOMETRY_MESH_POOL_H_
#define LINTEL_KERNEL_GEOMETRY_MESH_POOL_H_

#include <string>
#include <string_view>
#include <type_traits>

#include "absl/functional/function_ref.h"
#include "kernel/geometry/mesh.h"
#include "kernel/geometry/weak_cache.h"

namespace lintel {

// Returns a key for MeshPool::Memoize: the builder's name and the bytes of all
// its inputs. `inputs` must have no padding.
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
  WeakCache<Mesh> by_id_;
  WeakCache<Mesh> by_recipe_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_MESH_POOL_H_
