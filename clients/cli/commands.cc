#include "clients/cli/commands.h"

#include "clients/cli/io.h"
#include "kernel/schedule/engine.h"
#include "server/assets/assets.h"
#include "systems/finishes/catalogue.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

// Returns an engine that has the materials in the file `catalogue`, and the
// models and images in the folder `assets`. Either path may be empty.
absl::StatusOr<std::unique_ptr<const Engine>> MakeEngine(
    std::vector<Plugin> plugins, const std::string& catalogue,
    const std::string& assets) {
  Library library = {StandardCatalogue()};
  if (!catalogue.empty()) {
    ASSIGN_OR_RETURN(const std::string text, ReadFile(catalogue));
    if (absl::Status read = ReadCatalogue(text, library.catalogue);
        !read.ok()) {
      return InFile(catalogue, read);
    }
  }
  if (!assets.empty()) {
    ASSIGN_OR_RETURN(assets::Folder folder, assets::Folder::Open(assets));
    plugins.push_back(UseAssets(std::move(folder), library));
  }
  return Engine::Create(plugins, std::move(library));
}

}  // namespace

CLI::App& Commands::AddAction(const char* name,
                              const std::function<absl::Status()>& action,
                              const char* summary, const std::string& examples,
                              SceneArguments* scene) const {
  if (scene != nullptr) scene->engine = &engine;
  const auto run = [action, scene, &plugins = plugins] {
    if (scene == nullptr ||
        (scene->assets.empty() && scene->catalogue.empty())) {
      return action();
    }
    ASSIGN_OR_RETURN(const auto made,
                     MakeEngine(plugins, scene->catalogue, scene->assets));
    scene->engine = made.get();
    return action();
  };
  return *parent.add_subcommand(name, summary)
              ->footer("Examples:\n" + examples)
              ->callback([run, &result = result] { result = run(); });
}

}  // namespace lintel::cli
