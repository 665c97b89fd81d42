#include "formats/pascal/adapt.h"

#include <algorithm>
#include <map>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "formats/pascal/centrelines.h"
#include "formats/pascal/kinds.h"
#include "formats/pascal/migrate.h"
#include "formats/pascal/roof_stand_ins.h"
#include "systems/common/convert.h"

namespace lintel::pascal {
namespace {

using Nodes = google::protobuf::RepeatedPtrField<v1::Node>;

// Returns the node's Support, or null if its kind has none. One that is absent
// is created if `create` is true, and otherwise gives null.
v1::Support* SupportOf(v1::Node& node, bool create) {
  const Kind* const kind = FindKind(node.kind_case());
  if (kind == nullptr || kind->support == nullptr) return nullptr;
  auto& fields = *v1::Node::GetReflection()->MutableMessage(&node, kind->field);
  const auto& values = *fields.GetReflection();
  if (!create && !values.HasField(fields, kind->support)) return nullptr;
  return static_cast<v1::Support*>(
      values.MutableMessage(&fields, kind->support));
}

// Moves a node out of `parent`, which is about to be removed, without changing
// where it is. It is pinned to the ground, since a slab of its new parent would
// otherwise lift it.
void MoveToGrandparent(const v1::Node& parent, v1::Node& node) {
  const Transform outer = ToTransform(&parent.transform());
  const Transform inner = ToTransform(&node.transform());
  SetTransform({outer.Apply(inner.position), outer.rotation * inner.rotation,
                Scaled(outer.scale, inner.scale)},
               node);
  node.set_parent(parent.parent());
  if (parent.hidden()) node.set_hidden(true);
  if (parent.disabled()) node.set_disabled(true);
  if (v1::Support* support = SupportOf(node, /*create=*/true)) {
    support->Clear();
    support->set_ground(true);
  }
}

void DropUnknownKinds(Nodes& nodes, Diagnostics& warnings) {
  absl::flat_hash_map<std::string_view, const v1::Node*> dropped;
  std::map<std::string_view, std::vector<std::string>> by_kind;
  Nodes kept;
  for (v1::Node& node : nodes) {
    if (const auto parent = dropped.find(node.parent());
        parent != dropped.end()) {
      MoveToGrandparent(*parent->second, node);
    }
    if (FindKind(node.kind_case()) != nullptr) {
      *kept.Add() = std::move(node);
    } else {
      dropped[node.id()] = &node;
      by_kind
          [v1::Node::descriptor()->FindFieldByNumber(node.kind_case())->name()]
              .push_back(node.id());
    }
  }
  for (auto& [kind, ids] : by_kind) {
    warnings.push_back(
        NotWritten(std::move(ids), absl::StrCat("the kind ", kind)));
  }
  nodes = std::move(kept);
}

class FreeIds {
 public:
  explicit FreeIds(const Nodes& nodes) {
    for (const v1::Node& node : nodes) taken_.insert(node.id());
  }

  std::string Take(std::string id) {
    while (!taken_.insert(id).second) id += '_';
    return id;
  }

