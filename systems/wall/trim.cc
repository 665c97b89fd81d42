#include "systems/wall/trim.h"

#include <algorithm>
#include <map>

#include "kernel/geometry/cut_prism.h"
#include "systems/wall/footprint.h"
#include "systems/wall/paint.h"

namespace lintel {
namespace {

using Face = WallFootprint::Face;

struct TrimKind {
  bool IsOn(const v1::Wall& wall) const { return (wall.*has)(); }
  double HeightOn(const v1::Wall& wall) const {
    return (wall.*get)().has_height() ? (wall.*get)().height() : height;
  }
  double DepthOn(const v1::Wall& wall) const {
    if (!IsOn(wall)) return 0;
    return (wall.*get)().has_depth() ? (wall.*get)().depth() : depth;
  }

  bool (v1::Wall::*has)() const;
  const v1::Trim& (v1::Wall::*get)() const;
  v1::Trim* (v1::Wall::*change)();
  double height;
  double depth;
  // Of its lower edge, before it is brought within the wall.
  double (*elevation)(const v1::Trim&);
  std::string_view interior_slot;
  std::string_view exterior_slot;
  std::string_view color;
};

constexpr TrimKind kKinds[] = {
    {&v1::Wall::has_skirting, &v1::Wall::skirting, &v1::Wall::mutable_skirting, 0.12, 0.02, [](const v1::Trim&) { return 0.0; },
     "skirtingInterior", "skirtingExterior", "#ebe7df"},
    {&v1::Wall::has_crown, &v1::Wall::crown, &v1::Wall::mutable_crown, 0.12, 0.055, [](const v1::Trim&) { return Box::kFar; },
     "crownInterior", "crownExterior", "#e9e9e9"},
    {&v1::Wall::has_chair_rail, &v1::Wall::chair_rail, &v1::Wall::mutable_chair_rail, 0.055, 0.026,
     [](const v1::Trim& trim) { return trim.has_elevation() ? trim.elevation() : 0.9; },
     "chairRailInterior", "chairRailExterior", "#efe3cc"},
};

// The corners of one face, in the footprint's order.
std::vector<FootprintCorner> CornersOf(const WallFootprint& footprint, Face face, std::string_view slot) {
  std::vector<FootprintCorner> found;
  Face before = Face::kEnd;
  for (const auto& [straightened, plan, next] : footprint.corners) {
    if (next == face || before == face) found.push_back({straightened, plan, slot});
    before = next;
  }
  return found;
}

// What lies between a face and the same face of a thicker wall. Empty where the
// mitres of a short wall leave no such strip.
std::vector<FootprintCorner> StripOf(const WallFootprint& inner, const WallFootprint& outer, Face face, std::string_view slot) {
  std::vector<FootprintCorner> strip = CornersOf(outer, face, slot);
  const std::vector<FootprintCorner> back = CornersOf(inner, face, slot);
  if (strip.empty() || back.empty()) return {};
  strip.insert(strip.end(), back.rbegin(), back.rend());
  for (const auto view : {&FootprintCorner::straightened, &FootprintCorner::plan}) {
    Ring ring;
    for (const FootprintCorner& corner : strip) ring.push_back(corner.*view);
    if (EdgesCross(ring) || SignedArea(ring) <= 0) return {};
  }
  return strip;
}

// An opening that reaches the trim takes out its whole height.
Shape ProfileOf(absl::Span<const FootprintCorner> strip, Interval y, absl::Span<const Related<Cutout>> cutouts) {
  Box reach;
  for (const FootprintCorner& corner : strip) reach.Add(corner.straightened);
  const double middle = (y.from + y.to) / 2;
  Shape profile = {Rectangle({reach.centre().x, middle}, {reach.size().x + 2, y.length()})};
  for (const Related<Cutout>& cutout : cutouts) {
    const Box hole = BoundsOf(cutout->profile);
    if (std::min(hole.max.y - y.from, y.to - hole.min.y) > kSmallestFeature) {
      profile.holes.push_back(Rectangle({hole.centre().x, middle}, {hole.size().x, y.length() + 2}));
    }
  }
  return profile;
}

struct TrimSystem {
  static constexpr std::string_view kName = "wall.trim";
  using Query = List<v1::Wall>;
  using Reads = List<Own<v1::Wall>, Own<WallAxis>, Own<WallFootprint>, Own<WallSpan>, OfChildren<Cutout>,
                     Nearby<WallAxis>, Named<v1::Wall>, Global<v1::Options>>;
  using Writes = List<WallTrims>;
  using Node = NodeContext<TrimSystem>;

