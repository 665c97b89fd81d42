#ifndef LINTEL_TESTS_BENCHMARKS_SHAPES_H_
#define LINTEL_TESTS_BENCHMARKS_SHAPES_H_

#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "kernel/scene/transaction.h"

namespace lintel {

// A kind of scene that would show up quadratic work.
struct Workload {
  std::string_view name;
  // The larger of the two sizes to time. The other is a tenth of it.
  int size;
  // To be applied in order to an empty scene.
  std::vector<Batch> (*make)(int size);
};

absl::Span<const Workload> HardShapes();

// A building of equal levels, each a square grid of 4 m rooms with a slab and a
// ceiling each, and a window in every wall. The wall "0/x/2/3" is on level 0,
// and runs along X from the grid's point (2, 3).
Batch GridOfRooms(int levels, int rooms_a_side);

}  // namespace lintel

#endif  // LINTEL_TESTS_BENCHMARKS_SHAPES_H_
