#ifndef LINTEL_SYSTEMS_COMMON_PLAN_SHEET_H_
#define LINTEL_SYSTEMS_COMMON_PLAN_SHEET_H_

#include <optional>
#include <string>
#include <string_view>

#include "kernel/geometry/polygon.h"
#include "kernel/geometry/transform.h"

namespace lintel {

// How something is drawn. Sizes are in millimetres on paper.
struct Pen {
  std::string_view fill = "none";
  std::string_view stroke = "#222";
  double width = 0.18;
  bool dashed = false;
  // The id of a layer's material. If it is set, a polygon has that material's
  // hatching in place of `fill`.
  std::optional<std::string_view> material;
};

// How text is written. The size is in millimetres on paper.
struct Lettering {
  double size = 2.8;
  bool bold = false;
  std::string_view anchor = "middle";
  // True if the text is turned to run up the sheet, and so reads from the
  // right.
  bool upright = false;
};

// The floor plan on which a kind draws its symbol. Points are in metres, in the
// plan of a level.
class PlanSheet {
 public:
  // How high above its level a plan is cut, in metres.
  static constexpr double kCutHeight = 1.2;

  virtual ~PlanSheet() = default;

  // Returns the length in the plan, in metres, that measures `millimetres` on
  // paper.
  virtual double Paper(double millimetres) const = 0;

  // Groups what is drawn from here until End. `role` is a word such as "wall",
  // and `id` names a node or is empty.
  virtual void Begin(std::string_view role, std::string_view id) const = 0;
  virtual void End() const = 0;

  virtual void Line(RingView points, const Pen& pen) const = 0;
  virtual void Polygon(const Shape& shape, const Pen& pen) const = 0;
  // Writes `text`, anchored at the point `at` on its baseline.
  virtual void Text(std::string_view text, Vec2 at,
                    const Lettering& lettering) const = 0;

  // Says that the group is a door or a window that takes up `extent` of a wall,
  // between jambs whose middles are `from` and `to`. It draws nothing, but the
  // plan marks the opening and gives its dimensions.
  virtual void Opening(RingView extent, Vec2 from, Vec2 to) const = 0;

  // Returns an amount of metres to the `power` 1, 2 or 3 as text in the plan's
  // units, such as "2.400 m" or "25.8 ft²".
  virtual std::string Amount(double value, int power) const = 0;
};

// Returns the plan of a ring that lies on the plane y = 0 of `placement`.
inline Ring Placed(const Matrix& placement, Ring ring) {
  for (Vec2& point : ring) point = InPlan(placement.Apply(AtHeight(point, 0)));
  return ring;
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_PLAN_SHEET_H_
