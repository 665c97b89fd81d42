#include "kernel/geometry/mesh_pool.h"

#include <utility>

namespace lintel {

MeshPtr MeshPool::Intern(Mesh mesh) {
  const Digest key = {mesh.id, 0};
  return by_id_.Keep(key, std::make_shared<const Mesh>(std::move(mesh)));
}

MeshPtr MeshPool::Memoize(std::string_view recipe,
                          absl::FunctionRef<Mesh()> build) {
  const Digest key = DigestOf(recipe);
  MeshPtr known = by_recipe_.Find(key);
  return known != nullptr ? known : by_recipe_.Keep(key, Intern(build()));
}

}  // namespace lintel
