#include "analysis/print/unite.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "analysis/print/braces.h"
#include "analysis/print/flush.h"
#include "kernel/geometry/csg/csg.h"
#include "kernel/geometry/work.h"

namespace lintel::print {
namespace {

// Each round of bracing may make new contacts. Ordinary buildings take two or
// three.
constexpr int kMostRounds = 8;
// No brace is thinner than this, in metres, whatever the scale.
constexpr double kThinnestBrace = 0.02;

// A face's label holds the index of its building, and in its lowest bit whether
// the face is of the building's own fabric.
FaceLabel LabelOf(size_t building, bool is_fabric) {
  return 2 * building + (is_fabric ? 1 : 0);
}

bool IsWithinBox(const Box3& inner, const Box3& outer) {
  Box3 both = outer;
  both.Add(inner);
  return both == outer;
}

// One connected solid of a union.
struct Piece {
  Lump lump;
  double volume;
  Box3 bounds;
  std::set<size_t> buildings;
  bool has_fabric = false;
  // The edges at which it only touches itself.
  std::set<std::pair<uint32_t, uint32_t>> pinches;
};

// Returns the outer surfaces of a union, from the largest. What is sealed
// inside another is dropped, and so the hollows are filled.
std::vector<Piece> PiecesOfSurface(const Topology& surface,
                                   absl::Span<const FaceLabel> labels) {
  std::vector<Piece> pieces;
  for (const Topology::Shell& shell : surface.shells) {
    Piece piece = {LumpOf(surface, shell, {})};
    piece.volume = piece.lump.Volume();
    piece.bounds = piece.lump.Bounds();
    if (piece.volume <= 1e-5 * piece.lump.Area()) continue;
    for (const uint32_t triangle : shell.triangles) {
      piece.buildings.insert(labels[triangle] / 2);
      piece.has_fabric |= labels[triangle] % 2 == 1;
      for (uint32_t i = 3 * triangle; i < 3 * triangle + 3; ++i) {
        const auto [from, to] = surface.EndsOf(i);
        if (surface.twins[i] == Topology::kNoTwin) {
          piece.pinches.insert(std::minmax(from, to));
        }
      }
    }
    pieces.push_back(std::move(piece));
  }
  std::ranges::stable_sort(pieces, std::greater(), &Piece::volume);
  std::vector<Piece> outer;
  for (Piece& piece : pieces) {
    const auto seals_it = [&](const Piece& other) {
      if (!IsWithinBox(piece.bounds, other.bounds) || Work::Halted()) {
        return false;
      }
      const auto [a, b, c] = piece.lump.triangles.front();
      const std::vector<Vec3>& points = piece.lump.points;
      return WindingNumber(other.lump.Faces(),
                           (points[a] + points[b] + points[c]) * (1.0 / 3)) >
             0.5;
    };
    if (std::ranges::none_of(outer, seals_it)) {
      outer.push_back(std::move(piece));
    }
  }
  return outer;
}

class Uniter {
 public:
  Uniter(absl::Span<const Lump* const> lumps, const Box3& bounds, double least,
         United& result)
      : lumps_(lumps),
        least_(least),
        result_(result),
        csg_(bounds.Grown(1 + 4 * least)) {}

  void Run(absl::Span<const double> cuts) {
    std::vector<Solid> solids;
    absl::flat_hash_map<const PlacedNode*, size_t> indices;
    for (size_t i = 0; std::vector<ConvexFace>& faces : FlushFacesOf(lumps_)) {
      const Lump* const lump = lumps_[i++];
      const auto [entry, added] =
          indices.try_emplace(BuildingOf(*lump->owner), indices.size());
      if (added) buildings_.push_back(entry->first);
      const bool is_fabric =
          lump->owner->node->traits->category == Traits::Class::kElement;
      for (ConvexFace& face : faces) {
        face.label = LabelOf(entry->second, is_fabric);
      }
      solids.push_back(lump->closed ? csg_.EnclosedByClosed(faces)
                                    : csg_.Enclosed(faces));
    }
    Solid rest = csg_.Union(std::move(solids));
    for (const double height : cuts) {
      // The faces of a cut count as a furnishing's, so that they keep nothing
      // by themselves.
      auto [below, above] =
          csg_.Split(rest, csg_.Within({{{0, 1, 0}, height, 0}}));
      result_.bands.push_back(Mended(std::move(below)));
      rest = std::move(above);
    }
    result_.bands.push_back(Mended(std::move(rest)));
  }

