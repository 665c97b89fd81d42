#include "formats/pdf/sheets.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "kernel/geometry/work.h"
#include "wire/status_macros.h"

namespace lintel::pdf {
namespace {

using drawing::Drawing;
using drawing::Path;

// These are in millimetres.
constexpr double kBorder = 10;
constexpr double kBlockHeight = 14;
constexpr double kPadding = 3;

// Each series runs from small to large.
constexpr Paper kMetric[] = {{"A4", {297, 210}},
                             {"A3", {420, 297}},
                             {"A2", {594, 420}},
                             {"A1", {841, 594}},
                             {"A0", {1189, 841}}};
constexpr Paper kAmerican[] = {{"Letter", {279.4, 215.9}},
                               {"Tabloid", {431.8, 279.4}},
                               {"Arch-C", {609.6, 457.2}},
                               {"Arch-D", {914.4, 609.6}},
                               {"Arch-E", {1219.2, 914.4}}};

absl::StatusOr<absl::Span<const Paper>> PaperNamed(std::string_view name) {
  for (const absl::Span<const Paper> series :
       {absl::MakeSpan(kMetric), absl::MakeSpan(kAmerican)}) {
    for (const Paper& paper : series) {
      if (absl::EqualsIgnoreCase(paper.name, name)) {
        return absl::MakeSpan(&paper, 1);
      }
    }
  }
  return absl::InvalidArgumentError(
      "paper must be one of a0 to a4, letter, tabloid, arch-c, arch-d and "
      "arch-e");
}

bool Fits(Vec2 size, const Paper& paper) {
  return size.x <= paper.Field().size().x && size.y <= paper.Field().size().y;
}

}  // namespace

Box Paper::Field() const {
  return Box{{}, size - Vec2{0, kBlockHeight}}.Grown(-kBorder - kPadding);
}

absl::StatusOr<Sheets> Sheets::Of(const drawing::Drawings& set,
                                  const v1::ExportOptions& options) {
  const absl::Span<const Paper> series = options.feet() ? kAmerican : kMetric;
  const std::vector<double> ratios = set.Ratios();
  for (const double ratio : ratios) {
    // A scale that was asked for may take A0. The largest usual scale must fit
    // on A2, and the others on A1.
    const size_t usual_sizes = ratio == ratios[0] ? 2 : 3;
    absl::Span<const Paper> papers =
        series.subspan(1, ratios.size() == 1 ? 4 : usual_sizes);
    if (!options.paper().empty()) {
      ASSIGN_OR_RETURN(papers, PaperNamed(options.paper()));
    }
    if (!Fits(set.LargestSize() * (1000 / ratio), papers.back())) continue;
    std::vector<Drawing> drawings = set.At(ratio);
    if (Work::Halted()) return absl::CancelledError();
    Box largest = {{}, {}};
    for (const Drawing& each : drawings) {
      largest.Add(each.Bounds().size() / each.Paper(1));
    }
    for (const Paper& paper : papers) {
      if (!Fits(largest.max, paper)) continue;
      set.AddSchedules(ratio, paper.Field().size().y - 2, drawings);
      return Sheets{paper, std::move(drawings)};
    }
  }
  return absl::InvalidArgumentError(
      "the drawings do not fit on the paper; give a larger paper or a smaller "
      "scale");
}

Drawing Sheets::FrameOf(size_t index, const std::string& project) const {
  const Drawing& shown = drawings[index];
  const Box border = Box{{}, paper.size}.Grown(-kBorder);
  const double top = border.max.y - kBlockHeight;
  const double wide = (border.size().x - 90) / 2;
  struct Cell {
    const char* heading;
    std::string value;
    double width;
  };
  const Cell cells[] = {
      {"Project", project, wide},
      {"Drawing", shown.title, wide},
      {"Scale",
       shown.scale.empty() ? "None"
                           : absl::StrCat(shown.scale, " on ", paper.name),
       60},
      {"Sheet", absl::StrCat(index + 1, " of ", drawings.size()), 30}};
  Drawing frame = {.ratio = 1000};
  auto& marks = frame.Add("frame").marks;
  marks.emplace_back(
      Path::Of({Rectangle(border.centre(), border.size())}, {.width = 0.5}));
  for (double x = border.min.x; const auto& [heading, value, width] : cells) {
    const Box box = {{x, top}, {x + width, border.max.y}};
    drawing::Text text = {value, {x + 2.5, top + 10.8}, 4, true, 0};
    text.FitWithin(width - 5);
    marks.insert(
        marks.end(),
        {Path::Of({Rectangle(box.centre(), box.size())}, {.width = 0.25}),
         drawing::Text{heading, {x + 2.5, top + 4}, 2, false, 0}, text});
    x += width;
  }
  return frame;
}

}  // namespace lintel::pdf
