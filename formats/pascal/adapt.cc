#include "formats/pascal/adapt.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "formats/pascal/centrelines.h"
#include "formats/pascal/hierarchy.h"
#include "formats/pascal/kinds.h"
#include "formats/pascal/migrate.h"
#include "formats/pascal/paths.h"
#include "formats/pascal/roof_stand_ins.h"
#include "lintel/v1/rules.pb.h"
#include "systems/common/convert.h"

namespace lintel::pascal {
namespace {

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

// The editor refuses a URI that is relative or empty. Making it absolute loses
// nothing, so it gets no warning.
void MakeAbsolute(std::string& uri) {
  if (!absl::StrContains(uri, ':')) uri = UriForEditor(uri);
}

// An end that is absent is that of the path, or else the origin.
void FillEnds(v1::Fence& fence) {
  const auto& path = fence.path();
  if (!fence.has_start()) {
    *fence.mutable_start() = path.empty() ? v1::Point() : path.begin()->point();
  }
  if (!fence.has_end()) {
    *fence.mutable_end() = path.empty() ? v1::Point() : path.rbegin()->point();
  }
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
  if (node.has_fence()) FillEnds(*node.mutable_fence());
}

// Replaces the ids in the fields whose rule says that they hold one.
void RenameWithin(const Ids& ids, google::protobuf::Message& message) {
  const auto& values = *message.GetReflection();
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  values.ListFields(message, &fields);
  for (const auto* field : fields) {
    if (field->options().GetExtension(v1::rule).node_id()) {
      const auto found = ids.find(values.GetString(message, field));
      if (found != ids.end()) values.SetString(&message, field, found->second);
    } else if (field->message_type() != nullptr && !field->is_repeated()) {
      RenameWithin(ids, *values.MutableMessage(&message, field));
    } else if (field->message_type() == v1::MeasuredPoint::descriptor()) {
      for (int i = 0; i < values.FieldSize(message, field); ++i) {
        RenameWithin(ids, *values.MutableRepeatedMessage(&message, field, i));
      }
    }
  }
}

}  // namespace

Adapted Adapt(const Schema& schema, v1::Scene scene, Diagnostics& warnings) {
  Adapted adapted = {std::move(scene)};
  Nodes& nodes = *adapted.scene.mutable_nodes();
  FreeIds ids(nodes);
  DropUnwritable(schema, nodes, warnings);
  UseCentrelines(nodes, warnings);
  CompleteHierarchy(ids, adapted);
  Renumber(nodes);
  MoveMisplaced(ids, nodes, warnings);
  TransformPaths(nodes, warnings);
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
  if (const auto* kind =
          v1::Node::descriptor()->FindFieldByNumber(node.kind_case())) {
    RenameWithin(ids, *v1::Node::GetReflection()->MutableMessage(&node, kind));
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
