#include "systems/element/element.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "kernel/geometry/creases.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/common/layers.h"
#include "systems/common/surface.h"
#include "systems/element/body.h"
#include "systems/element/space.h"
#include "systems/shapes/limits.h"

namespace lintel {
namespace {

using Shells = google::protobuf::RepeatedPtrField<v1::Shell>;

constexpr std::string_view kUnpainted = "surface";

// The mesh of a node's own shells.
struct ShellMesh {
  static constexpr std::string_view kName = "_ShellMesh";
  static constexpr bool kIsGeometry = true;

  friend bool operator==(const ShellMesh&, const ShellMesh&) = default;

  Part part;
};

void AddShell(const v1::Shell& shell, const Vec3& origin, MeshBuilder& mesh) {
  std::vector<Vec3> points(shell.positions_size() / 3);
  for (int i = 0; Vec3& point : points) {
    point = Vec3{shell.positions(i), shell.positions(i + 1),
                 shell.positions(i + 2)} -
            origin;
    i += 3;
  }
  std::map<uint32_t, std::vector<Triangle>> by_material;
  for (int i = 0; i < shell.indices_size(); i += 3) {
    by_material[shell.triangle_materials().empty()
                    ? 0
                    : shell.triangle_materials(i / 3)]
        .push_back(
            {shell.indices(i), shell.indices(i + 1), shell.indices(i + 2)});
  }
  for (const auto& [index, triangles] : by_material) {
    const bool painted =
        !shell.materials().empty() && !shell.materials(index).empty();
    AddCreased(painted ? std::string_view(shell.materials(index)) : kUnpainted,
               points, triangles, mesh);
  }
}

struct ShellSystem {
  static constexpr std::string_view kName = "element.shells";
  static constexpr size_t kCost = 4;
  using Query = List<v1::Element, v1::SharedShape>;
  using Reads = List<Own<v1::Element>, Own<v1::SharedShape>>;
  using Writes = List<ShellMesh>;

  static void BuildNode(NodeContext<ShellSystem>& node) noexcept {
    const v1::Element* const element = node.Get<v1::Element>();
    const Shells& shells = element != nullptr
                               ? element->shells()
                               : node.Get<v1::SharedShape>()->shells();
    if (shells.empty()) return;
    const Vec2 first = {shells[0].positions(0), shells[0].positions(2)};
    const Vec3 origin = AtHeight(NearbyOrigin({first, first}), 0);
    MeshBuilder builder;
    for (const v1::Shell& shell : shells) AddShell(shell, origin, builder);
    Mesh mesh = std::move(builder).Build();
    if (mesh.empty()) return;
    node.Set(ShellMesh{
        {node.meshes().Intern(std::move(mesh)), {.position = origin}}});
  }
};

// Returns the defaults by which each slot has the material of its own name.
auto MaterialsOfSlots(absl::Span<const Part> parts) {
  std::set<std::string_view> slots;
  for (const Part& part : parts) {
    for (const Mesh::Section& section : part.mesh->sections) {
      if (section.slot != kUnpainted) slots.insert(section.slot);
    }
  }
  std::vector<DefaultMaterial> defaults;
  defaults.reserve(slots.size());
  for (const std::string_view slot : slots) {
    defaults.push_back(
        {.slot = std::string(slot), .material_id = std::string(slot)});
  }
  return LayerMaterials({}, std::move(defaults));
}

struct ElementMeshSystem {
  static constexpr std::string_view kName = "element.mesh";
  using Query = List<v1::Element>;
  using Reads = List<Own<v1::Element>, Own<ShellMesh>, Named<ShellMesh>>;
  using Writes = List<Parts>;

