#ifndef LINTEL_ANALYSIS_BODIES_H_
#define LINTEL_ANALYSIS_BODIES_H_

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "absl/types/span.h"
#include "analysis/placed.h"
#include "kernel/geometry/box3.h"
#include "kernel/geometry/topology.h"

namespace lintel {

// A part that is made of something, with its place in the world.
struct PlacedPart {
  const ModelNode& node() const { return *owner->node; }
  const Mesh& mesh() const { return *part->mesh; }

  const PlacedNode* owner;
  const Part* part;
  Matrix placement;
  // A box in the world that holds the part. It is tight unless the part is
  // turned.
  Box3 bounds;
};

// Returns the nodes' parts, but not annotations or what is scaled flat. `nodes`
// must outlive the result.
std::vector<PlacedPart> PlaceParts(const std::deque<PlacedNode>& nodes);

// Removes the parts of the first node from `parts`, which must not be empty,
// and returns them.
absl::Span<const PlacedPart> TakePartsOfNode(
    absl::Span<const PlacedPart>& parts);

// Returns the name of a level, or one such as "Level 1" if it has none.
std::string TitleOfLevel(const PlacedNode& level);

// True if the node is the lie of the land.
bool IsTerrain(const ModelNode& node);
// True if the node or one of its ancestors counts as `kind`, such as "roof".
bool IsWithin(const PlacedNode& placed, std::string_view kind);

// Returns the height of level ground: 0, or for a model that is set out at its
// height above the sea, that of its level with the ordinal nearest to 0.
double GroundHeightOf(const std::deque<PlacedNode>& nodes);

// Returns the parts that a view should frame: all but terrain and what lies
// flat on the ground, such as a lawn, unless there is nothing else.
std::vector<PlacedPart> StandingParts(absl::Span<const PlacedPart> parts,
                                      double ground);
Box3 BoundsOf(absl::Span<const PlacedPart> parts);

// Finds the topology of each mesh once. Not thread-safe.
class Topologies {
 public:
  // The result lives as long as this object.
  const Topology& Of(const Mesh& mesh);

 private:
  absl::node_hash_map<uint64_t, Topology> known_;
};

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_BODIES_H_
