#include <set>
#include <string>
#include <utility>
#include <vector>

#include "systems/common/assembly.h"
#include "systems/common/kinds.h"
#include "systems/common/layers.h"
#include "systems/common/symbols.h"
#include "systems/furniture/block_faces.h"
#include "systems/furniture/kinds.h"
#include "systems/slab/support.h"

namespace lintel {
namespace {

constexpr std::string_view kBlockBody = "body";

void AddBlockFace(const v1::Block& block, const v1::Block::Face& face,
                  MeshBuilder& mesh) {
  const std::optional<Frame> frame = FrameOfFace(block, face);
  if (!frame) return;
  const Matrix axes = Matrix::Of({.rotation = frame->rotation});
  std::vector<Vec3> corners;
  Ring flat;
  std::vector<Edge> edges;
  for (const int index : face.corners()) {
    const uint32_t next = (corners.size() + 1) % face.corners_size();
    edges.push_back({static_cast<uint32_t>(corners.size()), next});
    corners.push_back(ToVec3(block.vertices(index)));
    const Vec3 offset = corners.back() - frame->position;
    flat.push_back({Dot(offset, axes.axes[0]), Dot(offset, axes.axes[1])});
  }
  std::vector<Triangle> triangles;
  Triangulate(flat, edges, triangles);
  // A face need not be quite flat, so each triangle has its own normal.
  mesh.AddTriangles(face.slot(), corners, triangles, {}, {});
}

// Makes each of the block's own slots look like its body.
auto MaterialsOfBlock(const v1::Block& block) {
  std::set<std::string> slots;
  for (const v1::Block::Face& face : block.faces()) slots.insert(face.slot());
  slots.erase(std::string(kBlockBody));
  std::vector<DefaultMaterial> defaults;
  defaults.reserve(slots.size());
  for (const std::string& slot : slots) {
    defaults.push_back({slot, std::string(kBlockBody)});
  }
  return defaults.empty() ? nullptr : LayerMaterials({}, std::move(defaults));
}

struct BlockPlaceSystem {
  static constexpr std::string_view kName = "block.place";
  using Query = List<v1::Block>;
  using Reads = List<Own<v1::Block>, Own<v1::Transform>, OfParent<Storey>,
                     OfParent<Ground>, Nearby<SlabFloor>>;
  using Writes = List<Placement>;

  static void BuildNode(NodeContext<BlockPlaceSystem>& node) noexcept {
    const v1::Block& block = *node.Get<v1::Block>();
    Box plan;
    for (const v1::Vector& vertex : block.vertices()) {
      plan.Add(InPlan(ToVec3(vertex)));
    }
    Transform middle = ToTransform(node.Get<v1::Transform>());
    middle.position = middle.Apply(AtHeight(plan.centre(), 0));
    const SupportRectangle foot = SupportRectangle::Of(middle, plan.size());
    node.Set(Placement{
        Frame::At({0, LiftOf(node, {&foot, 1}, block.support()), 0})});
  }
};

struct BlockMeshSystem {
  static constexpr std::string_view kName = "block.mesh";
  using Query = List<v1::Block>;
  using Reads = List<Own<v1::Block>>;
  using Writes = List<Parts>;

  static void BuildNode(NodeContext<BlockMeshSystem>& node) noexcept {
    const v1::Block& block = *node.Get<v1::Block>();
    MeshBuilder builder;
    for (const v1::Block::Face& face : block.faces()) {
      if (Work::Halted()) return;
      AddBlockFace(block, face, builder);
    }
    Mesh mesh = std::move(builder).Build();
    if (mesh.empty()) return SetMesh(node, {});
    Parts parts = Parts::Of(node.meshes().Intern(std::move(mesh)));
    parts.default_materials = MaterialsOfBlock(block);
    node.Set(std::move(parts));
  }
};

std::optional<Fault> CheckBlock(const v1::Block& block) {
  constexpr size_t kMostSlots = 256;
  std::set<std::string_view> slots;
  for (int i = 0; i < block.faces_size(); ++i) {
    slots.insert(block.faces(i).slot());
    if (slots.size() > kMostSlots) {
      return Fault{"faces",
                   absl::StrCat("must have at most ", kMostSlots, " slots")};
    }
    for (const int corner : block.faces(i).corners()) {
      if (corner < block.vertices_size()) continue;
      return Fault{
          absl::StrCat("faces[", i, "].corners"),
          absl::StrCat("names vertex ", corner, ", but there are only ",
                       block.vertices_size())};
    }
  }
  return std::nullopt;
}

}  // namespace

void AddBlocks(Plugin& plugin) {
  Archetype rules = HoldingAnything();
  rules.has_own_slots = [](const v1::Node&) { return true; };
  plugin.AddKind<v1::Block>(std::move(rules), {{kBlockBody, "#dcd6c7"}},
                            {.check = CheckBlock});
  plugin.AddSystem<BlockPlaceSystem>();
  plugin.AddSystem<BlockMeshSystem>();
  plugin.Describe<v1::Block>({.ifc_class = kProxyTraits.ifc_class,
                              .slots_are_faces = true,
                              .draw = DrawOutline});
}

}  // namespace lintel
