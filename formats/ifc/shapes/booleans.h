#ifndef LINTEL_FORMATS_IFC_SHAPES_BOOLEANS_H_
#define LINTEL_FORMATS_IFC_SHAPES_BOOLEANS_H_

#include <optional>
#include <vector>

#include "formats/ifc/shapes/faceted.h"
#include "kernel/geometry/csg/space.h"

namespace lintel::ifc {

// One step of a chain of booleans.
struct Operand {
  enum class Operation { kDifference, kUnion, kIntersection };

  Operation operation = Operation::kDifference;
  // The operand is the union of these, unless it has a half-space.
  std::vector<Faceted> solids;
  std::optional<HalfSpace> half_space;
  // If this is not empty, the half-space is limited to the endless prism over
  // it. It lies in the XY plane of `frame`.
  Ring boundary;
  Matrix frame;
};

// Applies the operands in turn. The result is closed, and its new faces have
// the paint of the first old one. A solid that no operand touches stays as it
// is.
std::vector<Faceted> Combine(std::vector<Faceted> solids,
                             absl::Span<const Operand> operands);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_BOOLEANS_H_
