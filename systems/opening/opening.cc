#include "systems/opening/opening.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "kernel/geometry/region.h"
#include "systems/common/convert.h"
#include "systems/opening/mount.h"
#include "systems/opening/profile.h"
#include "systems/transform/transform.h"
#include "systems/wall/components.h"

namespace lintel {
namespace {

struct PlaceSystem {
  static constexpr std::string_view kName = "opening.place";
  using Query = List<v1::Door, v1::Window>;
  using Reads = List<Own<v1::Door>, Own<v1::Window>, Own<v1::Transform>,
                     OfParent<WallAxis>, OfParent<v1::RoofSegment>>;
  using Writes = List<Placement, Cutout, RoofCutout>;
  using Node = NodeContext<PlaceSystem>;

  template <typename Opening>
  static void Place(Node& node, const Opening& opening) {
    const auto [position, rotation, scale] =
        ToTransform(node.Get<v1::Transform>());
    const std::optional<Mount> mount =
        MountOf(node, opening.roof_face(), position.x);
    if (!mount) return;
    node.Set(Placement{mount->InMiddle(position.x)});
    const OpeningOutline hole =
        OpeningOutline::Of(opening).Hole(2 * mount->half_thickness);
    if (const WallAxis* wall = node.GetParent<WallAxis>()) {
      node.Set(Cutout{
          PlaceHole(hole, {wall->StationOf(position.x), position.y}, scale)});
    } else {
      node.Set(RoofCutout{opening.roof_face(),
                          PlaceHole(hole, {position.x, position.y}, scale)});
    }
  }

  void Update(Context<PlaceSystem>& ctx) noexcept {
    ctx.ForEach([](Node& node) {
      if (const v1::Door* door = node.Get<v1::Door>()) {
        return Place(node, *door);
      }
      Place(node, *node.Get<v1::Window>());
    });
  }
};

// Whether two holes share more than an edge.
bool Intersect(const Ring& a, const Ring& b) {
  constexpr double kLeastArea = 1e-4;
  const std::optional<Region> rest = Resolve({a, {b}}, kSmallestFeature);
  return rest && rest->Area() < std::abs(SignedArea(a)) - kLeastArea;
}

struct CheckSystem {
  static constexpr std::string_view kName = "opening.check";
  using Query = List<v1::Wall>;
  using Reads = List<Own<WallAxis>, Own<WallSpan>, OfChildren<Cutout>>;
  using Writes = List<>;
  using Node = NodeContext<CheckSystem>;

  struct Hole {
    Box bounds;
    Related<Cutout> cutout;
  };

  static void CheckFit(Node& node, const Hole& hole) {
    // Allows for the reveal, and for the undercut of a door.
    constexpr double kSlack = 0.05;
    const Box wall = Box::Around({}, {node.Get<WallAxis>()->line.length(),
                                      node.Get<WallSpan>()->top})
                         .Grown(kSlack);
    Box both = wall;
    both.Add(hole.bounds.min);
    both.Add(hole.bounds.max);
    if (both == wall) return;
    node.Warn("opening-off-wall",
              absl::StrCat(hole.cutout.id,
                           " reaches beyond the wall; its position is measured "
                           "from the foot of the wall's start"),
              {hole.cutout.id});
  }

  // Each hole is reported once, with the first after it that it overlaps.
  static void CheckOverlaps(Node& node, absl::Span<const Hole> holes) {
    for (size_t i = 0; i < holes.size(); ++i) {
      const auto& [bounds, cutout] = holes[i];
      for (const Hole& next : holes.subspan(i + 1)) {
        if (next.bounds.min.x >= bounds.max.x) break;
        if (!Intersect(cutout->profile, next.cutout->profile)) continue;
        node.Warn("openings-overlap",
                  absl::StrCat(cutout.id, " and ", next.cutout.id,
                               " overlap; move them apart"),
                  {cutout.id, next.cutout.id});
        break;
      }
    }
  }

  void Update(Context<CheckSystem>& ctx) noexcept {
    ctx.ForEach([](Node& node) {
      if (node.Get<WallSpan>() == nullptr) return;
      absl::InlinedVector<Hole, 4> holes;
      for (const Related<Cutout>& cutout : node.GetChildren<Cutout>()) {
        holes.push_back({BoundsOf(cutout->profile), cutout});
      }
      absl::c_sort(holes, [](const Hole& a, const Hole& b) {
        return std::tie(a.bounds.min.x, a.cutout.id) <
               std::tie(b.bounds.min.x, b.cutout.id);
      });
      for (const Hole& hole : holes) CheckFit(node, hole);
      CheckOverlaps(node, holes);
    });
  }
};

}  // namespace

Plugin OpeningPlugin() {
  Plugin plugin("opening");
  plugin.AddSystem<PlaceSystem>();
  plugin.AddSystem<CheckSystem>();
  return plugin;
}

}  // namespace lintel
