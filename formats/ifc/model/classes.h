#ifndef LINTEL_FORMATS_IFC_MODEL_CLASSES_H_
#define LINTEL_FORMATS_IFC_MODEL_CLASSES_H_

#include <cstddef>
#include <string_view>

#include "formats/ifc/model/attributes.h"

// What IFC4 says of its classes of element and its types of value.

namespace lintel::ifc {

// The attributes that a class has after those that all its kin have.
struct OwnAttributes {
  int count = 1;
  // The index among them of PredefinedType, or -1 if there is none.
  int predefined_type = 0;
};

struct ElementClass {
  // True if `word` is one of the class's predefined types.
  bool HasPredefinedType(std::string_view word) const;

  // The name, such as "IfcWall".
  std::string_view name;
  // The predefined types other than USERDEFINED and NOTDEFINED, with a space
  // after each.
  std::string_view predefined_types;
  // An element's attributes after its Tag.
  OwnAttributes element;
  // The attributes after ElementType of the class's type, such as IfcWallType.
  // Their count is -1 if the class has no type.
  OwnAttributes type;
};

// Returns the class of IFC4 with that name, or null. A subclass that only
// promises a simple shape, such as IfcWallStandardCase, gives its parent.
const ElementClass* FindElementClass(TypeId type);

// Returns the usual spelling of a class of element that IFC2X3 or IFC4X3 has
// and IFC4 lacks, or "" if `type` is none.
std::string_view NameOfOtherClass(TypeId type);

// A type that the value of a property may have, such as IfcAreaMeasure.
struct ValueType {
  enum class Form { kReal, kInteger, kText, kFlag };

  std::string_view name;
  Form form;
};

// Returns null if IFC4 has no such type.
const ValueType* FindValueType(TypeId type);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_MODEL_CLASSES_H_
