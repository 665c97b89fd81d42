#ifndef LINTEL_FORMATS_PASCAL_MIGRATE_H_
#define LINTEL_FORMATS_PASCAL_MIGRATE_H_

#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "kernel/schedule/engine.h"
#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

// Facts about a Pascal Editor file that migrating it from an older version
// needs, and that Lintel's nodes do not hold.
struct Legacy {
  struct Level {
    v1::Node* node;
    // The level's "level" field, and its index among the file's nodes, which
    // breaks ties.
    double number;
    size_t position;
  };

  std::vector<Level> levels;
  // The ids of the ceilings whose "autoFromWalls" is true.
  absl::flat_hash_set<std::string> automatic_ceilings;
  bool has_terrain = false;
};

// Gives the levels of each parent consecutive ordinals: -7, 0 and 4.5 become
// -1, 0 and 1. The lowest level whose number is not negative gets 0.
void RenumberLevels(std::vector<Legacy::Level> levels);

// In older files, walls and ceilings have heights, while levels have no height
// and slabs no thickness. This computes the values that the editor stores
// today. If the file needs it, walls and slabs are built with `engine` to find
// what stands on what.
void MigrateHeights(const Engine& engine, const Legacy& legacy,
                    v1::Scene& scene);

// Converts the poses of doors, windows and items on walls and roof segments
// from the editor's conventions to Lintel's.
void MigrateMounts(v1::Scene& scene);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_MIGRATE_H_
