#ifndef LINTEL_KERNEL_GEOMETRY_EXPOSURE_H_
#define LINTEL_KERNEL_GEOMETRY_EXPOSURE_H_

#include <cstdint>
#include <vector>

#include "kernel/geometry/box3.h"
#include "kernel/geometry/box_index.h"
#include "kernel/geometry/mesh.h"

namespace lintel {

// Measures meshes that touch and overlap, as if they were united.
//
// A point of a surface is hidden if the point 0.1 mm in front of it is within
// some closed solid. Where two surfaces coincide and face the same way, the one
// that was added first shows. A surface that is not closed hides nothing.
class Exposure {
 public:
  // Adds a mesh, which may be made of many solids, and returns its index. A
  // mesh of over 200,000 triangles hides nothing, not even its own faces.
  size_t Add(const Mesh& mesh, const Matrix& placement);

  // Returns the exposed area of each section of the mesh with this index. Calls
  // may run concurrently.
  std::vector<double> AreasOf(size_t mesh) const;
  // Returns the volume of the union of the closed solids. The result is not
  // reliable where a mesh of over 200,000 triangles touches or overlaps a
  // solid.
  double Volume() const;

 private:
  struct Facet {
    std::array<Vec3, 3> corners;
    uint32_t section;
  };
  // The triangles of a mesh that are connected by their corners.
  struct Shell {
    std::vector<Facet> facets;
    Box3 bounds;
    bool closed = false;
  };
  struct Entry {
    size_t first_shell;
    size_t end_shell;
    size_t section_count;
  };
  class Face;

  static std::vector<Face> FacesOf(const Shell& shell);
  // Cuts all hidden parts from `face`, which belongs to `shells_[own]`.
  void Hide(size_t own, Face& face) const;

  std::vector<Entry> entries_;
  std::vector<Shell> shells_;
  // Holds the shells that hide others.
  BoxIndex index_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_EXPOSURE_H_
