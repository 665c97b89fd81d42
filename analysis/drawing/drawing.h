#ifndef LINTEL_ANALYSIS_DRAWING_DRAWING_H_
#define LINTEL_ANALYSIS_DRAWING_DRAWING_H_

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"
#include "kernel/geometry/polygon.h"

namespace lintel::drawing {

// The model of a drawing, which the writers of SVG, DXF and PDF share. Points
// are in metres at full size, with y running down the sheet. Widths and sizes
// are in millimetres on paper.

// Parallel lines that fill an area.
struct Hatch {
  friend auto operator<=>(const Hatch&, const Hatch&) = default;

  // The lines' angle, counter-clockwise from level.
  int degrees = 45;
  // The distance between lines. It is 0 where there is no hatch.
  double spacing = 0;
  // True if more lines run square to these.
  bool crossed = false;
};

// Colours are "none", "#rgb" or "#rrggbb".
struct Style {
  static constexpr double kDash = 1.2;
  static constexpr double kGap = 0.8;
  static constexpr double kHatchWidth = 0.08;

  std::string fill = "none";
  std::string stroke = "#222";
  double width = 0.18;
  bool dashed = false;
  Hatch hatch;
};

// Lines, or if it is `closed`, an area. A ring within another is a hole.
struct Path {
  static Path Of(Shape shape, Style style);
  static Path Line(Ring points, Style style);

  std::vector<Ring> rings;
  bool closed = false;
  Style style;
};

// One line of text.
struct Text {
  // Returns an upper estimate of the width, since the font may be the reader's.
  double Width() const;
  // Makes it smaller to be at most that wide, and at the least size shortens
  // it.
  void FitWithin(double width);
  // Returns the rectangle that it takes, if a millimetre on paper is `paper`.
  Ring Extent(double paper) const;

  std::string text;
  // A point on the baseline, and the share of the text that comes before it.
  Vec2 at;
  double size = 2.2;
  bool bold = false;
  double anchor = 0.5;
  // The unit vector along the baseline.
  Vec2 direction = {1, 0};
};

// The length of the line between two points, with a figure that states it.
struct Dimension {
  // Returns the line, its witness lines and its slashes.
  std::vector<Path> Paths(double paper) const;

  Vec2 from;
  Vec2 to;
  // Each witness line runs this far from its end, toward what is measured.
  Vec2 witness;
  Text figure;
};

// All that is drawn for one node or one purpose. Symbols that have the same
// role make a layer.
struct Symbol {
  // A word such as "wall" or "dimension".
  std::string role;
  // The id of a node, or empty.
  std::string id;
  std::vector<std::variant<Path, Text, Dimension>> marks;
  // False for what only CAD programs should show.
  bool printed = true;
};

struct Drawing {
  // Returns the length at full size that measures `millimetres` on paper.
  double Paper(double millimetres) const { return millimetres * ratio / 1000; }

  // Starts a symbol. The result is valid until the next call.
  Symbol& Add(std::string_view role, std::string_view id = "");

  // Visits the paths and texts of a symbol in order, a dimension's among them.
  void Visit(const Symbol& symbol, absl::FunctionRef<void(const Path&)> path,
             absl::FunctionRef<void(const Text&)> text) const;
  Box Bounds() const;

  std::string title;
  // A word such as "level" or "section", and the id of that level if it is one.
  std::string role;
  std::string id;
  // The scale is 1:`ratio`.
  double ratio = 100;
  // The scale in words, such as "1:100". It is empty for a perspective or a
  // table, which has none.
  std::string scale;
  // Later symbols cover earlier ones.
  std::vector<Symbol> symbols;
  // How many labels and dimensions were left out for lack of room.
  int crowded_out = 0;
};

// Returns `direction` or its opposite, whichever text reads along from the
// bottom or the right of the sheet.
Vec2 Readable(Vec2 direction);

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_DRAWING_H_
