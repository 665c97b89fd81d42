#ifndef LINTEL_ANALYSIS_PRINT_UNITE_H_
#define LINTEL_ANALYSIS_PRINT_UNITE_H_

#include <vector>

#include "absl/types/span.h"
#include "analysis/print/lumps.h"

namespace lintel::print {

// Returns what stands for the building that a node is in: the parent of its
// level. A node with no such parent goes by its level, or else by itself.
const PlacedNode* BuildingOf(const PlacedNode& node);

// What lumps become when they are united.
struct United {
  // For each band of heights, a solid for each building, or for buildings that
  // touch. A solid's `owner` is its building.
  std::vector<std::vector<Lump>> bands;
  Changes changes;
  // False if some edge is still shared by more than two triangles.
  bool is_manifold = true;
};

// Unites lumps exactly, and cuts the union at each of the rising heights
// `cuts`. In each band it fills sealed hollows, leaves out loose furnishings,
// and braces the rest of each building with bars that are `least` thick. The
// lumps' points should be near the origin, since the result is rounded to
// floats.
United Unite(absl::Span<const Lump* const> lumps, absl::Span<const double> cuts,
             double least);

}  // namespace lintel::print

#endif  // LINTEL_ANALYSIS_PRINT_UNITE_H_
