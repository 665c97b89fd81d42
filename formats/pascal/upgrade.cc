#include "formats/pascal/upgrade.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "formats/json/writer.h"
#include "formats/pascal/fixtures.h"
#include "formats/pascal/kinds.h"
#include "formats/pascal/palette.h"
#include "google/protobuf/util/message_differencer.h"
#include "kernel/scene/validate.h"

namespace lintel::pascal {
namespace {

// Reads a Foreign node as its kind. It keeps its transform and its support,
// which may have been edited since it was imported.
void ReadAsBuilt(const v1::Node& old, Fields& fields, v1::Node& node) {
  const Kind& kind = ReadKind(old.foreign().type(), fields, node);
  node.clear_transform();
  if (old.has_transform()) *node.mutable_transform() = old.transform();
  if (kind.support == nullptr || !old.foreign().has_support()) return;
  auto& own = *v1::Node::GetReflection()->MutableMessage(&node, kind.field);
  own.GetReflection()
      ->MutableMessage(&own, kind.support)
      ->CopyFrom(old.foreign().support());
}

// Restores what a client has set since the import, where a kept field says
// otherwise. Version 1 read any ornate base as a block, and any ornate capital
// as a simple one.
void KeepEdits(const v1::Node& old, v1::Node& node) {
  const v1::Column& column = old.column();
  if (column.has_base() && column.base() != v1::Column::BASE_BLOCK) {
    node.mutable_column()->set_base(column.base());
  }
  if (column.capital() == v1::Column::CAPITAL_NONE) {
    node.mutable_column()->set_capital(column.capital());
  }
  if (old.wall().has_reference()) {
    node.mutable_wall()->set_reference(old.wall().reference());
  }
}

// Such a binding would name no field of the new kind.
bool BindsForeignField(const v1::Node& node) {
  return std::ranges::any_of(node.bindings(), [](const auto& binding) {
    return binding.first.starts_with("foreign.");
  });
}

// Removes the holes that the editor made for `elevators`, which now make their
// own.
template <typename Surface>
void DropElevatorHoles(const absl::flat_hash_set<std::string>& elevators,
                       Fields& fields, Surface& surface) {
  simdjson::dom::array notes;
  if (fields["holeMetadata"].get(notes) != simdjson::SUCCESS ||
      std::cmp_not_equal(notes.size(), surface.holes_size())) {
    return;
  }
  JsonWriter kept;
  kept.Open('[');
  for (int i = 0; const Json note : notes) {
    if (elevators.contains(TextOf(note["elevatorId"]))) {
      surface.mutable_holes()->DeleteSubrange(i, 1);
    } else {
      kept.Raw(simdjson::minify(note));
      ++i;
    }
  }
  fields.Replace("holeMetadata",
                 surface.holes().empty() ? "" : kept.Close(']').text());
}

class Upgrader {
 public:
  Upgrader(const Schema& schema, v1::Scene& scene)
      : schema_(schema), palette_(*scene.mutable_resources()), hosts_(schema) {
    for (const v1::Node& node : scene.nodes()) by_id_[node.id()] = &node;
  }

  // Returns true if the node changed.
  bool Upgrade(v1::Node& node) {
    const Kind* const kind = node.has_foreign()
                                 ? &KindOfType(node.foreign().type())
                                 : FindKind(node.kind_case());
    const bool has_fields = !node.imported().pascal().empty();
    simdjson::dom::object json;
    if (kind == nullptr || kind->type.empty() ||
        (!has_fields && !node.has_foreign() && node.slots().empty()) ||
        parser_.parse(has_fields ? node.imported().pascal() : "{}").get(json) !=
            simdjson::SUCCESS) {
      return false;
    }
    if (BindsForeignField(node)) return false;
    v1::Node read = node;
    Problems problems;
    Fields fields(json, problems, /*unit=*/1);
    std::vector<v1::Node> windows = Read(*kind, node, fields, read);
    if (std::ranges::any_of(problems, &Problem::fatal) || !IsValid(read)) {
      return false;
    }
    if (google::protobuf::util::MessageDifferencer::Equals(node, read)) {
      return false;
    }
    read.mutable_imported()->set_pascal(fields.Rest());
    if (read.imported().pascal().empty()) {
      read.mutable_imported()->clear_pascal();
    }
    if (read.imported().ByteSizeLong() == 0) read.clear_imported();
    if (read.has_elevator()) elevators_.insert(read.id());
    node = std::move(read);
    std::ranges::move(windows, std::back_inserter(windows_));
    return true;
  }

