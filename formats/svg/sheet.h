#ifndef LINTEL_FORMATS_SVG_SHEET_H_
#define LINTEL_FORMATS_SVG_SHEET_H_

#include <string>
#include <string_view>

#include "systems/common/plan_sheet.h"

namespace lintel::svg {

// Appends SVG elements to a string. Points are given in plan, in metres.
class Sheet final : public PlanSheet {
 public:
  // `scale` is the millimetres of paper for each metre, and `origin` is where
  // the plan's origin lies on paper. `out` must outlive this.
  Sheet(double scale, Vec2 origin, std::string& out)
      : scale_(scale), origin_(origin), out_(out) {}

  double Paper(double millimetres) const override {
    return millimetres / scale_;
  }
  void Begin(std::string_view role, std::string_view id) const override;
  void End() const override;
  void Line(RingView points, const Pen& pen) const override;
  void Polygon(const Shape& shape, const Pen& pen) const override;
  void Text(std::string_view text, Vec2 at,
            const Lettering& lettering) const override;

 private:
  std::string PathOf(RingView points) const;
  void AddPath(const std::string& path, const Pen& pen) const;

  double scale_;
  Vec2 origin_;
  std::string& out_;
};

}  // namespace lintel::svg

#endif  // LINTEL_FORMATS_SVG_SHEET_H_
