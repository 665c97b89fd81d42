#ifndef LINTEL_FORMATS_IFC_WRITE_PROPERTIES_H_
#define LINTEL_FORMATS_IFC_WRITE_PROPERTIES_H_

#include <map>
#include <string>
#include <string_view>

#include "formats/ifc/write/document.h"
#include "systems/common/traits.h"

namespace lintel::ifc {

// Properties by their names, which are as Node.properties has them.
using Properties = std::map<std::string, v1::Property>;

// Returns a node's own properties.
Properties PropertiesOf(const v1::Node& node);

// Adds IsExternal and LoadBearing, where the common set of the class has them
// and `properties` does not. A wall is taken to bear load if it is external.
void AddCommonProperties(std::string_view entity, bool external,
                         Properties& properties);

// Adds one of the properties of lintel_properties.h.
void AddLintelProperty(std::string_view name, std::string text,
                       Properties& properties);

// Adds the node's kind, and its transform if `with_transform`, as its
// definition.
void AddDefinition(const v1::Node& node, bool with_transform,
                   Properties& properties);

// Writes the properties, in their sets. GlobalIds are derived from `id`.
void AddPropertySets(Document& document, const Properties& properties,
                     std::string_view id, Ref object);

// Writes the positive figures that the class has base quantities for.
void AddQuantities(Document& document, std::string_view entity,
                   const Takeoff& takeoff, std::string_view id, Ref object);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_WRITE_PROPERTIES_H_
