#include "clients/cli/batch/variants.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "clients/cli/io.h"
#include "clients/cli/outputs.h"
#include "formats/csv/table.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

using Cells = std::vector<std::string>;

template <typename... Parts>
absl::Status BadRow(size_t index, const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat("row ", index + 1, parts...));
}

bool IsBlank(const Cells& row) {
  return std::ranges::all_of(row, &std::string::empty);
}

absl::Status CheckHeadings(const Cells& headings, size_t index) {
  std::set<std::string_view> seen;
  for (std::string_view heading : headings) {
    if (absl::EqualsIgnoreCase(heading, "name")) heading = "name";
    if (!heading.empty() && !seen.insert(heading).second) {
      return BadRow(index, " names \"", heading, "\" twice");
    }
  }
  return absl::OkStatus();
}

// Reads the row at `index`. Its name is the cell's text, or empty.
absl::StatusOr<Variant> VariantIn(const Table& table, const Cells& headings,
                                  size_t index) {
  Variant variant;
  for (size_t column = 0; column < table.rows[index].size(); ++column) {
    const std::string& cell = table.rows[index][column];
    if (cell.empty()) continue;
    if (column >= headings.size() || headings[column].empty()) {
      return BadRow(index, ": \"", cell, "\" is in a column with no heading");
    }
    if (absl::EqualsIgnoreCase(headings[column], "name")) {
      variant.name = cell;
      continue;
    }
    const absl::StatusOr<double> number = table.NumberIn(cell);
    if (!number.ok()) {
      return BadRow(index, ", ", headings[column], ": \"", cell, "\" ",
                    number.status().message());
    }
    variant.values[headings[column]] = *number;
  }
  return variant;
}

absl::StatusOr<std::vector<Variant>> VariantsIn(std::string bytes) {
  ASSIGN_OR_RETURN(const Table table, Table::Read(std::move(bytes)));
  const Cells* headings = nullptr;
  std::vector<Variant> variants;
  std::set<std::string> given;
  std::set<std::string> taken;
  for (size_t index = 0; index < table.rows.size(); ++index) {
    if (IsBlank(table.rows[index])) continue;
    if (headings == nullptr) {
      headings = &table.rows[index];
      RETURN_IF_ERROR(CheckHeadings(*headings, index));
      continue;
    }
    ASSIGN_OR_RETURN(Variant variant, VariantIn(table, *headings, index));
    if (variant.name.empty()) variant.name = absl::StrCat(variants.size() + 1);
    if (!given.insert(variant.name).second) {
      return BadRow(index, " repeats the name \"", variant.name, "\"");
    }
    variant.name = NameFor(variant.name, taken);
    variants.push_back(std::move(variant));
  }
  if (!variants.empty()) return variants;
  return absl::InvalidArgumentError(
      "the table needs a row of parameters' names, and a row for each variant");
}

}  // namespace

absl::StatusOr<std::vector<Variant>> ReadVariants(const std::string& path) {
  ASSIGN_OR_RETURN(std::string bytes, ReadFile(path));
  absl::StatusOr<std::vector<Variant>> variants = VariantsIn(std::move(bytes));
  if (!variants.ok()) return InFile(path, variants.status());
  return variants;
}

}  // namespace lintel::cli
