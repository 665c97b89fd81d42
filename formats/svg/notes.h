#ifndef LINTEL_FORMATS_SVG_NOTES_H_
#define LINTEL_FORMATS_SVG_NOTES_H_

#include <string_view>

#include "formats/svg/sheet.h"

namespace lintel::svg {

// Draws the name and area of a room, sized to fit within `shape` along the
// horizontal line through `centre`. The name is never smaller than 1.2 mm on
// paper, even if it then does not fit.
void Label(std::string_view name, double area, const Shape& shape, Vec2 centre,
           const Sheet& sheet);

// Draws dimension lines: the width of `measured` above the drawing, and its
// depth to the left.
void Dimension(const Box& measured, const Box& drawing, const Sheet& sheet);

// Draws a title and a scale bar for the scale 1:`ratio`, below `corner`.
void Caption(std::string_view title, int ratio, Vec2 corner,
             const Sheet& sheet);

}  // namespace lintel::svg

#endif  // LINTEL_FORMATS_SVG_NOTES_H_
