#ifndef LINTEL_FORMATS_PASCAL_ELEMENTS_H_
#define LINTEL_FORMATS_PASCAL_ELEMENTS_H_

#include <string_view>

#include "formats/pascal/fields.h"
#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

// Sets the node's kind and transform from the fields of a node of `type`. What
// the file leaves out stays absent. An unknown type gives a foreign node.
void ReadElement(std::string_view type, Fields& fields, v1::Node& node);

// Whether the editor always gives the node's kind a list of children.
bool ListsChildren(const v1::Node& node);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_ELEMENTS_H_
