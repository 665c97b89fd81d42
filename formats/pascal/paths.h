#ifndef LINTEL_FORMATS_PASCAL_PATHS_H_
#define LINTEL_FORMATS_PASCAL_PATHS_H_

#include <optional>

#include "formats/pascal/centrelines.h"

// The editor gives a duct, a pipe or an annotation no position of its own: its
// points are in its parent's frame.

namespace lintel::pascal {

// Applies the transform of each such node to its points, with a warning. A node
// that has children is left, since they depend on its frame.
void TransformPaths(google::protobuf::RepeatedPtrField<v1::Node>& nodes,
                    Diagnostics& warnings);

// Returns `node.merged` in the frame that the file has it in, if the export
// transformed its points and the file has changed them.
std::optional<v1::Node> WithEditedPath(const Versions& node);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_PATHS_H_
