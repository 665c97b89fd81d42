#include "systems/wall/trim.h"

#include <algorithm>
#include <map>

#include "kernel/geometry/cut_prism.h"
#include "kernel/geometry/triangles.h"
#include "systems/wall/footprint.h"
#include "systems/wall/paint.h"
#include "systems/wall/roofline.h"

namespace lintel {
namespace {

using Face = WallFootprint::Face;

struct TrimKind {
  bool IsOn(const v1::Wall& wall) const { return (wall.*has)(); }
  bool Covers(const v1::Wall& wall, Face face) const {
    const v1::Wall::Side side = (wall.*get)().side();
    return IsOn(wall) &&
           (side == v1::Wall::SIDE_UNSPECIFIED || side == SideOf(wall, face));
  }
  double HeightOn(const v1::Wall& wall) const {
    return (wall.*get)().has_height() ? (wall.*get)().height() : height;
  }
  double DepthOn(const v1::Wall& wall) const {
    if (!IsOn(wall)) return 0;
    return (wall.*get)().has_depth() ? (wall.*get)().depth() : depth;
  }

  bool (v1::Wall::*has)() const;
  const v1::WallTrim& (v1::Wall::*get)() const;
  v1::WallTrim* (v1::Wall::*change)();
  double height;
  double depth;
  // Returns the height of the trim's lower edge, before it is brought within
  // the wall.
  double (*elevation)(const v1::WallTrim&);
  std::string_view interior_slot;
  std::string_view exterior_slot;
  std::string_view color;
  std::string_view name;
};

constexpr TrimKind kKinds[] = {
    {&v1::Wall::has_skirting, &v1::Wall::skirting, &v1::Wall::mutable_skirting,
     0.12, 0.02, [](const v1::WallTrim&) { return 0.0; }, "skirtingInterior",
     "skirtingExterior", "#ebe7df", "skirting"},
    {&v1::Wall::has_crown, &v1::Wall::crown, &v1::Wall::mutable_crown, 0.12,
     0.055, [](const v1::WallTrim&) { return Box::kFar; }, "crownInterior",
     "crownExterior", "#e9e9e9", "crown"},
    {&v1::Wall::has_chair_rail, &v1::Wall::chair_rail,
     &v1::Wall::mutable_chair_rail, 0.055, 0.026,
     [](const v1::WallTrim& trim) {
       return trim.has_elevation() ? trim.elevation() : 0.9;
     },
     "chairRailInterior", "chairRailExterior", "#efe3cc", "chair_rail"},
};

// Returns the corners of one face, in the footprint's order.
std::vector<FootprintCorner> CornersOf(const WallFootprint& footprint,
                                       Face face, std::string_view slot) {
  std::vector<FootprintCorner> found;
  Face before = Face::kEnd;
  for (const auto& [straightened, plan, next] : footprint.corners) {
    if (next == face || before == face) {
      found.push_back({straightened, plan, slot});
    }
    before = next;
  }
  return found;
}

// Returns the strip between a face and the same face of a thicker wall. It is
// empty where the mitres of a short wall leave no such strip.
std::vector<FootprintCorner> StripOf(const WallFootprint& inner,
                                     const WallFootprint& outer, Face face,
                                     std::string_view slot) {
  std::vector<FootprintCorner> strip = CornersOf(outer, face, slot);
  const std::vector<FootprintCorner> back = CornersOf(inner, face, slot);
  if (strip.empty() || back.empty()) return {};
  strip.insert(strip.end(), back.rbegin(), back.rend());
  for (const auto view :
       {&FootprintCorner::straightened, &FootprintCorner::plan}) {
    Ring ring;
    for (const FootprintCorner& corner : strip) ring.push_back(corner.*view);
    if (EdgesCross(ring) || SignedArea(ring) <= 0) return {};
  }
  return strip;
}

// Returns the stretches of a trim, by station and height. It stays under the
// wall's top, and so a crown steps down under a slab.
std::vector<Box> StretchesOf(const WallSpan& span, double elevation,
                             double height) {
  std::vector<Box> stretches;
  const auto add = [&](double from, double to, double top) {
    const double upper = std::min(std::max(elevation, 0.0) + height, top);
    const double lower = std::max(upper - height, 0.0);
    if (from >= to || upper <= 0) return;
    if (!stretches.empty() && stretches.back().max == Vec2{from, upper}) {
      stretches.back().max.x = to;
    } else {
      stretches.push_back({{from, lower}, {to, upper}});
    }
  };
  double station = -Box::kFar;
  for (const Box& notch : span.notches) {
    add(station, notch.min.x, span.top);
    add(notch.min.x, notch.max.x, notch.min.y);
    station = notch.max.x;
  }
  add(station, Box::kFar, span.top);
  return stretches;
}

// Returns the side profile of a stretch of trim, which is empty if the stretch
// lies beyond the strip. It is the step that is `drop` below the stretch's top.
// An opening that reaches the trim takes out its whole height.
Shape ProfileOf(absl::Span<const FootprintCorner> strip, const Box& stretch,
                Interval drop, absl::Span<const Related<Cutout>> cutouts) {
  Box reach;
  for (const FootprintCorner& corner : strip) reach.Add(corner.straightened);
  const Interval x = {std::max(stretch.min.x, reach.min.x - 1),
                      std::min(stretch.max.x, reach.max.x + 1)};
  const Interval y = {stretch.min.y, stretch.max.y};
  const Interval step = {std::max(y.to - drop.to, y.from), y.to - drop.from};
  if (x.length() <= 0 || step.length() <= 0) return {};
  const double middle = (y.from + y.to) / 2;
  Shape profile = {Rectangle(Vec2{x.from + x.to, step.from + step.to} / 2,
                             {x.length(), step.length()})};
  for (const Related<Cutout>& cutout : cutouts) {
    const Box hole = BoundsOf(cutout->profile);
    if (std::min(hole.max.y - y.from, y.to - hole.min.y) > kSmallestFeature) {
      profile.holes.push_back(Rectangle({hole.centre().x, middle},
                                        {hole.size().x, y.length() + 2}));
    }
  }
  return profile;
}

// Returns the side profile of a stretch of crown that follows a sloping top.
Shape ProfileUnder(const TopLine& top, absl::Span<const FootprintCorner> strip,
                   const Box& stretch, Interval drop,
                   absl::Span<const Related<Cutout>> cutouts) {
  Shape profile = ProfileOf(strip, stretch, {0, Box::kFar}, {});
  if (profile.outline.empty()) return {};
  const Box reach = BoundsOf(profile.outline);
  const Ring upper = top.Between({reach.min.x, reach.max.x}, stretch.max.y);
  profile.outline.clear();
  for (const Vec2 point : upper) {
    profile.outline.push_back({point.x, point.y - drop.to});
  }
  for (auto point = upper.rbegin(); point != upper.rend(); ++point) {
    profile.outline.push_back({point->x, point->y - drop.from});
  }
  const double depth = std::max(-BoundsOf(profile.outline).min.y, 0.0) + 1;
  profile.holes.push_back(
      Rectangle({reach.centre().x, -depth / 2}, {reach.size().x + 2, depth}));
  for (const Related<Cutout>& cutout : cutouts) {
    profile.holes.push_back(cutout->profile);
  }
  return profile;
}

// Returns the face of `other` that this wall's `face` runs into at `end`.
Face AdjoiningFace(const WallEnd& end, Face face, const WallAxis& other) {
  const Centreline& line = other.line;
  const double station = line.StationNear(line.ToChordFrame(end.point()));
  bool front = face == Face::kFront;
  if (std::min(station, line.length() - station) < other.half_thickness) {
    if ((station < line.length() / 2) == end.is_start) front = !front;
  } else {
    front = Cross(Turned(line.At(station).tangent, line.direction()),
                  end.inward()) > 0;
  }
  return front ? Face::kFront : Face::kBack;
}

// Returns the length that a section of the trims' mesh has along one face.
double LengthAlong(Face face, const WallAxis& axis, const Mesh& mesh,
                   const Mesh::Section& section) {
  const double side = face == Face::kFront ? 1 : -1;
  std::vector<Interval> stretches;
  ForEachTriangle(mesh, section, {}, [&](auto... corners) {
    Box reach;
    (reach.Add(axis.Straightened(InPlan(ToVec3(mesh.positions[corners])))),
     ...);
    if (reach.centre().y * side > 0) {
      stretches.push_back({reach.min.x, reach.max.x});
    }
  });
  const Interval whole = {-WallSpan::kBeyond,
                          axis.line.length() + WallSpan::kBeyond};
  double length = whole.length();
  for (const Interval gap : Uncovered(whole, std::move(stretches))) {
    length -= gap.length();
  }
  return axis.line.curved()
             ? length * (1 - side * axis.half_thickness / axis.line.radius())
             : length;
}

struct TrimSystem {
  static constexpr std::string_view kName = "wall.trim";
  using Query = List<v1::Wall>;
  using Reads = List<Own<v1::Wall>, Own<WallAxis>, Own<WallFootprint>,
                     Own<WallSpan>, OfChildren<Cutout>, Nearby<WallAxis>,
                     Named<v1::Wall>, Global<v1::Options>, Own<WallRoofline>>;
  using Writes = List<WallTrims>;
  using Node = NodeContext<TrimSystem>;

