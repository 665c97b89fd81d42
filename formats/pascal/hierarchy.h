#ifndef LINTEL_FORMATS_PASCAL_HIERARCHY_H_
#define LINTEL_FORMATS_PASCAL_HIERARCHY_H_

#include <string>

#include "absl/container/flat_hash_set.h"
#include "formats/pascal/adapt.h"

// Gives a scene a hierarchy that the Pascal Editor accepts. Parents must come
// before their children.

namespace lintel::pascal {

using Nodes = google::protobuf::RepeatedPtrField<v1::Node>;

// Hands out ids that no node has.
class FreeIds {
 public:
  explicit FreeIds(const Nodes& nodes) {
    for (const v1::Node& node : nodes) taken_.insert(node.id());
  }

  std::string Take(std::string id) {
    while (!taken_.insert(id).second) id += '_';
    return id;
  }

 private:
  absl::flat_hash_set<std::string> taken_;
};

// Removes the nodes of kinds that the editor lacks, and disabled ones that are
// not valid. Their children move to their parent, and stay where they are in
// space.
void DropUnwritable(const Schema& schema, Nodes& nodes, Diagnostics& warnings);

// Adds a building for levels that are in none, or as a root if there is none,
// and moves top-level nodes into the site if there is one. The editor requires
// both.
void CompleteHierarchy(FreeIds& ids, Adapted& adapted);

// Moves each node that the editor refuses under its parent up to an ancestor
// that may hold it, or from a building onto its lowest level, without changing
// where it is. One on a wall or a ceiling cannot be moved so, and is left.
void MoveMisplaced(FreeIds& ids, Nodes& nodes, Diagnostics& warnings);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_HIERARCHY_H_
