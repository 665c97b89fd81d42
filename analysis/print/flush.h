#ifndef LINTEL_ANALYSIS_PRINT_FLUSH_H_
#define LINTEL_ANALYSIS_PRINT_FLUSH_H_

#include <vector>

#include "absl/types/span.h"
#include "analysis/print/lumps.h"
#include "kernel/geometry/csg/space.h"

namespace lintel::print {

// Returns the faces of each lump, with those that lie within rounding of one
// plane put exactly in it. Meshes are floats, so two sloping faces that were
// built flush, as a roof's layers are, cross at a tiny angle. Their union would
// have slivers between them.
std::vector<std::vector<ConvexFace>> FlushFacesOf(
    absl::Span<const Lump* const> lumps);

}  // namespace lintel::print

#endif  // LINTEL_ANALYSIS_PRINT_FLUSH_H_
