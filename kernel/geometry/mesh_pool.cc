#include "kernel/geometry/mesh_pool.h"

#include <memory>
#include <utility>

#include "kernel/geometry/work.h"

namespace lintel {
namespace {

struct ChargedMesh {
  ChargedMesh(Mesh content, std::shared_ptr<GeometryBudget> budget)
      : mesh(std::move(content)), charge(std::move(budget)) {}

  Mesh mesh;
  Charge charge;
};

}  // namespace

MeshPtr MeshPool::Intern(Mesh mesh) {
  const Digest key = {mesh.id, 0};
  if (MeshPtr known = by_id_.Find(key)) return known;
  const auto made = std::make_shared<ChargedMesh>(std::move(mesh), budget_);
  MeshPtr shared(made, &made->mesh);
  if (made->charge.Resize(shared->bytes())) {
    return by_id_.Keep(key, std::move(shared));
  }
  Work::RunOutOfRoom();
  return shared;
}

MeshPtr MeshPool::Memoize(std::string_view recipe,
                          absl::FunctionRef<Mesh()> build) {
  const Digest key = DigestOf(recipe);
  if (MeshPtr known = by_recipe_.Find(key)) return known;
  MeshPtr mesh = Intern(build());
  return Work::Halted() ? mesh : by_recipe_.Keep(key, std::move(mesh));
}

}  // namespace lintel