  static void BuildNode(NodeContext<ElementMeshSystem>& node) noexcept {
    Parts parts;
    if (const ShellMesh* own = node.Get<ShellMesh>()) {
      parts.list.push_back(own->part);
    }
    for (const auto& instance : node.Get<v1::Element>()->instances()) {
      const ShellMesh* const shared =
          node.GetNamed<ShellMesh>(instance.shape());
      if (shared == nullptr) {
        return node.Warn(
            "shape-missing",
            absl::StrCat("element.instances names \"", instance.shape(),
                         "\", which is no node with shells; restore "
                         "it, or remove the instance"));
      }
      Transform pose = ToTransform(&instance.transform());
      pose.position = pose.Apply(shared->part.transform.position);
      parts.list.push_back({shared->part.mesh, pose});
    }
    if (parts.list.empty()) return;
    parts.default_materials = MaterialsOfSlots(parts.list);
    node.Set(std::move(parts));
  }
};

struct ElementBodySystem {
  static constexpr std::string_view kName = "element.body";
  using Query = List<v1::Element>;
  using Reads = List<Own<Parts>, Own<v1::Ifc>, Own<v1::Transform>>;
  using Writes = List<ElementBody>;

  static void BuildNode(NodeContext<ElementBodySystem>& node) noexcept {
    const Parts* const parts = node.Get<Parts>();
    node.Set(ElementBody{RoleOfElement(node.Get<v1::Ifc>()),
                         parts != nullptr ? parts->list : std::vector<Part>(),
                         Matrix::Of(ToTransform(node.Get<v1::Transform>()))});
  }
};

std::optional<Fault> CheckShell(const v1::Shell& shell) {
  const auto all_under = [](const auto& indices, uint32_t count) {
    return std::ranges::all_of(indices, [&](uint32_t i) { return i < count; });
  };
  if (shell.positions_size() % 3 != 0) {
    return Fault{"positions", "must have three numbers for each vertex"};
  }
  if (shell.indices_size() % 3 != 0) {
    return Fault{"indices", "must have three for each triangle"};
  }
  if (!all_under(shell.indices(), shell.positions_size() / 3)) {
    return Fault{"indices",
                 absl::StrCat("must be below ", shell.positions_size() / 3,
                              ", the number of vertices")};
  }
  if (!shell.triangle_materials().empty() &&
      (3 * shell.triangle_materials_size() != shell.indices_size() ||
       !all_under(shell.triangle_materials(), shell.materials_size()))) {
    return Fault{
        "triangle_materials",
        "must be empty, or have an index of `materials` for each triangle"};
  }
  return std::nullopt;
}

template <typename Kind>
std::optional<Fault> CheckShells(const Kind& kind) {
  for (int i = 0; i < kind.shells_size(); ++i) {
    if (std::optional<Fault> fault = CheckShell(kind.shells(i))) {
      fault->field = absl::StrCat("shells[", i, "].", fault->field);
      return fault;
    }
  }
  return std::nullopt;
}

const Shells& ShellsOf(const v1::Node& node) {
  return node.has_element() ? node.element().shells()
                            : node.shared_shape().shells();
}

Usage TrianglesOfShells(const v1::Node& node) {
  Usage usage = {0,
                 node.has_element() ? "element.shells" : "shared_shape.shells"};
  for (const v1::Shell& shell : ShellsOf(node)) {
    usage.amount += shell.indices_size() / 3.0;
  }
  return usage;
}

}  // namespace

Plugin ElementPlugin() {
  Archetype element = LikeAGroup({{kMaxMeshTriangles, TrianglesOfShells}});
  element.has_own_slots = [](const v1::Node&) { return true; };
  Plugin plugin("element");
  plugin.AddKind<v1::Element>(
      std::move(element),
      {{.slot = kUnpainted, .color = "#c9c6bf", .double_sided = true}},
      {CheckShells<v1::Element>});
  plugin.AddKind<v1::SharedShape>(
      {.gauges = {{kMaxMeshTriangles, TrianglesOfShells}}}, {},
      {CheckShells<v1::SharedShape>});
  plugin.AddSystem<ShellSystem>();
  plugin.AddSystem<ElementMeshSystem>();
  plugin.AddSystem<ElementBodySystem>();
  AddElementSpace(plugin);
  Traits traits = kProxyTraits;
  traits.variant = TraitsOfElement;
  plugin.Describe<v1::Element>(traits);
  return plugin;
}

}  // namespace lintel
