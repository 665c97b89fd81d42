#include "systems/opening/opening.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "kernel/geometry/region.h"
#include "systems/common/convert.h"
#include "systems/common/lengths.h"
#include "systems/opening/anchor.h"
#include "systems/opening/dormer_mount.h"
#include "systems/opening/mount.h"
#include "systems/opening/profile.h"
#include "systems/transform/transform.h"
#include "systems/wall/components.h"
#include "systems/wall/roofline.h"

namespace lintel {
namespace {

struct PlaceSystem {
  static constexpr std::string_view kName = "opening.place";
  using Query = List<v1::Door, v1::Window>;
  using Reads =
      List<Own<v1::Door>, Own<v1::Window>, Own<v1::Transform>,
           OfParent<WallAxis>, OfParent<v1::RoofSegment>, OfParent<v1::Dormer>>;
  using Writes = List<Placement, Cutout, RoofCutout>;
  using Node = NodeContext<PlaceSystem>;

  static void CheckRoofFace(Node& node, const Vec3& at) {
    const v1::RoofSegment* segment = node.GetParent<v1::RoofSegment>();
    if (segment == nullptr) return;
    const bool at_end =
        std::abs(at.x) * segment->depth() > std::abs(at.z) * segment->width();
    v1::RoofFace nearest = at.z < 0 ? v1::ROOF_FACE_BACK : v1::ROOF_FACE_FRONT;
    if (at_end) nearest = at.x < 0 ? v1::ROOF_FACE_LEFT : v1::ROOF_FACE_RIGHT;
    node.Warn("roof-face-missing",
              absl::StrCat("it has no roof_face, so it cuts no wall of ",
                           node.parent_id(), "; the nearest is ",
                           v1::RoofFace_Name(nearest)),
              {node.parent_id()});
  }

  // Returns the length of the wall that holds the node, or zero if none does.
  static double LengthOfHost(const Node& node, v1::RoofFace face) {
    if (const WallAxis* wall = node.GetParent<WallAxis>()) {
      return wall->ReferenceChord();
    }
    const v1::RoofSegment* segment = node.GetParent<v1::RoofSegment>();
    return segment != nullptr ? LengthOfRoofWall(*segment, face) : 0;
  }

  template <typename Opening>
  static void Place(Node& node, const Opening& opening) {
    const auto [position, rotation, scale] =
        ToTransform(node.Get<v1::Transform>());
    const double x =
        position.x + PlaceOfAnchor(opening.anchor(),
                                   LengthOfHost(node, opening.roof_face()));
    const std::optional<Mount> mount = MountOf(node, opening.roof_face(), x);
    CheckUnits(node, "width", opening.width(), 1, 50);
    CheckUnits(node, "height", opening.height(), 2, 50);
    if (const v1::Dormer* dormer = node.GetParent<v1::Dormer>()) {
      return PlaceInDormer(node, opening, *dormer);
    }
    if (!mount) return CheckRoofFace(node, position);
    node.Set(Placement{mount->InMiddle(position.x)});
    const OpeningOutline hole =
        OpeningOutline::Of(opening).Hole(2 * mount->half_thickness);
    if (const WallAxis* wall = node.GetParent<WallAxis>()) {
      node.Set(
          Cutout{PlaceHole(hole, {wall->StationOf(x), position.y}, scale)});
    } else {
      node.Set(RoofCutout{opening.roof_face(),
                          PlaceHole(hole, {x, position.y}, scale)});
    }
  }

  static void BuildNode(Node& node) noexcept {
    if (const v1::Door* door = node.Get<v1::Door>()) {
      return Place(node, *door);
    }
    Place(node, *node.Get<v1::Window>());
  }
};

// True if two holes overlap by more than 1 square centimetre.
bool Intersect(const Ring& a, const Ring& b) {
  constexpr double kLeastArea = 1e-4;
  const std::optional<Region> rest = Resolve({a, {b}}, kSmallestFeature);
  return rest && rest->Area() < std::abs(SignedArea(a)) - kLeastArea;
}

struct CheckSystem {
  static constexpr std::string_view kName = "opening.check";
  using Query = List<v1::Wall>;
  using Reads =
      List<Own<WallAxis>, Own<WallSpan>, Own<WallRoofline>, OfChildren<Cutout>>;
  using Writes = List<>;
  using Node = NodeContext<CheckSystem>;

  struct Hole {
    Box bounds;
    Related<Cutout> cutout;
  };

  // Returns the wall's height where the hole comes nearest to its top, and the
  // hole's own height there.
  static std::pair<double, double> TopOver(const Node& node, const Hole& hole) {
    const WallRoofline* const roofline = node.Get<WallRoofline>();
    if (roofline == nullptr || hole.cutout->profile.empty()) {
      return {node.Get<WallSpan>()->top, hole.bounds.max.y};
    }
    const Vec2 nearest = std::ranges::max(
        hole.cutout->profile, {},
        [&](Vec2 at) { return at.y - roofline->line.HeightAt(at.x); });
    return {roofline->line.HeightAt(nearest.x), nearest.y};
  }

  static void CheckFit(Node& node, const Hole& hole) {
    // How far a hole may reach past the wall, in metres. It allows for the
    // reveal, and for the undercut of a door.
    constexpr double kSlack = 0.05;
    const double length = node.Get<WallAxis>()->line.length();
    const auto [height, head] = TopOver(node, hole);
    const auto& [low, high] = hole.bounds;
    const auto [excess, edge] =
        std::max<std::pair<double, std::string_view>>({{-low.x, "start"},
                                                       {high.x - length, "end"},
                                                       {-low.y, "foot"},
                                                       {head - height, "top"}});
    if (excess <= kSlack) return;
    const bool along = edge == "start" || edge == "end";
    node.Warn(
        "opening-off-wall",
        absl::StrCat(
            hole.cutout.id, " reaches ", InMetres(excess), " past the ", edge,
            " of ", node.id(), ", which is ", InMetres(along ? length : height),
            along ? " long" : " high",
            "; its transform.position is its centre, from the foot of the "
            "wall's start, or of its anchor",
            HintOfUnits(along ? "position.x" : "position.y",
                        along ? hole.bounds.centre().x : hole.bounds.centre().y,
                        (along ? length : height) / 2,
                        10 * (along ? length : height))),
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

  static void BuildNode(Node& node) noexcept {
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
