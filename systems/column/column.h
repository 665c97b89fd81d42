#ifndef LINTEL_SYSTEMS_COLUMN_COLUMN_H_
#define LINTEL_SYSTEMS_COLUMN_COLUMN_H_

#include <string_view>

#include "kernel/geometry/polygon.h"
#include "kernel/schedule/plugin.h"

namespace lintel {

// The foot of a column's shaft, in its parent's plan.
struct ColumnPlan {
  static constexpr std::string_view kName = "_ColumnPlan";

  Box Bounds() const { return BoundsOf(outline); }

  friend bool operator==(const ColumnPlan&, const ColumnPlan&) = default;

  Ring outline;
};

// Returns the plugin for columns, which stand on the slab beneath them.
Plugin ColumnPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COLUMN_COLUMN_H_
