#include "analysis/drawing/caption.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "systems/common/symbols.h"

namespace lintel::drawing {
namespace {

// Draws in millimetres on paper, from a corner.
struct Corner {
  Vec2 At(double x, double y) const { return origin + Vec2{x, y} * paper; }
  Path Block(double x, double y, Vec2 size, Style style) const {
    return Path::Of({Rectangle(At(x + size.x / 2, y), size * paper)},
                    std::move(style));
  }

  Vec2 origin;
  double paper;
};

// Returns the greatest of 1, 2 and 5 times a power of ten that is within
// `most`.
double RoundStep(double most) {
  const double decade = std::pow(10, std::floor(std::log10(most) + 1e-9));
  const double lead = most / decade + 1e-9;
  return decade * (lead >= 5 ? 5 : lead >= 2 ? 2 : 1);
}

void AddScaleBar(const Corner& corner, bool feet, Drawing& drawing) {
  constexpr int kBlocks = 5;
  const double unit = feet ? kFoot : 1;
  const double step = RoundStep(12.7 * corner.paper / unit);
  const double block = step * unit / corner.paper;
  auto& marks = drawing.Add("scale").marks;
  for (int i = 0; i <= kBlocks; ++i) {
    if (i < kBlocks) {
      marks.emplace_back(corner.Block(block * i, 13, {block, 1.2},
                                      {.fill = i % 2 == 0 ? "#222" : "#fff"}));
    }
    if (i > 0 && i < kBlocks && step * kBlocks >= 100) continue;
    marks.emplace_back(
        Text{absl::StrCat(step * i), corner.At(block * i, 16.6), 1.8});
  }
  marks.emplace_back(Text{
      .text = absl::StrCat(feet ? "feet, at " : "metres, at ", drawing.scale,
                           feet ? "" : "; dimensions in mm"),
      .at = corner.At(block * kBlocks + 3, 13.7),
      .anchor = 0});
}

void AddNorthArrow(Vec2 centre, Vec2 north, Drawing& drawing) {
  const Vec2 ahead = north * drawing.Paper(4);
  const Vec2 aside = Left(ahead) * 0.4;
  drawing.Add("north").marks = {
      Path::Of({CircleAt(centre, drawing.Paper(4))}, {}),
      Path::Of({{centre + ahead, centre - ahead * 0.8 + aside,
                 centre - ahead * 0.4, centre - ahead * 0.8 - aside}},
               {.fill = "#222"}),
      Text{"N", centre + ahead * 1.55 + Vec2{0, drawing.Paper(0.9)}, 2.5,
           true}};
}

// The keys run on in rows, within `width` on paper.
void AddKeys(const Source& source, const std::set<std::string>& materials,
             const Corner& corner, double width, Drawing& drawing) {
  Vec2 at = {0, 22};
  for (const std::string& material : materials) {
    Source::Key key = source.KeyOf(material);
    if (key.name.empty()) continue;
    Text name = {.text = std::move(key.name), .size = 2, .anchor = 0};
    const double length = 13 + name.Width();
    if (at.x > 0 && at.x + length > width) at = {0, at.y + 4.5};
    name.at = corner.At(at.x + 8.5, at.y + 0.7);
    drawing.Add("key").marks = {corner.Block(at.x, at.y, {7, 3}, key.style),
                                name};
    at.x += length;
  }
}

}  // namespace

void AddCaption(const Source& source, std::optional<Vec2> north,
                const std::set<std::string>& materials, Drawing& drawing) {
  Box bounds = drawing.Bounds();
  if (bounds.empty()) bounds.Add({});
  Corner corner = {{bounds.min.x, bounds.max.y}, drawing.Paper(1)};
  if (north) {
    AddNorthArrow(corner.At(8, 12), *north, drawing);
    corner.origin = corner.At(20, 0);
  }
  drawing.Add("title").marks = {
      Text{drawing.title, corner.At(0, 9.5), 4.5, true, 0}};
  if (!drawing.scale.empty()) {
    AddScaleBar(corner, source.notation.feet, drawing);
  }
  AddKeys(source, materials, corner,
          std::max(100.0, (bounds.max.x - corner.origin.x) / corner.paper),
          drawing);
}

}  // namespace lintel::drawing
