#ifndef LINTEL_FORMATS_PASCAL_ADAPT_H_
#define LINTEL_FORMATS_PASCAL_ADAPT_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "kernel/scene/diagnostic.h"
#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

using Ids = absl::flat_hash_map<std::string, std::string>;

// A scene in the shape that the editor needs.
struct Adapted {
  v1::Scene scene;
  // The ids that had to change, from the new to the old.
  Ids own_ids;
  // The buildings that were added for levels that had none, and those levels'
  // parents.
  Ids added_buildings;
};

// Leaves out the kinds that the editor lacks, and gives their children to their
// parents. Ids get the prefix of their kind, and required fields a value.
// Parents must come before their children.
Adapted Adapt(v1::Scene scene, Diagnostics& warnings);

// Changes the node's id, and those by which it names other nodes.
void Rename(const Ids& ids, v1::Node& node);

// Of the node's kind, such as "roof_segment".
std::string_view KindOf(const v1::Node& node);
// The editor's name for it.
std::string TypeOf(const v1::Node& node);

// One warning for all of `ids`, which must not be empty.
Diagnostic NotWritten(std::vector<std::string> ids, std::string_view what);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_ADAPT_H_
