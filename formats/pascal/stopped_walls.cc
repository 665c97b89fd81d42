#include "formats/pascal/stopped_walls.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "formats/pascal/adapt.h"
#include "kernel/scene/load.h"
#include "kernel/schedule/world.h"
#include "systems/wall/roofline.h"

namespace lintel::pascal {
namespace {

bool StopsByDefault(const v1::Node& node) {
  return node.has_wall() && node.wall().top() == v1::Wall::TOP_UNSPECIFIED &&
         MeetsRoofs(node.wall());
}

// False if each segment stands on top of the highest level, in its building,
// that has a wall which a roof could stop.
bool MayStopWalls(const v1::Scene& scene) {
  absl::flat_hash_map<std::string_view, const v1::Node*> by_id;
  absl::flat_hash_map<std::string_view, int> highest;
  for (const v1::Node& node : scene.nodes()) by_id[node.id()] = &node;
  const auto parent_of = [&](const v1::Node& node) -> const v1::Node& {
    const auto found = by_id.find(node.parent());
    return found != by_id.end() ? *found->second : v1::Node::default_instance();
  };
  for (const v1::Node& node : scene.nodes()) {
    if (!StopsByDefault(node)) continue;
    const int own = parent_of(node).level().ordinal();
    int& ordinal =
        highest.try_emplace(parent_of(node).parent(), own).first->second;
    ordinal = std::max(ordinal, own);
  }
  return !highest.empty() &&
         absl::c_any_of(scene.nodes(), [&](const v1::Node& node) {
           if (!node.has_roof_segment()) return false;
           const v1::Node& holder = parent_of(parent_of(node));
           if (!holder.has_level()) return true;
           const auto walls = highest.find(holder.parent());
           if (walls == highest.end()) return false;
           const bool higher = holder.level().ordinal() > walls->second;
           const double foot = node.transform().position().y() +
                               parent_of(node).transform().position().y();
           return holder.level().ordinal() < walls->second ||
                  foot < (higher ? 0 : holder.level().height());
         });
}

}  // namespace

void ReportStoppedWalls(const Engine& engine, const v1::Scene& scene,
                        Diagnostics& warnings) {
  if (!MayStopWalls(scene)) return;
  v1::Scene structure;
  for (const v1::Node& node : scene.nodes()) {
    if (node.has_site() || node.has_group() || node.has_building() ||
        node.has_level() || node.has_wall() || node.has_slab() ||
        node.has_roof() || node.has_roof_segment()) {
      v1::Node& copy = *structure.add_nodes() = node;
      copy.clear_bindings();
    }
  }
  Diagnostics ignored;
  World world(engine, LoadScene(engine.schema, std::move(structure), ignored)
                          .value_or(Scene(engine.schema)));
  world.Update();
  std::vector<std::string> stopped;
  for (const v1::Node& node : scene.nodes()) {
    if (!StopsByDefault(node)) continue;
    const std::optional<Handle> wall = world.scene().Find(node.id());
    if (wall && world.derived().Get<WallRoofline>(*wall) != nullptr) {
      stopped.push_back(node.id());
    }
  }
  if (stopped.empty()) return;
  warnings.push_back(
      NotWritten(std::move(stopped), "that this wall stops at a roof"));
}

}  // namespace lintel::pascal
