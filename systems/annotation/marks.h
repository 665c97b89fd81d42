#ifndef LINTEL_SYSTEMS_ANNOTATION_MARKS_H_
#define LINTEL_SYSTEMS_ANNOTATION_MARKS_H_

#include <string>
#include <string_view>
#include <vector>

#include "systems/common/traits.h"

// Draws annotations in plans.

namespace lintel::annotation {

// The points of a dimension or a measurement, once each has followed its node.
struct MeasuredPoints {
  static constexpr std::string_view kName = "_MeasuredPoints";

  friend bool operator==(const MeasuredPoints&,
                         const MeasuredPoints&) = default;

  std::vector<Vec3> list;
};

// Draws one annotation as a group of thin lines and small figures. Points are
// in the annotation's own plan.
class Marks {
 public:
  // Both arguments must outlive this.
  Marks(const NodeInPlan& placed, const PlanSheet& sheet);
  Marks(const Marks&) = delete;
  Marks& operator=(const Marks&) = delete;
  ~Marks() { sheet_.End(); }

  double Paper(double millimetres) const { return sheet_.Paper(millimetres); }
  std::string LengthText(double length) const {
    return sheet_.Amount(length, 1);
  }
  std::string AreaText(double area) const { return sheet_.Amount(area, 2); }
  std::string VolumeText(double volume) const {
    return sheet_.Amount(volume, 3);
  }

  void Line(Ring points, bool dashed = false) const;
  // Draws a cross whose arms are 1.5 mm long on paper.
  void Cross(Vec2 centre) const;
  // Draws a line with a slash at each end, and `text` beside its middle.
  void Span(Vec2 from, Vec2 to, std::string_view text) const;
  void Bubble(Vec2 centre, std::string_view text) const;
  // Writes `text` centred on `at`.
  void Text(std::string_view text, Vec2 at, bool upright = false) const;

 private:
  const NodeInPlan& placed_;
  const PlanSheet& sheet_;
};

std::string Degrees(double radians);

void DrawDimension(const NodeInPlan& placed, const PlanSheet& sheet);
void DrawMeasurement(const NodeInPlan& placed, const PlanSheet& sheet);

}  // namespace lintel::annotation

#endif  // LINTEL_SYSTEMS_ANNOTATION_MARKS_H_
