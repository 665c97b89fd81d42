#ifndef LINTEL_FORMATS_IFC_CLASSES_H_
#define LINTEL_FORMATS_IFC_CLASSES_H_

#include <string>
#include <string_view>
#include <vector>

#include "formats/answers/takeoff.h"
#include "formats/ifc/step.h"

namespace lintel::ifc {

// What IFC calls a kind of node.
struct Class {
  std::string_view kind;
  std::string_view entity;
  // The attributes of its type that follow those of IfcElementType.
  std::string_view type_tail;
  // The name of its set of quantities, and theirs within it. Any may be empty.
  std::string_view set;
  std::string_view length;
  std::string_view gross_area;
  std::string_view net_area;
  std::string_view volume;
  std::string_view height;
};

// There is one for every kind, and for "trim" and "room".
const Class& ClassOf(std::string_view kind);

// Such as "Wall 200". Nodes with equal ones have one type.
std::string TypeNameOf(const ModelNode& node, std::string_view kind);

// The attributes of an element that follow its tag.
std::string TailOf(const v1::Node& node, std::string_view kind);

void AddQuantities(const Class& type, const Takeoff& takeoff,
                   std::string_view id, const Ref& product, Step& step);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_CLASSES_H_