 private:
  std::vector<Lump> Mended(Solid solid) {
    std::vector<Piece> pieces;
    for (int round = 0; !Work::Halted(); ++round) {
      std::vector<FaceLabel> labels;
      const Topology surface = SurfaceOf(solid, labels);
      pieces = PiecesOfSurface(surface, labels);
      DropLooseFurnishings(pieces);
      std::vector<Solid> braces = BracesOf(pieces, surface, round);
      if (braces.empty()) break;
      if (round == kMostRounds) {
        result_.is_manifold = false;
        break;
      }
      solid = csg_.Union(std::move(solid), csg_.Union(std::move(braces)));
    }
    std::vector<Lump> solids;
    for (Piece& piece : pieces) {
      piece.lump.owner = buildings_[*piece.buildings.begin()];
      solids.push_back(std::move(piece.lump));
    }
    return solids;
  }

  Topology SurfaceOf(const Solid& solid, std::vector<FaceLabel>& labels) const {
    Polyhedron boundary = csg_.Boundary(solid);
    std::vector<Triangle> triangles;
    for (const Polyhedron::Face& face : boundary.faces) {
      for (const auto [a, b, c] : face.triangles) {
        triangles.push_back(
            {face.corners[a], face.corners[b], face.corners[c]});
        labels.push_back(face.label);
      }
    }
    return Topology::Of(std::move(boundary.points), std::move(triangles));
  }

  // Adds the nodes that lie wholly within a piece's bounds to `ids`.
  void Name(const Piece& piece, bool fabric, std::set<std::string>& ids) const {
    for (const Lump* lump : lumps_) {
      if ((lump->owner->node->traits->category == Traits::Class::kElement) ==
              fabric &&
          IsWithinBox({lump->points[0], lump->points[0]},
                      piece.bounds.Grown(1e-3)) &&
          IsWithinBox(lump->Bounds(), piece.bounds.Grown(1e-3))) {
        ids.insert(lump->owner->id());
      }
    }
  }

  // Furnishings are kept if they are all that there is.
  void DropLooseFurnishings(std::vector<Piece>& pieces) {
    if (std::ranges::none_of(pieces, &Piece::has_fabric)) return;
    std::erase_if(pieces, [&](const Piece& piece) {
      if (!piece.has_fabric) {
        Name(piece, /*fabric=*/false, result_.changes.left_out);
      }
      return !piece.has_fabric;
    });
  }

  // Each round's bars are a little wider, so that they swallow those of the
  // last.
  std::vector<Solid> BracesOf(absl::Span<const Piece> pieces,
                              const Topology& surface, int round) {
    const double growth = 1 + 0.23 * round;
    std::vector<Solid> braces;
    std::map<size_t, std::vector<const Lump*>> by_building;
    for (const Piece& piece : pieces) {
      const FaceLabel label =
          LabelOf(*piece.buildings.begin(), piece.has_fabric);
      for (const auto [from, to] : piece.pinches) {
        braces.push_back(csg_.Within(
            BarBetween(surface.points[from], surface.points[to],
                       std::max(least_ / 4, 2e-3) * growth, label)));
      }
      for (const size_t building : piece.buildings) {
        if (!by_building[building].empty()) {
          Name(piece, piece.has_fabric, result_.changes.joined);
        }
        by_building[building].push_back(&piece.lump);
      }
    }
    for (const auto& [building, own] : by_building) {
      if (own.size() < 2) continue;
      for (const Convex& brace :
           BracesFor(own, std::max(least_, kThinnestBrace) * growth,
                     LabelOf(building, true))) {
        braces.push_back(csg_.Within(brace));
      }
    }
    return braces;
  }

  const absl::Span<const Lump* const> lumps_;
  const double least_;
  United& result_;
  Csg csg_;
  std::vector<const PlacedNode*> buildings_;
};

}  // namespace

const PlacedNode* BuildingOf(const PlacedNode& node) {
  if (node.level == nullptr) {
    const bool is_held =
        node.parent != nullptr && !IsTerrain(*node.parent->node) &&
        (node.parent->node->traits->category == Traits::Class::kBuilding ||
         !node.parent->node->parts.list.empty());
    return is_held ? BuildingOf(*node.parent) : &node;
  }
  return node.level->parent != nullptr ? node.level->parent : node.level;
}

United Unite(absl::Span<const Lump* const> lumps, absl::Span<const double> cuts,
             double least) {
  Box3 bounds;
  for (const Lump* lump : lumps) bounds.Add(lump->Bounds());
  United result;
  Uniter(lumps, bounds, least, result).Run(cuts);
  return result;
}

}  // namespace lintel::print
