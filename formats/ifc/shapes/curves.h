#ifndef LINTEL_FORMATS_IFC_SHAPES_CURVES_H_
#define LINTEL_FORMATS_IFC_SHAPES_CURVES_H_

#include <optional>
#include <vector>

#include "formats/ifc/shapes/geometry_reader.h"

// Reads curves as polylines. Each function gives no points after a fault.

namespace lintel::ifc {

using Path = std::vector<Vec3>;

// Returns how many straight pieces an arc is built of: enough to stay within 2
// mm of it, but at most 360. A full turn has at least 32, or 16 if the radius
// is under 25 mm.
int PiecesOfArc(double radius, double radians);

// Reads a curve that has ends, or is closed. A closed one ends with its first
// point. No point repeats the one before it.
Path ReadCurve(GeometryReader& reader, Ref curve);

// Reads the stretch between two values of the curve's parameter. One that is
// absent stands for an end.
Path ReadCurve(GeometryReader& reader, Ref curve, std::optional<double> from,
               std::optional<double> to);

// Reads the stretch between two points on any curve, even a line. It runs with
// the curve if `forward`, and otherwise against it. Two equal points give the
// whole of a closed curve.
Path ReadCurveBetween(GeometryReader& reader, Ref curve, const Vec3& from,
                      const Vec3& to, bool forward);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_CURVES_H_
