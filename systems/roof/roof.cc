#include "systems/roof/roof.h"

#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/common/surface.h"
#include "systems/roof/follow.h"
#include "systems/roof/join.h"
#include "systems/roof/labels.h"
#include "systems/roof/mistakes.h"
#include "systems/roof/piece.h"
#include "systems/roof/reach.h"
#include "systems/roof/solid.h"

namespace lintel {
namespace {

Box PlanBounds(const RoofPiece& piece, const Matrix& roof) {
  return piece.shape->bounds().Placed(roof * piece.matrix).plan();
}

// A roof's segments, which the roof and its siblings are built from.
struct RoofPlan {
  static constexpr std::string_view kName = "_RoofPlan";

  Box Bounds() const { return bounds; }

  friend bool operator==(const RoofPlan&, const RoofPlan&) = default;

  Matrix matrix;
  // The segments in order of id. There is at least one.
  std::vector<RoofPiece> pieces;
  // The bounds in the plan of the roof's parent.
  Box bounds;
  // The sum of the segments' areas, in whole square millimetres.
  double area = 0;
  // For each piece, the materials that its segment names for the edge, the wall
  // and the top, in the order of their labels. An empty id names none.
  std::vector<std::array<std::string, 3>> finishes;
};

// Returns the label of the faces of a piece whose segment names any material,
// and otherwise 0.
FaceLabel FinishOf(const RoofPlan& plan, size_t piece) {
  const bool painted = plan.finishes[piece] != std::array<std::string, 3>();
  return painted && piece < kMostFinishes ? (piece + 1) * kFirstFinish : 0;
}

// Adds the materials of the slots that belong to single segments. What a
// segment does not paint looks like the rest of the roof.
Parts WithFinishes(Parts parts, const RoofPlan& plan) {
  std::vector<DefaultMaterial> defaults;
  for (size_t i = 0; i < plan.pieces.size(); ++i) {
    if (FinishOf(plan, i) == 0) continue;
    for (const FaceLabel face : {kEdgeFace, kWallFace, kTopFace}) {
      const std::string& id = plan.finishes[i][face];
      defaults.push_back({std::string(SlotOf(FinishOf(plan, i) | face)),
                          std::string(id.empty() ? SlotOf(face) : ""), id});
    }
  }
  if (defaults.empty()) return parts;
  if (parts.default_materials != nullptr) {
    absl::c_copy(*parts.default_materials, std::back_inserter(defaults));
  }
  parts.default_materials = LayerMaterials({}, std::move(defaults));
  return parts;
}

bool IsOnWall(const v1::RoofSegment& segment, const RoofCutout& cutout) {
  constexpr double kSlack = 0.05;
  const bool end =
      cutout.face == v1::ROOF_FACE_LEFT || cutout.face == v1::ROOF_FACE_RIGHT;
  const Box hole = BoundsOf(cutout.profile).Grown(-kSlack);
  return !HasOutline(segment) && segment.form() != v1::RoofSegment::FORM_SHED &&
         segment.form() != v1::RoofSegment::FORM_CONICAL && hole.min.x >= 0 &&
         hole.min.y >= 0 &&
         hole.max.x <= (end ? segment.depth() : segment.width()) +
                           segment.wall_thickness();
}

struct PieceSystem {
  static constexpr std::string_view kName = "roof.segment";
  using Query = List<v1::RoofSegment>;
  using Reads = List<Own<v1::RoofSegment>, Own<v1::Transform>,
                     OfChildren<RoofCutout>, OfParent<OutsideWalls>>;
  using Writes = List<BarePiece>;
  using Node = NodeContext<PieceSystem>;

  static std::vector<RoofCutout> CutoutsOf(Node& node) {
    std::vector<RoofCutout> cutouts;
    for (const auto& cutout : node.GetChildren<RoofCutout>()) {
      cutouts.push_back(*cutout.value);
      if (IsOnWall(*node.Get<v1::RoofSegment>(), *cutout.value)) continue;
      node.Warn("opening-off-wall",
                absl::StrCat(cutout.id,
                             " is not within a wall of this segment; its "
                             "position is measured from the wall's lower left "
                             "corner"),
                {cutout.id});
    }
    return cutouts;
  }

