#include "formats/svg/sheet.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "formats/decimal.h"

namespace lintel::svg {
namespace {

// XML has no way to write control characters, U+FFFE or U+FFFF.
std::string Escaped(std::string_view text) {
  std::string escaped = absl::StrReplaceAll(text, {{"&", "&amp;"},
                                                   {"<", "&lt;"},
                                                   {">", "&gt;"},
                                                   {"\"", "&quot;"},
                                                   {"\xEF\xBF\xBE", " "},
                                                   {"\xEF\xBF\xBF", " "}});
  std::ranges::replace_if(escaped, absl::ascii_iscntrl, ' ');
  return escaped;
}

std::string Number(double millimetres) { return Decimal(millimetres, 2); }

}  // namespace

void Sheet::Begin(std::string_view role, std::string_view id) const {
  absl::StrAppend(&out_, "<g class=\"", role, id.empty() ? "" : "\" data-id=\"",
                  Escaped(id), "\">");
}

void Sheet::End() const { out_ += "</g>\n"; }

std::string Sheet::PathOf(RingView points) const {
  std::string path;
  for (const Vec2 point : points) {
    const Vec2 paper = origin_ + point * scale_;
    absl::StrAppend(&path, path.empty() ? "M" : "L", Number(paper.x), " ",
                    Number(paper.y));
  }
  return path;
}

void Sheet::AddPath(const std::string& path, const Pen& pen) const {
  absl::StrAppend(&out_, "<path d=\"", path, "\" fill=\"", pen.fill,
                  "\" stroke=\"", pen.stroke, "\" stroke-width=\"",
                  Number(pen.width),
                  pen.dashed ? R"(" stroke-dasharray="1.2 0.8"/>)" : "\"/>");
}

void Sheet::Line(RingView points, const Pen& pen) const {
  AddPath(PathOf(points), pen);
}

void Sheet::Polygon(const Shape& shape, const Pen& pen) const {
  if (shape.outline.empty()) return;
  std::string path = PathOf(shape.outline) + "Z";
  for (const Ring& hole : shape.holes) {
    absl::StrAppend(&path, PathOf(hole), "Z");
  }
  AddPath(path, pen);
}

void Sheet::Text(std::string_view text, Vec2 at,
                 const Lettering& lettering) const {
  const Vec2 paper = origin_ + at * scale_;
  absl::StrAppend(&out_, "<text transform=\"translate(", Number(paper.x), " ",
                  Number(paper.y), lettering.upright ? ") rotate(-90)" : ")",
                  "\" font-size=\"", Number(lettering.size),
                  "\" text-anchor=\"", lettering.anchor,
                  lettering.bold ? R"(" font-weight="bold">)" : "\">",
                  Escaped(text), "</text>");
}

}  // namespace lintel::svg
