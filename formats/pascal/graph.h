#ifndef LINTEL_FORMATS_PASCAL_GRAPH_H_
#define LINTEL_FORMATS_PASCAL_GRAPH_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "formats/pascal/fields.h"
#include "kernel/scene/diagnostic.h"

namespace lintel::pascal {

// A node of a Pascal Editor file, once its parent has been determined.
struct GraphNode {
  std::string id;
  std::string_view type;
  simdjson::dom::object json;
  // The parent's id, or "" for a root. The parent may not exist, or may be part
  // of a cycle; that is checked when the scene is loaded.
  std::string parent;
  // The node's index in the file's map of nodes.
  size_t position = 0;
  // Why the editor would drop the node or not draw it. Empty if it would draw
  // it.
  std::string_view orphan_reason;
};

struct Graph {
  // All the nodes, with siblings in the order of their parent's "children".
  std::vector<GraphNode> nodes;
  // The JSON object that holds "nodes", "materials" and so on. It is absent if
  // the file is only a map of nodes.
  std::optional<simdjson::dom::object> holder;
};

// Finds the scene graph in `document`, where it may be wrapped in an envelope
// such as {"graph": ...}, and reconciles the "parentId" and "children" of its
// nodes. An entry that is not an object, or whose key a later one repeats, is
// left out with a warning. As in the editor, "custom-mesh" nodes become
// "block", and an elevator moves from its level to the level's parent. A graph
// that is held as a string is parsed with `parser`, which invalidates
// `document` if that came from the same parser.
absl::StatusOr<Graph> ReadGraph(Json document, simdjson::dom::parser& parser,
                                Diagnostics& warnings);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_GRAPH_H_
