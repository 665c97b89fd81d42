#include "kernel/schedule/engine.h"

#include "absl/strings/str_cat.h"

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

}  // namespace

std::string DefaultMaterialId(std::string_view kind, std::string_view slot) {
  return absl::StrCat("default:", kind, "/", slot);
}

absl::StatusOr<std::unique_ptr<const Engine>> EngineBuilder::Build() && {
  if (!status_.ok()) return status_;
  absl::StatusOr<Schema> schema = Schema::Create(archetypes_);
  if (!schema.ok()) return schema.status();
  absl::StatusOr<Schedule> schedule = Schedule::Derive(*schema, systems_);
  if (!schedule.ok()) return schedule.status();
  Materials materials;
  for (const auto& [component, slot] : slots_) {
    const std::string_view kind =
        schema->kind(*schema->FindKind(component)).name;
    materials[DefaultMaterialId(kind, slot.slot)] = ToMaterial(kind, slot);
  }
  return std::make_unique<const Engine>(*std::move(schema), std::move(systems_),
                                        *std::move(schedule),
                                        std::move(materials));
}

}  // namespace lintel