  // Returns the junction as it would be if each wall were thickened by `share`
  // of its trim of this kind, on the face that runs into `face`. So a trim
  // mitres with a trim of its kind, and butts against a bare wall. `thickened`
  // must outlive the result.
  static Junction OuterJunction(
      Node& node, const TrimKind& kind, Face face, double share,
      const WallEnd& end, std::map<std::string_view, WallAxis>& thickened) {
    const double tolerance = node.GetGlobal<v1::Options>().junction_tolerance();
    return Junction(end, tolerance, [&](const Box& box) {
      RelatedList<WallAxis> walls = node.GetNearby<WallAxis>(box);
      for (Related<WallAxis>& other : walls) {
        const auto [entry, added] =
            thickened.try_emplace(other.id, *other.value);
        const v1::Wall& wall = *node.GetNamed<v1::Wall>(other.id);
        if (added &&
            kind.Covers(wall, AdjoiningFace(end, face, *other.value))) {
          entry->second.half_thickness += share * kind.DepthOn(wall);
        }
        other.value = &entry->second;
      }
      return walls;
    });
  }

  static WallFootprint OuterFootprint(Node& node, const TrimKind& kind,
                                      Face face, double share) {
    WallAxis own = *node.Get<WallAxis>();
    own.half_thickness += share * kind.DepthOn(*node.Get<v1::Wall>());
    std::array<std::map<std::string_view, WallAxis>, 2> thickened;
    return CutFootprint(
        own,
        OuterJunction(node, kind, face, share, {{node.id(), &own}, true},
                      thickened[0]),
        OuterJunction(node, kind, face, share, {{node.id(), &own}, false},
                      thickened[1]));
  }

