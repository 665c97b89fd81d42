#ifndef LINTEL_FORMATS_IFC_WRITE_TYPES_H_
#define LINTEL_FORMATS_IFC_WRITE_TYPES_H_

#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "formats/ifc/model/classes.h"
#include "formats/ifc/write/document.h"
#include "systems/common/traits.h"

namespace lintel::ifc {

// The IFC class and type that some parts of a node are written as.
struct Identity {
  // A class that IFC4 lacks, or that needs relations which Lintel does not
  // write, gives a proxy. `ifc` may be null, and otherwise overrides the rest.
  Identity(std::string_view kind, std::string_view entity,
           std::string_view predefined_type, TypeKey key = {},
           const v1::Ifc* ifc = nullptr);

  // Returns the attributes that follow an element's Tag. Doors and windows give
  // their height and their width there.
  Remaining OwnAttributes() const;

  // The word that names their type, such as "wall".
  std::string_view kind;
  const ElementClass* element_class;
  // The class whose type they have.
  const ElementClass* type_class;
  // The type that was asked for, which the class may not have.
  std::string_view predefined_type;
  TypeKey key;
  const v1::Ifc* ifc;
};

// Collects elements by their types, such as "Door 900 x 2100".
class Types {
 public:
  void Add(const Identity& identity, Ref element);
  // Writes the types, and their relations to their elements.
  void Write(Document& document) const;

 private:
  struct Type {
    Identity identity;
    Refs elements;
  };

  // The key is the kind and the name, and then all else in which types may
  // differ.
  std::map<std::tuple<std::string_view, std::string, std::string>, Type> types_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_WRITE_TYPES_H_
