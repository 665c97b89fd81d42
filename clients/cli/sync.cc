#include <filesystem>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"

namespace lintel::cli {
namespace {

// Polling also works where a file system gives no notice of changes, as on a
// network or in a container's mounts.
constexpr absl::Duration kPollTime = absl::Milliseconds(50);

using Version =
    std::optional<std::pair<std::filesystem::file_time_type, uintmax_t>>;

Version VersionOf(const std::string& path) {
  std::error_code error;
  const auto time = std::filesystem::last_write_time(path, error);
  const uintmax_t size = error ? 0 : std::filesystem::file_size(path, error);
  return error ? Version() : std::pair(time, size);
}

// Until it differs from `known`, and is no longer being written.
Version AwaitSave(const std::string& path, const Version& known) {
  for (Version last = known;; absl::SleepFor(kPollTime)) {
    const Version now = VersionOf(path);
    if (std::exchange(last, now) == now && now && now != known) return now;
  }
}

// INVALID_ARGUMENT stands for anything that another save could put right.
absl::Status SyncOnce(const client::Client& client,
                      const Arguments& arguments) {
  const absl::StatusOr<std::string> file = ReadFile(arguments.input);
  if (!file.ok()) return absl::InvalidArgumentError(file.status().message());
  const absl::StatusOr<v1::SyncResponse> reply =
      client.Sync(arguments.session, *file, arguments.units, arguments.force);
  if (!reply.ok()) {
    return absl::IsInvalidArgument(reply.status())
               ? InFile(arguments.input, reply.status())
               : reply.status();
  }
  for (const v1::Diagnostic& warning : reply->warnings()) {
    Report("warning", warning.message());
  }
  if (const v1::EditError& error = reply->error(); reply->has_error()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the changes were refused: ", error.node(),
        error.node().empty() ? "" : ": ", error.field(), " ", error.reason()));
  }
  const uint32_t edits = reply->edit_count();
  Print(absl::StrCat(
      "revision ", reply->revision(), ": ",
      edits == 0 ? "unchanged"
                 : absl::StrCat(edits, edits == 1 ? " edit" : " edits")));
  return absl::OkStatus();
}

}  // namespace

absl::Status Sync(const client::Client& client, const Arguments& arguments) {
  Version version = VersionOf(arguments.input);
  if (!arguments.follow) return SyncOnce(client, arguments);
  if (!version) {
    return absl::NotFoundError(
        absl::StrCat("there is no file ", arguments.input, " to follow"));
  }
  for (;; version = AwaitSave(arguments.input, version)) {
    absl::Status status = SyncOnce(client, arguments);
    if (absl::IsInvalidArgument(status)) {
      Report("warning", status.message());
    } else if (!status.ok()) {
      return status;
    }
  }
}

}  // namespace lintel::cli
