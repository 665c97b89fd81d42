#include "server/assets/assets.h"

#include <map>

#include "absl/base/call_once.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "formats/json/extensions.h"
#include "formats/json/text.h"
#include "kernel/scene/validate.h"
#include "server/assets/model_reader.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

using ImageOrError = absl::StatusOr<std::shared_ptr<const Image>>;

// A cache of each file's parsed content. Only files that exist get an entry, so
// the folder bounds its size. Thread-safe.
template <typename Value>
class ReadOnce {
 public:
  const Value& Get(const std::string& path, absl::FunctionRef<Value()> read) {
    Entry& entry = EntryOf(path);
    absl::call_once(entry.once, [&] { entry.value = read(); });
    return entry.value;
  }

 private:
  struct Entry {
    absl::once_flag once;
    Value value;
  };

  Entry& EntryOf(const std::string& path) {
    absl::MutexLock lock(mutex_);
    return entries_[path];
  }

  absl::Mutex mutex_;
  std::map<std::string, Entry> entries_ ABSL_GUARDED_BY(mutex_);
};

class Assets {
 public:
  Assets(assets::Folder folder, Materials catalogue)
      : folder_(std::move(folder)), catalogue_(std::move(catalogue)) {}

  absl::StatusOr<const assets::ModelFile*> FindModel(std::string_view uri) {
    ASSIGN_OR_RETURN(const std::string path, folder_.Resolve(uri));
    const auto& file =
        models_.Get(path, [&]() -> absl::StatusOr<assets::ModelFile> {
          ASSIGN_OR_RETURN(const std::string bytes, folder_.Read(path));
          return assets::ReadModel(bytes, assets::UriOf(path), catalogue_);
        });
    if (!file.ok()) return file.status();
    return &*file;
  }

  ImageOrError FindImage(std::string_view uri) {
    const size_t mark = uri.find('#');
    if (size_t index = 0; mark != std::string_view::npos &&
                          absl::SimpleAtoi(uri.substr(mark + 1), &index)) {
      ASSIGN_OR_RETURN(const assets::ModelFile* file, FindModel(uri));
      return index < file->images.size()
                 ? file->images[index]
                 : absl::NotFoundError("its model has no such image");
    }
    ASSIGN_OR_RETURN(const std::string path, folder_.Resolve(uri));
    return images_.Get(path, [&]() -> ImageOrError {
      ASSIGN_OR_RETURN(std::string bytes, folder_.Read(path));
      return assets::ReadImage(std::move(bytes));
    });
  }

 private:
  const assets::Folder folder_;
  const Materials catalogue_;
  ReadOnce<absl::StatusOr<assets::ModelFile>> models_;
  ReadOnce<ImageOrError> images_;
};

struct LoadSystem {
  static constexpr std::string_view kName = "assets.load";
  using Query = List<v1::Item>;
  using Reads = List<Own<v1::Item>>;
  using Writes = List<LoadedAsset>;

  void BuildNode(NodeContext<LoadSystem>& node) noexcept {
    const std::string& uri = node.Get<v1::Item>()->asset().uri();
    if (uri.empty()) return;
    const auto file = assets->FindModel(uri);
    if (file.ok()) return node.Set(LoadedAsset{&(*file)->model});
    node.Warn(
        absl::IsNotFound(file.status()) ? "model-missing" : "model-refused",
        absl::StrCat("it has a stand-in for the model ", uri, ": ",
                     file.status().message()));
  }

  // Owned by the library of the same engine, through `find_image`.
  Assets* assets;
};

}  // namespace

absl::Status ReadCatalogue(std::string_view text, Materials& catalogue) {
  v1::Resources resources;
  absl::Status status =
      ParseWithExtensions(DecodeText(std::string(text)), resources);
  if (!status.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat("not a catalogue: ", status.message()));
  }
  for (const auto& [id, material] : resources.materials()) {
    if (const std::optional<Fault> fault = CheckMaterial(id, material)) {
      return absl::InvalidArgumentError(
          absl::StrCat(fault->field, " ", fault->reason));
    }
    catalogue[id] = material;
  }
  return status;
}

Plugin UseAssets(assets::Folder folder, Library& library) {
  const auto assets =
      std::make_shared<Assets>(std::move(folder), library.catalogue);
  library.find_image = [assets](std::string_view uri) {
    return assets->FindImage(uri);
  };
  Plugin plugin("assets");
  plugin.AddSystem<LoadSystem>(assets.get());
  return plugin;
}

}  // namespace lintel
