#ifndef LINTEL_KERNEL_GEOMETRY_CSG_PLANES_H_
#define LINTEL_KERNEL_GEOMETRY_CSG_PLANES_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "kernel/geometry/csg/space.h"

namespace lintel::csg {

// Names one side of a plane. Ids 2k and 2k + 1 are the two sides of one plane.
using PlaneId = uint32_t;

inline PlaneId Opposite(PlaneId plane) { return plane ^ 1; }
inline PlaneId Unsigned(PlaneId plane) { return plane & ~PlaneId{1}; }
inline bool IsReversed(PlaneId plane) { return (plane & 1) != 0; }
inline bool Coplanar(PlaneId a, PlaneId b) { return (a ^ b) < 2; }

// The three planes that meet in a vertex.
using Triple = std::array<PlaneId, 3>;

// The planes of some solids, and exact predicates on the points where they
// meet.
//
// Each plane is rounded once, to a normal of 31 bits and an offset of 62. A
// vertex is never rounded: it stays three planes, so its side of a fourth is
// the sign of a determinant of under 192 bits. Doubles decide all but the
// nearest cases.
//
// Where four planes meet in a point, the tie is broken as if each plane were
// moved by an infinitesimal of its own (Edelsbrunner and Mücke's simulation of
// simplicity). So a vertex has just one triple, and a line just one pair.
//
// Positions here are relative to `origin()`.
class Planes {
 public:
  // Dot(normal, p) <= offset is inside. The normal is of about unit length.
  struct Equation {
    double At(const Vec3& point) const { return Dot(normal, point) - offset; }

    Vec3 normal;
    double offset;
  };

  // The predicates are valid only for points within `bounds`.
  explicit Planes(const Box3& bounds);

  // Returns the side of the bounds that faces along axis 0, 1 or 2.
  static PlaneId Bound(int axis, bool high) { return 4 * axis + 2 * high; }
  static bool IsBound(PlaneId plane) { return plane < 12; }

  // Returns the earliest plane that stays within `tolerance()` of `half` all
  // through the bounds, or else adds one. Faces that are meant to be flush thus
  // are. Returns nothing if `half` has no finite equation.
  std::optional<PlaneId> Add(const HalfSpace& half);

  const Equation& operator[](PlaneId plane) const { return equations_[plane]; }
  const Vec3& origin() const { return origin_; }
  // Returns the size of the smallest feature that is kept, in metres.
  double tolerance() const { return tolerance_; }
  // Returns a bound on the error of Equation::At for a point that Meet has
  // given.
  double error() const { return error_; }

  // Returns the approximate point where three planes meet. They must meet in
  // just one point.
  Vec3 Meet(const Triple& vertex) const;

  // Returns 1 if `vertex` is outside `plane` and -1 if it is inside, exactly.
  // Returns 0 only if `plane` is one of its three.
  int Side(const Triple& vertex, PlaneId plane) const;

  // Returns the exact sign of the determinant of three planes' normals.
  int Handedness(const Triple& planes) const;

 private:
  struct Integers;

  Integers IntegersOf(PlaneId plane) const;
  Vec3 MeetExactly(const Triple& vertex) const;
  // Returns a lookup key, which is nearly the same for planes that nearly
  // coincide.
  double KeyOf(const Equation& equation) const;
  std::optional<PlaneId> Find(const Equation& equation) const;
  PlaneId Insert(const Equation& equation);

  Vec3 origin_;
  // A power of two that no coordinate within the bounds exceeds.
  double radius_;
  double tolerance_;
  double error_;
  std::vector<Equation> equations_;
  // A hash table with chaining: `latest_` holds the last plane added for each
  // key, rounded down, and `earlier_` each plane's predecessor with that key.
  absl::flat_hash_map<int64_t, PlaneId> latest_;
  std::vector<PlaneId> earlier_;
};

}  // namespace lintel::csg

#endif  // LINTEL_KERNEL_GEOMETRY_CSG_PLANES_H_
