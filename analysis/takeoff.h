#ifndef LINTEL_ANALYSIS_TAKEOFF_H_
#define LINTEL_ANALYSIS_TAKEOFF_H_

#include <map>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "analysis/placed.h"
#include "systems/common/division.h"

namespace lintel {

// Measures the volumes of meshes, and caches the results. Not thread-safe.
class Volumes {
 public:
  // Returns zero unless the mesh is a closed solid.
  double Of(const Mesh& mesh);
  // Returns the volume of the union of the parts, each of which may be made of
  // solids that overlap.
  double OfUnion(absl::Span<const Part> parts);
  // Returns the node's division, or null if no walls are built into it. The
  // result lives as long as this object.
  const Division* DivisionOf(const Model& model, const ModelNode& node);

 private:
  absl::flat_hash_map<uint64_t, double> known_;
  // The key is made of the parts' meshes and transforms.
  absl::flat_hash_map<std::string, double> unions_;
  std::map<std::string, Division> divisions_;
};

// Returns the node's lengths, areas and volume at the scale at which it is
// placed. Trims and built-in walls are not counted. If that scale differs from
// axis to axis, the length and the areas are approximate: they take the cube
// root of the change in volume as their scale.
Takeoff TakeoffOf(const Model& model, const PlacedNode& placed,
                  Volumes& volumes);
// Returns the figures of the walls that are built into a node, likewise.
Takeoff TakeoffOfWalls(const Division& division, const PlacedNode& placed,
                       Volumes& volumes);
Takeoff TakeoffOfRoom(const v1::Room& room, const PlacedNode& level);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_TAKEOFF_H_
