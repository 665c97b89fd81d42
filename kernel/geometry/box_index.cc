#include "kernel/geometry/box_index.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/log/check.h"

namespace lintel {
namespace {

// The cell size of the finest grid, in metres: a little more than a room.
constexpr double kFinestCell = 8;

int64_t CellAt(double coordinate, double cell_size) {
  if (cell_size == HUGE_VAL || std::isnan(coordinate)) return 0;
  // Quicker than std::floor, which is a call.
  const double cells = std::clamp(coordinate / cell_size, -0x1p30, 0x1p30);
  const auto toward_zero = static_cast<int64_t>(cells);
  return toward_zero - (cells < toward_zero);
}

uint64_t Key(int64_t column, int64_t row) {
  return static_cast<uint64_t>(column) << 32 | static_cast<uint32_t>(row);
}

// As Box::Touches, but with no branch for each side: among the boxes of a cell,
// the processor cannot predict those.
bool Touch(const Box& a, const Box& b) {
  using Pair = double __attribute__((vector_size(16)));
  const auto pair = [](Vec2 point) { return Pair{point.x, point.y}; };
  const auto within =
      (pair(a.min) <= pair(b.max)) & (pair(b.min) <= pair(a.max));
  return __builtin_reduce_and(within) != 0;
}

}  // namespace

uint64_t BoxIndex::Grid::KeyOf(const Box& box) const {
  return Key(CellAt(box.min.x, cell_size), CellAt(box.min.y, cell_size));
}

std::vector<BoxIndex::Grid>::iterator BoxIndex::GridFor(const Box& box) {
  double cell_size = kFinestCell;
  // Strictly larger, so that rounding cannot hide a box from a query. The
  // coarsest grid has one cell of infinite size.
  const double size = std::max(box.size().x, box.size().y);
  while (cell_size <= size && cell_size < HUGE_VAL) cell_size *= 4;
  const auto grid = absl::c_find_if(
      grids_, [&](const Grid& known) { return known.cell_size == cell_size; });
  return grid != grids_.end() ? grid : grids_.insert(grid, {cell_size});
}

void BoxIndex::Insert(const Box& box, uint32_t value) {
  if (box.empty()) return;
  Grid& grid = *GridFor(box);
  grid.cells[grid.KeyOf(box)].push_back({box, value});
}

void BoxIndex::Remove(const Box& box, uint32_t value) {
  if (box.empty()) return;
  const auto grid = GridFor(box);
  std::vector<Entry>& cell = grid->cells[grid->KeyOf(box)];
  const auto entry = absl::c_find_if(cell, [&](const Entry& known) {
    return known.value == value && known.box == box;
  });
  CHECK(entry != cell.end());
  *entry = cell.back();
  cell.pop_back();
  if (cell.empty()) grid->cells.erase(grid->KeyOf(box));
  if (grid->cells.empty()) grids_.erase(grid);
}

template <typename Scan>
void BoxIndex::ForEachCell(const Box& box, Scan scan) const {
  if (box.empty()) return;
  for (const auto& [cell_size, cells] : grids_) {
    const int64_t left = CellAt(box.min.x, cell_size) - 1;
    const int64_t right = CellAt(box.max.x, cell_size);
    const int64_t low = CellAt(box.min.y, cell_size) - 1;
    const int64_t high = CellAt(box.max.y, cell_size);
    if ((right - left + 1) * (high - low + 1) > std::ssize(cells)) {
      for (const auto& [key, cell] : cells) scan(cell);
      continue;
    }
    for (int64_t column = left; column <= right; ++column) {
      for (int64_t row = low; row <= high; ++row) {
        const auto cell = cells.find(Key(column, row));
        if (cell != cells.end()) scan(cell->second);
      }
    }
  }
}

void BoxIndex::Query(const Box& box,
                     absl::FunctionRef<void(uint32_t)> visit) const {
  ForEachCell(box, [&](const std::vector<Entry>& cell) {
    // A copy can stay in registers.
    const Box wanted = box;

    for (const Entry& entry : cell) {
      if (Touch(entry.box, wanted)) visit(entry.value);
    }
  });
}

std::vector<uint32_t> BoxIndex::Find(const Box& box) const {
  std::vector<uint32_t> values;
  Query(box, [&](uint32_t value) { values.push_back(value); });
  absl::c_sort(values);
  return values;
}

size_t BoxIndex::Count(const Box& box, size_t most) const {
  size_t count = 0;
  ForEachCell(box, [&](const std::vector<Entry>& cell) {
    for (size_t i = 0; i < cell.size() && count < most; ++i) {
      count += Touch(cell[i].box, box);
    }
  });
  return count;
}

}  // namespace lintel
