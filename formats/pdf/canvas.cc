#include "formats/pdf/canvas.h"

#include <cmath>
#include <numbers>
#include <utility>

#include "absl/strings/str_cat.h"
#include "analysis/color.h"
#include "formats/decimal.h"

namespace lintel::pdf {
namespace {

using drawing::Style;

std::string Operands(Vec2 point) {
  return absl::StrCat(Decimal(point.x, 3), " ", Decimal(point.y, 3), " ");
}

std::string Operands(std::string color) {
  if (color.size() == 4) {
    color = {'#', color[1], color[1], color[2], color[2], color[3], color[3]};
  }
  const auto [red, green, blue] = RgbOf(color);
  return absl::StrCat(Operands(Vec2{red, green}), Decimal(blue, 3), " ");
}

// Returns the operators that stroke a hatch over a box.
std::string HatchOver(const Box& box, const drawing::Hatch& hatch) {
  std::string lines;
  for (int degrees = hatch.degrees;
       degrees <= hatch.degrees + (hatch.crossed ? 90 : 0); degrees += 90) {
    const double radians = -degrees * std::numbers::pi / 180;
    const Vec2 along = {std::cos(radians), std::sin(radians)};
    Box reach;
    for (const Vec2 corner : Rectangle(box.centre(), box.size())) {
      reach.Add(Unturned(corner, along));
    }
    for (int i = std::ceil(reach.min.y / hatch.spacing);
         i * hatch.spacing < reach.max.y; ++i) {
      absl::StrAppend(
          &lines, Operands(Turned({reach.min.x, i * hatch.spacing}, along)),
          "m ", Operands(Turned({reach.max.x, i * hatch.spacing}, along)),
          "l ");
    }
  }
  return absl::StrCat(Operands(Style().stroke), "RG ", Style::kHatchWidth,
                      " w ", lines, "S ");
}

class Painter {
 public:
  Painter(double scale, Vec2 origin, Fonts& fonts)
      : scale_(scale), origin_(origin), fonts_(fonts) {}

  void Add(const drawing::Path& path) {
    std::string steps;
    Box bounds;
    for (const Ring& ring : path.rings) {
      for (const Vec2& point : ring) {
        bounds.Add(origin_ + point * scale_);
        absl::StrAppend(&steps, Operands(origin_ + point * scale_),
                        &point == ring.data() ? "m " : "l ");
      }
      if (path.closed) steps += "h ";
    }
    const Style& style = path.style;
    if (style.fill != "none") {
      absl::StrAppend(&operators, Operands(style.fill), "rg ", steps, "f* ");
    }
    if (style.hatch.spacing > 0) {
      absl::StrAppend(&operators, "q ", steps, "W* n ",
                      HatchOver(bounds, style.hatch), "Q ");
    }
    if (style.stroke == "none") return;
    absl::StrAppend(&operators, "q ", Operands(style.stroke), "RG ",
                    Decimal(style.width, 3), " w ",
                    style.dashed ? absl::StrCat("[", Style::kDash, " ",
                                                Style::kGap, "]0 d ")
                                 : "",
                    steps, "S Q\n");
  }

  // Bold text is also stroked.
  void Add(const drawing::Text& text) {
    const Fonts::Line line = fonts_.Set(text.text);
    const Vec2 along = text.direction * text.size;
    const std::string ink = Operands(Style().stroke);
    absl::StrAppend(
        &operators, "q ", ink, "rg ",
        text.bold ? absl::StrCat(ink, "RG ", Decimal(0.035 * text.size, 3),
                                 " w 2 Tr ")
                  : "",
        "BT ", Operands(along), Operands(-Left(along)),
        Operands(origin_ + text.at * scale_ -
                 along * (text.anchor * line.width)),
        "Tm ", line.operators, "ET Q\n");
  }

  std::string operators;

 private:
  const double scale_;
  const Vec2 origin_;
  Fonts& fonts_;
};

}  // namespace

std::string Paint(const drawing::Drawing& drawing, Vec2 origin, Fonts& fonts) {
  Painter painter(1 / drawing.Paper(1), origin, fonts);
  const auto add = [&](const auto& mark) { painter.Add(mark); };
  for (const drawing::Symbol& symbol : drawing.symbols) {
    if (symbol.printed) drawing.Visit(symbol, add, add);
  }
  return std::move(painter.operators);
}

}  // namespace lintel::pdf
