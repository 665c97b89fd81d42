#include "systems/transform/world_matrices.h"

#include "absl/container/inlined_vector.h"
#include "systems/transform/transform.h"

namespace lintel {

Matrix WorldMatrices::Of(Handle node) {
  absl::InlinedVector<Handle, 8> lineage;
  for (; node != Handle::Root(); node = world_.scene().parent(node)) {
    lineage.push_back(node);
  }
  const DerivedStore& derived = world_.derived();
  Entry parent;
  for (; !lineage.empty(); lineage.pop_back()) {
    node = lineage.back();
    const uint64_t version =
        derived.Find(IdOf<LocalTransform>(), node.kind())->version(node);
    Entry& entry = entries_[node];
    if (entry.local_version != version || entry.parent_stamp != parent.stamp) {
      const Matrix local = Matrix::Of(derived.Get<LocalTransform>(node)->value);
      entry = {parent.matrix * local, ++computed_, parent.stamp, version};
    }
    parent = entry;
  }
  return parent.matrix;
}

}  // namespace lintel
