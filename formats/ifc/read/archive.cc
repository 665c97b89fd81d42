#include "formats/ifc/read/archive.h"

#include <zip.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "formats/ifc/model/step_file.h"

namespace lintel::ifc {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

absl::Status Damaged(zip_error_t* error) {
  return absl::InvalidArgumentError(
      absl::StrCat("the ZIP archive cannot be read; it may be cut off: ",
                   zip_error_strerror(error)));
}

absl::StatusOr<Archive> Open(std::string_view bytes) {
  zip_error_t error;
  zip_error_init(&error);
  const std::unique_ptr<zip_error_t, decltype(&zip_error_fini)> finish(
      &error, zip_error_fini);
  zip_source_t* const source =
      zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  Archive archive(zip_open_from_source(source, ZIP_RDONLY, &error),
                  zip_discard);
  if (archive != nullptr) return archive;
  zip_source_free(source);
  return Damaged(&error);
}

// A Mac adds a shadow of each file, which holds its metadata.
std::vector<zip_stat_t> IfcFilesIn(zip_t* archive) {
  std::vector<zip_stat_t> files;
  for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); ++i) {
    zip_stat_t file;
    if (zip_stat_index(archive, i, 0, &file) == 0 &&
        absl::EndsWithIgnoreCase(file.name, ".ifc") &&
        !absl::StartsWith(file.name, "__MACOSX/")) {
      files.push_back(file);
    }
  }
  return files;
}

}  // namespace

absl::StatusOr<std::string> Unzip(std::string_view bytes) {
  const absl::StatusOr<Archive> archive = Open(bytes);
  if (!archive.ok()) return archive.status();
  const std::vector<zip_stat_t> files = IfcFilesIn(archive->get());
  if (files.size() != 1) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the ZIP archive must hold one .ifc file, but holds ", files.size()));
  }
  if (files[0].size > std::min(100 * bytes.size(), StepFile::kMaxBytes)) {
    return absl::ResourceExhaustedError(
        "the zipped IFC file is over the limit of 1 GiB, or of 100 times the "
        "archive's size; unzip it first");
  }
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(archive->get(), files[0].index, 0), zip_fclose);
  if (file == nullptr) return Damaged(zip_get_error(archive->get()));
  // Asking for one byte more reaches the end, where the checksum is verified.
  std::string text(files[0].size + 1, '\0');
  if (!std::cmp_equal(zip_fread(file.get(), text.data(), text.size()),
                      files[0].size)) {
    return Damaged(zip_file_get_error(file.get()));
  }
  text.pop_back();
  return text;
}

}  // namespace lintel::ifc
