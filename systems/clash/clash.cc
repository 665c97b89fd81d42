#include "systems/clash/clash.h"

#include "absl/strings/str_cat.h"
#include "kernel/geometry/box_index.h"
#include "systems/clash/body.h"
#include "systems/common/display.h"
#include "systems/level/level.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

using Role = Body::Role;

struct BodySystem {
  static constexpr std::string_view kName = "clash.bodies";
  using Query = List<When<v1::ClashOptions>>;
  using Reads =
      List<OfParent<Storey>, Own<WallAxis>, Own<WallFootprint>, Own<WallSpan>,
           Own<Placement>, OfChildren<Cutout>, Named<v1::Node>,
           Named<LocalTransform>, Named<Guise>, Named<v1::Item>>;
  using Writes = List<Bodies>;
  using Node = NodeContext<BodySystem>;

  static std::vector<Block> OwnWall(const Node& node) {
    if (node.Get<WallSpan>() == nullptr) return {};
    std::vector<Box> openings;
    for (const auto& cutout : node.GetChildren<Cutout>()) {
      openings.push_back(BoundsOf(cutout->profile));
    }
    return BlocksOfWall(*node.Get<WallAxis>(), *node.Get<WallFootprint>(),
                        *node.Get<WallSpan>(),
                        node.Get<Placement>()->frame.position.y, openings);
  }

  // A copy of an item is as much in the way as the item.
  static Body BodyOf(Node& node, const v1::Node& of, const Matrix& placement) {
    if (of.has_wall()) return {of.id(), Role::kWall, OwnWall(node)};
    if (of.has_door()) {
      return {of.id(), Role::kSwing, BlocksOfSwing(of.door(), placement)};
    }
    const Guise* const guise =
        of.has_copy() ? node.GetNamed<Guise>(of.id()) : nullptr;
    const v1::Item* const item = node.GetNamed<v1::Item>(
        guise != nullptr ? guise->model->id() : of.id());
    return {of.id(), Role::kItem,
            item != nullptr ? BlocksOfItem(*item, placement)
                            : std::vector<Block>()};
  }

  static void Gather(Node& node, const v1::Node& of, const Matrix& above,
                     int holder, Bodies& bodies) {
    const LocalTransform* const local = node.GetNamed<LocalTransform>(of.id());
    const Matrix placement =
        local != nullptr ? above * Matrix::Of(local->value) : above;
    if (Body body = BodyOf(node, of, placement); !body.blocks.empty()) {
      body.holder = std::exchange(holder, bodies.list.size());
      bodies.list.push_back(std::move(body));
    }
    for (const NamedChild& child : node.GetChildrenOfNamed(of.id())) {
      Gather(node, *child.node, placement, holder, bodies);
    }
  }

  void Update(Context<BodySystem>& ctx) noexcept {
    ctx.ForEach([](Node& node) {
      if (node.GetParent<Storey>() == nullptr) return;
      Bodies bodies;
      Gather(node, *node.GetNamed<v1::Node>(node.id()), {}, -1, bodies);
      if (!bodies.list.empty()) node.Set(std::move(bodies));
    });
  }
};

// Each pair is looked at once, by the child of the level that has the item or
// the swing, or else the lesser id.
struct CheckSystem {
  static constexpr std::string_view kName = "clash.check";
  using Query = List<When<v1::ClashOptions>, With<Bodies>>;
  using Reads = List<Own<Bodies>, Nearby<Bodies>, Named<WallAxis>,
                     Global<v1::ClashOptions>>;
  using Writes = List<>;
  using Node = NodeContext<CheckSystem>;

  // A pile of things would otherwise have a warning for every pair.
  static constexpr int kMostPerBody = 16;

  static bool Holds(const Bodies& bodies, int holder, int held) {
    while (held > holder) held = bodies.list[held].holder;
    return held == holder;
  }

  static bool Check(Node& node, const Body& own, const Body& other) {
    const double tolerance = node.GetGlobal<v1::ClashOptions>().tolerance();
    if (std::pair(own.role, other.id) <= std::pair(other.role, own.id) ||
        other.role == Role::kSwing || !Collide(own, other, tolerance)) {
      return false;
    }
    if (own.role == Role::kSwing) {
      node.WarnOf(own.id, "clash-door-swing",
                  absl::StrCat("its swing is blocked by ", other.id),
                  {other.id});
    } else if (own.role == Role::kItem) {
      node.WarnOf(
          own.id,
          other.role == Role::kWall ? "clash-item-wall" : "clash-item-item",
          absl::StrCat("it runs into ", other.id), {other.id});
    } else if (Cross(*node.GetNamed<WallAxis>(own.id),
                     *node.GetNamed<WallAxis>(other.id), tolerance)) {
      node.WarnOf(own.id, "clash-walls-cross",
                  absl::StrCat("it crosses ", other.id, "; split them there"),
                  {other.id});
    } else {
      return false;
    }
    return true;
  }

  static void CheckAll(Node& node) {
    const Bodies& own = *node.Get<Bodies>();
    std::vector<const Body*> candidates;
    candidates.reserve(own.list.size());
    for (const Body& body : own.list) candidates.push_back(&body);
    for (const auto& other : node.GetNearby<Bodies>(own.Bounds())) {
      for (const Body& body : other->list) candidates.push_back(&body);
    }
    BoxIndex index;
    for (uint32_t i = 0; i < candidates.size(); ++i) {
      index.Insert(candidates[i]->Bounds(), i);
    }
    const int count = own.list.size();
    for (int i = 0; i < count; ++i) {
      std::vector<int> near;
      index.Query(own.list[i].Bounds(), [&](uint32_t k) { near.push_back(k); });
      std::ranges::sort(near);
      int found = 0;
      for (const int k : near) {
        if (k < count && Holds(own, std::min(i, k), std::max(i, k))) continue;
        if (Check(node, own.list[i], *candidates[k]) &&
            ++found == kMostPerBody) {
          break;
        }
      }
    }
  }

  void Update(Context<CheckSystem>& ctx) noexcept { ctx.ForEach(CheckAll); }
};

}  // namespace

Plugin ClashPlugin() {
  Plugin plugin("clash");
  plugin.AddResource<v1::ClashOptions>();
  plugin.AddSystem<BodySystem>();
  plugin.AddSystem<CheckSystem>();
  return plugin;
}

}  // namespace lintel
