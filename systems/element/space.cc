#include "systems/element/space.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "kernel/geometry/clip.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/measure.h"
#include "kernel/geometry/triangulate.h"
#include "systems/common/occupancy.h"
#include "systems/element/body.h"
#include "systems/level/level.h"

namespace lintel {
namespace {

// Returns the heights at which a mesh is divided into bands: those of its
// vertices if they are few, and otherwise even steps.
std::vector<double> BandsOf(const Part& part, const Matrix& placement) {
  constexpr size_t kMostBands = 24;
  std::set<double> heights;
  bool sloped = false;
  ForEachFacet({&part, 1}, placement, [&](const Facet3& facet) {
    const double rise = std::abs(Normalized(AreaVectorOf(facet)).y);
    sloped |= rise > 0.01 && rise < 0.9999;
    for (const Vec3& corner : facet) {
      heights.insert(std::round(corner.y * 1e4) / 1e4);
    }
  });
  if (!sloped && heights.size() <= kMostBands) {
    return {heights.begin(), heights.end()};
  }
  std::vector<double> steps;
  for (size_t i = 0; i <= kMostBands; ++i) {
    steps.push_back(
        std::lerp(*heights.begin(), *heights.rbegin(), 1.0 * i / kMostBands));
  }
  return steps;
}

std::vector<Ring> ConvexSection(const Mesh& solid, const Matrix& placement,
                                double y) {
  std::vector<Ring> pieces;
  for (const Shape& shape : SectionAt(solid, placement, y)) {
    std::ranges::move(ConvexPieces(shape), std::back_inserter(pieces));
  }
  return pieces;
}

// Adds blocks that fit within a closed solid. Those of a band are what its
// sections at the foot and at the head have in common.
void AddBlocks(const Part& part, const Matrix& placement,
               std::vector<Block>& blocks) {
  constexpr double kInside = 2e-4;
  const Matrix whole = placement * Matrix::Of(part.transform);
  const std::vector<double> heights = BandsOf(part, placement);
  for (size_t i = 1; i < heights.size() && !Work::Halted(); ++i) {
    const Interval y = {heights[i - 1], heights[i]};
    const std::vector<Ring> feet =
        ConvexSection(*part.mesh, whole, y.from + kInside);
    for (const Ring& head : ConvexSection(*part.mesh, whole, y.to - kInside)) {
      for (Ring common : feet) {
        if (!BoundsOf(common).Touches(BoundsOf(head))) continue;
        ForEachEdge(head, [&](Vec2 from, Vec2 to) {
          common = WherePositive(
              common, [&](Vec2 p) { return Cross(to - from, p - from); });
        });
        if (SignedArea(common) > 1e-6) {
          blocks.push_back({ConvexHull(common), y});
        }
      }
    }
  }
}

// What is set into others, such as a door or a footing, takes up no space.
std::optional<Occupancy::Role> ClashRoleOf(ElementRole role) {
  switch (role) {
    case ElementRole::kWall:
      return Occupancy::Role::kWall;
    case ElementRole::kColumn:
      return Occupancy::Role::kColumn;
    case ElementRole::kBeam:
      return Occupancy::Role::kBeam;
    case ElementRole::kSlab:
      return Occupancy::Role::kSlab;
    case ElementRole::kRoof:
      return Occupancy::Role::kRoof;
    case ElementRole::kStair:
      return Occupancy::Role::kStair;
    case ElementRole::kFurnishing:
      return Occupancy::Role::kItem;
    default:
      return std::nullopt;
  }
}

struct ElementSpaceSystem {
  static constexpr std::string_view kName = "element.space";
  static constexpr size_t kCost = 8;
  using Query = List<v1::Element, When<v1::ClashOptions>>;
  using Reads = List<Own<ElementBody>, OfParent<Storey>>;
  using Writes = List<Occupancy>;

