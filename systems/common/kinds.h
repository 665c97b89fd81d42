#ifndef LINTEL_SYSTEMS_COMMON_KINDS_H_
#define LINTEL_SYSTEMS_COMMON_KINDS_H_

#include <utility>
#include <vector>

#include "kernel/scene/schema.h"
#include "lintel/v1/elements.pb.h"

namespace lintel {

// The parents of what stands by itself, such as a column or a roof.
inline std::vector<ComponentId> FreeStandingParents() {
  return KindsOf<v1::Level, v1::Building, v1::Site, v1::Group, v1::Foreign,
                 SceneRoot>();
}

// Of a kind that stands anywhere, and holds what a group does.
inline Archetype LikeAGroup(std::vector<Gauge> gauges = {}) {
  return {.gauges = std::move(gauges), .holds_like = IdOf<v1::Group>()};
}

inline std::vector<ComponentId> OpeningParents() {
  return KindsOf<v1::Wall, v1::RoofSegment, v1::Foreign>();
}

// Of a node that cuts its wall. Any other is a window.
inline bool IsDoor(const v1::Node& opening) {
  return opening.has_door() || opening.item().asset().category() == "door";
}

inline bool IsGarageDoor(const v1::Door& door) {
  return door.type() == v1::Door::TYPE_GARAGE_SECTIONAL ||
         door.type() == v1::Door::TYPE_GARAGE_ROLLUP ||
         door.type() == v1::Door::TYPE_GARAGE_TILTUP;
}

inline constexpr Limit kMaxOpenings = {"openings", 1000, "openings in a wall"};
inline constexpr Limit kMaxPanes = {"panes", 256, "panes in a door or window"};

// Counts the node among its parent's children.
inline Usage OneOfItsParent(const v1::Node& node) {
  return {1, "parent", node.parent()};
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_KINDS_H_
