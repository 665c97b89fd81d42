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
#include "kernel/schedule/system.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

// Maps the id of a material to the material.
using Materials = std::map<std::string, v1::Material, std::less<>>;

// Returns the id of the material that paints a slot when the node names none.
std::string DefaultMaterialId(std::string_view kind, std::string_view slot);

struct Image {
  std::string_view media_type;
  std::string bytes;
};

// The materials and images that a scene may name without containing them.
struct Library {
  // The library's materials. A material of a scene replaces the one here with
  // its id, and one here replaces a slot's default.
  Materials catalogue;
  // Finds the image of a texture, and must be thread-safe. It is null if the
  // library has no images. With `plain`, the image is a PNG or a JPEG, which
  // every program reads.
  std::function<absl::StatusOr<std::shared_ptr<const Image>>(
      std::string_view uri, bool plain)>
      find_image;
  // Returns true if any model or image may have changed since the last call.
  // One caller at a time. It is null if the library has no files.
  std::function<bool()> have_files_changed;
};

// Holds all that worlds have in common: the kinds, the systems and their
// schedule. Immutable.
struct Engine {
  // The declarations and the names of the systems that one plugin added.
  struct Contribution {
    std::string plugin;
    std::vector<Declaration> declarations;
    std::vector<std::string> systems;
  };

  // Builds an engine from plugins, whose order has no effect on results. Fails,
  // and says why, if they clash or lack something that they need.
  static absl::StatusOr<std::unique_ptr<const Engine>> Create(
      absl::Span<const Plugin> plugins, Library library = {});

  Schema schema;
  // In the order that the plugins list them, which has no effect on results.
  std::vector<System> systems;
  Schedule schedule;
  Materials default_materials;
  Library library;
  std::vector<Contribution> contributions;
  // The traits of each kind, indexed by KindId. An entry is null if no plugin
  // describes that kind.
  std::vector<std::shared_ptr<const Traits>> traits;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_ENGINE_H_
