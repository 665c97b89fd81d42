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

// A node of the file, with its place in the hierarchy settled.
struct GraphNode {
  std::string id;
  std::string_view type;
  simdjson::dom::object json;
  // It may name a node that does not exist, or close a cycle. Empty for none.
  std::string parent;
  // Its position in the file's map of nodes.
  size_t position = 0;
  // If the editor would drop it or not draw it: why.
  std::string_view stray;
};

struct Graph {
  // Siblings are in order.
  std::vector<GraphNode> nodes;
  // The object that holds `nodes`, `materials` and the rest; nothing for a bare
  // map of nodes.
  std::optional<simdjson::dom::object> holder;
};

// Finds the graph within any of the editor's envelopes, and reconciles the
// `parentId` and `children` of its nodes. A graph held as a string is parsed
// with `parser`, which invalidates `document` if that came from it.
absl::StatusOr<Graph> ReadGraph(Json document, simdjson::dom::parser& parser,
                                Diagnostics& warnings);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_GRAPH_H_
