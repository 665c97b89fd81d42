#include "systems/item/item.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "kernel/geometry/convex.h"
#include "kernel/geometry/outlines.h"
#include "kernel/geometry/sketch.h"
#include "systems/ceiling/ceiling.h"
#include "systems/common/convert.h"
#include "systems/common/display.h"
#include "systems/common/kinds.h"
#include "systems/furniture/block_faces.h"
#include "systems/item/asset.h"
#include "systems/opening/mount.h"
#include "systems/opening/profile.h"
#include "systems/slab/support.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

constexpr std::string_view kBody = "body";

// True if the item stands for a door or a window.
bool IsOpening(const v1::Item& item) {
  const std::string& category = item.asset().category();
  return item.mount() == v1::Item::MOUNT_IN_WALL &&
         (category == "door" || category == "window");
}

// Returns the model's transform in the item's frame: the asset's correction,
// and then the item's scale. Where that would shear the model, each of the
// model's axes is only stretched.
Transform FitOf(const v1::Item& item) {
  const Vec3 scale = ToVec3(item.scale());
  Transform fit = ToTransform(&item.asset().correction());
  const auto stretch = [&](const Vec3& axis) {
    const Vec3 turned = fit.rotation.Rotate(axis);
    const Vec3 scaled = Scaled(turned, scale);
    return std::copysign(Length(scaled) / Length(turned), Dot(turned, scaled));
  };
  fit.scale = Scaled(
      fit.scale, {stretch({1, 0, 0}), stretch({0, 1, 0}), stretch({0, 0, 1})});
  fit.position = Scaled(fit.position, scale);
  return Frame{} * fit;
}

struct PlaceSystem {
  static constexpr std::string_view kName = "item.place";
  using Query = List<v1::Item>;
  using Reads = List<Own<v1::Item>, Own<v1::Transform>, OfParent<WallAxis>,
                     OfParent<v1::RoofSegment>, OfParent<v1::Block>,
                     OfParent<Storey>, OfParent<Ground>, Nearby<SlabFloor>>;
  using Writes = List<Placement>;
  using Node = NodeContext<PlaceSystem>;

  static Frame OnBlock(Node& node, const v1::Block& block,
                       const std::string& id) {
    for (const v1::Block::Face& face : block.faces()) {
      if (face.id() == id) return FrameOfFace(block, face).value_or(Frame());
    }
    node.Warn("face-missing",
              absl::StrCat("item.block_face names \"", id,
                           "\", which is no face of ", node.parent_id()),
              {node.parent_id()});
    return {};
  }

  static Frame FrameOf(Node& node) {
    const v1::Item& item = *node.Get<v1::Item>();
    const v1::Block* const block = node.GetParent<v1::Block>();
    if (block != nullptr && item.has_block_face()) {
      return OnBlock(node, *block, item.block_face());
    }
    const Transform own = ToTransform(node.Get<v1::Transform>());
    const double x = own.position.x;
    if (const std::optional<Mount> mount = MountOf(node, item.roof_face(), x)) {
      return IsOnFace(item)
                 ? mount->OnFace(x, item.mount() == v1::Item::MOUNT_WALL_FRONT)
                 : mount->InMiddle(x);
    }
    if (item.mount() != v1::Item::MOUNT_UNSPECIFIED) return {};
    return StandingOnFloor(node, InPlan(SizeOf(item)), item.support()).frame;
  }

  static void BuildNode(Node& node) noexcept {
    node.Set(Placement{FrameOf(node)});
  }
};

// Returns the outline of what counter-clockwise triangles cover. If that is not
// one piece, it is their convex hull.
Ring OutlineOf(absl::Span<const Ring> triangles) {
  Ring points;
  for (const Ring& triangle : triangles) {
    points.insert(points.end(), triangle.begin(), triangle.end());
  }
  const std::optional<Region> region =
      ResolvePositive(triangles, 10 * FeatureSizeIn(BoundsOf(points)));
  std::vector<Shape> pieces = PiecesOf(region.value_or(Region()));
  return pieces.size() == 1 ? std::move(pieces.front().outline)
                            : ConvexHull(std::move(points));
}

struct HoleSystem {
  static constexpr std::string_view kName = "item.hole";
  using Query = List<v1::Item>;
  using Reads = List<Own<v1::Item>, Own<v1::Transform>, Own<LoadedAsset>,
                     OfParent<WallAxis>>;
  using Writes = List<Cutout, CeilingHole>;
  using Node = NodeContext<HoleSystem>;

  static Ring NominalHole(const v1::Item& item, const Transform& own,
                          double station) {
    const Vec3 size = SizeOf(item);
    return PlaceHole({{size.x, size.y}},
                     {station, own.position.y + size.y * own.scale.y / 2},
                     own.scale);
  }

