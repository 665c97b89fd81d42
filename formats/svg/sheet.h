#ifndef LINTEL_FORMATS_SVG_SHEET_H_
#define LINTEL_FORMATS_SVG_SHEET_H_

#include <string>
#include <string_view>

#include "kernel/geometry/polygon.h"

namespace lintel::svg {

// How something is drawn. Sizes are in millimetres on paper.
struct Pen {
  std::string_view fill = "none";
  std::string_view stroke = "#222";
  double width = 0.18;
  bool dashed = false;
};

struct Lettering {
  double size = 2.8;
  bool bold = false;
  std::string_view anchor = "middle";
  // It reads from the right.
  bool upright = false;
};

// The elements of an SVG file. It is given points in metres, in a plan.
class Sheet {
 public:
  // `scale` is the millimetres of paper in a metre, and `origin` where the
  // plan's is.
  Sheet(double scale, Vec2 origin, std::string& out)
      : scale_(scale), origin_(origin), out_(out) {}

  // The length in the plan that is so long on paper.
  double Paper(double millimetres) const { return millimetres / scale_; }

  // What follows, until End, is a group. `id` names a node, and may be empty.
  void Begin(std::string_view role, std::string_view id = "") const;
  void End() const;

  void Line(RingView points, const Pen& pen = {}) const;
  void Polygon(const Shape& shape, const Pen& pen = {}) const;
  // `at` is on its baseline.
  void Text(std::string_view text, Vec2 at,
            const Lettering& lettering = {}) const;

 private:
  std::string PathOf(RingView points) const;
  void AddPath(const std::string& path, const Pen& pen) const;

  double scale_;
  Vec2 origin_;
  std::string& out_;
};

}  // namespace lintel::svg

#endif  // LINTEL_FORMATS_SVG_SHEET_H_
