#ifndef LINTEL_FORMATS_PDF_SHEETS_H_
#define LINTEL_FORMATS_PDF_SHEETS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/drawing/drawings.h"

namespace lintel::pdf {

// A size of paper, lying on its long side, in millimetres.
struct Paper {
  // Returns the part that a drawing may take, inside the border and over the
  // title block.
  Box Field() const;

  std::string_view name;
  Vec2 size;
};

// Drawings at one scale, each of which fits on one sheet of the paper.
struct Sheets {
  // Takes the options' paper and scale, and chooses whichever they leave open.
  // It prefers 1:50 up to A2, and otherwise the largest scale that fits up to
  // A1. Fails for a paper that it does not know, and if the drawings cannot
  // fit.
  static absl::StatusOr<Sheets> Of(const drawing::Drawings& set,
                                   const v1::ExportOptions& options);

  // Returns the border and the title block of one sheet, in millimetres from
  // the top left.
  drawing::Drawing FrameOf(size_t index, const std::string& project) const;

  Paper paper;
  std::vector<drawing::Drawing> drawings;
};

}  // namespace lintel::pdf

#endif  // LINTEL_FORMATS_PDF_SHEETS_H_
