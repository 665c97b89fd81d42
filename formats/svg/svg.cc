#include "formats/svg/svg.h"

#include <algorithm>
#include <map>
#include <numbers>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "analysis/drawing/drawings.h"
#include "formats/decimal.h"
#include "formats/xml.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

using drawing::Drawing;
using drawing::Hatch;
using drawing::Style;

std::string Millimetres(double length) { return Decimal(length, 2); }

// Collects the elements of drawings. Its units are millimetres on paper.
class SvgPage {
 public:
  // Adds a drawing under those before it.
  void Add(const Drawing& drawing) {
    const Box bounds = drawing.Bounds();
    scale_ = 1 / drawing.Paper(1);
    origin_ = Vec2{kMargin, size_.y} - bounds.min * scale_;
    size_ = {std::max(size_.x, bounds.size().x * scale_ + 2 * kMargin),
             size_.y + bounds.size().y * scale_ + kMargin};
    Open(drawing.role, drawing.id);
    for (const drawing::Symbol& symbol : drawing.symbols) {
      if (!symbol.printed) continue;
      Open(symbol.role, symbol.id);
      drawing.Visit(
          symbol, [&](const drawing::Path& path) { AddPath(path); },
          [&](const drawing::Text& text) { AddText(text); });
      elements_ += "</g>\n";
    }
    elements_ += "</g>\n";
  }

  std::string Finish() const {
    return absl::StrFormat(
        R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="%1$smm" height="%2$smm" viewBox="0 0 %1$s %2$s" font-family="Helvetica, Arial, 'Noto Sans', sans-serif" fill="#222" fill-rule="evenodd" stroke-linejoin="round" stroke-linecap="round">
<defs>%3$s</defs>
<rect width="100%%" height="100%%" fill="#fff"/>
%4$s</svg>
)",
        Decimal(size_.x, 1), Decimal(size_.y, 1), patterns_, elements_);
  }

 private:
  static constexpr double kMargin = 12;

  void Open(std::string_view role, std::string_view id) {
    absl::StrAppend(&elements_, "<g class=\"", XmlText(role),
                    id.empty() ? "" : "\" data-id=\"", XmlText(id), "\">");
  }

  std::string At(Vec2 point) const {
    const Vec2 paper = origin_ + point * scale_;
    return absl::StrCat(Millimetres(paper.x), " ", Millimetres(paper.y));
  }

  // Returns the paint of a hatch, and defines it on first use.
  std::string PaintOf(const Hatch& hatch) {
    const auto [entry, added] = hatches_.try_emplace(hatch, hatches_.size());
    if (added) {
      absl::StrAppendFormat(
          &patterns_,
          R"svg(<pattern id="hatch%1$d" patternUnits="userSpaceOnUse" width="%2$g" height="%2$g" patternTransform="rotate(%3$d)"><path d="M0 %4$gh%2$g%5$s" stroke="#222" stroke-width="%6$g"/></pattern>)svg",
          entry->second, hatch.spacing, -hatch.degrees, hatch.spacing / 2,
          hatch.crossed
              ? absl::StrCat("M", hatch.spacing / 2, " 0v", hatch.spacing)
              : "",
          Style::kHatchWidth);
    }
    return absl::StrCat("url(#hatch", entry->second, ")");
  }

  void AddPath(const drawing::Path& path) {
    std::string steps;
    for (const Ring& ring : path.rings) {
      for (const Vec2& point : ring) {
        absl::StrAppend(&steps, &point == ring.data() ? "M" : "L", At(point));
      }
      if (path.closed) steps += 'Z';
    }
    const Style& style = path.style;
    absl::StrAppend(&elements_, "<path d=\"", steps, "\" fill=\"",
                    XmlText(style.fill), "\" stroke=\"", XmlText(style.stroke),
                    "\" stroke-width=\"", Millimetres(style.width));
    if (style.dashed) {
      absl::StrAppend(&elements_, "\" stroke-dasharray=\"", Style::kDash, " ",
                      Style::kGap);
    }
    elements_ += "\"/>";
    if (style.hatch.spacing > 0) {
      absl::StrAppend(&elements_, "<path d=\"", steps, "\" fill=\"",
                      PaintOf(style.hatch), "\"/>");
    }
  }

  void AddText(const drawing::Text& text) {
    const double degrees = AngleOf(text.direction) * 180 / std::numbers::pi;
    absl::StrAppend(&elements_, "<text transform=\"translate(", At(text.at),
                    degrees == 0 ? "" : ") rotate(" + Decimal(degrees, 2),
                    ")\" font-size=\"", Millimetres(text.size),
                    "\" text-anchor=\"",
                    text.anchor == 0   ? "start"
                    : text.anchor == 1 ? "end"
                                       : "middle",
                    text.bold ? R"(" font-weight="bold">)" : "\">",
                    XmlText(text.text), "</text>");
  }

  std::string elements_;
  std::string patterns_;
  std::map<Hatch, size_t> hatches_;
  Vec2 size_ = {2 * kMargin, kMargin};
  // These place the current drawing: millimetres to a metre, and its origin.
  double scale_ = 1;
  Vec2 origin_;
};

}  // namespace

absl::StatusOr<std::string> WriteSvg(const Model& model,
                                     const v1::ExportOptions& options,
                                     Diagnostics& warnings) {
  ASSIGN_OR_RETURN(const auto set,
                   drawing::Drawings::Of(model, options, "plans", warnings));
  const std::vector<Drawing> drawings = set.AtUsualScale();
  ReportCrowding(drawings, warnings);
  SvgPage page;
  for (const Drawing& drawing : drawings) page.Add(drawing);
  return page.Finish();
}

}  // namespace lintel
