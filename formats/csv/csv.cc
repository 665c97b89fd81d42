#include "formats/csv/csv.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "formats/decimal.h"

namespace lintel {
namespace {

// Every text is quoted, since a spreadsheet may also split at a semicolon or a
// tab, and so find a formula in the middle of one.
std::string CellOf(std::string_view text) {
  if (text.empty()) return "";
  const bool could_run =
      absl::StripLeadingAsciiWhitespace(text).find_first_of("=+-@") == 0 ||
      text.find_first_of("\t\r") == 0;
  return absl::StrCat(could_run ? "\"'" : "\"",
                      absl::StrReplaceAll(text, {{"\"", "\"\""}}), "\"");
}

}  // namespace

std::string ToCsv(const v1::ComputeQuantitiesResponse& quantities) {
  std::string csv =
      "level,kind,node,name,material,count,length,gross_area,net_area,"
      "volume\r\n";
  for (const v1::Quantity& row : quantities.rows()) {
    for (const std::string* text : {&row.level(), &row.kind(), &row.node(),
                                    &row.name(), &row.material()}) {
      absl::StrAppend(&csv, CellOf(*text), ",");
    }
    absl::StrAppend(&csv, row.count());
    for (const double figure :
         {row.length(), row.gross_area(), row.net_area(), row.volume()}) {
      absl::StrAppend(&csv, ",", Decimal(figure, 6));
    }
    csv += "\r\n";
  }
  return csv;
}

}  // namespace lintel
