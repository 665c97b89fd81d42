// Draws the base and the capital of a column.

#include <algorithm>
#include <cmath>

#include "systems/column/shapes.h"

namespace lintel {
namespace {

// Draws the tiers of a base or a capital, each between two shares of its height
// and at a multiple of the section's width and depth.
class Tiers {
 public:
  Tiers(const v1::Column& column, Interval y, const Sketch& sketch)
      : column_(column), y_(y), sketch_(sketch) {}

  void Square(Vec2 scale, Interval shares) const {
    Add(Rectangle({}, Sized(scale)), shares);
  }
  void Oval(Vec2 scale, Interval shares) const {
    Add(Ellipse(Sized(scale) / 2, 32), shares);
  }
  void Collar(double scale, Interval shares) const {
    Add(Section(column_, Sized({scale, scale})), shares);
  }

  // Draws at least three square tiers, the largest at the bottom or the top.
  void Steps(Vec2 scale, int tiers, double spread, bool widening) const {
    tiers = std::max(tiers, 3);
    for (int i = 0; i < tiers; ++i) {
      const double less = spread * (widening ? tiers - 1 - i : i) / (tiers - 1);
      Square({std::max(scale.x - less, 0.5), std::max(scale.y - less, 0.5)},
             {1.0 * i / tiers, (i + 1.0) / tiers});
    }
  }

  Vec2 Sized(Vec2 scale) const {
    const Vec2 nominal = SectionSize(column_);
    return {nominal.x * scale.x, nominal.y * scale.y};
  }
  double At(double share) const { return std::lerp(y_.from, y_.to, share); }

  void Add(const Ring& section, Interval shares) const {
    sketch_.Loft(section, {{1, At(shares.from)}, {1, At(shares.to)}});
  }

 private:
  const v1::Column& column_;
  const Interval y_;
  const Sketch& sketch_;
};

void DrawPedestal(const Tiers& tiers, double scale) {
  const Vec2 size = tiers.Sized({scale, scale});
  const Vec2 panel = tiers.Sized({0.36, 0.36});
  tiers.Add(Rectangle({}, size), {0, 1});
  tiers.Add(Rectangle({}, {panel.x, 1.02 * size.y + 0.02}), {0.29, 0.71});
  tiers.Add(Rectangle({}, {1.02 * size.x + 0.02, panel.y}), {0.29, 0.71});
}

// Draws a scroll at each corner of the front and the back.
void DrawVolutes(const v1::Column& column, const Tiers& tiers,
                 const Sketch& sketch) {
  const double radius = 1.18 * column.volute_size();
  for (const Vec2 corner : Rectangle({}, tiers.Sized({0.92, 1.4}))) {
    const Vec3 centre = AtHeight(corner, tiers.At(0.62));
    const Vec3 half = {0, 0, 0.1 * radius};
    sketch.Rod(centre - half, centre + half, radius, 16);
  }
}

void DrawBrackets(const v1::Column& column, const Tiers& tiers) {
  const int count = std::max(column.bracket_tiers(), 1);
  for (int i = 0; i < count; ++i) {
    const double share = 1.0 * i / std::max(count - 1, 1);
    const Vec2 both = {1, 1};
    tiers.Add(Rectangle({}, tiers.Sized(both * (column.capital_width_scale() +
                                                0.32 * share)) +
                                both * (share * column.bracket_depth())),
              {1.0 * i / count, (i + 1.0) / count});
  }
}

}  // namespace

void DrawBase(const v1::Column& column, double height, const Sketch& sketch) {
  if (height == 0) return;
  const Tiers tiers(column, {0, height}, sketch);
  const Vec2 scale = {column.base_width_scale(), column.base_depth_scale()};
  switch (column.base()) {
    case v1::Column::BASE_BLOCK:
      return tiers.Square(scale, {0, 1});
    case v1::Column::BASE_PLINTH:
      tiers.Square(scale, {0, 0.35});
      return tiers.Square(
          {std::max(0.84 * scale.x, 0.9), std::max(0.84 * scale.y, 0.9)},
          {0.35, 1});
    case v1::Column::BASE_STEPPED:
      return tiers.Steps(scale, column.base_tiers(), column.base_spread(),
                         /*widening=*/false);
    case v1::Column::BASE_LOTUS:
      tiers.Square({1.28, 1.28}, {0, 0.22});
      tiers.Oval(Vec2{0.86, 0.86} * scale.x, {0.22, 0.77});
      return tiers.Oval(Vec2{0.72, 0.72} * scale.x, {0.77, 1});
    case v1::Column::BASE_PEDESTAL:
      return DrawPedestal(tiers, scale.x);
    default:
      const double block = column.base_plinth_ratio();
      const double between = std::lerp(block, 1, 0.57);
      tiers.Square(scale, {0, block});
      tiers.Oval(scale * column.base_band_scale(), {block, between});
      tiers.Oval(scale * column.base_neck_scale(), {between, 1});
  }
}

void DrawCapital(const v1::Column& column, Interval y, const Sketch& sketch) {
  if (y.length() == 0) return;
  const Tiers tiers(column, y, sketch);
  const Vec2 scale = {column.capital_width_scale(),
                      column.capital_depth_scale()};
  switch (column.capital()) {
    case v1::Column::CAPITAL_ROUNDED:
      tiers.Oval(scale * 0.72, {0, 0.24});
      tiers.Oval(scale * 0.92, {0.24, 0.56});
      return tiers.Square(scale, {0.56, 1});
    case v1::Column::CAPITAL_STEPPED:
      return tiers.Steps(scale, column.capital_tiers(), column.capital_spread(),
                         /*widening=*/true);
    case v1::Column::CAPITAL_VOLUTE:
      DrawVolutes(column, tiers, sketch);
      [[fallthrough]];
    case v1::Column::CAPITAL_LEAF:
      tiers.Collar(0.9, {0, 0.24});
      tiers.Collar(1.08, {0.24, 0.44});
      return tiers.Square(scale, {0.44, 1});
    case v1::Column::CAPITAL_BRACKET:
      return DrawBrackets(column, tiers);
    default:
      const double across =
          std::max(2 * column.radius(), column.width()) * scale.x;
      tiers.Add(Section(column, IsBox(column) ? tiers.Sized(scale)
                                              : Vec2{across, across}),
                {0, 1});
  }
}

}  // namespace lintel
