#ifndef LINTEL_FORMATS_IFC_CLASSES_H_
#define LINTEL_FORMATS_IFC_CLASSES_H_

#include <string>
#include <string_view>

#include "analysis/takeoff.h"
#include "formats/ifc/step.h"

namespace lintel::ifc {

// What the writer knows of one of IFC's classes of element.
struct Class {
  // The class's name, such as "IfcWall".
  std::string_view name;
  // The name of the class's quantity set, and the name of each quantity within
  // it. An empty name means that the class has no such quantity.
  std::string_view set;
  std::string_view length;
  std::string_view gross_area;
  std::string_view net_area;
  std::string_view volume;
  std::string_view height;
  // The attributes of its type entity before and after the predefined type.
  std::string_view before_type;
  std::string_view after_type;
};

// Returns the class of that name. One that is not listed is taken to be a plain
// element with no quantities, and an empty name gives a proxy.
Class ClassNamed(std::string_view name);

// Returns a name such as "Wall 200". Nodes with equal names have one type.
std::string TypeNameOf(std::string_view kind, const TypeKey& key);

// Returns the attributes of an element that follow its tag.
std::string TailOf(const Class& type, const TypeKey& key);

void AddQuantities(const Class& type, const Takeoff& takeoff,
                   std::string_view id, const Ref& product, Step& step);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_CLASSES_H_
