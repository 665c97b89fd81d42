#include "formats/svg/notes.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "formats/decimal.h"
#include "formats/json/text.h"

namespace lintel::svg {
namespace {

// Estimates the width of `text` in multiples of the font size. The program that
// shows the file picks the font, so the true width is unknown.
double WidthOf(std::string_view text) { return 0.62 * CountCharacters(text); }

// Returns the length of the longest horizontal segment that is centred on
// `centre` and lies within `shape`.
double RoomAcross(const Shape& shape, Vec2 centre) {
  const double reach = BoundsOf(shape.outline).size().x;
  for (const auto [from, to] : CoveredFractions(shape, centre - Vec2{reach, 0},
                                                centre + Vec2{reach, 0}, 0)) {
    if (from <= 0.5 && to >= 0.5) {
      return 4 * reach * std::min(0.5 - from, to - 0.5);
    }
  }
  return reach;
}

std::vector<std::string> Wrapped(std::string_view text, double width) {
  std::vector<std::string> lines;
  for (const std::string_view word :
       absl::StrSplit(text, ' ', absl::SkipEmpty())) {
    if (lines.empty() ||
        WidthOf(lines.back()) + WidthOf(word) + WidthOf(" ") > width) {
      lines.emplace_back(word);
    } else {
      absl::StrAppend(&lines.back(), " ", word);
    }
  }
  return lines;
}

// `out` points away from the drawing, and is one millimetre long on paper.
void DrawDimension(Vec2 from, Vec2 to, Vec2 out, const Sheet& sheet) {
  constexpr Pen kThin = {.width = 0.12};
  sheet.Begin("dimension", "");
  sheet.Line({from + out * 10, to + out * 10}, kThin);
  for (const Vec2 end : {from, to}) {
    sheet.Line({end + out * 2, end + out * 12}, kThin);
    sheet.Line({end + out * 9 - Left(out), end + out * 11 + Left(out)},
               {.width = 0.35});
  }
  sheet.Text(absl::StrFormat("%.2f m", Distance(from, to)),
             Lerp(from, to, 0.5) + out * 11.2, {.upright = out.x != 0});
  sheet.End();
}

}  // namespace

void Label(std::string_view name, double area, const Shape& shape, Vec2 centre,
           const Sheet& sheet) {
  constexpr double kLargest = 3;
  constexpr double kSmallest = 1.2;
  const double room = 0.92 * RoomAcross(shape, centre) / sheet.Paper(1);
  const std::string figure = absl::StrFormat("%.1f m²", area);
  const std::vector<std::string> lines = Wrapped(name, room / kLargest);
  double widest = WidthOf(figure);
  for (const std::string& line : lines) {
    widest = std::max(widest, WidthOf(line));
  }
  const double size = std::clamp(room / widest, kSmallest, kLargest);
  const Vec2 step = {0, sheet.Paper(1.25 * size)};
  Vec2 at = centre + step * (0.3 - lines.size() / 2.0);
  for (const std::string& line : lines) {
    sheet.Text(line, at, {size, /*bold=*/true});
    at = at + step;
  }
  sheet.Text(figure, at, {0.9 * size});
}

void Dimension(const Box& measured, const Box& drawing, const Sheet& sheet) {
  DrawDimension({measured.min.x, drawing.min.y},
                {measured.max.x, drawing.min.y}, {0, -sheet.Paper(1)}, sheet);
  DrawDimension({drawing.min.x, measured.min.y},
                {drawing.min.x, measured.max.y}, {-sheet.Paper(1), 0}, sheet);
}

void Caption(std::string_view title, int ratio, Vec2 corner,
             const Sheet& sheet) {
  constexpr int kBlocks = 5;
  const auto at = [&](double x, double y) {
    return corner + Vec2{x, y} * sheet.Paper(1);
  };
  sheet.Text(title, at(0, 12), {5, /*bold=*/true, "start"});
  sheet.Begin("scale", "");
  for (int i = 0; i <= kBlocks; ++i) {
    if (i < kBlocks) {
      sheet.Polygon(
          {Rectangle(at(10 * i + 5, 17), {sheet.Paper(10), sheet.Paper(1.5)})},
          {.fill = i % 2 == 0 ? "#222" : "#fff"});
    }
    sheet.Text(Decimal(sheet.Paper(10 * i), 2), at(10 * i, 21.5), {2.4});
  }
  sheet.Text(absl::StrCat("metres, at 1:", ratio), at(10 * kBlocks + 5, 18),
             {.anchor = "start"});
  sheet.End();
}

}  // namespace lintel::svg
