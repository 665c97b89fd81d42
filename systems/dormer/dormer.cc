#include "systems/dormer/dormer.h"

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "systems/common/assembly.h"
#include "systems/common/layers.h"
#include "systems/dormer/shape.h"
#include "systems/fixture/covering.h"
#include "systems/opening/dormer_mount.h"
#include "systems/roof/join.h"
#include "systems/roof/labels.h"

namespace lintel {
namespace {

// The dormer opens the roof only between the segment's walls, so that one that
// stands over the eaves lets no weather in from below.
RoofInsert InsertOf(const v1::Dormer& dormer, const DormerShape& shape,
                    const FixtureSite& site) {
  const Box3& host = site.host.shape->bounds();
  const Interval y = {host.min.y - 1,
                      shape.Extent().Placed(site.to_host).max.y + 1};
  return site.Insert(
      "dormer" + dormer.SerializeAsString(), shape.Extent(),
      [shape, site, y](const SegmentSolids& segment, const Matrix& own,
                       Csg& csg) {
        auto [body, interior] = shape.Build(segment, own, csg);
        Solid hollow = csg.Difference(std::move(interior), segment.under_deck);
        if (const auto& attic = site.host.slopes->attic(); !attic.empty()) {
          hollow = csg.Intersection(
              hollow, csg.Prism(attic, y, kWallFace, own * site.from_host));
        }
        return InsertSolids{std::move(body), std::move(hollow)};
      });
}

struct PlaceSystem {
  static constexpr std::string_view kName = "dormer.place";
  using Query = List<v1::Dormer>;
  using Reads =
      List<Own<v1::Dormer>, Own<v1::Transform>, OfParent<FixtureHost>>;
  using Writes = List<Placement, FixtureSite, DormerShape, RoofInsert>;

  static void BuildNode(NodeContext<PlaceSystem>& node) noexcept {
    const v1::Dormer& dormer = *node.Get<v1::Dormer>();
    CheckUnits(node, "dormer.width", dormer.width(), 1.6, 50);
    CheckUnits(node, "dormer.height", dormer.height(), 1.3, 50);
    const std::optional<FixtureSite> site =
        Settle(node, [](const Seat& seat) { return seat.FacingDownhill(); });
    if (!site) return;
    const std::optional<DormerShape> shape = DormerShape::Of(dormer, *site);
    if (!shape) {
      return node.Warn("nothing-left",
                       "its height, width, depth and wall_thickness leave no "
                       "space in it; check them");
    }
    CheckFootprint(node, *site, shape->Footprint());
    node.Set(*shape);
    node.Set(InsertOf(dormer, *shape, *site));
  }
};

std::string_view SlotOfDormerFace(FaceLabel label) {
  if ((label & kTopFace) != 0) return kDormerTopSlot;
  return (label & kWallFace) != 0 ? kDormerEdgeSlot : kDormerWallSlot;
}

// Returns the prism of a hole, which reaches `reach` to each side of the middle
// of its wall.
Solid HoleOf(Ring profile, double reach, const Frame& wall, Csg& csg) {
  // This stands a plan up in the plane of the wall.
  constexpr Matrix kUpright = {{{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}}};
  return csg.Prism({Shape{std::move(profile)}}, {-reach, reach}, kEdgeFace,
                   Squared({wall.position, wall.rotation}) * kUpright);
}

struct MeshSystem {
  static constexpr std::string_view kName = "dormer.mesh";
  static constexpr size_t kCost = 24;
  using Query = List<v1::Dormer>;
  using Reads = List<Own<v1::Dormer>, Own<FixtureSite>, Own<DormerShape>,
                     OfChildren<RoofCutout>, Named<v1::Node>>;
  using Writes = List<Parts, RoofSurface>;
  using Node = NodeContext<MeshSystem>;

  // Cuts the holes of the dormer's doors and windows, and warns of each that
  // reaches over 50 mm past the visible part of its wall.
  static Solid CutOpenings(Node& node, const Solid& shell, Csg& csg) {
    constexpr double kSlack = 0.05;
    const v1::Dormer& dormer = *node.Get<v1::Dormer>();
    const double half = dormer.wall_thickness() / 2;
    std::vector<Solid> holes;
    for (const auto& [id, cutout] : node.GetChildren<RoofCutout>()) {
      const Box bounds = BoundsOf(cutout->profile);
      if (std::min(bounds.size().x, bounds.size().y) < 1e-3) continue;
      const Frame wall = WallOfDormer(dormer, cutout->face);
      holes.push_back(HoleOf(cutout->profile, half + 0.02, wall, csg));
      if (std::min(bounds.size().x, bounds.size().y) <= 3 * kSlack) continue;
      Ring core = cutout->profile;
      for (Vec2& point : core) {
        const Vec2 from_centre = point - bounds.centre();
        point = point - Vec2{from_centre.x / bounds.size().x,
                             from_centre.y / bounds.size().y} *
                            (2 * kSlack);
      }
      const Solid probe = HoleOf(std::move(core), 1e-4, wall, csg);
      if (!probe.empty() && csg.Difference(probe, shell).empty()) continue;
      node.Warn(
          "opening-off-wall",
          absl::StrCat(id,
                       " is not within the part of this dormer's wall "
                       "that stands above the roof; its position is "
                       "measured from the foot of the front wall's middle"),
          {id});
    }
    return csg.Difference(shell, csg.Union(std::move(holes)));
  }

  static void BuildNode(Node& node) noexcept {
    const DormerShape* const shape = node.Get<DormerShape>();
    if (shape == nullptr) return;
    const FixtureSite& site = *node.Get<FixtureSite>();
    Csg csg(shape->Extent().Grown(0.25));
    SegmentSolids host = site.host.shape->Build(site.from_host, csg);
    auto [body, interior] = shape->Build(host, {}, csg);
    MeshBuilder builder;
    csg.Boundary(CutOpenings(node, csg.Difference(body, interior), csg))
        .AddTo(builder, SlotOfDormerFace);
    Mesh mesh = std::move(builder).Build();
    if (mesh.empty()) {
      return node.Warn("nothing-left",
                       "it is wholly under the roof; raise dormer.height");
    }
    Parts parts = Parts::Of(node.meshes().Intern(std::move(mesh)));
    parts.default_materials = CoveringFor(node, kDormerTopSlot);
    node.Set(std::move(parts));
    // The valleys belong to the roof, as they would to a senior sibling.
    host.envelope.AddToLabels(kSeniorsFace);
    const Solid joined = csg.Union(std::move(host.envelope), std::move(body));
    node.Set(RoofSurface{
        std::make_shared<const RoofSkin>(TraceSkin(csg.Boundary(joined), {}))});
  }
};

}  // namespace

Plugin DormerPlugin() {
  Plugin plugin("dormer");
  plugin.AddKind<v1::Dormer>(FixtureArchetype(),
                             {{kDormerTopSlot, "#9a5540", 0.8},
                              {kDormerWallSlot, "#e6e0d4"},
                              {kDormerEdgeSlot, "#f4f2ec"}});
  plugin.AddSystem<PlaceSystem>();
  plugin.AddSystem<MeshSystem>();
  DescribeDormers(plugin);
  return plugin;
}

}  // namespace lintel
