#include "formats/ifc/write/types.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "formats/decimal.h"
#include "formats/ifc/model/operations.h"

namespace lintel::ifc {
namespace {

bool IsFilling(const ElementClass& of) {
  return of.name == "IfcDoor" || of.name == "IfcWindow";
}

const ElementClass* ClassToWrite(std::string_view entity) {
  const ElementClass* const found = FindElementClass(TypeIdOf(entity));
  const bool is_feature =
      found != nullptr && (absl::EndsWith(found->name, "Feature") ||
                           found->name == "IfcOpeningElement" ||
                           found->name == "IfcProjectionElement");
  return found != nullptr && !is_feature
             ? found
             : FindElementClass(TypeIdOf("IfcBuildingElementProxy"));
}

// Returns the operation that a file gave, unless the node's `own` is no longer
// what stood in for it.
std::string_view OperationToWrite(const ElementClass& of,
                                  std::string_view given,
                                  std::string_view own) {
  const Operation* const found = of.name == "IfcDoor"
                                     ? FindOperation(kDoorOperations, given)
                                     : FindOperation(kWindowOperations, given);
  return found != nullptr && (own.empty() || own == found->nearest)
             ? found->word
             : own;
}

// Returns the name that a file gave the type, or its product, or else the kind
// and its sizes in millimetres.
std::string NameOf(const Identity& identity) {
  if (identity.ifc != nullptr && !identity.ifc->type_name().empty()) {
    return identity.ifc->type_name();
  }
  if (!identity.key.product.empty()) return identity.key.product;
  std::string name(identity.kind);
  name[0] = absl::ascii_toupper(name[0]);
  for (const char* joint = " "; const double size : identity.key.sizes) {
    absl::StrAppend(&name, std::exchange(joint, " x "),
                    Decimal(size * 1000, 1));
  }
  return name;
}

// The first attribute is ElementType, which says what a user's own type is.
Remaining AttributesOfType(const Identity& identity) {
  const ElementClass& of = *identity.type_class;
  Remaining own = {std::vector<Select>(1 + of.type.count)};
  for (int i = 1; i <= of.type.predefined_type; ++i) {
    own.values[i].value = Enum{"NOTDEFINED"};
  }
  if (of.type.predefined_type < 0) return own;
  const std::string_view word = identity.predefined_type;
  const bool is_known = of.HasPredefinedType(word);
  own.values[1 + of.type.predefined_type].value =
      Enum{is_known ? word : "USERDEFINED"};
  if (!is_known) {
    own.values[0].value =
        word == "USERDEFINED" ? NameOf(identity) : std::string(word);
  }
  if (IsFilling(of)) {
    own.values[2].value = Enum{
        identity.key.operation.empty() ? "NOTDEFINED" : identity.key.operation};
  }
  return own;
}

}  // namespace

Identity::Identity(std::string_view kind, std::string_view entity,
                   std::string_view predefined_type, TypeKey key,
                   const v1::Ifc* ifc)
    : kind(kind),
      element_class(ClassToWrite(entity)),
      type_class(element_class),
      predefined_type(predefined_type),
      key(std::move(key)),
      ifc(ifc) {
  if (ifc == nullptr) return;
  if (!ifc->entity().empty() && ClassToWrite(ifc->entity()) != element_class) {
    type_class = element_class = ClassToWrite(ifc->entity());
    this->predefined_type = "NOTDEFINED";
    this->key.operation = "";
  }
  if (!ifc->predefined_type().empty()) {
    this->predefined_type = ifc->predefined_type();
  }
  if (const ElementClass* exact =
          FindElementClass(TypeIdOf(ifc->type_entity()));
      exact != nullptr && element_class->type.predefined_type < 0) {
    type_class = exact;
  }
  this->key.operation =
      OperationToWrite(*element_class, ifc->operation(), this->key.operation);
  // A proxy says what it stands for.
  if (!ifc->entity().empty() &&
      FindElementClass(TypeIdOf(ifc->entity())) != element_class) {
    this->predefined_type = ifc->entity();
  }
}

Remaining Identity::OwnAttributes() const {
  Remaining own = {std::vector<Select>(element_class->element.count)};
  if (IsFilling(*element_class) && key.sizes.size() == 2) {
    for (const int i : {0, 1}) {
      if (key.sizes[i] >= 1e-6) own.values[1 - i].value = key.sizes[i];
    }
  }
  return own;
}

void Types::Add(const Identity& identity, Ref element) {
  if (identity.type_class->type.count < 0) return;
  types_
      .try_emplace(
          {identity.kind, NameOf(identity),
           absl::StrCat(
               identity.type_class->name, " ", identity.predefined_type, " ",
               identity.key.operation, " ",
               identity.ifc != nullptr ? identity.ifc->type_id() : "")},
          Type{identity})
      .first->second.elements.push_back(element);
}

void Types::Write(Document& document) const {
  std::string last;
  for (const auto& [key, type] : types_) {
    const auto& [kind, name, variant] = key;
    std::string id = absl::StrCat(kind, " ", name);
    if (std::exchange(last, id) == id) absl::StrAppend(&id, " ", variant);
    const Identity& identity = type.identity;
    const Ref ref = document.Add(
        IfcTypeProduct{
            .root = document.Root(
                "type", id, name,
                identity.ifc != nullptr ? identity.ifc->type_id() : ""),
            .own = AttributesOfType(identity)},
        absl::StrCat(identity.type_class->name, "Type"));
    document.Add(
        IfcRelDefinesByType{document.Root("typed", id), type.elements, ref});
  }
}

}  // namespace lintel::ifc
