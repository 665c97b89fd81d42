#ifndef LINTEL_FORMATS_PASCAL_ADAPT_H_
#define LINTEL_FORMATS_PASCAL_ADAPT_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/scene/schema.h"
#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

using Ids = absl::flat_hash_map<std::string, std::string>;

// A scene that has been changed to satisfy the Pascal Editor's schema, with a
// record of the changed ids and added buildings, so that a sync can undo those.
struct Adapted {
  v1::Scene scene;
  // Maps each id that was changed to the original, such as "wall_w1" to "w1".
  Ids own_ids;
  // The editor requires every level to be in a building. This maps the id of
  // each building that was added for that reason to the levels' original
  // parent.
  Ids added_buildings;
};

// Prepares a scene to be written for the editor. A node of a kind that the
// editor lacks is removed with a warning, and its children move to its parent
// and are pinned to the ground. Top-level nodes move into the first site, if
// there is one, and levels are numbered without gaps. Ids get their kind's
// prefix, relative URIs get a leading "/", and fields that the editor requires
// get a value. In `scene`, parents must come before their children.
Adapted Adapt(const Schema& schema, v1::Scene scene, Diagnostics& warnings);

// Replaces each id in the node that is a key of `ids`: its own, its parent's,
// and those of the slabs and levels that it refers to.
void Rename(const Ids& ids, v1::Node& node);

// Returns one warning that a file cannot hold `what`, such as "motion", for all
// the nodes in `ids`, which must not be empty.
Diagnostic NotWritten(std::vector<std::string> ids, std::string_view what);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_ADAPT_H_
