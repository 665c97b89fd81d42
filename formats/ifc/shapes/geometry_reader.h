#ifndef LINTEL_FORMATS_IFC_SHAPES_GEOMETRY_READER_H_
#define LINTEL_FORMATS_IFC_SHAPES_GEOMETRY_READER_H_

#include <numbers>
#include <vector>

#include "formats/ifc/model/geometry.h"
#include "formats/ifc/model/step_reader.h"
#include "formats/ifc/shapes/units.h"
#include "kernel/geometry/transform.h"

namespace lintel::ifc {

inline constexpr double kTurn = 2 * std::numbers::pi;

// The largest coordinate or length that is read, in metres.
inline constexpr double kFarthest = 1e8;

// True if no coordinate is beyond kFarthest, or is no number.
bool IsInRange(const Vec3& point);

// Reads points, directions and placements, in metres and radians, with Z up.
class GeometryReader : public StepReader {
 public:
  // Both must outlive this.
  GeometryReader(const StepFile& file, const Units& units)
      : StepReader(file), units_(units) {}

  const Units& units() const { return units_; }

  // Each converts a value of the entity `owner`. It is a fault to be too large.
  double Metres(Ref owner, double length) {
    return Metres(owner, {length, 0, 0}).x;
  }
  Vec3 Metres(Ref owner, const Vec3& point);
  double Radians(double angle) const { return angle * units_.angle(); }

  Vec3 Point(Ref point);
  // Reads an IfcCartesianPointList of either dimension.
  std::vector<Vec3> Points(Ref list);
  // Returns a unit vector, or `otherwise` if there is no reference.
  Vec3 Direction(Ref direction, const Vec3& otherwise);
  // Reads an IfcAxis2Placement of either dimension. No reference gives the
  // identity.
  Matrix Axes(Ref placement);
  // Reads an IfcCartesianTransformationOperator of any sort.
  Matrix Operator(Ref transform);
  // Returns the place in the world of an IfcObjectPlacement.
  Matrix Placement(Ref placement);

 private:
  const Units& units_;
};

// Returns a right-handed frame with the unit vector `z`, and with an X axis as
// near to `x` as may be.
Matrix FrameAlong(const Vec3& z, const Vec3& x, const Vec3& origin = {});

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_GEOMETRY_READER_H_
