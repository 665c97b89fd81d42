#ifndef LINTEL_KERNEL_SCHEDULE_ENGINE_H_
#define LINTEL_KERNEL_SCHEDULE_ENGINE_H_

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "kernel/scene/schema.h"
#include "kernel/schedule/schedule.h"
#include "kernel/schedule/system_registry.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

// By id.
using Materials = std::map<std::string, v1::Material, std::less<>>;

// The id of the material that paints a slot when the node names none.
std::string DefaultMaterialId(std::string_view kind, std::string_view slot);

// Kinds, systems and their schedule: all that worlds have in common. Immutable.
struct Engine {
  Schema schema;
  SystemRegistry systems;
  Schedule schedule;
  Materials default_materials;
};

// The built-in material of a slot.
struct SlotDefault {
  std::string_view slot;
  std::string_view color;
  double roughness = 0.9;
  double metalness = 0;
  double opacity = 1;
  bool double_sided = false;
};

// Collects what plugins register. Mistakes are reported by Build.
class EngineBuilder {
 public:
  template <Authored Kind>
  void AddKind(Archetype archetype,
               const std::vector<SlotDefault>& slots = {}) {
    archetypes_.emplace_back(IdOf<Kind>(), std::move(archetype));
    for (const SlotDefault& slot : slots) {
      slots_.emplace_back(IdOf<Kind>(), slot);
    }
  }

  template <SystemClass S>
  void AddSystem(S system = {}) {
    status_.Update(systems_.Add(System(std::move(system))));
  }

  absl::StatusOr<std::unique_ptr<const Engine>> Build() &&;

 private:
  std::vector<std::pair<ComponentId, Archetype>> archetypes_;
  std::vector<std::pair<ComponentId, SlotDefault>> slots_;
  SystemRegistry systems_;
  absl::Status status_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_ENGINE_H_
