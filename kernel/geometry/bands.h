#ifndef LINTEL_KERNEL_GEOMETRY_BANDS_H_
#define LINTEL_KERNEL_GEOMETRY_BANDS_H_

#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "kernel/geometry/mesh.h"

namespace lintel {

// The same surface, cut at some rising heights, with each section's part in
// each band painted `slot_of(slot, band)`. A solid stays closed.
Mesh SplitIntoBands(
    const Mesh& mesh, absl::Span<const double> heights,
    absl::FunctionRef<std::string_view(std::string_view, size_t)> slot_of);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_BANDS_H_
