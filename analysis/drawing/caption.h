#ifndef LINTEL_ANALYSIS_DRAWING_CAPTION_H_
#define LINTEL_ANALYSIS_DRAWING_CAPTION_H_

#include <optional>
#include <set>
#include <string>

#include "analysis/drawing/source.h"

namespace lintel::drawing {

// Adds what explains a drawing, under all that it has: its title, a scale bar
// unless it has no scale, a north arrow if `north` is given, and the keys of
// the hatched `materials`.
void AddCaption(const Source& source, std::optional<Vec2> north,
                const std::set<std::string>& materials, Drawing& drawing);

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_CAPTION_H_
