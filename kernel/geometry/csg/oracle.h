#ifndef LINTEL_KERNEL_GEOMETRY_CSG_ORACLE_H_
#define LINTEL_KERNEL_GEOMETRY_CSG_ORACLE_H_

#include <memory>
#include <optional>

#include "kernel/geometry/csg/polyhedron.h"
#include "kernel/geometry/csg/space.h"

namespace lintel {

// A solid that uses CGAL's exact booleans, for tests to compare Csg with. Those
// booleans are slow, and share no code with Csg.
class OracleSolid {
 public:
  // Makes the empty solid.
  OracleSolid();

  // Returns the part of `bounds` that is within all the half-spaces.
  static OracleSolid Within(const Convex& convex, const Box3& bounds);
  // Returns nothing if the surface touches itself, which CGAL cannot take in.
  static std::optional<OracleSolid> Of(const Polyhedron& surface);

  friend OracleSolid operator|(const OracleSolid& a, const OracleSolid& b);
  friend OracleSolid operator&(const OracleSolid& a, const OracleSolid& b);
  friend OracleSolid operator-(const OracleSolid& a, const OracleSolid& b);

  double Volume() const;

 private:
  struct Exact;

  explicit OracleSolid(Exact exact);

  std::shared_ptr<const Exact> exact_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_CSG_ORACLE_H_