  static Ring HoleOfModel(const v1::Item& item, const Transform& own,
                          double station, const AssetModel& model) {
    const Matrix placement = Matrix::Of(own) * Matrix::Of(FitOf(item));
    const double facing = item.mount() == v1::Item::MOUNT_WALL_BACK ? -1 : 1;
    std::vector<Ring> triangles;
    for (const auto& corners : model.cutout) {
      Ring& flat = triangles.emplace_back();
      for (const Vec3& corner : corners) {
        const Vec3 point = placement.Apply(corner);
        flat.push_back(
            {station + facing * (point.x - own.position.x), point.y});
      }
      if (SignedArea(flat) < 0) std::ranges::reverse(flat);
    }
    return Undercut(OutlineOf(triangles));
  }

  static void CutWall(Node& node, const v1::Item& item, const WallAxis& wall) {
    const LoadedAsset* asset = node.Get<LoadedAsset>();
    if (asset == nullptr ? !IsOpening(item) : asset->model->cutout.empty()) {
      return;
    }
    const Transform own = ToTransform(node.Get<v1::Transform>());
    const double station = wall.StationOf(own.position.x);
    Ring hole = asset != nullptr
                    ? HoleOfModel(item, own, station, *asset->model)
                    : NominalHole(item, own, station);
    if (hole.size() >= 3) node.Set(Cutout{std::move(hole)});
  }

  // The hole is smaller than the item, whose flange covers its edge.
  static void CutCeiling(Node& node, const v1::Item& item) {
    constexpr double kShare = 0.82;
    const Transform own = ToTransform(node.Get<v1::Transform>());
    node.Set(CeilingHole{
        PlacedInPlan(Rectangle({}, InPlan(SizeOf(item)) * kShare), own)});
  }

  static void BuildNode(Node& node) noexcept {
    const v1::Item& item = *node.Get<v1::Item>();
    if (const WallAxis* wall = node.GetParent<WallAxis>()) {
      CutWall(node, item, *wall);
    }
    if (item.mount() == v1::Item::MOUNT_IN_CEILING) CutCeiling(node, item);
  }
};

struct ModelSystem {
  static constexpr std::string_view kName = "item.model";
  using Query = List<v1::Item>;
  using Reads = List<Own<v1::Item>, Own<LoadedAsset>>;
  using Writes = List<Parts, ModelReference>;

  // Draws the stand-in for a door or window as a frame, since a box would plug
  // the opening.
  static void DrawFrame(const Vec3& size, const Sketch& sketch) {
    const Vec2 outer = {size.x, size.y};
    const double member = std::min({0.05, size.x / 4, size.y / 4});
    sketch.Plate({Rectangle({}, outer),
                  {Rectangle({}, outer - Vec2{member, member} * 2)}},
                 Around(0, size.z));
  }

  // Returns a box, or a frame, in place of a model that is not loaded. A flat
  // item, such as a rug, still gets a solid.
  static Parts StandIn(const v1::Item& item, MeshPool& meshes) {
    constexpr double kThinnest = 0.001;
    const Vec3 given = SizeOf(item);
    const Vec3 size = {std::max(given.x, kThinnest),
                       std::max(given.y, kThinnest),
                       std::max(given.z, kThinnest)};
    const bool opening = IsOpening(item);
    MeshPtr box =
        meshes.Memoize(Recipe(opening ? "item frame" : kName, size), [&] {
          MeshBuilder mesh;
          const Sketch sketch = Sketch(mesh, kBody).At({0, size.y / 2, 0});
          opening ? DrawFrame(size, sketch) : sketch.Block({}, size);
          return std::move(mesh).Build();
        });
    return Parts::Of(std::move(box), FootOf(item));
  }

  static Parts PartsOf(const v1::Item& item,
                       const std::shared_ptr<const AssetModel>& model) {
    Parts parts = {.default_materials = {model, &model->default_materials}};
    if (model->mesh != nullptr) {
      parts.list.push_back({model->mesh, FitOf(item)});
    }
    return parts;
  }

  static void BuildNode(NodeContext<ModelSystem>& node) noexcept {
    const v1::Item& item = *node.Get<v1::Item>();
    const LoadedAsset* loaded = node.Get<LoadedAsset>();
    node.Set(loaded != nullptr ? PartsOf(item, loaded->model)
                               : StandIn(item, node.meshes()));
    if (!item.has_asset()) return;
    const v1::Asset& asset = item.asset();
    node.Set(ModelReference{asset.id(), asset.uri(), asset.category(),
                            ToTransform(&asset.correction()),
                            ToVec3(item.scale()), loaded != nullptr});
  }
};

bool HasAsset(const v1::Node& node) { return node.item().has_asset(); }

Usage OpeningOf(const v1::Node& node) {
  const v1::Item::Mount mount = node.item().mount();
  return mount == v1::Item::MOUNT_IN_WALL ? OneOfItsParent(node) : Usage{};
}

}  // namespace

Plugin ItemPlugin() {
  Plugin plugin("item");
  plugin.AddKind<v1::Item>(
      {.gauges = {{kMaxOpenings, OpeningOf}}, .has_own_slots = HasAsset},
      {{kBody, "#9aa5b1", 0.8}});
  plugin.AddSystem<PlaceSystem>();
  plugin.AddSystem<HoleSystem>();
  plugin.AddSystem<ModelSystem>();
  DescribeItems(plugin);
  return plugin;
}

}  // namespace lintel
