#ifndef LINTEL_FORMATS_PDF_CANVAS_H_
#define LINTEL_FORMATS_PDF_CANVAS_H_

#include <string>

#include "analysis/drawing/drawing.h"
#include "formats/pdf/fonts.h"

namespace lintel::pdf {

// Returns the operators that paint a drawing on a page whose units are
// millimetres, with y running down. The drawing's origin is put at `origin`.
std::string Paint(const drawing::Drawing& drawing, Vec2 origin, Fonts& fonts);

}  // namespace lintel::pdf

#endif  // LINTEL_FORMATS_PDF_CANVAS_H_
