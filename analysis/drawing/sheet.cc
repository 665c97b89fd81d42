#include "analysis/drawing/sheet.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lintel::drawing {
namespace {

Style StyleOf(const Pen& pen) {
  return {std::string(pen.fill), std::string(pen.stroke), pen.width,
          pen.dashed};
}

bool IsFinite(Vec2 point) { return std::isfinite(Length(point)); }

}  // namespace

double Opening::Depth() const {
  return std::abs(SignedArea(extent)) / Distance(from, to);
}

void Sheet::Begin(std::string_view role, std::string_view id) const {
  open_.push_back(out_.drawing.symbols.size());
  out_.drawing.Add(role, id);
}

void Sheet::End() const {
  if (!open_.empty()) open_.pop_back();
}

Symbol& Sheet::Current() const {
  return open_.empty() ? out_.drawing.Add("symbol")
                       : out_.drawing.symbols[open_.back()];
}

void Sheet::Add(Path path) const {
  if (path.rings.front().size() < 2) return;
  for (const Ring& ring : path.rings) {
    if (!std::ranges::all_of(ring, IsFinite)) return;
  }
  std::erase_if(path.rings, [](const Ring& ring) { return ring.size() < 2; });
  Current().marks.emplace_back(std::move(path));
}

void Sheet::Line(RingView points, const Pen& pen) const {
  Add(Path::Line({points.begin(), points.end()}, StyleOf(pen)));
}

void Sheet::Polygon(const Shape& shape, const Pen& pen) const {
  if (pen.material) out_.materials.emplace(*pen.material);
  Add(Path::Of(
      shape, pen.material ? source_.KeyOf(*pen.material).style : StyleOf(pen)));
}

void Sheet::Text(std::string_view text, Vec2 at,
                 const Lettering& lettering) const {
  if (text.empty() || !IsFinite(at)) return;
  const std::string_view anchor = lettering.anchor;
  Current().marks.emplace_back(
      drawing::Text{std::string(text), at, lettering.size, lettering.bold,
                    anchor == "start" ? 0
                    : anchor == "end" ? 1
                                      : 0.5,
                    lettering.upright ? Vec2{0, -1} : Vec2{1, 0}});
}

void Sheet::Opening(RingView extent, Vec2 from, Vec2 to) const {
  const double area = SignedArea(extent);
  if (!std::isnormal(area) || !(Distance(from, to) > 1e-3)) return;
  Ring ring(extent.begin(), extent.end());
  if (area < 0) std::ranges::reverse(ring);
  out_.openings.push_back({Current().id, std::move(ring), from, to});
}

}  // namespace lintel::drawing
