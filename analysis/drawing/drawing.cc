#include "analysis/drawing/drawing.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace lintel::drawing {
namespace {

// Returns a width, in font sizes, that a character has in no usual sans-serif.
double WidthOf(UChar32 character) {
  if (character >= 0x80) {
    if (u_charType(character) == U_NON_SPACING_MARK) return 0;
    return character < 0x250 ? 0.66 : character < 0x900 ? 0.72 : 1;
  }
  const auto is_among = [&](std::string_view some) {
    return absl::StrContains(some, static_cast<char>(character));
  };
  if (is_among(" .,:;'!|ijlI")) return 0.33;
  if (is_among("frt-/\"()")) return 0.43;
  if (is_among("mwMW@%")) return 0.98;
  return absl::ascii_isupper(character) ? 0.76 : 0.62;
}

}  // namespace

Path Path::Of(Shape shape, Style style) {
  shape.holes.insert(shape.holes.begin(), std::move(shape.outline));
  return {std::move(shape.holes), true, std::move(style)};
}

Path Path::Line(Ring points, Style style) {
  return {{std::move(points)}, false, std::move(style)};
}

double Text::Width() const {
  double width = 0;
  for (size_t i = 0; i < text.size();) {
    UChar32 character = 0;
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): it is within ICU's macro.
    U8_NEXT_OR_FFFD(text.data(), i, text.size(), character);
    width += WidthOf(character);
  }
  return width * size * (bold ? 1.08 : 1);
}

void Text::FitWithin(double width) {
  constexpr double kSmallest = 1.4;
  constexpr int32_t kLongest = 1000;
  if (Width() <= width) return;
  size = std::max(0.999 * size * width / Width(), kSmallest);
  const std::string whole = text;
  for (int32_t end = std::min<int64_t>(whole.size(), kLongest);
       end > 0 && Width() > width;) {
    U8_BACK_1(reinterpret_cast<const uint8_t*>(whole.data()), 0, end);
    text = whole.substr(0, end) + "…";
  }
}

Ring Text::Extent(double paper) const {
  const Vec2 box = Vec2{Width(), size} * paper;
  return Rectangle(
      at + Turned({(0.5 - anchor) * box.x, -0.3 * box.y}, direction), box,
      direction);
}

std::vector<Path> Dimension::Paths(double paper) const {
  const Vec2 along = Readable(Normalized(to - from));
  const Vec2 slash = (along - Left(along)) * (0.6 * paper);
  const Vec2 past = Normalized(witness) * -paper;
  return {
      {{{from, to}, {from + past, from + witness}, {to + past, to + witness}},
       false,
       {.width = 0.1}},
      {{{from - slash, from + slash}, {to - slash, to + slash}},
       false,
       {.width = 0.28}}};
}

Symbol& Drawing::Add(std::string_view symbol_role, std::string_view node) {
  return symbols.emplace_back(std::string(symbol_role), std::string(node));
}

void Drawing::Visit(const Symbol& symbol,
                    absl::FunctionRef<void(const Path&)> path,
                    absl::FunctionRef<void(const Text&)> text) const {
  for (const auto& mark : symbol.marks) {
    if (const auto* dimension = std::get_if<Dimension>(&mark)) {
      for (const Path& each : dimension->Paths(Paper(1))) path(each);
      text(dimension->figure);
    } else if (const auto* words = std::get_if<Text>(&mark)) {
      text(*words);
    } else {
      path(std::get<Path>(mark));
    }
  }
}

Box Drawing::Bounds() const {
  Box bounds;
  const auto add = [&](RingView ring) {
    for (const Vec2 point : ring) bounds.Add(point);
  };
  for (const Symbol& symbol : symbols) {
    Visit(
        symbol,
        [&](const Path& path) { std::ranges::for_each(path.rings, add); },
        [&](const Text& text) { add(text.Extent(Paper(1))); });
  }
  return bounds;
}

Vec2 Readable(Vec2 direction) {
  const bool upright = std::abs(direction.x) < 1e-6;
  return (upright ? direction.y > 0 : direction.x < 0) ? -direction : direction;
}

}  // namespace lintel::drawing
