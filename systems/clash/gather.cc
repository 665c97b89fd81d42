#include "systems/clash/gather.h"

#include <utility>
#include <vector>

#include "systems/clash/body.h"
#include "systems/common/display.h"
#include "systems/level/level.h"
#include "systems/roof/labels.h"
#include "systems/roof/solid.h"
#include "systems/slab/components.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

struct BodySystem {
  static constexpr std::string_view kName = "clash.bodies";
  using Query = List<When<v1::ClashOptions>>;
  using Reads =
      List<OfParent<Storey>, Own<WallAxis>, Own<WallFootprint>, Own<WallSpan>,
           Own<SlabPlan>, Own<SlabFloor>, Own<v1::Roof>, OfChildren<Cutout>,
           Named<v1::Node>, Named<LocalTransform>, Named<Guise>,
           Named<Occupancy>, Named<RoofSolid>>;
  using Writes = List<Bodies>;
  using Node = NodeContext<BodySystem>;
  using Role = Body::Role;

  static std::vector<Block> OwnWall(const Node& node) {
    const WallSpan* span = node.Get<WallSpan>();
    if (span == nullptr) return {};
    std::vector<Box> openings;
    for (const auto& cutout : node.GetChildren<Cutout>()) {
      openings.push_back(BoundsOf(cutout->profile));
    }
    const double length = node.Get<WallAxis>()->line.length();
    for (const Box& notch : span->notches) {
      openings.push_back({{std::max(notch.min.x, -1.0), notch.min.y},
                          {std::min(notch.max.x, length + 1), notch.max.y}});
    }
    return BlocksOfWall(*node.Get<WallAxis>(), *node.Get<WallFootprint>(),
                        *span, openings);
  }

  static std::vector<Block> OwnSlab(const Node& node) {
    const SlabPlan* slab = node.Get<SlabPlan>();
    if (slab == nullptr || slab->recessed) return {};
    return BlocksOfSlab(node.Get<SlabFloor>()->shape,
                        {slab->underside(), slab->elevation});
  }

  // `look` is the node itself, or what it is a copy of.
  static Body BodyOf(Node& node, const std::string& id, const v1::Node& look,
                     const Matrix& placement) {
    if (look.has_item()) {
      return {id,
              Role::kItem,
              BlocksOfItem(look.item(), placement),
              {},
              UseOf(look)};
    }
    if (look.has_column() || look.has_stair()) {
      Body body = {id, look.has_stair() ? Role::kStair : Role::kColumn};
      if (const Occupancy* space = node.GetNamed<Occupancy>(look.id())) {
        for (const Block& block : space->blocks) {
          body.blocks.push_back(Placed(block, placement));
        }
      }
      return body;
    }
    Body body = {id, Role::kRoof};
    if (const RoofSolid* roof =
            look.has_roof() ? node.GetNamed<RoofSolid>(look.id()) : nullptr) {
      roof->ForEachTriangle(
          placement, [&](const auto& corners, std::string_view slot) {
            body.facets.push_back({corners, slot == kRoofTopSlot});
          });
    }
    return body;
  }

  static Body BodyOf(Node& node, const v1::Node& of, const Matrix& placement) {
    if (of.has_wall()) return {of.id(), Role::kWall, OwnWall(node)};
    if (of.has_slab()) return {of.id(), Role::kSlab, OwnSlab(node)};
    if (of.has_door()) {
      return {of.id(), Role::kSwing, BlocksOfSwing(of.door(), placement)};
    }
    const Guise* const guise =
        of.has_copy() ? node.GetNamed<Guise>(of.id()) : nullptr;
    const v1::Node* const source =
        guise != nullptr ? node.GetNamed<v1::Node>(guise->model->id())
                         : nullptr;
    return BodyOf(node, of.id(), source != nullptr ? *source : of, placement);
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
    if (Add(BodyOf(node, of, placement), holder, bodies)) {
      holder = static_cast<int>(bodies.list.size()) - 1;
    }
    if (const WallSpan* span = of.has_wall() ? node.Get<WallSpan>() : nullptr) {
      for (const auto& [id, cutout] : node.GetChildren<Cutout>()) {
        Add({std::string(id), Role::kOpening,
             BlocksOfOpening(*node.Get<WallAxis>(), *span,
                             BoundsOf(cutout->profile))},
            holder, bodies);
      }
    }
    for (const NamedChild& child : node.GetChildrenOfNamed(of.id())) {
      Gather(node, *child.node, placement, holder, bodies);
    }
  }

  void Update(Context<BodySystem>& ctx) noexcept {
    ctx.ForEach([](Node& node) {
      if (node.GetParent<Storey>() == nullptr &&
          node.Get<v1::Roof>() == nullptr) {
        return;
      }
      Bodies bodies;
      Gather(node, *node.GetNamed<v1::Node>(node.id()), {}, -1, bodies);
      if (!bodies.list.empty()) node.Set(std::move(bodies));
    });
  }
};

}  // namespace

void AddBodySystem(Plugin& plugin) { plugin.AddSystem<BodySystem>(); }

}  // namespace lintel
