#include "kernel/geometry/box_tree.h"

#include <algorithm>
#include <numeric>

namespace lintel {

BoxTree::BoxTree(absl::Span<const Box3> boxes) {
  if (boxes.empty()) return;
  std::vector<uint32_t> indices(boxes.size());
  std::iota(indices.begin(), indices.end(), 0);
  nodes_.reserve(2 * boxes.size());
  Build(boxes, absl::MakeSpan(indices));
}

void BoxTree::Build(absl::Span<const Box3> boxes,
                    absl::Span<uint32_t> indices) {
  Box3 bounds;
  Box3 centres;
  for (const uint32_t index : indices) {
    bounds.Add(boxes[index]);
    centres.Add(boxes[index].centre());
  }
  const size_t place = nodes_.size();
  nodes_.push_back({bounds, 0, indices.front()});
  if (indices.size() > 1) {
    const auto axis =
        std::ranges::max({&Vec3::x, &Vec3::y, &Vec3::z}, {},
                         [&](auto each) { return centres.size().*each; });
    const size_t half = indices.size() / 2;
    std::ranges::nth_element(
        indices, indices.begin() + half, std::greater(), [&](uint32_t index) {
          return boxes[index].min.*axis + boxes[index].max.*axis;
        });
    Build(boxes, indices.first(half));
    Build(boxes, indices.subspan(half));
  }
  nodes_[place].next = nodes_.size();
}

}  // namespace lintel
