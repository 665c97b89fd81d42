#ifndef LINTEL_FORMATS_CSV_CSV_H_
#define LINTEL_FORMATS_CSV_CSV_H_

#include <string>

#include "absl/types/span.h"
#include "analysis/bill.h"
#include "lintel/v1/answers.pb.h"

namespace lintel {

// Returns the quantities as CSV (RFC 4180) in UTF-8, with a header row. Text
// that a spreadsheet would take for a formula gets an apostrophe before it.
std::string ToCsv(const v1::ComputeQuantitiesResponse& quantities);

// Returns a bill as CSV, in metres or in feet, with a last row for the total
// price. `properties` names the columns that were asked of Bill::Of.
std::string ToCsv(const Bill& bill, absl::Span<const std::string> properties,
                  bool feet);

}  // namespace lintel

#endif  // LINTEL_FORMATS_CSV_CSV_H_
