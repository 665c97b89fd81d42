#ifndef LINTEL_ANALYSIS_BILL_H_
#define LINTEL_ANALYSIS_BILL_H_

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "analysis/model.h"

namespace lintel {

// What a building is made of, and what that costs.
struct Bill {
  enum class Section {
    kMaterials,
    kLines,
    kProducts,
    kDoors,
    kWindows,
    kRooms
  };

  // A figure that does not apply is 0. All are in metres, whatever `unit` is.
  struct Row {
    Section section;
    // The plan's mark and the level's name, in a schedule.
    std::string mark;
    std::string level;
    std::string name;
    // What a material or a product is used as, or how a door or a window opens.
    std::string kind;
    std::string product_code;
    int count = 0;
    double width = 0;
    double height = 0;
    // The thickness of a layer.
    double thickness = 0;
    double length = 0;
    double area = 0;
    double volume = 0;
    // What `unit_price` is for, such as "each" or "m2", and how many there are.
    std::string unit;
    double quantity = 0;
    std::optional<double> unit_price;
    // The value of each property that was asked for: a text, or the total of a
    // number over `quantity`.
    std::vector<std::variant<std::string, double>> properties;

    // Returns the price, to two decimals.
    double Price() const;
  };

  // Returns the bill of a model, with a column for each of `properties`. Prices
  // that cannot be read get a warning, and are left out. `feet` picks the unit
  // of what states none. Fails as BuildRooms does.
  static absl::StatusOr<Bill> Of(const Model& model,
                                 absl::Span<const std::string> properties,
                                 bool feet, Diagnostics& warnings);

  double TotalPrice() const;
  // Returns the sum of one of the rows' `properties`, unless it is nowhere a
  // number.
  std::optional<double> TotalOf(size_t property) const;

  // The rows, section by section.
  std::vector<Row> rows;
};

// Returns "materials", "lines" and so on.
std::string_view NameOf(Bill::Section section);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_BILL_H_
