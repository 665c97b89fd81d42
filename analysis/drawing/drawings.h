#ifndef LINTEL_ANALYSIS_DRAWING_DRAWINGS_H_
#define LINTEL_ANALYSIS_DRAWING_DRAWINGS_H_

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "analysis/bill.h"
#include "analysis/drawing/source.h"
#include "lintel/v1/format.pb.h"

namespace lintel::drawing {

// The drawings of one file, which share a scale that is still to be chosen.
class Drawings {
 public:
  // Returns the drawings of `options.views`, or if there is none, those of the
  // view `usual`. `model` must already be restricted to the options' scope.
  // Fails for a view that does not exist, for a scale out of range, and as
  // BuildRooms does.
  static absl::StatusOr<Drawings> Of(const Model& model,
                                     const v1::ExportOptions& options,
                                     std::string_view usual,
                                     Diagnostics& warnings);

  // Returns the greatest width and the greatest height among the subjects, in
  // metres, without their dimensions and captions.
  Vec2 LargestSize() const;
  // Returns the options' scale, or else the usual ones from the largest down.
  std::vector<double> Ratios() const;

  // Draws all but the schedules at 1:`ratio`.
  std::vector<Drawing> At(double ratio) const;
  // Appends the schedules, if they were asked for, in pages of `page_height`
  // mm.
  void AddSchedules(double ratio, double page_height,
                    std::vector<Drawing>& drawings) const;
  // Draws everything at the largest scale at which each subject is within 400
  // mm.
  std::vector<Drawing> AtUsualScale() const;

 private:
  absl::Status Add(std::string_view view, Diagnostics& warnings);
  void AddFromViewpoint(Viewpoint viewpoint);

  std::unique_ptr<Source> source_;
  double ratio_ = 0;
  std::vector<Subject> subjects_;
  std::optional<Bill> bill_;
};

// Warns if the drawings had no room for some of their labels.
void ReportCrowding(absl::Span<const Drawing> drawings, Diagnostics& warnings);

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_DRAWINGS_H_
