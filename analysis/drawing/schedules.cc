#include "analysis/drawing/schedules.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/types/span.h"
#include "kernel/geometry/work.h"

namespace lintel::drawing {
namespace {

using Row = Bill::Row;

// These sizes are in millimetres on paper.
constexpr double kTableWidth = 180;
constexpr double kRowHeight = 4.6;
constexpr double kHeading = 11;

struct Column {
  std::string_view heading;
  double width;
  // True for figures, which are set against the right edge.
  bool is_figure;
  std::function<std::string(const Row&)> cell;
};

std::string Money(double amount) { return absl::StrFormat("%.2f", amount); }

// Returns the columns that have something to say about `rows`. The name's
// column takes the width that the others leave.
std::vector<Column> ColumnsFor(absl::Span<const Row> rows,
                               const Notation& notation) {
  const auto figure = [notation](double Row::* field, int power) {
    return [=](const Row& row) -> std::string {
      if (row.*field == 0) return "";
      return power == 0 ? notation.Figure(row.*field)
                        : notation.Amount(row.*field, power);
    };
  };
  const bool is_opening = rows.front().width > 0;
  std::vector<Column> columns = {
      {"Mark", 10, false, &Row::mark},
      {"Name", 0, false, &Row::name},
      {"Level", 21, false, &Row::level},
      {"Kind", is_opening ? 27.0 : 17.0, false, &Row::kind},
      {"Code", 16, false, &Row::product_code},
      {"No.", 7, true,
       [](const Row& row) {
         return row.count > 0 ? absl::StrCat(row.count) : "";
       }},
      {"Width", 14, true, figure(&Row::width, 0)},
      {"Height", 14, true, figure(&Row::height, 0)},
      {"Layer", 13, true, figure(&Row::thickness, 0)},
      {"Length", 16, true, figure(&Row::length, 1)},
      {"Area", 17, true, figure(&Row::area, 2)},
      {"Volume", 16, true, figure(&Row::volume, 3)},
      {"Rate", 19, true,
       [](const Row& row) {
         return row.unit_price
                    ? absl::StrCat(Money(*row.unit_price), " / ", row.unit)
                    : "";
       }},
      {"Price", 16, true, [](const Row& row) {
         return row.unit_price ? Money(row.Price()) : "";
       }}};
  std::erase_if(columns, [&](const Column& column) {
    const auto is_blank = [&](const Row& row) {
      return column.cell(row).empty();
    };
    return column.width > 0 && (std::ranges::all_of(rows, is_blank) ||
                                (is_opening && column.heading == "Length"));
  });
  double rest = kTableWidth;
  for (const Column& column : columns) rest -= column.width;
  std::ranges::find(columns, 0, &Column::width)->width = rest;
  return columns;
}

// Sets rows one under another, and starts a new page when one is full.
class Typesetter {
 public:
  Typesetter(double ratio, double height) : ratio_(ratio), height_(height) {}

  void AddTable(std::string title, absl::Span<const Row> rows,
                const Notation& notation) {
    title[0] = absl::ascii_toupper(title[0]);
    const std::vector<Column> columns = ColumnsFor(rows, notation);
    for (const Row& row : rows) {
      const bool is_first = &row == rows.data();
      if (MakeRoom(is_first ? kHeading + 2 * kRowHeight : kRowHeight) ||
          is_first) {
        AddHeading(title);
        AddRow(columns, nullptr);
      }
      AddRow(columns, &row);
    }
  }

  void AddHeading(const std::string& title) {
    MakeRoom(kHeading);
    y_ += kHeading;
    pages.back().Add("title").marks = {Text{title, At(0, -2), 3.5, true, 0}};
  }

  std::vector<Drawing> pages;

 private:
  Vec2 At(double x, double y) const {
    return Vec2{x, y_ + y} * (ratio_ / 1000);
  }

  // Returns true if it had to start a page.
  bool MakeRoom(double needed) {
    if (!pages.empty() && y_ + needed <= height_) return false;
    pages.push_back(
        {.title = "Schedules", .role = "schedules", .ratio = ratio_});
    y_ = 0;
    return true;
  }

  // With no `row`, it sets the headings.
  void AddRow(absl::Span<const Column> columns, const Row* row) {
    y_ += kRowHeight;
    auto& marks = pages.back().Add("schedule").marks;
    for (double x = 0;
         const auto& [heading, width, is_figure, cell] : columns) {
      Text text = {row != nullptr ? cell(*row) : std::string(heading),
                   At(is_figure ? x + width - 0.7 : x + 0.7, -1.4), 2.2,
                   row == nullptr, is_figure ? 1.0 : 0.0};
      x += width;
      if (text.text.empty()) continue;
      text.FitWithin(width - 1.4);
      marks.emplace_back(std::move(text));
    }
    marks.emplace_back(Path::Line({At(0, 0), At(kTableWidth, 0)},
                                  row != nullptr
                                      ? Style{.stroke = "#999", .width = 0.08}
                                      : Style{.width = 0.25}));
  }

  const double ratio_;
  const double height_;
  double y_ = 0;
};

}  // namespace

std::vector<Drawing> DrawSchedules(const Bill& bill, const Notation& notation,
                                   double ratio, double height) {
  Typesetter typesetter(ratio, height);
  for (absl::Span<const Row> rest = bill.rows;
       !rest.empty() && !Work::Halted();) {
    const Bill::Section section = rest.front().section;
    const size_t count = std::ranges::count(rest, section, &Row::section);
    typesetter.AddTable(std::string(NameOf(section)), rest.first(count),
                        notation);
    rest.remove_prefix(count);
  }
  if (std::ranges::any_of(bill.rows, [](const Row& row) {
        return row.unit_price.has_value();
      })) {
    typesetter.AddHeading("Total price: " + Money(bill.TotalPrice()));
  }
  return std::move(typesetter.pages);
}

}  // namespace lintel::drawing