  // Adds the windows of the dormers that were upgraded.
  void AddWindows(v1::Scene& scene) {
    for (v1::Node& window : windows_) {
      while (!by_id_.try_emplace(window.id()).second) {
        *window.mutable_id() += '_';
      }
      *scene.add_nodes() = std::move(window);
    }
  }

 private:
  const v1::Node* ParentOf(const v1::Node& node) const {
    const auto found = by_id_.find(node.parent());
    return found != by_id_.end() ? found->second : nullptr;
  }

  // Returns the windows of a dormer, which become nodes of their own.
  std::vector<v1::Node> Read(const Kind& kind, const v1::Node& old,
                             Fields& fields, v1::Node& node) {
    if (old.has_foreign()) {
      ReadAsBuilt(old, fields, node);
      SeatFixture(hosts_, ParentOf(node), node);
    } else if (kind.since_version_2.read) {
      kind.since_version_2.read(fields, node);
      KeepEdits(old, node);
    }
    if (!elevators_.empty() && node.has_slab()) {
      DropElevatorHoles(elevators_, fields, *node.mutable_slab());
    }
    if (!elevators_.empty() && node.has_ceiling()) {
      DropElevatorHoles(elevators_, fields, *node.mutable_ceiling());
    }
    fields.SetLenient(true);
    if (old.has_foreign() || old.has_wall()) {
      palette_.Paint(kind.type, fields, node);
    }
    if (!old.has_foreign() || !node.has_dormer() || !IsValid(node)) return {};
    return SeatDormer(hosts_.Of(ParentOf(node)), ReadDormerWindow(fields, node),
                      node);
  }

  bool IsValid(const v1::Node& node) const {
    const v1::Node* const parent = ParentOf(node);
    const std::optional<KindId> holder =
        parent != nullptr ? schema_.KindOf(*parent) : Handle::Root().kind();
    return holder && schema_.MayHold(*holder, *schema_.KindOf(node)) &&
           !CheckValues(schema_, node);
  }

  const Schema& schema_;
  Palette palette_;
  Hosts hosts_;
  simdjson::dom::parser parser_;
  absl::flat_hash_map<std::string, const v1::Node*> by_id_;
  std::vector<v1::Node> windows_;
  // The ids of the elevators that have been upgraded.
  absl::flat_hash_set<std::string> elevators_;
};

}  // namespace

bool UpgradeFromVersion1(const Schema& schema, v1::Scene& scene) {
  if (std::ranges::none_of(scene.nodes(), [](const v1::Node& node) {
        return node.has_foreign() || node.has_imported() ||
               node.slots().contains("a") || node.slots().contains("b");
      })) {
    return false;
  }
  Upgrader upgrader(schema, scene);
  bool changed = false;
  // Foreign nodes come first, because the floors' holes depend on the
  // elevators.
  std::vector<v1::Node*> nodes(scene.mutable_nodes()->pointer_begin(),
                               scene.mutable_nodes()->pointer_end());
  std::ranges::stable_partition(nodes, &v1::Node::has_foreign);
  for (v1::Node* node : nodes) changed |= upgrader.Upgrade(*node);
  upgrader.AddWindows(scene);
  return changed;
}

}  // namespace lintel::pascal
