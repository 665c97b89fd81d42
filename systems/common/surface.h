#ifndef LINTEL_SYSTEMS_COMMON_SURFACE_H_
#define LINTEL_SYSTEMS_COMMON_SURFACE_H_

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "kernel/geometry/mesh_builder.h"
#include "kernel/geometry/polygon.h"
#include "kernel/geometry/region.h"
#include "systems/common/display.h"

// What slabs, ceilings and zones share: a mesh over a polygon with holes.

namespace lintel {

// Returns an origin near `bounds`, on a 48 m grid, so that vertices relative to
// it keep their precision as floats. It is zero for a plan near the origin.
Vec2 NearbyOrigin(const Box& bounds);

// True if the ring winds round some area twice, or both ways, or is too tangled
// to tell.
bool CrossesItself(const Ring& ring);

// Warns of mistakes in `shape` that still leave something to build.
template <typename Node>
void CheckShape(Node& node, const Shape& shape) {
  if (CrossesItself(shape.outline)) {
    node.Warn("outline-crosses-itself",
              "the outline crosses itself; check the order of its points");
  }
  for (size_t i = 0; i < shape.holes.size(); ++i) {
    if (Overlap(shape.holes[i], shape.outline)) continue;
    node.Warn("hole-outside",
              absl::StrCat("holes[", i,
                           "] lies outside the outline; move or remove it"));
  }
}

// Draws one part of a node from its region.
struct SurfacePart {
  absl::FunctionRef<void(const Region&, MeshBuilder&)> draw;
  Part::Role role = Part::Role::kStructure;
  std::optional<Part::Layer> layer;
};

// Resolves `shape` to a region, and gives `node` each of `wanted` that draws
// something. Warns instead if the shape is too tangled or has no area.
template <typename Node>
void BuildSurface(Node& node, const Shape& shape,
                  absl::Span<const SurfacePart> wanted,
                  std::shared_ptr<const std::vector<DefaultMaterial>>
                      default_materials = nullptr) {
  const Vec2 origin = NearbyOrigin(BoundsOf(shape.outline));
  const Shape local = Translated(shape, -origin);
  const std::optional<Region> region =
      Resolve(local, FeatureSizeIn(BoundsOf(local.outline)));
  if (!region) {
    return node.Warn(
        "too-intricate",
        "its edges are tangled at a scale of 0.01 mm; simplify them");
  }
  Parts parts = {.default_materials = std::move(default_materials)};
  for (const auto& [draw, role, layer] : wanted) {
    MeshBuilder builder;
    draw(*region, builder);
    Mesh mesh = std::move(builder).Build();
    if (mesh.empty()) continue;
    parts.list.push_back({node.meshes().Intern(std::move(mesh)),
                          {.position = AtHeight(origin, 0)},
                          role,
                          layer});
  }
  if (parts.list.empty()) {
    return node.Warn(
        "no-area",
        "the outline less its holes has no area; check their points");
  }
  node.Set(std::move(parts));
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_SURFACE_H_
