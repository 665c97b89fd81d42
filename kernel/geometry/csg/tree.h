#ifndef LINTEL_KERNEL_GEOMETRY_CSG_TREE_H_
#define LINTEL_KERNEL_GEOMETRY_CSG_TREE_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/csg/facets.h"

namespace lintel::csg {

using NodeId = uint32_t;

// The sides of a facet on which a solid lies, as bits. They differ only where
// the facet is part of that solid's surface.
using Sides = uint32_t;
inline constexpr Sides kNeither = 0;
inline constexpr Sides kBack = 1;
inline constexpr Sides kFront = 2;
inline constexpr Sides kBoth = kBack | kFront;

// Solids as expressions over planes. A node tells exactly which parts of a
// facet are inside its solid, whatever booleans made that solid.
class Tree {
 public:
  enum class Operation { kUnion, kIntersection, kDifference };

  struct Piece {
    Facet facet;
    Sides sides;
  };

  // The nodes of the empty solid, and of all space.
  static constexpr NodeId kNothing = 0;
  static constexpr NodeId kEverything = 1;

  // `facets` must outlive this.
  explicit Tree(Facets& facets);

  // Each Add method adds a node and returns its id. The node's solid must lie
  // strictly within `bounds`.
  NodeId AddConvex(absl::Span<const PlaneId> planes, const Box3& bounds);
  NodeId AddBoolean(Operation operation, NodeId a, NodeId b,
                    const Box3& bounds);
  // Adds the solid that is `inside` on the inside of `plane`, and `outside`
  // beyond it.
  NodeId AddPartition(PlaneId plane, NodeId inside, NodeId outside);

  const Box3& BoundsOf(NodeId node) const { return nodes_[node].bounds; }

  // Cuts `facet` into pieces that each have the solid of `node` on the same
  // sides throughout. It stays whole if it can. The pieces are valid until the
  // next call.
  absl::Span<const Piece> Classify(const Facet& facet, NodeId node);

 private:
  enum class Kind { kConvex, kBoolean, kPartition };

  struct Node {
    Box3 bounds;
    Kind kind;
    // The two children; or for a convex node, a range of `convex_planes_`.
    uint32_t first;
    uint32_t second;
    Operation operation;
    PlaneId plane;
  };

  // What has been found for the facet that is being classified. It holds for
  // each piece of that facet too, and only while `call` is `calls_`.
  template <typename T>
  struct Finding {
    uint32_t call = 0;
    T value;
  };

  // Stands for the sides of a facet that may differ from piece to piece.
  static constexpr Sides kMixed = 4;

  // Returns where the whole facet lies against a plane other than its own.
  Facets::Position LocateWhole(PlaneId plane);
  // Returns the sides of the whole facet on which a node's solid lies, or
  // kMixed if that cannot be told without cutting it. Booleans use one solid
  // many times over, so each node is judged only once for a facet.
  Sides JudgeWhole(NodeId id);
  Sides JudgeByConvex(const Node& node);
  Sides JudgeByBoolean(const Node& node);
  Sides JudgeByPartition(const Node& node);

  // The Cut methods append to `pieces_`. `bounds` are those of `facet`, or
  // larger.
  void Cut(Facet facet, const Box3& bounds, NodeId id);
  void CutByConvex(Facet facet, const Node& node);
  void CutByBoolean(const Facet& facet, const Box3& bounds, const Node& node);
  void CutByPartition(const Facet& facet, const Box3& bounds, const Node& node);
  // Cuts by both nodes, and gives each piece `combine` of its two sides.
  template <typename Combine>
  void CutByBoth(const Facet& facet, const Box3& bounds, NodeId first,
                 NodeId second, Combine combine);

  Facets& facets_;
  std::vector<Node> nodes_;
  std::vector<PlaneId> convex_planes_;
  std::vector<Piece> pieces_;
  // The facet that is being classified, its bounds, and the calls so far.
  Facet whole_ = {};
  Box3 whole_bounds_;
  uint32_t calls_ = 0;
  // These are by unsigned plane, and by node.
  std::vector<Finding<Facets::Position>> positions_;
  std::vector<Finding<Sides>> judgements_;
};

}  // namespace lintel::csg

#endif  // LINTEL_KERNEL_GEOMETRY_CSG_TREE_H_
