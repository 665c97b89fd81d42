#include "formats/pascal/hierarchy.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "formats/pascal/kinds.h"
#include "kernel/scene/validate.h"
#include "systems/common/convert.h"

namespace lintel::pascal {
namespace {

// Pins a node to the ground, so that a slab of its new parent does not lift it.
void PinToGround(v1::Node& node) {
  const Kind* const kind = FindKind(node.kind_case());
  if (kind == nullptr || kind->support == nullptr) return;
  auto& fields = *v1::Node::GetReflection()->MutableMessage(&node, kind->field);
  auto& support = static_cast<v1::Support&>(
      *fields.GetReflection()->MutableMessage(&fields, kind->support));
  support.Clear();
  support.set_ground(true);
}

// Moves a node out of `parent`, without changing where it is.
void MoveToGrandparent(const v1::Node& parent, v1::Node& node) {
  const Transform outer = ToTransform(&parent.transform());
  const Transform inner = ToTransform(&node.transform());
  SetTransform({outer.Apply(inner.position), outer.rotation * inner.rotation,
                Scaled(outer.scale, inner.scale)},
               node);
  node.set_parent(parent.parent());
  if (parent.hidden()) node.set_hidden(true);
  if (parent.disabled()) node.set_disabled(true);
}

// Returns the lowest level of a building, which is added if there is none.
const v1::Node& LowestLevelOf(const std::string& building, FreeIds& ids,
                              Nodes& nodes) {
  const v1::Node* lowest = nullptr;
  for (const v1::Node& node : nodes) {
    if (node.parent() == building && node.has_level() && !node.disabled() &&
        (lowest == nullptr ||
         node.level().ordinal() < lowest->level().ordinal())) {
      lowest = &node;
    }
  }
  if (lowest != nullptr) return *lowest;
  v1::Node& level = *nodes.Add();
  level.set_id(ids.Take("level_ground"));
  level.set_parent(building);
  level.mutable_level();
  return level;
}

void MoveOnto(const v1::Node& level, v1::Node& node) {
  Transform pose = ToTransform(&node.transform());
  pose.position.y -= level.level().offset();
  SetTransform(pose, node);
  node.set_parent(level.id());
  PinToGround(node);
}

// Returns what the editor cannot hold of a node, or "" if it is written. A node
// that was faulty when its file was read is written as it came.
std::string WhyUnwritable(const Schema& schema, const v1::Node& node) {
  if (FindKind(node.kind_case()) == nullptr ||
      (node.has_foreign() && !node.foreign().has_type())) {
    return absl::StrCat(
        "the kind ",
        v1::Node::descriptor()->FindFieldByNumber(node.kind_case())->name());
  }
  return node.disabled() && node.imported().faults().empty() &&
                 CheckValues(schema, node)
             ? "a disabled node whose values are not valid"
             : "";
}

}  // namespace

void DropUnwritable(const Schema& schema, Nodes& nodes, Diagnostics& warnings) {
  absl::flat_hash_map<std::string_view, const v1::Node*> dropped;
  std::map<std::string, std::vector<std::string>> by_reason;
  Nodes kept;
  for (v1::Node& node : nodes) {
    const std::string reason = WhyUnwritable(schema, node);
    if (const auto parent = dropped.find(node.parent());
        parent != dropped.end()) {
      MoveToGrandparent(*parent->second, node);
      PinToGround(node);
    }
    if (reason.empty()) {
      *kept.Add() = std::move(node);
    } else {
      dropped[node.id()] = &node;
      by_reason[reason].push_back(node.id());
    }
  }
  for (auto& [reason, ids] : by_reason) {
    warnings.push_back(NotWritten(std::move(ids), reason));
  }
  nodes = std::move(kept);
}

void CompleteHierarchy(FreeIds& ids, Adapted& adapted) {
  Nodes& nodes = *adapted.scene.mutable_nodes();
  absl::flat_hash_set<std::string> buildings;
  std::map<std::string, std::string> added;
  for (v1::Node& node : nodes) {
    if (node.has_building()) buildings.insert(node.id());
    if ((!node.has_level() && !node.has_elevator()) || node.disabled() ||
        buildings.contains(node.parent())) {
      continue;
    }
    std::string& building = added[node.parent()];
    if (building.empty()) building = ids.Take("building_main");
    node.set_parent(building);
  }
  const auto is_root = [](const v1::Node& node) {
    return node.parent().empty() && !node.disabled();
  };
  if (!nodes.empty() && !added.contains("") &&
      std::ranges::none_of(nodes, is_root)) {
    added[""] = ids.Take("building_main");
  }
  for (const auto& [parent, id] : added) {
    v1::Node& building = *nodes.Add();
    building.set_id(id);
    building.set_parent(parent);
    building.mutable_building();
    adapted.added_buildings[id] = parent;
  }
  const auto site = std::ranges::find_if(nodes, [](const v1::Node& node) {
    return node.has_site() && !node.disabled();
  });
  for (v1::Node& node : nodes) {
    if (site != nodes.end() && node.parent().empty() && !node.has_site() &&
        !node.disabled()) {
      node.set_parent(site->id());
    }
  }
}

void MoveMisplaced(FreeIds& ids, Nodes& nodes, Diagnostics& warnings) {
  absl::flat_hash_map<std::string, const v1::Node*> by_id;
  for (const v1::Node& node : nodes) by_id[node.id()] = &node;
  absl::flat_hash_map<const v1::Node*, const v1::Node*> lowest;
  std::vector<std::string> moved;
  for (int i = 0, count = nodes.size(); i < count; ++i) {
    v1::Node& node = nodes[i];
    const v1::Node* const first = by_id[node.parent()];
    const v1::Node* parent = first;
    for (; parent != nullptr && !node.disabled();
         parent = by_id[node.parent()]) {
      const Kind& holder = *FindKind(parent->kind_case());
      if (holder.MayHold(*FindKind(node.kind_case())) ||
          holder.pose == Pose::kNone) {
        break;
      }
      if (!parent->has_building()) {
        MoveToGrandparent(*parent, node);
        continue;
      }
      const v1::Node*& level = lowest[parent];
      if (level == nullptr) level = &LowestLevelOf(parent->id(), ids, nodes);
      MoveOnto(*level, node);
    }
    if (parent != first) moved.push_back(node.id());
  }
  if (moved.empty()) return;
  warnings.push_back(
      NotWritten(std::move(moved),
                 "this kind under such a parent, so it is moved to another"));
}

}  // namespace lintel::pascal
