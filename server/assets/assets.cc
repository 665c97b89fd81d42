#include "server/assets/assets.h"

#include <atomic>
#include <bit>
#include <map>
#include <optional>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "formats/json/extensions.h"
#include "formats/json/text.h"
#include "kernel/geometry/work.h"
#include "kernel/scene/validate.h"
#include "server/assets/model_reader.h"
#include "server/assets/plain_image.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

template <typename Value>
using Parsed = absl::StatusOr<std::shared_ptr<const Value>>;

// Keeps what each file of a folder was parsed to, while the file stays the
// same. That may be an error about its content, but a failure to read it is not
// kept. Thread-safe.
template <typename Value>
class FileCache {
 public:
  explicit FileCache(const assets::Folder& folder) : folder_(folder) {}

  Parsed<Value> Get(absl::StatusOr<std::string> resolved,
                    absl::FunctionRef<Parsed<Value>(const std::string& path,
                                                    std::string bytes)>
                        parse) {
    ASSIGN_OR_RETURN(const std::string path, std::move(resolved));
    const std::shared_ptr<Entry> entry = EntryOf(path, folder_.VersionOf(path));
    const absl::MutexLock lock(entry->mutex);
    if (!entry->value) {
      ASSIGN_OR_RETURN(std::string bytes, folder_.Read(path));
      // All sessions share the result, so the bounds of one must not cut it
      // short.
      const Work::Bounds none;
      const Work work(none);
      entry->value = parse(path, std::move(bytes));
    }
    return *entry->value;
  }

  // Frees what is kept of files that have changed or gone.
  void DropChanged() {
    const absl::MutexLock lock(mutex_);
    std::erase_if(entries_, [this](const auto& entry) {
      return entry.second->version != folder_.VersionOf(entry.first);
    });
  }

 private:
  struct Entry {
    size_t version;
    absl::Mutex mutex;
    std::optional<Parsed<Value>> value ABSL_GUARDED_BY(mutex);
  };

  std::shared_ptr<Entry> EntryOf(const std::string& path, size_t version) {
    const absl::MutexLock lock(mutex_);
    std::shared_ptr<Entry>& entry = entries_[path];
    if (entry == nullptr || entry->version != version) {
      entry = std::make_shared<Entry>();
      entry->version = version;
    }
    return entry;
  }

  const assets::Folder& folder_;
  absl::Mutex mutex_;
  std::map<std::string, std::shared_ptr<Entry>> entries_
      ABSL_GUARDED_BY(mutex_);
};

class Assets {
 public:
  Assets(assets::Folder folder, Materials catalogue)
      : folder_(std::move(folder)), catalogue_(std::move(catalogue)) {}

  Parsed<assets::ModelFile> FindModel(std::string_view uri) {
    auto model = models_.Get(
        folder_.Resolve(uri),
        [this](const std::string& path,
               const std::string& bytes) -> Parsed<assets::ModelFile> {
          ASSIGN_OR_RETURN(
              auto file,
              assets::ReadModel(bytes, assets::UriOf(path), catalogue_));
          return std::make_shared<const assets::ModelFile>(std::move(file));
        });
    if (absl::IsUnavailable(model.status())) a_read_failed_ = true;
    return model;
  }

  Parsed<Image> FindImage(std::string_view uri, bool plain) {
    const size_t mark = uri.find('#');
    if (size_t index = 0; mark != std::string_view::npos &&
                          absl::SimpleAtoi(uri.substr(mark + 1), &index)) {
      ASSIGN_OR_RETURN(const auto file, FindModel(uri));
      if (index >= file->images.size()) {
        return absl::NotFoundError("its model has no such image");
      }
      const Parsed<Image>& image = file->images[index];
      return plain && image.ok() ? assets::AsPlainImage(*image) : image;
    }
    return (plain ? plain_images_ : images_)
        .Get(folder_.ResolveImage(uri, plain), [&](const std::string&,
                                                   std::string bytes) {
          const Parsed<Image> image = assets::ReadImage(std::move(bytes));
          return plain && image.ok() ? assets::AsPlainImage(*image) : image;
        });
  }

  // A model that could not be read counts as a change, so that it is tried
  // again: after 1, 2, 4 and up to 64 calls.
  bool HaveChanged() {
    const size_t version = folder_.Version();
    if (std::exchange(version_, version) != version) {
      models_.DropChanged();
      images_.DropChanged();
      plain_images_.DropChanged();
    } else if (!a_read_failed_) {
      calls_since_failure_ = 0;
      return false;
    } else if (const auto calls = ++calls_since_failure_;
               !std::has_single_bit(calls) && calls % 64 != 0) {
      return false;
    }
    a_read_failed_ = false;
    return true;
  }

 private:
  const assets::Folder folder_;
  const Materials catalogue_;
  FileCache<assets::ModelFile> models_{folder_};
  FileCache<Image> images_{folder_};
  FileCache<Image> plain_images_{folder_};
  size_t version_ = 0;
  size_t calls_since_failure_ = 0;
  std::atomic<bool> a_read_failed_ = false;
};

struct LoadSystem {
  static constexpr std::string_view kName = "assets.load";
  static constexpr bool kReadsFiles = true;
  using Query = List<v1::Item>;
  using Reads = List<Own<v1::Item>>;
  using Writes = List<LoadedAsset>;

  void BuildNode(NodeContext<LoadSystem>& node) noexcept {
    const std::string& uri = node.Get<v1::Item>()->asset().uri();
    if (uri.empty()) return;
    const auto file = assets->FindModel(uri);
    if (file.ok()) return node.Set(LoadedAsset{{*file, &(*file)->model}});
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
  library.find_image = [assets](std::string_view uri, bool plain) {
    return assets->FindImage(uri, plain);
  };
  library.have_files_changed = [assets] { return assets->HaveChanged(); };
  Plugin plugin("assets");
  plugin.AddSystem<LoadSystem>(assets.get());
  return plugin;
}

}  // namespace lintel
