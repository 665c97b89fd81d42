#include "systems/common/assembly.h"

#include "absl/strings/str_cat.h"

namespace lintel {

void Assembly::Add(std::string_view name, std::string_view slot,
                   const Transform& pose,
                   absl::FunctionRef<void(const Sketch&)> draw) {
  MeshPtr mesh = meshes_.Memoize(absl::StrCat(name, ":", recipe_), [&] {
    MeshBuilder builder;
    draw(Sketch(builder, slot));
    return std::move(builder).Build();
  });
  // Multiplying by the identity frame clears any negative zeros.
  if (!mesh->empty()) parts_.list.push_back({std::move(mesh), Frame{} * pose});
}

Transform TurnedAbout(const Vec3& pivot, const Quaternion& turn) {
  return {pivot - turn.Rotate(pivot), turn};
}

}  // namespace lintel
