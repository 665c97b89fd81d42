#include "server/sync/omissions.h"

#include <simdjson.h>

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "formats/json/writer.h"
#include "formats/pascal/palette.h"

namespace lintel {
namespace {

// The keys of a JSON object, in order, each with the text of its value.
using Members = std::vector<std::pair<std::string, std::string>>;

// Parses the imported fields. A client can store any text there, so anything
// but a JSON object gives no members.
Members MembersOf(const v1::Imported& imported) {
  simdjson::dom::parser parser;
  simdjson::dom::object object;
  Members members;
  if (parser.parse(imported.pascal()).get(object) != simdjson::SUCCESS) {
    return members;
  }
  for (const auto [key, value] : object) {
    members.emplace_back(key, simdjson::minify(value));
  }
  return members;
}

// Adds to `file` the imported top-level fields that only `current` has. They
// keep the order of `current`, so that syncing the same file again changes
// nothing.
void FillGraphFields(const v1::Resources& current, bool lists_materials,
                     v1::Resources& file) {
  const Members carried = MembersOf(file.imported());
  Members all = MembersOf(current.imported());
  std::erase_if(all, [&](const auto& member) {
    return lists_materials && member.first == "materials";
  });
  for (const auto& [key, value] : carried) {
    const auto known = std::ranges::find(all, key, &Members::value_type::first);
    (known != all.end() ? *known : all.emplace_back(key, "")).second = value;
  }
  if (all.size() == carried.size()) return;
  JsonWriter json;
  json.Open('{');
  for (const auto& [key, value] : all) json.Key(key).Raw(value);
  file.mutable_imported()->set_pascal(json.Close('}').text());
}

// Adds the current materials to `resources`. A material that was generated from
// a node's own fields is dropped once no node uses it.
void FillMaterials(const v1::Resources& current, const Outline& file,
                   v1::Resources& resources) {
  absl::flat_hash_set<std::string_view> used;
  for (const NodePtr& node : file.nodes()) {
    for (const auto& [slot, id] : node->slots()) used.insert(id);
    for (const v1::Layer& layer : node->wall().layers()) {
      used.insert(layer.material());
    }
  }
  for (const auto& [id, material] : current.materials()) {
    if (used.contains(id) || !pascal::IsInline(id, material)) {
      resources.mutable_materials()->try_emplace(id, material);
    }
  }
}

}  // namespace

ResourcesPtr WithOmissionsFilled(const Outline& file,
                                 const v1::Resources& current) {
  auto filled = std::make_shared<v1::Resources>(*file.resources);
  // A file with no resources at all leaves the options and other settings
  // alone.
  if (filled->ByteSizeLong() == 0) {
    *filled = current;
    filled->clear_materials();
  }
  const bool lists_materials =
      std::ranges::any_of(filled->materials(), [](const auto& entry) {
        return !pascal::IsInline(entry.first, entry.second);
      });
  if (!lists_materials) FillMaterials(current, file, *filled);
  FillGraphFields(current, lists_materials, *filled);
  return filled;
}

}  // namespace lintel
