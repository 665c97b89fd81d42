#ifndef LINTEL_SYSTEMS_ROOF_LAYER_PARTS_H_
#define LINTEL_SYSTEMS_ROOF_LAYER_PARTS_H_

#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/mesh.h"
#include "kernel/geometry/mesh_pool.h"
#include "systems/common/layers.h"
#include "systems/roof/solids.h"

// Divides a joined roof among the layers of its segments.

namespace lintel {

// A roof's mesh as closed parts that do not overlap, and together fill it.
struct RoofLayers {
  // Returns the parts at `origin`: `rest` first, and then the layers.
  Parts ToParts(const Vec3& origin, MeshPool& pool) &&;

  // The layers of the first segment that has any, followed by those of the
  // others that are not like them. It is empty if no segment has layers.
  Layers list;
  // The mesh of each entry of `list`, which may be empty.
  std::vector<Mesh> meshes;
  // The entry that is the first segment's covering. Its outer faces have the
  // slot "top".
  int covering = 0;
  // The segments' own walls, and the slopes of those with no layers.
  Mesh rest;
  // True if there were more different layers than slots. Those left over are in
  // `rest`.
  bool too_many = false;
};

// Layers are alike if they have one material and one thickness, and as many
// layers over them. Like layers of all segments make one part. Where segments
// overlap, the layer nearer to the inside wins, which mitres them in a valley.
class LayerCutter {
 public:
  // `csg` must outlive this object.
  explicit LayerCutter(Csg& csg) : csg_(csg) {}

  // Adds one of the roof's own segments.
  void Add(const Layers& layers, const SegmentSolids& solids);

  // Divides `shell`, which must lie within the segments' envelopes.
  RoofLayers Cut(const Solid& shell) &&;

 private:
  // The part of a segment's envelope that lies in `under`.
  struct Core {
    size_t segment;
    Solid under;
  };

  struct Course {
    // The number of layers over it.
    int depth;
    // For each segment that has this layer, its core up to the layer's top.
    std::vector<Core> cores;
  };

  // Returns the cores' union, marked so that the faces which it cuts are not
  // shingles.
  Solid Unite(std::vector<Core> cores);

  Csg& csg_;
  RoofLayers result_;
  // There is a course for each entry of `result_.list`.
  std::vector<Course> courses_;
  // Each segment's envelope, and its core up to its deck's underside.
  std::vector<Solid> envelopes_;
  std::vector<Core> walls_;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_LAYER_PARTS_H_
