#ifndef LINTEL_SYSTEMS_COLUMN_SHAPES_H_
#define LINTEL_SYSTEMS_COLUMN_SHAPES_H_

#include "kernel/geometry/sketch.h"
#include "lintel/v1/columns.pb.h"

// Draws the pieces of a column, about its Y axis.

namespace lintel {

inline bool IsBox(const v1::Column& column) {
  return column.section() == v1::Column::SECTION_SQUARE ||
         column.section() == v1::Column::SECTION_RECTANGULAR;
}

// Returns the width and depth of the section, before any scale.
Vec2 SectionSize(const v1::Column& column);
// Returns the column's section at that size.
Ring Section(const v1::Column& column, Vec2 size);

// Returns the size of the shaft at the share `t` of its height, as a multiple
// of the section's.
double ShaftScaleAt(const v1::Column& column, double t);

// Draws the shaft, with its rings and flutes.
void DrawShaft(const v1::Column& column, Interval y, const Sketch& sketch);
void DrawBase(const v1::Column& column, double height, const Sketch& sketch);
void DrawCapital(const v1::Column& column, Interval y, const Sketch& sketch);

void DrawBraceFrame(const v1::BraceFrame& frame, double height,
                    const Sketch& sketch);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COLUMN_SHAPES_H_
