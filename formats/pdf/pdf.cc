#include "formats/pdf/pdf.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "formats/decimal.h"
#include "formats/pdf/canvas.h"
#include "formats/pdf/sheets.h"
#include "kernel/geometry/work.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

constexpr double kPointsInMillimetre = 72 / 25.4;

// Returns the project's name, or else that of the first building or site that
// has one.
std::string ProjectNameOf(const Model& model) {
  if (!model.resources->project().name().empty()) {
    return model.resources->project().name();
  }
  for (const auto category : {Traits::Class::kBuilding, Traits::Class::kSite}) {
    for (const ModelNode& node : model.nodes) {
      if (node.traits->category == category && !node.look().name().empty()) {
        return node.look().name();
      }
    }
  }
  return "";
}

std::string ContentOfSheet(const pdf::Sheets& sheets, size_t index,
                           const std::string& project, pdf::Fonts& fonts) {
  const drawing::Drawing& drawing = sheets.drawings[index];
  const Box field = sheets.paper.Field();
  const Box bounds = drawing.Bounds();
  Vec2 origin = field.centre();
  if (!bounds.empty()) origin = origin - bounds.centre() / drawing.Paper(1);
  if (drawing.role == "schedules") origin.y = field.min.y;
  const std::string scale = Decimal(kPointsInMillimetre, 9);
  return absl::StrCat(scale, " 0 0 -", scale, " 0 ",
                      Decimal(sheets.paper.size.y * kPointsInMillimetre, 3),
                      " cm 1 J 1 j\n", Paint(drawing, origin, fonts),
                      Paint(sheets.FrameOf(index, project), {}, fonts));
}

}  // namespace

absl::StatusOr<std::string> WritePdf(const Model& model,
                                     const v1::ExportOptions& options,
                                     Diagnostics& warnings) {
  ASSIGN_OR_RETURN(const auto set,
                   drawing::Drawings::Of(model, options, "all", warnings));
  ASSIGN_OR_RETURN(pdf::Sheets sheets, pdf::Sheets::Of(set, options));
  ReportCrowding(sheets.drawings, warnings);
  // A PDF must have a page.
  if (sheets.drawings.empty()) sheets.drawings.emplace_back();
  const std::string project = ProjectNameOf(model);
  pdf::Objects objects;
  pdf::Fonts fonts;
  const int tree = objects.Reserve();
  std::vector<std::string> pages;
  for (size_t i = 0; i < sheets.drawings.size() && !Work::Halted(); ++i) {
    const std::string content =
        objects.AddStream(ContentOfSheet(sheets, i, project, fonts));
    pages.push_back(
        objects.Add(absl::StrCat("<</Type/Page/Parent ", pdf::ReferenceTo(tree),
                                 "/Contents ", content, ">>")));
  }
  const Vec2 size = sheets.paper.size * kPointsInMillimetre;
  objects.Set(tree,
              absl::StrCat("<</Type/Pages/Count ", pages.size(), "/Kids[",
                           absl::StrJoin(pages, " "), "]/MediaBox[0 0 ",
                           Decimal(size.x, 3), " ", Decimal(size.y, 3),
                           "]/Resources<</Font", fonts.Write(objects), ">>>>"));
  if (!fonts.incomplete().empty()) {
    warnings.push_back(
        {"no-glyph",
         {},
         absl::StrCat("the PDF has no font for some characters of \"",
                      *fonts.incomplete().begin(), "\", which show as boxes")});
  }
  // Readers are asked not to shrink the sheets when they print them.
  const std::string catalogue =
      objects.Add(absl::StrCat("<</Type/Catalog/Pages ", pdf::ReferenceTo(tree),
                               "/ViewerPreferences<</PrintScaling/None>>>>"));
  return objects.Finish(
      catalogue, objects.Add(absl::StrCat("<</Producer(Lintel)/Title",
                                          pdf::TextString(project), ">>")));
}

}  // namespace lintel
