#ifndef LINTEL_FORMATS_PASCAL_MIGRATE_H_
#define LINTEL_FORMATS_PASCAL_MIGRATE_H_

#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "kernel/schedule/engine.h"
#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

// What migrations need to know of a file, beyond the nodes that it gave.
struct Legacy {
  struct Level {
    v1::Node* node;
    // The file's own number for it, and its position there.
    double number;
    size_t position;
  };

  std::vector<Level> levels;
  // Ceilings with `autoFromWalls`.
  absl::flat_hash_set<std::string> automatic_ceilings;
  bool has_terrain = false;
};

// Numbers the levels of each parent without gaps, with 0 the lowest above
// ground.
void RenumberLevels(std::vector<Legacy::Level> levels);

// Older files gave walls and ceilings heights, and levels and slabs none. This
// works out what the editor now stores instead. It builds walls and slabs with
// `engine` to find what stands on what, but only for a file that needs it.
void MigrateHeights(const Engine& engine, const Legacy& legacy,
                    v1::Scene& scene);

// Re-expresses the poses of what hangs on walls and roofs as Lintel means them.
void MigrateMounts(v1::Scene& scene);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_MIGRATE_H_
