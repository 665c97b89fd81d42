#ifndef LINTEL_FORMATS_SVG_NOTES_H_
#define LINTEL_FORMATS_SVG_NOTES_H_

#include <string_view>

#include "formats/svg/sheet.h"

namespace lintel::svg {

// The name and area of a room, made small enough to fit along the line through
// `centre`.
void Label(std::string_view name, double area, const Shape& shape, Vec2 centre,
           const Sheet& sheet);

// The width of `measured` above the drawing, and its depth to the left.
void Dimension(const Box& measured, const Box& drawing, const Sheet& sheet);

// A title and a scale bar, which hang from `corner`.
void Caption(std::string_view title, int ratio, Vec2 corner,
             const Sheet& sheet);

}  // namespace lintel::svg

#endif  // LINTEL_FORMATS_SVG_NOTES_H_
