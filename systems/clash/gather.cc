#include <utility>

#include "systems/clash/body.h"
#include "systems/common/display.h"
#include "systems/level/level.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

struct BodySystem {
  static constexpr std::string_view kName = "clash.bodies";
  using Query = List<When<v1::ClashOptions>>;
  using Reads =
      List<OfParent<Storey>, Own<v1::Roof>, Named<v1::Node>,
           Named<LocalTransform>, Named<AppearanceSource>, Named<Occupancy>>;
  using Writes = List<Bodies>;
  using Node = NodeContext<BodySystem>;
  using Role = Body::Role;

  // Returns the space that a node takes, or null. A copy takes that of the node
  // that it copies, unless that is tied to its own level or is a door's swing.
  static const Occupancy* SpaceOf(Node& node, const std::string& id) {
    const AppearanceSource* const appearance =
        node.GetNamed<AppearanceSource>(id);
    if (appearance == nullptr) return node.GetNamed<Occupancy>(id);
    const Occupancy* const space =
        node.GetNamed<Occupancy>(appearance->model->id());
    return space != nullptr && !space->in_level_frame &&
                   space->role != Role::kSwing
               ? space
               : nullptr;
  }

  static Body BodyOf(const std::string& id, const Occupancy& space,
                     const Matrix& placement) {
    Body body = {id, space.role, space.blocks, space.facets, space.use};
    if (space.in_level_frame) return body;
    for (Block& block : body.blocks) block = Placed(block, placement);
    for (RoofFacet& facet : body.facets) {
      for (Vec3& corner : facet.corners) corner = placement.Apply(corner);
    }
    return body;
  }

  // Returns false, and adds nothing, if the body takes up no space.
  static bool Add(Body body, int holder, Bodies& bodies) {
    body.Measure();
    body.holder = holder;
    if (body.bounds.empty()) return false;
    bodies.list.push_back(std::move(body));
    return true;
  }

  static void Gather(Node& node, const v1::Node& of, const Matrix& above,
                     int holder, Bodies& bodies) {
    const LocalTransform* const local = node.GetNamed<LocalTransform>(of.id());
    const Matrix placement =
        local != nullptr ? above * Matrix::Of(local->value) : above;
    if (const Occupancy* space = SpaceOf(node, of.id())) {
      if (Add(BodyOf(of.id(), *space, placement), holder, bodies)) {
        holder = static_cast<int>(bodies.list.size()) - 1;
      }
      for (const auto& [child, blocks] : space->clearances) {
        Add({child, Role::kOpening, blocks}, holder, bodies);
      }
    }
    for (const NamedChild& child : node.GetChildrenOfNamed(of.id())) {
      Gather(node, *child.node, placement, holder, bodies);
    }
  }

  static void BuildNode(Node& node) noexcept {
    if (node.GetParent<Storey>() == nullptr &&
        node.Get<v1::Roof>() == nullptr) {
      return;
    }
    Bodies bodies;
    Gather(node, *node.GetNamed<v1::Node>(node.id()), {}, -1, bodies);
    if (!bodies.list.empty()) node.Set(std::move(bodies));
  }
};

}  // namespace

void AddBodySystem(Plugin& plugin) { plugin.AddSystem<BodySystem>(); }

}  // namespace lintel
