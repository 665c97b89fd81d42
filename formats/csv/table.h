#ifndef LINTEL_FORMATS_CSV_TABLE_H_
#define LINTEL_FORMATS_CSV_TABLE_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace lintel {

// The cells of a CSV file, as spreadsheets of any country save one.
struct Table {
  // Reads a file in UTF-8 or UTF-16, with any line endings. Cells are separated
  // by commas, semicolons or tabs: by what a first line such as "sep=;" says,
  // or else by what the first row uses. Fails if a quoted cell is not closed,
  // or if a cell is in a legacy code page, which a file does not name.
  static absl::StatusOr<Table> Read(std::string bytes);

  // Returns the finite number in a cell, which may have a decimal comma. TRUE
  // is 1 and FALSE is 0. Fails, with a phrase that can follow the cell's text,
  // if there is none or if it has two readings, as "1,200" does.
  absl::StatusOr<double> NumberIn(std::string_view cell) const;

  char separator = ',';
  // Each row's cells, in UTF-8 and with no spaces round them. Rows may differ
  // in length. Blank rows are kept, so that rows count as in the spreadsheet.
  std::vector<std::vector<std::string>> rows;
};

}  // namespace lintel

#endif  // LINTEL_FORMATS_CSV_TABLE_H_
