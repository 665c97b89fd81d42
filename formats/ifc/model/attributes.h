#ifndef LINTEL_FORMATS_IFC_MODEL_ATTRIBUTES_H_
#define LINTEL_FORMATS_IFC_MODEL_ATTRIBUTES_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/container/inlined_vector.h"

// The types of the attributes of entities in a STEP file (ISO 10303-21), which
// is the text form of IFC. Each line of such a file is one entity:
//
//   #12=IFCEXTRUDEDAREASOLID(#10,$,#11,2.5);
//
// An entity is a struct whose members are its attributes, in order. Besides the
// types here, a member may be a double, an int64_t, a bool, a Vec2 or a Vec3, a
// std::optional of those, or another struct, which stands for the attributes
// that the entity inherits. An empty text or list is written as "$", or unset.

namespace lintel::ifc {

// A reference to an entity by its number, or to none if that is 0.
struct Ref {
  explicit operator bool() const { return number != 0; }

  friend auto operator<=>(Ref, Ref) = default;
  template <typename H>
  friend H AbslHashValue(H hash, Ref ref) {
    return H::combine(std::move(hash), ref.number);
  }

  uint32_t number = 0;
};

template <typename T>
using ListOf = absl::InlinedVector<T, 4>;
using Refs = ListOf<Ref>;

// UTF-8 text, of which the first 255 characters are written.
using Label = std::string;

// A word of an enumeration, without its dots. One that was read is valid as
// long as the file's text.
struct Enum {
  std::string_view word;
};

// An attribute that Lintel neither reads nor sets.
struct Unused {};

// An attribute that the schema derives, which is written as "*".
struct Starred {};

// An attribute that may be of several types, such as IFCAREAMEASURE(2.5).
struct Select {
  // The name of the value's type, in any case, or empty if it is given bare.
  std::string_view type;
  std::variant<std::monostate, Ref, double, int64_t, std::string, Enum,
               std::vector<int64_t>>
      value;
};

// All the remaining attributes, of an entity whose class has its own.
struct Remaining {
  std::vector<Select> values;
};

// Stands for the name of an entity's class, in whatever case.
using TypeId = uint64_t;

constexpr TypeId TypeIdOf(std::string_view name) {
  TypeId hash = 14695981039346656037U;
  for (const char letter : name) {
    hash = (hash ^ (letter | 0x20)) * 1099511628211U;
  }
  return hash;
}

// Returns the name of the struct `Entity`, which is that of its class.
template <typename Entity>
constexpr std::string_view NameOfEntity() {
  const std::string_view signature = __PRETTY_FUNCTION__;
  const std::string_view name = signature.substr(signature.rfind("::Ifc") + 2);
  return name.substr(0, name.find_first_of("];"));
}

template <typename Entity>
inline constexpr TypeId kType = TypeIdOf(NameOfEntity<Entity>());

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_MODEL_ATTRIBUTES_H_
