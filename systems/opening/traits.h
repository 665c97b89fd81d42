#ifndef LINTEL_SYSTEMS_OPENING_TRAITS_H_
#define LINTEL_SYSTEMS_OPENING_TRAITS_H_

#include <string_view>

#include "systems/common/traits.h"

namespace lintel {

// Returns the traits of a door or a window, whose message is `Opening`.
// `kOperate` sets the operation of its TypeKey.
template <typename Opening, void (*kOperate)(const Opening&, TypeKey&)>
constexpr Traits TraitsOfOpening(std::string_view ifc_class,
                                 std::string_view ifc_type) {
  return {.category = Traits::Class::kOpening,
          .ifc_class = ifc_class,
          .ifc_type = ifc_type,
          .solids_overlap = true,
          .measure =
              [](const NodeView& node) {
                const Opening& opening = *node.Get<Opening>();
                const double area = opening.width() * opening.height();
                return Takeoff{opening.width(), area, area, 0,
                               opening.height()};
              },
          .type_key =
              [](const NodeView& node) {
                const Opening& opening = *node.Get<Opening>();
                TypeKey key = {{opening.width(), opening.height()}};
                kOperate(opening, key);
                return key;
              }};
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_OPENING_TRAITS_H_
