#include "clients/cli/batch/report.h"

#include <cerrno>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "clients/cli/io.h"
#include "google/protobuf/json/json.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

// Calls `visit` with each entry of a report, and the line that it came from.
absl::Status ForEachEntry(
    const std::string& path,
    absl::FunctionRef<void(batch::Entry, std::string_view)> visit) {
  return ReadLines(path, [&](std::string_view line) {
    batch::Entry entry;
    const absl::Status parsed = google::protobuf::json::JsonStringToMessage(
        line, &entry, {.ignore_unknown_fields = true});
    if (parsed.ok() && !entry.scene().empty()) visit(std::move(entry), line);
    return absl::OkStatus();
  });
}

void Keep(batch::Entry entry, Entries& entries) {
  entry.clear_warnings();
  // The entry is copied, since a move would keep the memory of its warnings.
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
  RETURN_IF_ERROR(ForEachEntry(path, [&](batch::Entry entry, std::string_view) {
    Keep(std::move(entry), entries);
  }));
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
  // This newline ends any line that an interrupted run left unfinished.
  if (!(journal.file_ << '\n' << std::flush)) {
    return absl::ErrnoToStatus(errno, "cannot write " + path);
  }
  ASSIGN_OR_RETURN(Entries entries, ReadReport(path));
  journal.entries_ = std::move(entries);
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
  RETURN_IF_ERROR(ForEachEntry(
      path_, [&](const batch::Entry& entry, std::string_view line) {
        lines[entry.scene()] = line;
      }));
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