  // Returns the top of a face that is under a roof, if the trim is a crown.
  static std::optional<TopLine> TopToFollow(const Node& node,
                                            const TrimKind& kind, Face face) {
    const WallRoofline* const roofline = node.Get<WallRoofline>();
    if (roofline == nullptr || kind.has != &v1::Wall::has_crown) {
      return std::nullopt;
    }
    const WallAxis& axis = *node.Get<WallAxis>();
    return TopLine(roofline->cells, axis,
                   (face == Face::kFront ? 1 : -1) * axis.half_thickness);
  }

  // Returns the strip of each step of a trim's profile, from the lowest up.
  static std::vector<std::vector<FootprintCorner>> StripsOf(
      Node& node, const TrimKind& kind, Face face, std::string_view slot) {
    const auto& profile = (node.Get<v1::Wall>()->*kind.get)().profile();
    std::vector<std::vector<FootprintCorner>> strips;
    for (int i = 0; i < std::max(profile.size(), 1); ++i) {
      const double share = profile.empty() ? 1 : profile[i];
      strips.push_back(StripOf(*node.Get<WallFootprint>(),
                               OuterFootprint(node, kind, face, share), face,
                               slot));
    }
    return strips;
  }

  static void AddOnFace(Node& node, const TrimKind& kind, Face face,
                        MeshBuilder& mesh) {
    const v1::Wall& wall = *node.Get<v1::Wall>();
    const double height = kind.HeightOn(wall);
    const std::string_view slot = SideOf(wall, face) == v1::Wall::SIDE_INTERIOR
                                      ? kind.interior_slot
                                      : kind.exterior_slot;
    const auto strips = StripsOf(node, kind, face, slot);
    const std::optional<TopLine> top = TopToFollow(node, kind, face);
    const RelatedList<Cutout> cutouts = node.GetChildren<Cutout>();
    for (const Box& stretch :
         StretchesOf(*BuiltSpan(node.Get<WallSpan>(), node.Get<WallRoofline>()),
                     kind.elevation((wall.*kind.get)()), height)) {
      for (size_t i = 0; i < strips.size(); ++i) {
        if (strips[i].empty()) continue;
        const Interval drop = {height * (strips.size() - 1 - i) / strips.size(),
                               height * (strips.size() - i) / strips.size()};
        Shape profile =
            top ? ProfileUnder(*top, strips[i], stretch, drop, cutouts)
                : ProfileOf(strips[i], stretch, drop, cutouts);
        if (!profile.outline.empty()) {
          AddCutPrism(strips[i], std::move(profile), slot, mesh);
        }
      }
    }
  }

