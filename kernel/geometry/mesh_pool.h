#ifndef LINTEL_KERNEL_GEOMETRY_MESH_POOL_H_
#define LINTEL_KERNEL_GEOMETRY_MESH_POOL_H_

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/functional/function_ref.h"
#include "kernel/geometry/budget.h"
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
  // The pool's meshes count against `budget`, if there is one, while they live.
  explicit MeshPool(std::shared_ptr<GeometryBudget> budget = nullptr)
      : budget_(std::move(budget)) {}

  // Returns the live mesh with this content, or else `mesh`. If the budget has
  // no room for it, that halts the thread's Work.
  MeshPtr Intern(Mesh mesh);

  // Like Intern(build()), but does not call `build` while the mesh made for
  // `recipe` lives. The recipe must determine the mesh.
  MeshPtr Memoize(std::string_view recipe, absl::FunctionRef<Mesh()> build);

 private:
  const std::shared_ptr<GeometryBudget> budget_;
  WeakCache<Mesh> by_id_;
  WeakCache<Mesh> by_recipe_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_MESH_POOL_H_
