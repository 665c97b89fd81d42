#include "systems/wall/under_roof.h"

#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "kernel/geometry/clip.h"
#include "kernel/geometry/triangulate.h"
#include "systems/wall/cover.h"
#include "systems/wall/cuts.h"
#include "systems/wall/space.h"

namespace lintel {
namespace {

struct RooflineSystem {
  static constexpr std::string_view kName = "wall.roofline";
  static constexpr size_t kCost = 6;
  using Query = List<v1::Wall>;
  using Reads = List<OfParent<LevelRoofs>, Own<v1::Wall>, Own<WallAxis>,
                     Own<WallFootprint>, Own<WallSpan>, OfChildren<Cutout>,
                     Nearby<RoofDeck>>;
  using Writes = List<WallRoofline, WallInRoof>;
  using Node = NodeContext<RooflineSystem>;

  // Returns the wall's space, and that before and behind each opening that is
  // higher than `foot`. A roof's wall that is thicker than this one, or a
  // little out of line with it, would otherwise cover those openings.
  static WallInRoof SpaceOf(const Node& node, const WallSpan& span,
                            double foot) {
    constexpr double kClearOfOpening = 0.2;
    const WallAxis& axis = *node.Get<WallAxis>();
    WallInRoof space;
    for (Ring& piece :
         ConvexPieces({node.Get<WallFootprint>()->InPlan(axis)})) {
      space.blocks.push_back(
          {std::move(piece), {span.base, span.base + span.top}});
    }
    for (const Related<Cutout>& cutout : node.GetChildren<Cutout>()) {
      const Box hole = BoundsOf(cutout->profile);
      if (hole.max.y <= foot) continue;
      absl::c_move(BlocksOfOpening(axis, span, hole, kClearOfOpening),
                   std::back_inserter(space.blocks));
    }
    for (const Block& block : space.blocks) {
      for (const Vec2 corner : block.plan) space.bounds.Add(corner);
    }
    return space;
  }

  // Returns the top that roofs give the wall, and sets the space that the wall
  // takes from them.
  static std::optional<WallRoofline> MeetRoofs(Node& node,
                                               const LevelRoofs& roofs,
                                               const WallSpan& span) {
    const WallAxis& axis = *node.Get<WallAxis>();
    WallCover cover(axis, *node.Get<WallFootprint>(), span,
                    node.Get<v1::Wall>()->top() == v1::Wall::TOP_ROOF);
    for (const auto& [parent, lift] : roofs.parents) {
      for (const auto& deck : node.GetNearby<RoofDeck>(parent, axis.Bounds())) {
        cover.Add(*deck.value, lift);
      }
    }
    std::optional<WallRoofline> roofline = cover.Roofline();
    const WallSpan& built = roofline ? roofline->span : span;
    if (built.top > cover.lowest_foot() + 1e-3) {
      WallInRoof space = SpaceOf(node, built, cover.lowest_foot());
      if (!space.bounds.empty()) node.Set(std::move(space));
    }
    return roofline;
  }

  static void BuildNode(Node& node) noexcept {
    const v1::Wall& wall = *node.Get<v1::Wall>();
    const WallSpan* const span = node.Get<WallSpan>();
    if (span == nullptr) return;
    const LevelRoofs* const roofs = node.GetParent<LevelRoofs>();
    std::optional<WallRoofline> roofline;
    if (roofs != nullptr && !roofs->parents.empty() && MeetsRoofs(wall)) {
      roofline = MeetRoofs(node, *roofs, *span);
    }
    if (!wall.cuts().empty()) {
      roofline = CutTop(wall, *node.Get<WallFootprint>(), *node.Get<WallAxis>(),
                        *span, roofline);
    }
    if (roofline) node.Set(*std::move(roofline));
  }
};

}  // namespace

void AddRooflines(Plugin& plugin) { plugin.AddSystem<RooflineSystem>(); }

bool CutToRoofline(const WallRoofline& roofline, MeshPool& meshes,
                   Parts& parts) {
  for (Part& part : parts.list) {
    if (std::optional<Mesh> rest = ClipUnder(*part.mesh, roofline.cells)) {
      part.mesh = rest->empty() ? nullptr : meshes.Intern(*std::move(rest));
    }
  }
  std::erase_if(parts.list,
                [](const Part& part) { return part.mesh == nullptr; });
  return absl::c_any_of(parts.list, [](const Part& part) {
    return part.role == Part::Role::kStructure;
  });
}

}  // namespace lintel
