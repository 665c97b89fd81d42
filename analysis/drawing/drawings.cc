#include "analysis/drawing/drawings.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "analysis/drawing/elevations.h"
#include "analysis/drawing/plans.h"
#include "analysis/drawing/schedules.h"
#include "analysis/scope.h"
#include "kernel/geometry/work.h"
#include "wire/status_macros.h"

namespace lintel::drawing {

absl::StatusOr<Drawings> Drawings::Of(const Model& model,
                                      const v1::ExportOptions& options,
                                      std::string_view usual,
                                      Diagnostics& warnings) {
  constexpr size_t kMostViews = 26;
  if (options.scale() != 0 &&
      !(options.scale() >= 1 && options.scale() <= 1e6)) {
    return absl::InvalidArgumentError(
        "a drawing's scale must be from 1 to 1,000,000");
  }
  std::vector<std::string> asked(options.views().begin(),
                                 options.views().end());
  if (asked.empty()) asked.emplace_back(usual);
  std::vector<std::string> views;
  for (std::string& view : asked) {
    if (view == "all") {
      views.insert(views.end(),
                   {"plans", "roof", "south", "east", "north", "west",
                    "section:x", "section:z", "schedules"});
    } else {
      views.push_back(std::move(view));
    }
    if (views.size() > kMostViews) {
      return absl::InvalidArgumentError("a file may have at most 26 views");
    }
  }
  // Only plans have marks, and to number the rooms is to find them.
  Marks marks;
  if (std::ranges::count(views, "plans") > 0) {
    ASSIGN_OR_RETURN(marks, MarksOf(model));
  }
  v1::Scope every_level = options.scope();
  every_level.clear_levels();
  ASSIGN_OR_RETURN(Model unscoped,
                   Restrict(every_level, Model::Of(model.snapshot)));
  Drawings drawings;
  drawings.ratio_ = options.scale();
  drawings.source_ = std::make_unique<Source>(
      model, std::move(unscoped), Notation{options.feet()}, std::move(marks));
  for (const std::string& view : views) {
    RETURN_IF_ERROR(drawings.Add(view, warnings));
  }
  if (drawings.subjects_.empty() &&
      (!drawings.bill_ || drawings.bill_->rows.empty())) {
    warnings.push_back({"nothing-to-plan",
                        {},
                        "the drawing is empty: there is nothing to draw"});
  }
  return drawings;
}

absl::Status Drawings::Add(std::string_view view, Diagnostics& warnings) {
  if (Work::Halted()) return absl::CancelledError();
  if (view == "plans") {
    std::ranges::move(PlansOf(*source_), std::back_inserter(subjects_));
  } else if (view == "roof") {
    if (auto subject = RoofPlanOf(*source_)) {
      subjects_.push_back(*std::move(subject));
    }
  } else if (view == "schedules") {
    ASSIGN_OR_RETURN(
        bill_, Bill::Of(source_->model, {}, source_->notation.feet, warnings));
  } else if (view == "section:x" || view == "section:z") {
    AddFromViewpoint(MiddleSection(*source_, view.back()));
  } else {
    ASSIGN_OR_RETURN(Viewpoint viewpoint,
                     FindViewpoint(view, source_->model, source_->nodes,
                                   "all, plans, roof, schedules"));
    AddFromViewpoint(std::move(viewpoint));
  }
  return absl::OkStatus();
}

void Drawings::AddFromViewpoint(Viewpoint viewpoint) {
  const std::string letter(1, 'A' + source_->sections.size() % 26);
  if (viewpoint.cuts) {
    const std::string name = absl::StrCat("Section ", letter, "–", letter);
    viewpoint.title = absl::StrReplaceAll(
        viewpoint.title, {{"Section at", name + ", at"}, {"Section", name}});
  }
  std::optional<Subject> subject = ViewOf(*source_, viewpoint);
  if (!subject) return;
  subjects_.push_back(*std::move(subject));
  if (viewpoint.cuts) source_->sections.push_back({viewpoint.frame, letter});
}

Vec2 Drawings::LargestSize() const {
  Box largest = {{}, {}};
  for (const Subject& subject : subjects_) largest.Add(subject.size);
  return largest.max;
}

std::vector<double> Drawings::Ratios() const {
  return ratio_ > 0 ? std::vector{ratio_} : source_->notation.UsualRatios();
}

std::vector<Drawing> Drawings::At(double ratio) const {
  std::vector<Drawing> drawings;
  for (const Subject& subject : subjects_) {
    if (!Work::Halted()) drawings.push_back(subject.draw(ratio));
  }
  return drawings;
}

void Drawings::AddSchedules(double ratio, double page_height,
                            std::vector<Drawing>& drawings) const {
  if (!bill_) return;
  std::ranges::move(
      DrawSchedules(*bill_, source_->notation, ratio, page_height),
      std::back_inserter(drawings));
}

std::vector<Drawing> Drawings::AtUsualScale() const {
  constexpr double kLongestSide = 400;
  const double longest = std::max(LargestSize().x, LargestSize().y);
  const std::vector<double> ratios = Ratios();
  const double ratio = *std::find_if(
      ratios.begin(), ratios.end() - 1,
      [&](double each) { return longest * 1000 / each <= kLongestSide; });
  std::vector<Drawing> drawings = At(ratio);
  AddSchedules(ratio, kLongestSide, drawings);
  return drawings;
}

void ReportCrowding(absl::Span<const Drawing> drawings, Diagnostics& warnings) {
  int count = 0;
  for (const Drawing& drawing : drawings) count += drawing.crowded_out;
  if (count == 0) return;
  warnings.push_back(
      {.code = "labels-left-out",
       .message = absl::StrCat("at this scale there is no room for ", count,
                               " of the labels and dimensions; a larger one, "
                               "given by --scale, shows more"),
       .note = true});
}

}  // namespace lintel::drawing