  // The footprint that it would have if every wall were as thick as it is over
  // this trim. So a trim mitres with its like, and butts against a bare wall.
  static WallFootprint OuterFootprint(Node& node, const TrimKind& kind) {
    std::map<std::string_view, WallAxis> thickened;
    const auto thicken = [&](Related<WallAxis> wall) {
      const auto [entry, added] = thickened.try_emplace(wall.id, *wall.value);
      if (added) entry->second.half_thickness += kind.DepthOn(*node.GetNamed<v1::Wall>(wall.id));
      return Related<WallAxis>{wall.id, &entry->second};
    };
    const auto search = [&](const Box& box) {
      RelatedList<WallAxis> walls = node.GetNearby<WallAxis>(box);
      std::ranges::transform(walls, walls.begin(), thicken);
      return walls;
    };
    const Related<WallAxis> own = thicken({node.id(), node.Get<WallAxis>()});
    const double tolerance = node.GetGlobal<v1::Options>().junction_tolerance();
    return CutFootprint(*own.value, Junction({own, true}, tolerance, search), Junction({own, false}, tolerance, search));
  }

  static void Add(Node& node, const TrimKind& kind, MeshBuilder& mesh) {
    constexpr double kLeast = 1e-3;
    const v1::Wall& wall = *node.Get<v1::Wall>();
    const v1::Trim& trim = (wall.*kind.get)();
    const double top = node.Get<WallSpan>()->top;
    const double height = std::min(kind.HeightOn(wall), top);
    if (std::min(height, kind.DepthOn(wall)) < kLeast) return;
    const double bottom = std::clamp(kind.elevation(trim), 0.0, top - height);
    const WallFootprint outer = OuterFootprint(node, kind);
    for (const Face face : {Face::kFront, Face::kBack}) {
      const v1::Wall::Side side = SideOf(wall, face);
      if (trim.side() != v1::Wall::SIDE_UNSPECIFIED && trim.side() != side) continue;
      const std::string_view slot = side == v1::Wall::SIDE_INTERIOR ? kind.interior_slot : kind.exterior_slot;
      const auto strip = StripOf(*node.Get<WallFootprint>(), outer, face, slot);
      if (strip.empty()) continue;
      AddCutPrism(strip, ProfileOf(strip, {bottom, bottom + height}, node.GetChildren<Cutout>()), slot, mesh);
    }
  }

  void Update(Context<TrimSystem>& ctx) noexcept {
    ctx.ForEach([](Node& node) {
      const auto is_on = [&](const TrimKind& kind) { return kind.IsOn(*node.Get<v1::Wall>()); };
      if (std::ranges::none_of(kKinds, is_on) || node.Get<WallSpan>() == nullptr) return;
      MeshBuilder builder;
      for (const TrimKind& kind : kKinds) Add(node, kind, builder);
      Mesh mesh = std::move(builder).Build();
      if (!mesh.empty()) node.Set(WallTrims{{node.meshes().Intern(std::move(mesh))}});
    });
  }
};

}  // namespace

v1::Wall WithTrimDefaults(v1::Wall wall) {
  for (const TrimKind& kind : kKinds) {
    if (!kind.IsOn(wall)) continue;
    (wall.*kind.change)()->set_height(kind.HeightOn(wall));
    (wall.*kind.change)()->set_depth(kind.DepthOn(wall));
  }
  return wall;
}

std::vector<SlotDefault> TrimSlots() {
  std::vector<SlotDefault> slots;
  for (const TrimKind& kind : kKinds) {
    slots.push_back({kind.interior_slot, kind.color});
    slots.push_back({kind.exterior_slot, kind.color});
  }
  return slots;
}

void AddTrims(Plugin& plugin) { plugin.AddSystem<TrimSystem>(); }

}  // namespace lintel
