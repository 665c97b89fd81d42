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
  // The STEP text that goes before and after the PredefinedType attribute of
  // the class's type entity, such as IfcDoorType. It includes its commas.
  std::string_view before_type;
  std::string_view after_type;
};

// Returns the class of that name. One that is not listed is taken to be a plain
// element with no quantities, and an empty name gives a proxy.
Class ClassNamed(std::string_view name);

// Returns the name of an IFC type: the key's product if it has one, or else the
// kind and its sizes in millimetres, as in "Door 900 x 2100". Nodes of one kind
// with the same type name share one IFC type.
std::string TypeNameOf(std::string_view kind, const TypeKey& key);

// Returns, as STEP text, the attributes that follow an element's Tag. Doors and
// windows give their height and width there; other classes give "$".
std::string TailOf(const Class& type, const TypeKey& key);

// Writes the positive figures of `takeoff` that the class has names for, as a
// quantity set of `product`. The set's GlobalId is derived from `id`.
void AddQuantities(const Class& type, const Takeoff& takeoff,
                   std::string_view id, const Ref& product, Step& step);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_CLASSES_H_
