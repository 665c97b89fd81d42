#ifndef LINTEL_SYSTEMS_ELEMENT_ROLES_H_
#define LINTEL_SYSTEMS_ELEMENT_ROLES_H_

#include <string_view>

#include "lintel/v1/scene.pb.h"
#include "systems/common/traits.h"

namespace lintel {

// The part that an element plays in a building, which its IFC class decides.
enum class ElementRole {
  kWall,
  kColumn,
  kBeam,
  kSlab,
  kCovering,
  kRoof,
  kStair,
  kOpening,
  kFurnishing,
  kOther
};

ElementRole RoleOfElement(const v1::Ifc* ifc);

// Returns the traits of an `element` node, by its IFC class.
const Traits& TraitsOfElement(const v1::Node& node);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ELEMENT_ROLES_H_
