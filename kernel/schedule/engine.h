#ifndef LINTEL_KERNEL_SCHEDULE_ENGINE_H_
#define LINTEL_KERNEL_SCHEDULE_ENGINE_H_

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "kernel/scene/schema.h"
#include "kernel/schedule/plugin.h"
#include "kernel/schedule/schedule.h"
#include "kernel/schedule/system_registry.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

// By id.
using Materials = std::map<std::string, v1::Material, std::less<>>;

// The id of the material that paints a slot when the node names none.
std::string DefaultMaterialId(std::string_view kind, std::string_view slot);

struct Image {
  std::string_view media_type;
  std::string bytes;
};

// What scenes may name without holding it.
struct Library {
  // A material of a scene replaces the one here with its id, and one here
  // replaces a slot's default.
  Materials catalogue;
  // Finds the image of a texture. Thread-safe; null if there are none at all.
  std::function<absl::StatusOr<std::shared_ptr<const Image>>(
      std::string_view uri)>
      find_image;
};

// Kinds, systems and their schedule: all that worlds have in common. Immutable.
struct Engine {
  // What one plugin brought.
  struct Contribution {
    std::string plugin;
    std::vector<Declaration> declarations;
    std::vector<std::string> systems;
  };

  // The order of the plugins has no effect on results. It refuses those that
  // clash or lack something that they need, and says which.
  static absl::StatusOr<std::unique_ptr<const Engine>> Create(
      absl::Span<const Plugin> plugins, Library library = {});

  Schema schema;
  SystemRegistry systems;
  Schedule schedule;
  Materials default_materials;
  Library library;
  std::vector<Contribution> contributions;
  // By kind. Null for a kind that no plugin describes.
  std::vector<std::shared_ptr<const Traits>> traits;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_ENGINE_H_