 private:
  absl::flat_hash_set<std::string> taken_;
};

// Adds a building for levels that are in none, and moves top-level nodes into
// the site if there is one. The editor requires both.
void CompleteHierarchy(FreeIds& ids, Adapted& adapted) {
  Nodes& nodes = *adapted.scene.mutable_nodes();
  absl::flat_hash_set<std::string> buildings;
  std::map<std::string, std::string> added;
  for (v1::Node& node : nodes) {
    if (node.has_building()) buildings.insert(node.id());
    if (!node.has_level() || node.disabled() ||
        buildings.contains(node.parent())) {
      continue;
    }
    std::string& building = added[node.parent()];
    if (building.empty()) building = ids.Take("building_main");
    node.set_parent(building);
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

// The editor numbers levels without gaps or ties.
void Renumber(Nodes& nodes) {
  std::vector<Legacy::Level> levels;
  for (v1::Node& node : nodes) {
    if (node.has_level()) {
      levels.push_back({&node, static_cast<double>(node.level().ordinal())});
    }
  }
  std::ranges::sort(
      levels, {}, [](const Legacy::Level& level) { return level.node->id(); });
  for (size_t i = 0; i < levels.size(); ++i) levels[i].position = i;
  RenumberLevels(std::move(levels));
}

void GivePrefixes(FreeIds& ids, Adapted& adapted, Diagnostics& warnings) {
  Ids prefixed;
  std::vector<std::string> changed;
  for (const v1::Node& node : adapted.scene.nodes()) {
    const std::string_view prefix = FindKind(node.kind_case())->id_prefix;
    if (node.id().starts_with(prefix)) continue;
    const std::string id = ids.Take(absl::StrCat(prefix, node.id()));
    prefixed[node.id()] = id;
    adapted.own_ids[id] = node.id();
    changed.push_back(node.id());
  }
  if (changed.empty()) return;
  for (v1::Node& node : *adapted.scene.mutable_nodes()) Rename(prefixed, node);
  std::string message = absl::StrCat(
      changed.size(),
      " of the ids get the prefix that the editor requires, such as ",
      prefixed[changed.front()]);
  warnings.push_back({"id-changed", std::move(changed), std::move(message)});
}

// The editor refuses a URI that is relative or empty.
void MakeAbsolute(std::string& uri) {
  if (uri.empty()) uri = "asset://none";
  if (!uri.starts_with('/') && !absl::StrContains(uri, ':')) uri.insert(0, "/");
}

void FillRequired(v1::Node& node) {
  if (node.stair_segment().landing()) {
    node.mutable_stair_segment()->clear_step_count();
  }
  if (node.has_dormer() && node.dormer().form() != v1::Dormer::FORM_SHED &&
      node.dormer().form() != v1::Dormer::FORM_FLAT &&
      !node.dormer().has_pitch()) {
    node.mutable_dormer()->set_pitch(v1::RoofSegment().pitch());
  }
  if (node.has_item()) {
    MakeAbsolute(*node.mutable_item()->mutable_asset()->mutable_uri());
  }
  if (const auto& path = node.fence().path();
      !path.empty() && !node.fence().has_start()) {
    *node.mutable_fence()->mutable_start() = path.begin()->point();
    *node.mutable_fence()->mutable_end() = path.rbegin()->point();
  }
}

}  // namespace

Adapted Adapt(v1::Scene scene, Diagnostics& warnings) {
  Adapted adapted = {std::move(scene)};
  Nodes& nodes = *adapted.scene.mutable_nodes();
  FreeIds ids(nodes);
  DropUnknownKinds(nodes, warnings);
  UseCentrelines(nodes, warnings);
  CompleteHierarchy(ids, adapted);
  Renumber(nodes);
  MakeRoofStandIns(nodes);
  GivePrefixes(ids, adapted, warnings);
  std::ranges::for_each(nodes, FillRequired);
  for (auto& [id, material] :
       *adapted.scene.mutable_resources()->mutable_materials()) {
    if (material.texture().has_uri()) {
      MakeAbsolute(*material.mutable_texture()->mutable_uri());
    }
  }
  return adapted;
}

void Rename(const Ids& ids, v1::Node& node) {
  const auto rename = [&](std::string* id) {
    if (const auto found = ids.find(*id); found != ids.end()) {
      *id = found->second;
    }
  };
  rename(node.mutable_id());
  if (node.has_parent()) rename(node.mutable_parent());
  if (node.parent().empty()) node.clear_parent();
  v1::Support* const support = SupportOf(node, /*create=*/false);
  if (support != nullptr && support->has_slab()) {
    rename(support->mutable_slab());
  }
  const v1::Stair& stair = node.stair();
  if (stair.has_deck_slab()) rename(node.mutable_stair()->mutable_deck_slab());
  if (stair.well().has_from_level()) {
    rename(node.mutable_stair()->mutable_well()->mutable_from_level());
  }
  if (stair.well().has_to_level()) {
    rename(node.mutable_stair()->mutable_well()->mutable_to_level());
  }
}

Diagnostic NotWritten(std::vector<std::string> ids, std::string_view what) {
  std::string message = absl::StrCat(
      ids.front(),
      ids.size() > 1 ? absl::StrCat(" and ", ids.size() - 1, " more") : "",
      ": a Pascal Editor file cannot hold ", what);
  return {"not-in-pascal", std::move(ids), std::move(message)};
}

}  // namespace lintel::pascal