  // A surface that is not closed takes up the prism round it. So does a solid
  // that is too intricate to divide.
  static void AddPart(const Part& part, const Matrix& placement,
                      Occupancy& space) {
    constexpr size_t kMostTriangles = 5000;
    if (space.role == Occupancy::Role::kRoof) {
      return ForEachFacet({&part, 1}, placement, [&](const Facet3& facet) {
        space.facets.push_back(
            {facet, Normalized(AreaVectorOf(facet)).y > 0.1});
      });
    }
    if (part.mesh->indices.size() <= 3 * kMostTriangles &&
        Measures::Of(*part.mesh).open_edges == 0) {
      return AddBlocks(part, placement, space.blocks);
    }
    const Box3 bounds = BoundsOfParts({&part, 1}, placement);
    space.blocks.push_back(
        {HullOfParts({&part, 1}, placement), {bounds.min.y, bounds.max.y}});
  }

  // Blocks are upright, so those of a tilted element are made in the frame of
  // its level, which is that of its parent.
  static void BuildNode(NodeContext<ElementSpaceSystem>& node) noexcept {
    const ElementBody* const body = node.Get<ElementBody>();
    const auto role = body != nullptr ? ClashRoleOf(body->role) : std::nullopt;
    if (!role) return;
    Occupancy space = {.role = *role,
                       .in_level_frame = node.GetParent<Storey>() != nullptr &&
                                         body->placement.axes[1].y < 0.9999};
    for (const Part& part : body->parts) {
      AddPart(part, space.in_level_frame ? body->placement : Matrix(), space);
    }
    node.Set(std::move(space));
  }
};

struct BoundarySystem {
  static constexpr std::string_view kName = "element.boundary";
  using Query = List<v1::Element, When<v1::RoomOptions>>;
  using Reads = List<Own<ElementBody>, OfChildren<ElementBody>>;
  using Writes = List<RoomBoundary>;

  static void Add(ElementRole role, absl::Span<const Part> parts,
                  const Matrix& placement, std::vector<Ring>& shadow,
                  RoomBoundary& boundary) {
    if (role == ElementRole::kWall || role == ElementRole::kColumn) {
      std::ranges::move(ShadowOf(parts, placement), std::back_inserter(shadow));
    } else if (role == ElementRole::kSlab || role == ElementRole::kCovering ||
               role == ElementRole::kRoof) {
      ForEachFacet(parts, placement, [&](const Facet3& facet) {
        const double rise = Normalized(AreaVectorOf(facet)).y;
        if (rise < -0.1) boundary.soffits.push_back(facet);
        if (rise > 0.9 && role == ElementRole::kSlab) {
          boundary.floors.push_back(facet);
        }
        for (const Vec3& corner : facet) boundary.bounds.Add(InPlan(corner));
      });
    }
  }

  // The parts of an element, such as a curtain wall's panes, play its role.
  static void BuildNode(NodeContext<BoundarySystem>& node) noexcept {
    const ElementBody* const own = node.Get<ElementBody>();
    if (own == nullptr) return;
    RoomBoundary boundary;
    std::vector<Ring> shadow;
    Add(own->role, own->parts, own->placement, shadow, boundary);
    for (const auto& child : node.GetChildren<ElementBody>()) {
      if (child->role == ElementRole::kOpening && !own->parts.empty()) continue;
      Add(own->role, child->parts, own->placement * child->placement, shadow,
          boundary);
    }
    for (const Shape& piece : UnionOf(shadow)) {
      for (const Vec2 corner : piece.outline) boundary.bounds.Add(corner);
      std::ranges::move(ConvexPieces(piece),
                        std::back_inserter(boundary.uprights));
    }
    if (!boundary.bounds.empty()) node.Set(std::move(boundary));
  }
};

}  // namespace

void AddElementSpace(Plugin& plugin) {
  plugin.AddSystem<ElementSpaceSystem>();
  plugin.AddSystem<BoundarySystem>();
}

}  // namespace lintel
