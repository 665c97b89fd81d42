#ifndef LINTEL_FORMATS_CSV_CSV_H_
#define LINTEL_FORMATS_CSV_CSV_H_

#include <string>

#include "lintel/v1/answers.pb.h"

namespace lintel {

// Returns the quantities as CSV (RFC 4180) in UTF-8, with a header row. Text
// that a spreadsheet would take for a formula gets an apostrophe before it.
std::string ToCsv(const v1::ComputeQuantitiesResponse& quantities);

}  // namespace lintel

#endif  // LINTEL_FORMATS_CSV_CSV_H_