  static void BuildNode(Node& node) noexcept {
    const v1::RoofSegment& segment = *node.Get<v1::RoofSegment>();
    const OutsideWalls* walls = nullptr;
    if (segment.follows_walls()) {
      walls = node.GetParent<OutsideWalls>();
      if (!CheckFollowedWalls(node, walls)) return;
    } else if (segment.has_outline()) {
      CheckShape(node, ToShape(segment.outline(), segment.holes()));
    }
    auto shape = SegmentShape::Of(segment, CutoutsOf(node), walls);
    if (shape == nullptr) {
      node.Warn("too-intricate",
                "its edges are tangled at a scale of 1 mm, or have too many "
                "inward corners; simplify them");
    } else if (shape->bounds().empty()) {
      node.Warn("no-area",
                "the outline less its holes has no area; check their points");
    } else if (shape->area() == 0 && segment.has_sweep()) {
      node.Warn("no-area", "its sweep is 0; clear it for a whole cone");
    } else {
      const RoofOutline* const outline = shape->outline();
      CheckEdgesExist(node, segment, outline);
      Matrix matrix = Squared(ToTransform(node.Get<v1::Transform>()));
      if (walls != nullptr) matrix.origin.y += outline->foot;
      node.Set(BarePiece{{std::move(shape), matrix}});
    }
  }
};

std::array<std::string, 3> FinishesOf(const v1::Node& segment) {
  std::array<std::string, 3> ids;
  for (const FaceLabel face : {kEdgeFace, kWallFace, kTopFace}) {
    const auto named = segment.slots().find(SlotOf(face));
    if (named != segment.slots().end()) ids[face] = named->second;
  }
  return ids;
}

struct PlanSystem {
  static constexpr std::string_view kName = "roof.plan";
  using Query = List<v1::Roof>;
  using Reads = List<Own<v1::Transform>, OfChildren<v1::RoofSegment>,
                     OfChildren<RoofPiece>, Named<v1::Node>>;
  using Writes = List<RoofPlan>;

  static void BuildNode(NodeContext<PlanSystem>& node) noexcept {
    if (node.GetChildren<v1::RoofSegment>().empty()) {
      return node.Warn("no-segments",
                       "a roof needs segments; add one, or delete it");
    }
    RelatedList<RoofPiece> pieces = node.GetChildren<RoofPiece>();
    if (pieces.empty()) return;
    std::ranges::sort(pieces, {}, &Related<RoofPiece>::id);
    RoofPlan plan = {Squared(ToTransform(node.Get<v1::Transform>()))};
    for (const auto& [id, piece] : pieces) {
      plan.pieces.push_back(*piece);
      plan.finishes.push_back(FinishesOf(*node.GetNamed<v1::Node>(id)));
      plan.area += std::round(piece->shape->area() * 1e6);
      const Box bounds = PlanBounds(*piece, plan.matrix);
      plan.bounds.Add(bounds.min);
      plan.bounds.Add(bounds.max);
    }
    node.Set(std::move(plan));
  }
};

// The cached result of Join, which equal roofs among equal neighbours share.
struct BuiltRoof {
  // The mesh, or null if nothing is left of the roof.
  MeshPtr mesh;
  Vec3 origin;
  RoofSkin skin;
  // What is drawn: `mesh` whole, or in layers.
  Parts parts;
  bool too_many_layers;
  // The mesh with its inserts joined to it, or null if it has none.
  MeshPtr sealed;
};

// Returns the digest of all that Join reads.
Digest DigestOfRoof(absl::Span<const PlacedSegment> segments) {
  std::string recipe;
  for (const auto& [shape, matrix, sibling, finish] : segments) {
    recipe += Recipe("", matrix);
    recipe += Recipe(
        "", std::array<uint64_t, 3>{shape->digest().first,
                                    shape->digest().second, sibling | finish});
  }
  return DigestOf(recipe);
}

struct JointSystem {
  static constexpr std::string_view kName = "roof.joint";
  using Query = List<v1::Roof>;
  using Reads = List<Own<RoofPlan>, Nearby<RoofPlan>>;
  using Writes = List<RoofJoint>;
  using Node = NodeContext<JointSystem>;

  // Joining roofs that all lie over one another costs the cube of their number.
  static bool IsInAPile(Node& node, const RoofPlan& plan) {
    constexpr size_t kMostInAPile = 16;
    const Vec2 centre = plan.bounds.centre();
    if (node.CountNearby<RoofPlan>({centre, centre}, kMostInAPile + 1) <=
        kMostInAPile) {
      return false;
    }
    node.Warn(
        "too-many-roofs",
        absl::StrCat("it is not joined to its neighbours, since the limit is ",
                     kMostInAPile, " roofs over one point; move some apart"));
    return true;
  }

  // Adds the shape of each segment to `shapes`, which keeps it alive.
  static std::vector<PlacedSegment> SegmentsAround(
      Node& node, const RoofPlan& plan,
      std::vector<std::shared_ptr<const SegmentShape>>& shapes) {
    std::vector<PlacedSegment> placed;
    placed.reserve(plan.pieces.size());
    for (const auto& [shape, matrix] : plan.pieces) {
      placed.push_back({shape.get(), matrix, 0, FinishOf(plan, placed.size())});
      shapes.push_back(shape);
    }
    const std::optional<Matrix> to_roof = plan.matrix.Inverse();
    if (!to_roof || IsInAPile(node, plan)) return placed;
    for (const auto& [id, other] : node.GetNearby<RoofPlan>(plan.bounds)) {
      const bool senior =
          other->area != plan.area ? other->area > plan.area : id < node.id();
      for (const RoofPiece& piece : other->pieces) {
        if (!PlanBounds(piece, other->matrix).Touches(plan.bounds)) continue;
        placed.push_back({piece.shape.get(),
                          *to_roof * other->matrix * piece.matrix,
                          senior ? kSeniorsFace : kJuniorsFace});
        shapes.push_back(piece.shape);
      }
    }
    return placed;
  }

