#include "systems/shapes/shapes.h"

#include <algorithm>
#include <array>
#include <utility>

#include "kernel/geometry/extrude.h"
#include "systems/common/assembly.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/common/surface.h"
#include "systems/common/traits.h"
#include "systems/shapes/limits.h"
#include "systems/shapes/round.h"
#include "systems/shapes/supplied.h"

namespace lintel {
namespace {

constexpr std::string_view kSurface = "surface";

// Spheres are limited together, because a few bytes of input ask for a great
// many triangles.
constexpr Limit kMaxSphereTriangles = {"sphere-triangles", 5e7,
                                       "triangles in all spheres"};

template <typename... Kinds>
struct MeshSystem {
  static constexpr std::string_view kName = "shape.mesh";
  using Query = List<Kinds...>;
  using Reads = List<Own<Kinds>...>;
  using Writes = List<Parts>;
  using Node = NodeContext<MeshSystem>;

  static void BuildSheet(Node& node, const Shape& shape) {
    const auto draw = [](const Region& region, MeshBuilder& mesh) {
      AddSheet(region, 0, kSurface, mesh);
    };
    BuildSurface(node, shape, {{draw}});
  }

  static void Build(Node& node, const v1::Circle& circle) {
    BuildSheet(node,
               {Ellipse({circle.radius(), circle.radius()}, circle.sides())});
  }

  static void Build(Node& node, const v1::Rectangle& rectangle) {
    BuildSheet(node, {Rectangle({}, {rectangle.width(), rectangle.depth()})});
  }

  static void Build(Node& node, const v1::PolygonShape& polygon) {
    const Shape shape = ToShape(polygon.outline(), polygon.holes());
    CheckShape(node, shape);
    BuildSheet(node, shape);
  }

  static void Build(Node& node, const v1::Extrusion& extrusion) {
    const Shape shape = ToShape(extrusion.outline(), extrusion.holes());
    CheckShape(node, shape);
    const auto draw = [&](const Region& region, MeshBuilder& mesh) {
      AddPrism(region, 0, std::max(extrusion.height(), kSmallestFeature),
               {kSurface, kSurface, kSurface}, mesh);
    };
    BuildSurface(node, shape, {{draw}});
  }

  static void Build(Node& node, const v1::Box& box) {
    SetSketch(node, kSurface, {}, [&](const Sketch& sketch) {
      sketch.Block({}, ToVec3(box.size()));
    });
  }

  static void Build(Node& node, const v1::Sphere& sphere) {
    if (sphere.radius() < kSmallestFeature) return SetMesh(node, {});
    const std::array inputs = {sphere.radius(), 1.0 * sphere.sides()};
    node.Set(Parts::Of(node.meshes().Memoize(Recipe("sphere", inputs), [&] {
      MeshBuilder mesh;
      AddSphere(sphere.radius(), sphere.sides(), kSurface, mesh);
      return std::move(mesh).Build();
    })));
  }

  static void Build(Node& node, const v1::Cylinder& cylinder) {
    MeshBuilder mesh;
    if (std::min(cylinder.radius(), cylinder.height()) >= kSmallestFeature) {
      AddCylinder(cylinder.radius(), cylinder.height(), cylinder.sides(),
                  kSurface, mesh);
    }
    SetMesh(node, std::move(mesh).Build());
  }

  static void Build(Node& node, const v1::TriangleMesh& supplied) {
    MeshBuilder mesh;
    const Vec3 origin = AddSupplied(supplied, kSurface, mesh);
    SetMesh(node, std::move(mesh).Build(), origin);
  }

  static void BuildNode(Node& node) noexcept {
    const auto build = [&](const auto* shape) {
      if (shape != nullptr) Build(node, *shape);
    };
    (build(node.template Get<Kinds>()), ...);
  }
};

Usage TrianglesOfSphere(const v1::Node& node) {
  return {1.0 * node.sphere().sides() * node.sphere().sides(), "sphere.sides",
          "all"};
}

Usage TrianglesOf(const v1::Node& node) {
  const v1::TriangleMesh& mesh = node.mesh();
  return {std::max(mesh.indices_size() / 3.0, mesh.positions_size() / 9.0),
          "mesh"};
}

}  // namespace

Plugin ShapesPlugin() {
  constexpr SlotDefault kSolid = {kSurface, "#b8c0cc", 0.7};
  SlotDefault sheet = kSolid;
  sheet.double_sided = true;
  Plugin plugin("shapes");
  plugin.AddKind<v1::Circle>(LikeAGroup(), {sheet});
  plugin.AddKind<v1::Rectangle>(LikeAGroup(), {sheet});
  plugin.AddKind<v1::PolygonShape>(LikeAGroup(), {sheet});
  plugin.AddKind<v1::Box>(LikeAGroup(), {kSolid});
  plugin.AddKind<v1::Sphere>(
      LikeAGroup({{kMaxSphereTriangles, TrianglesOfSphere}}), {kSolid});
  plugin.AddKind<v1::Cylinder>(LikeAGroup(), {kSolid});
  plugin.AddKind<v1::Extrusion>(LikeAGroup(), {kSolid});
  plugin.AddKind<v1::TriangleMesh>(
      LikeAGroup({{kMaxMeshTriangles, TrianglesOf}}), {sheet}, {CheckSupplied});
  plugin.AddSystem<
      MeshSystem<v1::Circle, v1::Rectangle, v1::PolygonShape, v1::Box,
                 v1::Sphere, v1::Cylinder, v1::Extrusion, v1::TriangleMesh>>();
  plugin.Describe<v1::Circle, v1::Rectangle, v1::PolygonShape, v1::Box,
                  v1::Sphere, v1::Cylinder, v1::Extrusion, v1::TriangleMesh>(
      kProxyTraits);
  return plugin;
}

}  // namespace lintel
