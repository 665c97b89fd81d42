#include <cstdlib>
#include <filesystem>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "clients/cli/commands.h"
#include "clients/cli/editor_link.h"
#include "clients/cli/io.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

struct SyncArguments {
  std::string session;
  std::string input;
  Reading reading;
  bool follow = false;
  bool force = false;
};

// --follow polls the file, because some file systems give no notice of changes,
// such as network drives and containers' mounts.
constexpr absl::Duration kPollTime = absl::Milliseconds(50);

// A file's modification time and size, or nothing if the file is missing.
using Version =
    std::optional<std::pair<std::filesystem::file_time_type, uintmax_t>>;

Version VersionOf(const std::string& path) {
  std::error_code error;
  const auto time = std::filesystem::last_write_time(path, error);
  const uintmax_t size = error ? 0 : std::filesystem::file_size(path, error);
  return error ? Version() : std::pair(time, size);
}

// Waits until the file differs from `known` and has stopped changing, and
// returns its new version.
Version AwaitSave(const std::string& path, const Version& known) {
  for (Version last = known;; absl::SleepFor(kPollTime)) {
    const Version now = VersionOf(path);
    if (std::exchange(last, now) == now && now && now != known) return now;
  }
}

// Sends the file to the server once. Any failure that saving the file again
// could mend is INVALID_ARGUMENT, after which --follow keeps going.
absl::Status Send(const client::Client& client, const SyncArguments& arguments,
                  const std::string& file) {
  const absl::StatusOr<v1::SyncResponse> reply =
      client.Sync(arguments.session, file, arguments.reading, arguments.force);
  if (!reply.ok()) return InFile(arguments.input, reply.status());
  ReportWarnings(reply->warnings());
  if (reply->has_error()) {
    return absl::InvalidArgumentError("the changes were refused: " +
                                      WhyRefused(reply->error()));
  }
  const uint32_t edits = reply->edit_count();
  Print(absl::StrCat(
      "revision ", reply->revision(), ": ",
      edits == 0 ? "unchanged"
                 : absl::StrCat(edits, edits == 1 ? " edit" : " edits")));
  return absl::OkStatus();
}

absl::Status SyncOnce(const client::Client& client,
                      const SyncArguments& arguments) {
  const absl::StatusOr<std::string> file = ReadFile(arguments.input);
  if (!file.ok()) return absl::InvalidArgumentError(file.status().message());
  return Send(client, arguments, *file);
}

// Once the editor has answered, --follow outlasts whatever goes wrong with it,
// and says so once each time.
absl::Status SyncWithEditor(const client::Client& client,
                            const SyncArguments& arguments) {
  const char* const token = std::getenv("PASCAL_SCENE_API_TOKEN");
  ASSIGN_OR_RETURN(
      const auto editor,
      EditorLink::Open(arguments.input, token != nullptr ? token : ""));
  std::optional<absl::Status> last;
  for (;; editor->AwaitNews()) {
    const absl::StatusOr<std::optional<std::string>> file =
        editor->FetchIfSaved();
    if (!file.ok() && !last) return file.status();
    if (!file.ok() && last->code() != file.status().code()) {
      Report("warning",
             absl::StrCat(file.status().message(), "; trying again"));
    }
    last = file.status();
    if (!file.ok() || !*file) continue;
    absl::Status sent = Send(client, arguments, **file);
    if (!arguments.follow || (!sent.ok() && !absl::IsInvalidArgument(sent))) {
      return sent;
    }
    if (!sent.ok()) Report("warning", sent.message());
  }
}

absl::Status Sync(const client::Client& client,
                  const SyncArguments& arguments) {
  if (IsWebAddress(arguments.input)) return SyncWithEditor(client, arguments);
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

}  // namespace

void AddSync(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "sync", Sync, "Make a session match a scene file, by one batch",
      "  lintel sync house layout.json --follow\n"
      "  lintel sync house http://localhost:3000/scene/ID --follow");
  AddSessionId(command, arguments.session);
  AddSceneFile(command, arguments.input)->required();
  command.add_flag(
      "--follow", arguments.follow,
      "Do so again each time that the file, or the editor's scene, is saved");
  command.add_flag("--force", arguments.force,
                   "Accept a file with no nodes, which deletes them all");
  AddReadingFlags(command, arguments.reading);
}

}  // namespace lintel::cli
