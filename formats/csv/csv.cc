#include "formats/csv/csv.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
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

std::string ToCsv(const Bill& bill, absl::Span<const std::string> properties,
                  bool feet) {
  const double unit = feet ? 0.3048 : 1;
  // The byte-order mark tells spreadsheets that the file is UTF-8.
  std::string csv = absl::StrFormat(
      "\uFEFFsection,mark,level,name,kind,product_code,count,width_%1$s,height_"
      "%1$s,thickness_%1$s,"
      "length_%1$s,area_%1$s2,volume_%1$s3,quantity,unit,unit_price,price",
      feet ? "ft" : "m");
  for (const std::string& name : properties) {
    absl::StrAppend(&csv, ",", CellOf(name));
  }
  for (const Bill::Row& row : bill.rows) {
    absl::StrAppend(&csv, "\r\n", NameOf(row.section));
    for (const std::string* text :
         {&row.mark, &row.level, &row.name, &row.kind, &row.product_code}) {
      absl::StrAppend(&csv, ",", CellOf(*text));
    }
    for (const double figure :
         {1.0 * row.count, row.width / unit, row.height / unit,
          row.thickness / unit, row.length / unit, row.area / (unit * unit),
          row.volume / (unit * unit * unit), row.quantity}) {
      absl::StrAppend(&csv, ",", figure != 0 ? Decimal(figure, 6) : "");
    }
    absl::StrAppend(&csv, ",", CellOf(row.unit), ",",
                    row.unit_price ? Decimal(*row.unit_price, 6) + "," +
                                         Decimal(row.Price(), 2)
                                   : ",");
    for (const auto& value : row.properties) {
      const double* const total = std::get_if<double>(&value);
      absl::StrAppend(&csv, ",",
                      total != nullptr ? Decimal(*total, 6)
                                       : CellOf(std::get<std::string>(value)));
    }
  }
  absl::StrAppend(&csv, "\r\ntotal,,,,,,,,,,,,,,,,",
                  Decimal(bill.TotalPrice(), 2));
  for (size_t i = 0; i < properties.size(); ++i) {
    const std::optional<double> total = bill.TotalOf(i);
    absl::StrAppend(&csv, ",", total ? Decimal(*total, 6) : "");
  }
  return csv + "\r\n";
}

}  // namespace lintel
