#include "formats/csv/table.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "formats/json/text.h"

namespace lintel {
namespace {

// Returns the separator, and takes from `text` the line that declares it, if
// there is one. A table of one column has none to find, so it gets a tab: its
// numbers may have decimal commas that are not in quotes.
char TakeSeparator(std::string_view& text) {
  if (absl::StartsWithIgnoreCase(text, "sep=") && text.find('\n') == 5) {
    const char separator = text[4];
    text.remove_prefix(6);
    return separator;
  }
  bool is_quoted = false;
  for (const char c :
       text.substr(std::min(text.find_first_not_of('\n'), text.size()))) {
    if (c == '"') is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (c == '\n') break;
    if (c == ',' || c == ';' || c == '\t') return c;
  }
  return '\t';
}

// Takes a quoted text from the start of `text`, and appends it to `cell`.
// Returns false if it has no closing quote.
bool TakeQuoted(std::string_view& text, std::string& cell) {
  for (;;) {
    const size_t close = text.find('"', 1);
    if (close == std::string_view::npos) return false;
    cell += text.substr(1, close - 1);
    text.remove_prefix(close + 1);
    if (!text.starts_with('"')) return true;
    cell += '"';
  }
}

// True for a text such as "1,200", in which `mark` may separate thousands.
bool MayGroupThousands(std::string_view text, char mark) {
  if (!absl::ConsumePrefix(&text, "-")) absl::ConsumePrefix(&text, "+");
  const size_t at = text.find(mark);
  return at >= 1 && at <= 3 && text.size() == at + 4 && text.front() != '0' &&
         std::ranges::all_of(text.substr(at + 1), absl::ascii_isdigit);
}

}  // namespace

absl::StatusOr<Table> Table::Read(std::string bytes) {
  const std::string decoded = absl::StrReplaceAll(
      DecodeText(std::move(bytes)), {{"\r\n", "\n"}, {"\r", "\n"}});
  std::string_view text = decoded;
  Table table;
  table.separator = TakeSeparator(text);
  const char ends[] = {table.separator, '\n'};
  for (bool starts_row = true; !text.empty();) {
    if (starts_row) table.rows.emplace_back();
    std::string& cell = table.rows.back().emplace_back();
    while (text.starts_with(' ') && table.separator != ' ') {
      text.remove_prefix(1);
    }
    if (text.starts_with('"') && !TakeQuoted(text, cell)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "row ", table.rows.size(), " has a quote that is not closed"));
    }
    const size_t end = std::min(text.find_first_of(ends, 0, 2), text.size());
    cell += text.substr(0, end);
    absl::StripAsciiWhitespace(&cell);
    if (AsUtf8(cell) != cell) {
      return absl::InvalidArgumentError(absl::StrCat(
          "row ", table.rows.size(), " has \"", AsUtf8(Truncated(cell, 64)),
          "\", which is not UTF-8; save the table as \"CSV UTF-8\""));
    }

    starts_row = text.substr(end).starts_with('\n');
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return table;
}

absl::StatusOr<double> Table::NumberIn(std::string_view cell) const {
  if (absl::EqualsIgnoreCase(cell, "true")) return 1;
  if (absl::EqualsIgnoreCase(cell, "false")) return 0;
  // Some locales write a true minus sign.
  std::string text = absl::StrReplaceAll(cell, {{"\u2212", "-"}});
  // Countries that separate cells with semicolons group thousands with dots.
  // Tabs tell nothing of the country.
  for (const char mark : {',', '.'}) {
    const bool is_decimal = separator == (mark == ',' ? ';' : ',');
    if (is_decimal || !MayGroupThousands(text, mark)) continue;
    return absl::InvalidArgumentError(
        absl::StrCat("has two readings: write ",
                     absl::StrReplaceAll(text, {{std::string(1, mark), ""}}),
                     " or ", text, "0"));
  }
  std::ranges::replace(text, ',', '.');
  if (double number = 0;
      absl::SimpleAtod(text, &number) && std::isfinite(number)) {
    return number;
  }
  return absl::InvalidArgumentError("is not a plain number, such as 1200.5");
}

}  // namespace lintel
