#include "clients/cli/library.h"

#include "clients/cli/io.h"
#include "server/assets/assets.h"
#include "systems/finishes/catalogue.h"

namespace lintel::cli {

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

}  // namespace lintel::cli
