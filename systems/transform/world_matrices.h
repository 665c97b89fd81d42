#ifndef LINTEL_SYSTEMS_TRANSFORM_WORLD_MATRICES_H_
#define LINTEL_SYSTEMS_TRANSFORM_WORLD_MATRICES_H_

#include <cstdint>

#include "kernel/geometry/transform.h"
#include "kernel/scene/handle.h"
#include "kernel/schedule/world.h"

namespace lintel {

// Node-to-world matrices, worked out only when asked for. Moving a building
// therefore costs one transform, however much it holds.
//
// It may be kept across passes: a matrix is reused for as long as the versions
// that it was made from are current. Not thread-safe.
class WorldMatrices {
 public:
  // `world` must outlive this object.
  explicit WorldMatrices(const World& world) : world_(world) {}

  // Returns the node-to-world matrix. `node` must be active, and the world up
  // to date.
  Matrix Of(Handle node);

  // Returns how many matrices have been computed rather than reused.
  uint64_t computed() const { return computed_; }

 private:
  struct Entry {
    Matrix matrix;
    // A number unique to this computation of the matrix. The root's is 0.
    uint64_t stamp = 0;
    uint64_t parent_stamp = 0;
    uint64_t local_version = 0;
  };

  const World& world_;
  NodeTable<Entry> entries_;
  uint64_t computed_ = 0;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_TRANSFORM_WORLD_MATRICES_H_
