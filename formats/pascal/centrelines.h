#ifndef LINTEL_FORMATS_PASCAL_CENTRELINES_H_
#define LINTEL_FORMATS_PASCAL_CENTRELINES_H_

#include <optional>

#include "google/protobuf/repeated_ptr_field.h"
#include "kernel/scene/diagnostic.h"
#include "lintel/v1/scene.pb.h"

// The editor knows a wall only by its centreline and its thickness, and places
// an opening only from its wall's start.

namespace lintel::pascal {

// Replaces reference lines, layers and anchors with what gives the same shapes
// in the editor, and warns that they are lost. Ends that meet at a face move to
// where the centrelines cross.
void UseCentrelines(google::protobuf::RepeatedPtrField<v1::Node>& nodes,
                    Diagnostics& warnings);

// The versions of a node during a sync. Each is null if there is no such node.
struct Versions {
  // The node in the session, and as an export of the session has it.
  const v1::Node* own;
  const v1::Node* exported;
  // The node in the file, and with the file's changes applied to `own`.
  const v1::Node* edited;
  const v1::Node* merged;
};

// Returns `node.merged`, with the changes that the file made to what
// UseCentrelines wrote put back into the node's own terms. `parent.merged` must
// be the result for its parent. Returns nothing if there is nothing to put
// back.
std::optional<v1::Node> UseOwnTerms(const Versions& node,
                                    const Versions& parent);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_CENTRELINES_H_
