#include "clients/cli/batch/report.h"

#include <cerrno>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "clients/cli/io.h"
#include "google/protobuf/json/json.h"

namespace lintel::cli {
namespace {

absl::Status ForEachLine(
    const std::string& path,
    absl::FunctionRef<void(batch::Entry, std::string)> visit) {
  std::ifstream file(path);
  if (!file) return absl::ErrnoToStatus(errno, "cannot read " + path);
  for (std::string line; std::getline(file, line);) {
    batch::Entry entry;
    if (google::protobuf::json::JsonStringToMessage(
            line, &entry, {.ignore_unknown_fields = true})
            .ok() &&
        !entry.scene().empty()) {
      visit(std::move(entry), line);
    }
  }
  return file.bad() ? absl::ErrnoToStatus(errno, "cannot read " + path)
                    : absl::OkStatus();
}

void Keep(batch::Entry entry, Entries& entries) {
  entry.clear_warnings();
  // A copy has none of the room that the warnings took.
  entries[entry.scene()] = entry;
}

std::string Describe(const batch::Entry& entry) {
  if (entry.status() != kBuilt) return "failed";
  return absl::StrCat(entry.nodes(), " nodes and ",
                      static_cast<uint64_t>(entry.triangles()), " triangles");
}

}  // namespace

absl::StatusOr<Entries> ReadReport(const std::string& path) {
  Entries entries;
  absl::Status status =
      ForEachLine(path, [&](batch::Entry entry, const std::string&) {
        Keep(std::move(entry), entries);
      });
  if (!status.ok()) return status;
  return entries;
}

std::vector<std::string> Differences(const Entries& before,
                                     const Entries& after) {
  std::vector<std::string> lines;
  for (const auto& [scene, entry] : after) {
    const auto old = before.find(scene);
    if (old == before.end()) {
      lines.push_back(absl::StrCat("new: ", scene));
    } else if (old->second.hash() != entry.hash()) {
      lines.push_back(absl::StrCat("changed: ", scene, ": was ",
                                   Describe(old->second), ", now ",
                                   Describe(entry)));
    }
  }
  for (const auto& [scene, entry] : before) {
    if (!after.contains(scene)) lines.push_back(absl::StrCat("gone: ", scene));
  }
  return lines;
}

absl::StatusOr<Journal> Journal::Open(const std::string& path) {
  Journal journal;
  journal.path_ = path;
  journal.file_.open(path, std::ios::app);
  // It ends any line that was cut short.
  if (!(journal.file_ << '\n' << std::flush)) {
    return absl::ErrnoToStatus(errno, "cannot write " + path);
  }
  absl::StatusOr<Entries> entries = ReadReport(path);
  if (!entries.ok()) return entries.status();
  journal.entries_ = *std::move(entries);
  return journal;
}

absl::Status Journal::Add(batch::Entry entry) {
  if (!(file_ << ToJson(entry) << '\n' << std::flush)) {
    return absl::ErrnoToStatus(errno, "cannot write " + path_);
  }
  Keep(std::move(entry), entries_);
  return absl::OkStatus();
}

absl::Status Journal::Finish(const std::vector<std::string>& scenes) {
  std::map<std::string, std::string> lines;
  absl::Status status =
      ForEachLine(path_, [&](const batch::Entry& entry, std::string line) {
        lines[entry.scene()] = std::move(line);
      });
  if (!status.ok()) return status;
  std::string text;
  Entries kept;
  for (const std::string& scene : scenes) {
    absl::StrAppend(&text, lines[scene], "\n");
    kept.insert(entries_.extract(scene));
  }
  entries_ = std::move(kept);
  return WriteFile(path_, text);
}

}  // namespace lintel::cli
