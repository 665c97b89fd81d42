#ifndef LINTEL_ANALYSIS_DRAWING_NOTATION_H_
#define LINTEL_ANALYSIS_DRAWING_NOTATION_H_

#include <string>
#include <vector>

namespace lintel::drawing {

inline constexpr double kInch = 0.0254;
inline constexpr double kFoot = 12 * kInch;

// Writes lengths in metres as a drawing gives them: metric to a millimetre, or
// in feet and inches to an eighth of an inch.
struct Notation {
  // Returns the figure of a dimension, such as 3650 or 11'-11 3/4".
  std::string Figure(double metres) const;
  // Returns an amount of metres to the `power` 1, 2 or 3 with its unit, such as
  // "3.650 m" or "12.40 m²".
  std::string Amount(double value, int power) const;
  // Returns a height with its sign, such as "+2.800" or "±0.000".
  std::string Height(double metres) const;
  // Returns "1:100", or for 1:48 in feet, 1/4" = 1'-0".
  std::string Scale(double ratio) const;
  // Returns the ratios of the usual scales, from 1:50 or 1:48 down.
  std::vector<double> UsualRatios() const;

  bool feet = false;
};

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_NOTATION_H_
