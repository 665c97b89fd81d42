#include "kernel/schedule/engine.h"

#include <algorithm>
#include <set>
#include <typeindex>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

v1::Material ToMaterial(std::string_view kind, const SlotDefault& slot) {
  v1::Material material;
  material.set_name(absl::StrCat(kind, " ", slot.slot));
  material.set_color(slot.color);
  material.set_roughness(slot.roughness);
  material.set_metalness(slot.metalness);
  material.set_opacity(slot.opacity);
  material.set_double_sided(slot.double_sided);
  return material;
}

absl::Status CheckName(std::string_view name) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || c == '.' || c == '_' || c == '-';
  };
  if (!name.empty() && absl::c_all_of(name, is_plain)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("the name \"", name,
                   "\" must be made of letters, digits, '.', '_' or '-'"));
}

// Each authored component must be declared, and each name stand for one type.
absl::Status CheckComponents(const Schema& schema,
                             absl::Span<const System> systems) {
  std::map<ComponentId, std::pair<std::type_index, std::string_view>>
      first_uses;
  absl::Status status;
  for (const System& system : systems) {
    const SystemCard& card = system.card();
    const auto check = [&](const auto& use) {
      const std::string name = ComponentName(use.component);
      const auto [type, user] =
          first_uses.try_emplace(use.component, use.type, card.name)
              .first->second;
      if (type != use.type) {
        status.Update(absl::InvalidArgumentError(
            absl::StrCat(user, " and ", card.name,
                         " use two types that are both named ", name)));
      } else if (!name.starts_with('_') && use.component != IdOf<v1::Node>() &&
                 schema.FindType(use.component) == nullptr) {
        status.Update(absl::InvalidArgumentError(
            absl::StrCat(card.name, " uses ", name,
                         ", which no plugin declares; a derived component's "
                         "name begins with _")));
      }
    };
    absl::c_for_each(card.reads, check);
    absl::c_for_each(card.writes, check);
  }
  return status;
}

}  // namespace

std::string DefaultMaterialId(std::string_view kind, std::string_view slot) {
  return absl::StrCat("default:", kind, "/", slot);
}

absl::StatusOr<std::unique_ptr<const Engine>> Engine::Create(
    absl::Span<const Plugin> plugins, Library library) {
  absl::Status status;
  Plugin all("");
  std::set<std::string_view> system_names;
  std::vector<Contribution> contributions;
  for (const Plugin& plugin : plugins) {
    status.Update(CheckName(plugin.name()));
    if (std::ranges::count(contributions, plugin.name(),
                           &Contribution::plugin) > 0) {
      return absl::AlreadyExistsError("two plugins are named " + plugin.name());
    }
    all.Include(plugin);
    contributions.push_back({plugin.name(), plugin.declarations_});
    for (const System& system : plugin.systems_) {
      const std::string& name = system.card().name;
      status.Update(CheckName(name));
      if (!system_names.insert(name).second) {
        status.Update(
            absl::AlreadyExistsError("two systems are named " + name));
      }
      contributions.back().systems.push_back(name);
    }
  }
  RETURN_IF_ERROR(status);
  ASSIGN_OR_RETURN(Schema schema, Schema::Create(all.declarations_));
  RETURN_IF_ERROR(CheckComponents(schema, all.systems_));
  ASSIGN_OR_RETURN(Schedule schedule, Schedule::Derive(schema, all.systems_));
  Materials materials;
  for (const auto& [component, slot] : all.slots_) {
    const std::string_view kind = schema.kind(*schema.FindKind(component)).name;
    const std::string id = DefaultMaterialId(kind, slot.slot);
    const auto replaced = library.catalogue.find(id);
    materials[id] = replaced != library.catalogue.end()
                        ? replaced->second
                        : ToMaterial(kind, slot);
  }
  std::vector<std::shared_ptr<const Traits>> traits(schema.kind_count());
  for (const auto& [component, description] : all.traits_) {
    const std::optional<KindId> kind = schema.FindKind(component);
    if (!kind) {
      return absl::InvalidArgumentError(ComponentName(component) +
                                        " has traits, but is no kind");
    }
    traits[*kind] = description;
  }
  return std::make_unique<const Engine>(
      std::move(schema), std::move(all.systems_), std::move(schedule),
      std::move(materials), std::move(library), std::move(contributions),
      std::move(traits));
}

}  // namespace lintel
