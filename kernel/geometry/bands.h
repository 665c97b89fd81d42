#ifndef LINTEL_KERNEL_GEOMETRY_BANDS_H_
#define LINTEL_KERNEL_GEOMETRY_BANDS_H_

#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "kernel/geometry/mesh.h"

namespace lintel {

// Returns `mesh` cut into horizontal bands at `heights`, which must ascend.
// Band 0 is the lowest. The part of a section in a band gets the slot
// `slot_of(slot, band)`. A closed solid stays closed. A vertex within 0.2 mm of
// a cut counts as on it, and a level face at a cut goes to the band below.
Mesh SplitIntoBands(
    const Mesh& mesh, absl::Span<const double> heights,
    absl::FunctionRef<std::string_view(std::string_view, size_t)> slot_of);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_BANDS_H_
