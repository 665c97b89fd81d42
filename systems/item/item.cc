#include "systems/item/item.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "kernel/geometry/sketch.h"
#include "systems/ceiling/ceiling.h"
#include "systems/common/convert.h"
#include "systems/common/display.h"
#include "systems/common/kinds.h"
#include "systems/opening/mount.h"
#include "systems/opening/profile.h"
#include "systems/slab/support.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

constexpr std::string_view kBody = "body";

Vec3 SizeOf(const v1::Item& item) {
  return {std::abs(item.size().x() * item.scale().x()),
          std::abs(item.size().y() * item.scale().y()),
          std::abs(item.size().z() * item.scale().z())};
}

bool IsOnFace(const v1::Item& item) {
  return item.mount() == v1::Item::MOUNT_WALL_FRONT ||
         item.mount() == v1::Item::MOUNT_WALL_BACK;
}

struct PlaceSystem {
  static constexpr std::string_view kName = "item.place";
  using Query = List<v1::Item>;
  using Reads = List<Own<v1::Item>, Own<v1::Transform>, OfParent<WallAxis>,
                     OfParent<v1::RoofSegment>, OfParent<Storey>,
                     OfParent<Ground>, Nearby<SlabFloor>>;
  using Writes = List<Placement>;
  using Node = NodeContext<PlaceSystem>;

  static Frame FrameOf(Node& node) {
    const v1::Item& item = *node.Get<v1::Item>();
    const Transform own = ToTransform(node.Get<v1::Transform>());
    const double x = own.position.x;
    if (const std::optional<Mount> mount = MountOf(node, item.roof_face(), x)) {
      return IsOnFace(item)
                 ? mount->OnFace(x, item.mount() == v1::Item::MOUNT_WALL_FRONT)
                 : mount->InMiddle(x);
    }
    if (item.mount() != v1::Item::MOUNT_UNSPECIFIED) return {};
    const Stance stance = Stance::Of(own, InPlan(SizeOf(item)));
    return Frame::At({0, LiftOf(node, {&stance, 1}, item.support()), 0});
  }

  void Update(Context<PlaceSystem>& ctx) noexcept {
    ctx.ForEach([](Node& node) { node.Set(Placement{FrameOf(node)}); });
  }
};

struct HoleSystem {
  static constexpr std::string_view kName = "item.hole";
  using Query = List<v1::Item>;
  using Reads = List<Own<v1::Item>, Own<v1::Transform>, OfParent<WallAxis>>;
  using Writes = List<Cutout, CeilingHole>;
  using Node = NodeContext<HoleSystem>;

  static void CutWall(Node& node, const v1::Item& item) {
    const WallAxis* wall = node.GetParent<WallAxis>();
    const std::string& category = item.asset().category();
    if (wall == nullptr || (category != "door" && category != "window")) return;
    const auto [position, rotation, scale] =
        ToTransform(node.Get<v1::Transform>());
    const Vec3 size = SizeOf(item);
    const Vec2 centre = {wall->StationOf(position.x),
                         position.y + size.y * scale.y / 2};
    node.Set(Cutout{PlaceHole({{size.x, size.y}}, centre, scale)});
  }

  // The hole is smaller than the item, whose flange covers its edge.
  static void CutCeiling(Node& node, const v1::Item& item) {
    constexpr double kShare = 0.82;
    const Transform own = ToTransform(node.Get<v1::Transform>());
    node.Set(CeilingHole{
        PlacedInPlan(Rectangle({}, InPlan(SizeOf(item)) * kShare), own)});
  }

  void Update(Context<HoleSystem>& ctx) noexcept {
    ctx.ForEach([](Node& node) {
      const v1::Item& item = *node.Get<v1::Item>();
      if (item.mount() == v1::Item::MOUNT_IN_WALL) CutWall(node, item);
      if (item.mount() == v1::Item::MOUNT_IN_CEILING) CutCeiling(node, item);
    });
  }
};

struct ModelSystem {
  static constexpr std::string_view kName = "item.model";
  using Query = List<v1::Item>;
  using Reads = List<Own<v1::Item>>;
  using Writes = List<Parts, ModelReference>;

  // A flat item, such as a rug, still gets a solid.
  static Parts StandIn(const v1::Item& item, MeshPool& meshes) {
    constexpr double kThinnest = 0.001;
    const Vec3 given = SizeOf(item);
    const Vec3 size = {std::max(given.x, kThinnest),
                       std::max(given.y, kThinnest),
                       std::max(given.z, kThinnest)};
    MeshPtr box = meshes.Memoize(Recipe(kName, size), [&] {
      MeshBuilder mesh;
      Sketch(mesh, kBody).Block({0, size.y / 2, 0}, size);
      return std::move(mesh).Build();
    });
    return Parts::Of(std::move(box), {0, 0, IsOnFace(item) ? size.z / 2 : 0});
  }

  void Update(Context<ModelSystem>& ctx) noexcept {
    ctx.ForEach([](NodeContext<ModelSystem>& node) {
      const v1::Item& item = *node.Get<v1::Item>();
      node.Set(StandIn(item, node.meshes()));
      if (!item.has_asset()) return;
      const v1::Asset& asset = item.asset();
      node.Set(ModelReference{asset.id(), asset.uri(), asset.category(),
                              ToTransform(&asset.correction()),
                              ToVec3(item.scale())});
    });
  }
};

Usage OpeningOf(const v1::Node& node) {
  const v1::Item::Mount mount = node.item().mount();
  return mount == v1::Item::MOUNT_IN_WALL ? OneOfItsParent(node) : Usage{};
}

}  // namespace

Plugin ItemPlugin() {
  Plugin plugin("item");
  plugin.AddKind<v1::Item>({.gauges = {{kMaxOpenings, OpeningOf}}},
                           {{kBody, "#9aa5b1", 0.8}});
  plugin.AddSystem<PlaceSystem>();
  plugin.AddSystem<HoleSystem>();
  plugin.AddSystem<ModelSystem>();
  return plugin;
}

}  // namespace lintel
