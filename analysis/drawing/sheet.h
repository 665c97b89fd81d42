#ifndef LINTEL_ANALYSIS_DRAWING_SHEET_H_
#define LINTEL_ANALYSIS_DRAWING_SHEET_H_

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/drawing/source.h"
#include "systems/common/plan_sheet.h"

namespace lintel::drawing {

// A door or a window, as a plan has it.
struct Opening {
  Vec2 Middle() const { return Lerp(from, to, 0.5); }
  Vec2 Along() const { return Normalized(to - from); }
  // Returns the thickness of its wall.
  double Depth() const;

  std::string id;
  // The part of the wall that it takes up, counter-clockwise.
  Ring extent;
  // The middles of its jambs.
  Vec2 from;
  Vec2 to;
};

// What the kinds have drawn in the plan of one level.
struct Symbols {
  Drawing drawing;
  std::vector<Opening> openings;
  // The ids of the materials that are hatched.
  std::set<std::string> materials;
};

// The sheet that kinds draw on.
class Sheet final : public PlanSheet {
 public:
  // Both arguments must outlive this.
  Sheet(const Source& source, Symbols& out) : source_(source), out_(out) {}

  double Paper(double millimetres) const override {
    return out_.drawing.Paper(millimetres);
  }
  void Begin(std::string_view role, std::string_view id) const override;
  void End() const override;
  void Line(RingView points, const Pen& pen) const override;
  void Polygon(const Shape& shape, const Pen& pen) const override;
  void Text(std::string_view text, Vec2 at,
            const Lettering& lettering) const override;
  void Opening(RingView extent, Vec2 from, Vec2 to) const override;
  std::string Amount(double value, int power) const override {
    return source_.notation.Amount(value, power);
  }

 private:
  // Returns the innermost group's symbol, or one of its own outside any group.
  Symbol& Current() const;
  // A path with a point that is not finite is dropped.
  void Add(Path path) const;

  const Source& source_;
  Symbols& out_;
  // The symbols of the groups that have begun and not ended, by index.
  mutable std::vector<size_t> open_;
};

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_SHEET_H_
