#ifndef LINTEL_ANALYSIS_DRAWING_SPACES_H_
#define LINTEL_ANALYSIS_DRAWING_SPACES_H_

#include "absl/types/span.h"
#include "analysis/drawing/labels.h"
#include "analysis/drawing/source.h"

namespace lintel::drawing {

// Labels a level's rooms with their names, marks, areas and sizes, which are
// measured along `axis` and square to it. A room that several of the zones
// among `nodes` divide is labelled zone by zone, as is a zone that names no
// room. A zone gets no label if it has no name.
void LabelSpaces(const Source& source, const ModelNode& level,
                 absl::Span<const PlacedNode* const> nodes, Vec2 axis,
                 Labels& labels, Drawing& drawing);

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_SPACES_H_