  static void Add(Node& node, const TrimKind& kind, MeshBuilder& mesh) {
    constexpr double kLeast = 1e-3;
    const v1::Wall& wall = *node.Get<v1::Wall>();
    if (std::min(kind.HeightOn(wall), kind.DepthOn(wall)) < kLeast) return;
    for (const Face face : {Face::kFront, Face::kBack}) {
      if (kind.Covers(wall, face)) AddOnFace(node, kind, face, mesh);
    }
  }

  static void BuildNode(Node& node) noexcept {
    const auto is_on = [&](const TrimKind& kind) {
      return kind.IsOn(*node.Get<v1::Wall>());
    };
    if (std::ranges::none_of(kKinds, is_on) ||
        node.Get<WallSpan>() == nullptr) {
      return;
    }
    MeshBuilder builder;
    for (const TrimKind& kind : kKinds) Add(node, kind, builder);
    Mesh mesh = std::move(builder).Build();
    if (!mesh.empty()) {
      node.Set(WallTrims{{node.meshes().Intern(std::move(mesh))}});
    }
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

std::vector<Takeoff::Line> LinesOfTrims(const NodeView& wall) {
  const WallTrims* const trims = wall.Get<WallTrims>();
  if (trims == nullptr) return {};
  std::vector<Takeoff::Line> lines;
  for (const Mesh::Section& section : trims->part.mesh->sections) {
    const TrimKind& kind =
        *std::ranges::find_if(kKinds, [&](const TrimKind& each) {
          return section.slot == each.interior_slot ||
                 section.slot == each.exterior_slot;
        });
    for (const Face face : {Face::kFront, Face::kBack}) {
      lines.push_back({kind.name,
                       {LengthAlong(face, *wall.Get<WallAxis>(),
                                    *trims->part.mesh, section)}});
    }
  }
  return lines;
}

void AddTrims(Plugin& plugin) { plugin.AddSystem<TrimSystem>(); }

}  // namespace lintel