  static void BuildNode(Node& node) noexcept {
    const RoofPlan* plan = node.Get<RoofPlan>();
    if (plan == nullptr) return;
    RoofJoint joint = {.placement = plan->matrix};
    joint.segments = SegmentsAround(node, *plan, joint.shapes);
    joint.digest = DigestOfRoof(joint.segments);
    for (const RoofPiece& piece : plan->pieces) {
      const Matrix placement = plan->matrix * piece.matrix;
      joint.bounds.Add(piece.shape->bounds().Placed(placement));
      joint.foot = std::min(joint.foot, placement.origin.y);
    }
    node.Set(std::move(joint));
  }
};

struct MeshSystem {
  static constexpr std::string_view kName = "roof.mesh";
  static constexpr size_t kCost = 24;
  using Query = List<v1::Roof>;
  using Reads =
      List<Own<RoofPlan>, Own<RoofJoint>, Own<RoofReach>, Nearby<WallInRoof>>;
  using Writes = List<Parts, RoofSurface, RoofSolid>;
  using Node = NodeContext<MeshSystem>;

  std::shared_ptr<const BuiltRoof> Build(const RoofJoint& joint,
                                         const TakenSpace& taken,
                                         MeshPool& meshes) {
    const Digest key = taken.DigestWith(joint.digest);
    if (auto known = built.Find(key)) return known;
    auto [mesh, origin, skin, layers, sealed] = Join(joint.segments, taken);
    const MeshPtr whole =
        mesh.empty() ? nullptr : meshes.Intern(std::move(mesh));
    const bool too_many_layers = layers.too_many;
    auto roof = std::make_shared<const BuiltRoof>(
        whole, origin, std::move(skin),
        layers.list.empty() ? Parts::Of(whole, origin)
                            : std::move(layers).ToParts(origin, meshes),
        too_many_layers,
        sealed.empty() ? nullptr : meshes.Intern(std::move(sealed)));
    return Work::Halted() ? roof : built.Keep(key, std::move(roof));
  }

  void BuildNode(Node& node) noexcept {
    const RoofPlan* plan = node.Get<RoofPlan>();
    if (plan == nullptr) return;
    const RoofJoint& joint = *node.Get<RoofJoint>();
    const auto roof = Build(joint, SpaceOfWallsIn(node, joint), node.meshes());
    if (roof->mesh == nullptr) {
      return node.Warn(
          "nothing-left",
          "its trims, or another roof, leave nothing of it; check them");
    }
    if (roof->too_many_layers) {
      node.Warn("too-many-layers",
                absl::StrCat("its segments have over ", kLayerSlots.size(),
                             " different layers, so some are not parts of "
                             "their own; give some segments another roof"));
    }
    node.Set(WithFinishes(roof->parts, *plan));
    Box3 bounds;
    for (const auto& [shape, matrix] : plan->pieces) {
      bounds.Add(shape->bounds().Placed(matrix));
    }
    node.Set(RoofSolid{roof->sealed ? roof->sealed : roof->mesh, roof->origin,
                       bounds, plan->matrix});
    // The skin's pointer keeps the whole roof in the cache.
    node.Set(RoofSurface{{roof, &roof->skin}});
  }

  WeakCache<BuiltRoof> built;
};

constexpr Limit kMaxSegments = {"roof-segments", 100, "segments in a roof"};

std::vector<std::pair<std::string, std::string>> MaterialsOfLayers(
    const v1::Node& node) {
  return MaterialsNamedBy("roof_segment.layers", node.roof_segment().layers());
}

}  // namespace

Plugin RoofPlugin() {
  Plugin plugin("roof");
  plugin.AddKind<v1::Roof>(
      {FreeStandingParents()},
      WithLayerSlots(std::vector<SlotDefault>{{kRoofTopSlot, "#9a5540", 0.8},
                                              {kRoofEdgeSlot, "#e6e0d4"},
                                              {kRoofWallSlot, "#f4f2ec"}}));
  plugin.AddKind<v1::RoofSegment>(
      {.parents = KindsOf<v1::Roof>(),
       .gauges = {{kMaxSegments, OneOfItsParent}},
       // Its slots override the roof's, and have no defaults.
       .has_own_slots = [](const v1::Node&) { return true; },
       .named_materials = MaterialsOfLayers});
  AddWallFollowing(plugin);
  plugin.AddSystem<PieceSystem>();
  AddInsertSystem(plugin);
  plugin.AddSystem<PlanSystem>();
  plugin.AddSystem<JointSystem>();
  AddReach(plugin);
  plugin.AddSystem<MeshSystem>();
  DescribeRoofs(plugin);
  return plugin;
}

}  // namespace lintel
