#include "systems/roof/roof.h"

#include <cmath>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/common/surface.h"
#include "systems/roof/segment.h"
#include "systems/roof/slopes.h"

namespace lintel {
namespace {

Box PlanBounds(const RoofPiece& piece, const Matrix& roof) {
  const Box extent = piece.Extent();
  const Matrix matrix = roof * Matrix::Of(piece.transform);
  Box bounds;
  for (const Vec2 corner : Rectangle(extent.centre(), extent.size())) {
    bounds.Add(InPlan(matrix.Apply(AtHeight(corner, 0))));
  }
  return bounds;
}

// A roof's segments, for itself and for its siblings.
struct RoofPlan {
  static constexpr std::string_view kName = "_RoofPlan";

  Box Bounds() const {
    Box bounds;
    for (const auto& [id, piece] : pieces) {
      const Box each = PlanBounds(piece, matrix);
      bounds.Add(each.min);
      bounds.Add(each.max);
    }
    return bounds;
  }

  friend bool operator==(const RoofPlan&, const RoofPlan&) = default;

  Matrix matrix;
  // By id.
  std::vector<std::pair<std::string, RoofPiece>> pieces;
};

// A segment, as one roof sees it.
struct Placed {
  // The lesser ranks higher.
  std::tuple<double, std::string_view, std::string_view> rank;
  const RoofPiece* piece;
  // To that roof's frame.
  Matrix matrix;
  Box bounds;
};

void Place(const Related<RoofPlan>& roof, const Matrix& relative,
           std::vector<Placed>& placed) {
  for (const auto& [id, piece] : roof->pieces) {
    placed.push_back({{-std::round(piece.Area() * 1e6), roof.id, id},
                      &piece,
                      relative * Squared(piece.transform),
                      PlanBounds(piece, relative)});
  }
}

bool IsOnWall(const v1::RoofSegment& segment, const RoofCutout& cutout) {
  constexpr double kSlack = 0.05;
  const bool end =
      cutout.face == v1::ROOF_FACE_LEFT || cutout.face == v1::ROOF_FACE_RIGHT;
  const Box hole = BoundsOf(cutout.profile).Grown(-kSlack);
  return !segment.has_outline() &&
         segment.form() != v1::RoofSegment::FORM_SHED && hole.min.x >= 0 &&
         hole.min.y >= 0 &&
         hole.max.x <= (end ? segment.depth() : segment.width()) +
                           segment.wall_thickness();
}

struct PieceSystem {
  static constexpr std::string_view kName = "roof.segment";
  using Query = List<v1::RoofSegment>;
  using Reads =
      List<Own<v1::RoofSegment>, Own<v1::Transform>, OfChildren<RoofCutout>>;
  using Writes = List<RoofPiece>;

  void Update(Context<PieceSystem>& ctx) noexcept {
    ctx.ForEach([](NodeContext<PieceSystem>& node) {
      RoofPiece piece = {*node.Get<v1::RoofSegment>(),
                         ToTransform(node.Get<v1::Transform>())};
      if (piece.shape.has_outline() &&
          (piece.Area() < 1e-6 || EdgesCross(ToRing(piece.shape.outline())))) {
        return node.Warn("outline-crosses-itself",
                         "the outline touches itself, so it has no roof; check "
                         "the order of its points");
      }
      for (const auto& cutout : node.GetChildren<RoofCutout>()) {
        piece.cutouts.push_back(*cutout.value);
        if (IsOnWall(piece.shape, *cutout.value)) continue;
        node.Warn(
            "opening-off-wall",
            absl::StrCat(cutout.id,
                         " is not within a wall of this segment; its position "
                         "is measured from the wall's lower left corner"),
            {cutout.id});
      }
      node.Set(std::move(piece));
    });
  }
};

struct PlanSystem {
  static constexpr std::string_view kName = "roof.plan";
  using Query = List<v1::Roof>;
  using Reads = List<Own<v1::Transform>, OfChildren<v1::RoofSegment>,
                     OfChildren<RoofPiece>>;
  using Writes = List<RoofPlan>;

