#ifndef LINTEL_SYSTEMS_COMMON_KINDS_H_
#define LINTEL_SYSTEMS_COMMON_KINDS_H_

#include <utility>
#include <vector>

#include "kernel/scene/schema.h"
#include "lintel/v1/elements.pb.h"

namespace lintel {

// Returns the kinds that may be the parent of a free-standing element, such as
// a column or a roof.
inline std::vector<ComponentId> FreeStandingParents() {
  return KindsOf<v1::Level, v1::Building, v1::Site, v1::Group, v1::Foreign,
                 SceneRoot>();
}

// Returns the rules for a kind that may have any parent, and may hold whatever
// a group may.
inline Archetype LikeAGroup(std::vector<Gauge> gauges = {}) {
  return {.gauges = std::move(gauges), .holds_like = IdOf<v1::Group>()};
}

// Returns the rules for a kind that has one of `parents`, or any parent if that
// is empty, and may hold whatever a node of an unknown kind may. An imported
// node therefore keeps its children when Lintel learns to build its kind.
inline Archetype HoldingAnything(std::vector<ComponentId> parents = {}) {
  return {.parents = std::move(parents), .holds_like = IdOf<v1::Foreign>()};
}

inline std::vector<ComponentId> OpeningParents() {
  return KindsOf<v1::Wall, v1::RoofSegment, v1::Dormer, v1::Foreign,
                 v1::Element>();
}

// True if a node that cuts an opening in its wall is a door. Any other such
// node is a window.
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

// Returns a usage of 1 that is pooled with those of the node's siblings, for a
// limit such as the openings in one wall.
inline Usage OneOfItsParent(const v1::Node& node) {
  return {1, "parent", node.parent()};
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_KINDS_H_
