#ifndef LINTEL_ANALYSIS_PRINT_THICKEN_H_
#define LINTEL_ANALYSIS_PRINT_THICKEN_H_

#include <vector>

#include "absl/types/span.h"
#include "analysis/print/lumps.h"

namespace lintel::print {

// Returns the solids of `parts`, of which none is thinner than `least` metres.
// A thin piece of the building is thickened, and a door or a window becomes a
// plate that shuts its hole. Thin trims, furnishings and specks are left out.
// Sheets such as ceilings and terrain are no solids, and are not counted as
// changes.
std::vector<Lump> PrintableLumps(const Model& model,
                                 absl::Span<const PlacedPart> parts,
                                 double least, Changes& changes);

}  // namespace lintel::print

#endif  // LINTEL_ANALYSIS_PRINT_THICKEN_H_
