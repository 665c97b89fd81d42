#ifndef LINTEL_FORMATS_PASCAL_LATER_WALLS_H_
#define LINTEL_FORMATS_PASCAL_LATER_WALLS_H_

#include "formats/pascal/fields.h"
#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

// Reads what the editor's walls gained after commit 8f162181: "justification",
// "assembly" in both of its shapes, and the faces "a" and "b" in slots and
// trims. Face "a" is Lintel's front. The node's other fields and its slots must
// have been read. Each layer's `material` is left as the editor's label for it,
// such as "stucco".
void ReadLaterWall(Fields& fields, v1::Node& node);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_LATER_WALLS_H_
