#ifndef LINTEL_ANALYSIS_PRINT_LUMPS_H_
#define LINTEL_ANALYSIS_PRINT_LUMPS_H_

#include <set>
#include <string>
#include <vector>

#include "analysis/bodies.h"
#include "kernel/geometry/csg/space.h"

namespace lintel::print {

// One connected solid of a node, in the world.
struct Lump {
  Box3 Bounds() const;
  // Returns the volume, which is negative for a surface that faces inward.
  double Volume() const;
  double Area() const;
  std::vector<ConvexFace> Faces() const;

  std::vector<Vec3> points;
  std::vector<Triangle> triangles;
  const PlacedNode* owner = nullptr;
  // False if its surface has gaps, as an imported one may.
  bool closed = true;
};

// Returns one shell of a surface as a lump, once `placement` has moved it.
Lump LumpOf(const Topology& surface, const Topology::Shell& shell,
            const Matrix& placement);
// Returns the unit cube round the origin, once `placement` has moved it.
Lump BoxLump(const Matrix& placement, const PlacedNode* owner);

// The ids of the nodes that had to change for a print.
struct Changes {
  std::set<std::string> thickened;
  std::set<std::string> left_out;
  std::set<std::string> joined;
};

}  // namespace lintel::print

#endif  // LINTEL_ANALYSIS_PRINT_LUMPS_H_
