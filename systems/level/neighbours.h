#ifndef LINTEL_SYSTEMS_LEVEL_NEIGHBOURS_H_
#define LINTEL_SYSTEMS_LEVEL_NEIGHBOURS_H_

#include <map>
#include <string_view>
#include <vector>

#include "kernel/geometry/polygon.h"
#include "kernel/schedule/context.h"
#include "systems/level/level.h"

namespace lintel {

// A component of a node on another level of the same building.
template <typename T>
struct Neighbour {
  Related<T> node;
  // How far that level's frame is above the frame of the searching node's
  // parent.
  double lift;
};

// Returns the children of the other levels of a building whose `T` touches
// `box` in plan, in order of their levels' ids and then of their own.
//
// A child of a level searches the levels that `heights` reaches, which is in
// its level's frame. What is on a level may hang below it, so the level after
// the highest of those is searched too. A sibling of the levels searches them
// all. The system must read OfParent<Storey>, Named<Storey>, OfParent<Stack>
// and Nearby<T>.
template <Spatial T, typename Node>
std::vector<Neighbour<T>> GetNearbyInBuilding(Node& node, const Box& box,
                                              Interval heights) {
  std::map<std::string_view, double> lifts;
  if (const Stack* stack = node.template GetParent<Stack>()) {
    for (const auto& [id, entry] : stack->levels) lifts[id] = entry.elevation;
  }
  const Storey* const own = node.template GetParent<Storey>();
  double lift = 0;
  for (const Storey* at = own; at != nullptr && !at->above.empty();) {
    lift += at->floor_to_floor;
    lifts[at->above] = lift;
    at =
        heights.to > lift ? node.template GetNamed<Storey>(at->above) : nullptr;
  }
  lift = 0;
  for (const Storey* at = own;
       at != nullptr && !at->below.empty() && heights.from < lift;) {
    const std::string_view id = at->below;
    at = node.template GetNamed<Storey>(id);
    lift -= at->floor_to_floor;
    lifts[id] = lift;
  }
  std::vector<Neighbour<T>> found;
  for (const auto [level, height] : lifts) {
    for (const Related<T>& other : node.template GetNearby<T>(level, box)) {
      found.push_back({other, height});
    }
  }
  return found;
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_LEVEL_NEIGHBOURS_H_
