#include "kernel/schedule/slot_checker.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "kernel/scene/spelling.h"

namespace lintel {
namespace {

// Returns the materials that a node names outside its slots, by field.
std::vector<std::pair<std::string, std::string>> OtherMaterialsOf(
    const Scene& scene, Handle node) {
  const auto named = scene.schema().kind(node.kind()).archetype.named_materials;
  if (named == nullptr) return {};
  return named(*scene.node(node));
}

}  // namespace

std::vector<Handle> SlotChecker::Follow(const Scene& scene) {
  const ResourcesPtr old = std::exchange(resources_, scene.resources());
  const auto is_kept = [&](const auto& entry) {
    return resources_->materials().contains(entry.first);
  };
  if (old == resources_ ||
      (old->materials().size() == resources_->materials().size() &&
       std::ranges::all_of(old->materials(), is_kept))) {
    return {};
  }
  suggestions_ = std::make_shared<Suggestions>();
  std::vector<Handle> painted;
  scene.ForEachDescendant(Handle::Root(), [&](Handle node) {
    if (!scene.node(node)->slots().empty() ||
        !OtherMaterialsOf(scene, node).empty()) {
      painted.push_back(node);
    }
  });
  return painted;
}

void SlotChecker::AppendDiagnostics(const Scene& scene, Handle handle,
                                    Diagnostics& diagnostics) const {
  if (handle == Handle::Root()) return;
  const v1::Node& node = *scene.node(handle);
  const auto others = OtherMaterialsOf(scene, handle);
  if ((node.slots().empty() && others.empty()) || !scene.active(handle) ||
      scene.derived(handle)) {
    return;
  }
  const Schema::Kind& kind = scene.schema().kind(handle.kind());
  const auto has_own_slots = kind.archetype.has_own_slots;
  const bool any_slot = has_own_slots != nullptr && has_own_slots(node);
  const size_t first = diagnostics.size();
  const auto warn = [&](const char* code, const auto&... text) {
    diagnostics.push_back(
        {code, {node.id()}, absl::StrCat(node.id(), ": ", text...)});
  };
  const auto check = [&](const std::string& id, const auto&... field) {
    if (IsMaterial(id)) return;
    warn("material-missing", field..., " names the material \"", id,
         "\", which does not exist", SuggestMaterial(id));
  };
  for (const auto& [field, material] : others) check(material, field);
  for (const auto& [slot, material] : node.slots()) {
    if (!any_slot && !engine_.default_materials.contains(
                         DefaultMaterialId(kind.name, slot))) {
      // A kind that draws nothing, such as a foreign one, only keeps its slots.
      std::vector<std::string_view> known = SlotsOf(kind.name);
      if (known.empty()) continue;
      const std::string hint = DidYouMean(slot, known);
      std::erase_if(known, [](std::string_view each) {
        return each.starts_with("layer");
      });
      warn("slot-missing", "slots names \"", slot, "\", which no ", kind.name,
           " has", hint, " It has ", absl::StrJoin(known, ", "));
    } else {
      check(material, "slots.", slot);
    }
  }
  std::ranges::sort(diagnostics.begin() + first, diagnostics.end(), {},
                    &Diagnostic::message);
}

// Any id that begins with "asset:" passes, because a model's materials are
// known only once the model is read.
bool SlotChecker::IsMaterial(const std::string& id) const {
  return resources_->materials().contains(id) ||
         engine_.library.catalogue.contains(id) ||
         engine_.default_materials.contains(id) || id.starts_with("asset:");
}

std::string SlotChecker::SuggestMaterial(const std::string& id) const {
  const absl::MutexLock lock(suggestions_->mutex);
  auto& advice = suggestions_->by_id;
  if (const auto known = advice.find(id); known != advice.end()) {
    return known->second;
  }
  std::vector<std::string_view> ids;
  for (const auto& entry : resources_->materials()) ids.push_back(entry.first);
  for (const auto& entry : engine_.library.catalogue) {
    ids.push_back(entry.first);
  }
  constexpr size_t kMostKept = 1024;
  if (advice.size() == kMostKept) advice.clear();
  return advice[id] = DidYouMean(id, ids);
}

std::vector<std::string_view> SlotChecker::SlotsOf(
    std::string_view kind) const {
  const std::string prefix = DefaultMaterialId(kind, "");
  const Materials& defaults = engine_.default_materials;
  std::vector<std::string_view> slots;
  for (auto entry = defaults.lower_bound(prefix);
       entry != defaults.end() && entry->first.starts_with(prefix); ++entry) {
    slots.push_back(std::string_view(entry->first).substr(prefix.size()));
  }
  return slots;
}

}  // namespace lintel