  void Update(Context<PlanSystem>& ctx) noexcept {
    ctx.ForEach([](NodeContext<PlanSystem>& node) {
      RoofPlan plan = {Squared(ToTransform(node.Get<v1::Transform>()))};
      for (const auto& piece : node.GetChildren<RoofPiece>()) {
        plan.pieces.emplace_back(piece.id, *piece.value);
      }
      if (node.GetChildren<v1::RoofSegment>().empty()) {
        return node.Warn("no-segments",
                         "a roof needs segments; add one, or delete it");
      }
      if (plan.pieces.empty()) return;
      std::ranges::sort(plan.pieces, {},
                        [](const auto& entry) { return entry.first; });
      node.Set(std::move(plan));
    });
  }
};

struct MeshSystem {
  static constexpr std::string_view kName = "roof.mesh";
  using Query = List<v1::Roof>;
  using Reads = List<Own<RoofPlan>, Nearby<RoofPlan>>;
  using Writes = List<Parts>;
  using Node = NodeContext<MeshSystem>;

  // Its own come first.
  static std::vector<Placed> SegmentsAround(Node& node, const RoofPlan& plan) {
    std::vector<Placed> placed;
    Place({node.id(), &plan}, {}, placed);
    const std::optional<Matrix> to_roof = plan.matrix.Inverse();
    for (const Related<RoofPlan>& other :
         node.GetNearby<RoofPlan>(plan.Bounds())) {
      if (to_roof) Place(other, *to_roof * other->matrix, placed);
    }
    return placed;
  }

  static Solid Remainder(const Placed& segment,
                         const std::vector<Placed>& all) {
    Solid body = segment.piece->Body();
    body.Place(segment.matrix);
    for (const Placed& other : all) {
      if (other.rank < segment.rank && other.bounds.Touches(segment.bounds)) {
        body.Subtract(std::move(other.piece->Interior().Place(other.matrix)));
      }
    }
    return body;
  }

  void Update(Context<MeshSystem>& ctx) noexcept {
    ctx.ForEach([](Node& node) {
      const RoofPlan* plan = node.Get<RoofPlan>();
      if (plan == nullptr) return;
      const std::vector<Placed> all = SegmentsAround(node, *plan);
      Solid roof;
      for (size_t i = 0; i < plan->pieces.size(); ++i) {
        Solid body = Remainder(all[i], all);
        if (!body.failed() && !roof.Unite(std::move(body)).failed()) continue;
        const std::string& id = plan->pieces[i].first;
        node.Warn("roof-not-solid",
                  absl::StrCat(
                      id, " gives no closed solid; move or resize it a little"),
                  {id});
        if (roof.failed()) return;
      }
      const Vec3 origin = AtHeight(NearbyOrigin(all.front().bounds), 0);
      MeshBuilder builder;
      roof.Place({.origin = origin * -1}).AddTo(builder);
      Mesh mesh = std::move(builder).Build();
      if (mesh.empty()) {
        return node.Warn(
            "nothing-left",
            "its trims, or a larger roof, leave nothing of it; check them");
      }
      node.Set(Parts::Of(node.meshes().Intern(std::move(mesh)), origin));
    });
  }
};

constexpr Limit kMaxSegments = {"roof-segments", 100, "segments in a roof"};

}  // namespace

Plugin RoofPlugin() {
  Plugin plugin("roof");
  plugin.AddKind<v1::Roof>({FreeStandingParents()},
                           {{kTopSlot, "#9a5540", 0.8},
                            {kRoofEdgeSlot, "#e6e0d4"},
                            {kRoofWallSlot, "#f4f2ec"}});
  plugin.AddKind<v1::RoofSegment>({.parents = KindsOf<v1::Roof>(),
                                   .gauges = {{kMaxSegments, OneOfItsParent}}});
  plugin.AddSystem<PieceSystem>();
  plugin.AddSystem<PlanSystem>();
  plugin.AddSystem<MeshSystem>();
  return plugin;
}

}  // namespace lintel
