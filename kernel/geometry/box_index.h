#ifndef LINTEL_KERNEL_GEOMETRY_BOX_INDEX_H_
#define LINTEL_KERNEL_GEOMETRY_BOX_INDEX_H_

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "kernel/geometry/vector.h"

namespace lintel {

// A spatial index that finds the boxes which touch a given box. The cost of an
// insertion, a removal or a query depends on the boxes nearby, not on the
// total. Const methods may run concurrently.
//
// It is a stack of hash grids, each four times coarser than the last. A box is
// filed once, under its least corner, in the finest grid whose cells hold it.
// Unlike a tree it has nothing to balance, so filling it is nearly free.
class BoxIndex {
 public:
  bool empty() const { return grids_.empty(); }

  // Stores `value` under `box`, unless the box is empty. A value may be stored
  // under several boxes.
  void Insert(const Box& box, uint32_t value);
  // Undoes one Insert with the same arguments. Crashes if there was none,
  // unless the box is empty.
  void Remove(const Box& box, uint32_t value);

  // Visits the value of each box that touches `box`, in no set order.
  void Query(const Box& box, absl::FunctionRef<void(uint32_t)> visit) const;
  // Returns those values in increasing order.
  std::vector<uint32_t> Find(const Box& box) const;
  // Counts the boxes that touch `box`, but stops at `most`.
  size_t Count(const Box& box, size_t most) const;

 private:
  struct Entry {
    Box box;
    uint32_t value;
  };
  struct Grid {
    uint64_t KeyOf(const Box& box) const;

    double cell_size;
    absl::flat_hash_map<uint64_t, std::vector<Entry>> cells;
  };

  // Visits each cell that may hold a box that touches `box`.
  template <typename Scan>
  void ForEachCell(const Box& box, Scan scan) const;
  std::vector<Grid>::iterator GridFor(const Box& box);

  // The grids that hold at least one box.
  std::vector<Grid> grids_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_BOX_INDEX_H_
