#include "clients/cli/commands.h"

#include "clients/cli/io.h"
#include "kernel/schedule/engine.h"
#include "server/assets/assets.h"
#include "systems/finishes/catalogue.h"

namespace lintel::cli {
namespace {

// Returns an engine that has the materials in the file `catalogue`, and the
// models and images in the folder `assets`. Either path may be empty.
absl::StatusOr<std::unique_ptr<const Engine>> MakeEngine(
    std::vector<Plugin> plugins, const std::string& catalogue,
    const std::string& assets) {
  Library library = {StandardCatalogue()};
  if (!catalogue.empty()) {
    const absl::StatusOr<std::string> text = ReadFile(catalogue);
    if (!text.ok()) return text.status();
    if (absl::Status read = ReadCatalogue(*text, library.catalogue);
        !read.ok()) {
      return InFile(catalogue, read);
    }
  }
  if (!assets.empty()) {
    absl::StatusOr<assets::Folder> folder = assets::Folder::Open(assets);
    if (!folder.ok()) return folder.status();
    plugins.push_back(UseAssets(*std::move(folder), library));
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
    const auto made = MakeEngine(plugins, scene->catalogue, scene->assets);
    if (!made.ok()) return made.status();
    scene->engine = made->get();
    return action();
  };
  return *parent.add_subcommand(name, summary)
              ->footer("Examples:\n" + examples)
              ->callback([run, &result = result] { result = run(); });
}

}  // namespace lintel::cli
