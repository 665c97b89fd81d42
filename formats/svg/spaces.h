#ifndef LINTEL_FORMATS_SVG_SPACES_H_
#define LINTEL_FORMATS_SVG_SPACES_H_

#include "absl/types/span.h"
#include "analysis/placed.h"
#include "formats/svg/sheet.h"

namespace lintel::svg {

// Labels a level's rooms. A room that several of the zones among `nodes` divide
// is labelled zone by zone, as is a zone that names no room. A zone gets no
// label if it has no name.
void LabelSpaces(const Model& model, const ModelNode& level,
                 absl::Span<const PlacedNode* const> nodes, const Sheet& sheet);

}  // namespace lintel::svg

#endif  // LINTEL_FORMATS_SVG_SPACES_H_
