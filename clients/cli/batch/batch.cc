#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <set>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "clients/cli/batch/processes.h"
#include "clients/cli/batch/report.h"
#include "clients/cli/batch/work.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "clients/cli/outputs.h"
#include "server/process/container.h"

namespace lintel::cli {
namespace {

namespace fs = std::filesystem;

// A bar on a terminal, and elsewhere a line for each scene that is built.
class Progress {
 public:
  explicit Progress(size_t total) : total_(total) {}

  void CountUnchanged() {
    ++unchanged_;
    DrawBar();
  }

  void Count(const batch::Entry& entry) {
    ClearBar();
    if (entry.status() == kFailed) {
      ++failed_;
      Report("warning", absl::StrCat(entry.scene(), ": ", entry.error()));
    } else {
      ++built_;
      if (!has_bar_) {
        Print(absl::StrCat("[", done(), "/", total_, "] ",
                           Printable(entry.output())));
      }
    }
    DrawBar();
  }

  absl::Status Finish(const std::string& report) const {
    ClearBar();
    Print(absl::StrFormat("%d built, %d unchanged, %d failed; the report is %s",
                          built_, unchanged_, failed_, report));
    if (failed_ == 0) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat(failed_, " of ", total_, " scenes failed"));
  }

 private:
  size_t done() const { return built_ + unchanged_ + failed_; }

  void DrawBar() const {
    constexpr size_t kWidth = 40;
    if (!has_bar_) return;
    std::cerr << absl::StrFormat("\r[%-*s] %d/%d", kWidth,
                                 std::string(kWidth * done() / total_, '#'),
                                 done(), total_);
  }
  void ClearBar() const {
    if (has_bar_) std::cerr << "\r\x1b[K";
  }

  const size_t total_;
  const bool has_bar_ = isatty(STDERR_FILENO) != 0;
  size_t built_ = 0;
  size_t unchanged_ = 0;
  size_t failed_ = 0;
};

// Together, the workers must not take a container past its limit.
double MemoryPerScene(const Arguments& arguments) {
  return arguments.batch.memory.value_or(
      std::min(4e9, 0.9 * server::AvailableBytes() / arguments.threads));
}

absl::StatusOr<std::vector<BatchScene>> ScenesOf(const Arguments& arguments,
                                                 Processes& processes) {
  std::vector<std::string> sessions;
  if (arguments.batch.sessions) {
    absl::Status started =
        processes.Start(0, [&] { return ListSessionIds(arguments.remote); });
    const absl::StatusOr<std::string> ids =
        started.ok() ? processes.Await().second : started;
    if (!ids.ok()) return ids.status();
    sessions = absl::StrSplit(*ids, '\n', absl::SkipEmpty());
  }
  return FindScenes(arguments.batch, sessions, arguments.output);
}

// What killed workers left half written, and the outputs of scenes that have
// since failed. Other shards' files are left alone.
void RemoveLeftovers(const Arguments& arguments,
                     const std::vector<BatchScene>& scenes,
                     const Entries& entries) {
  const fs::path folder = arguments.output;
  std::error_code ignored;
  std::set<fs::path> outputs;
  for (const BatchScene& scene : scenes) {
    outputs.insert(folder / scene.output);
    if (entries.at(AsUtf8(scene.name)).status() == kFailed) {
      fs::remove(folder / PathWithoutLevels(scene.output, arguments), ignored);
    }
  }
  std::error_code error;
  for (fs::recursive_directory_iterator next(folder, error), end;
       !error && next != end; next.increment(error)) {
    const fs::path& path = next->path();
    if (path.extension() == ".part" &&
        outputs.contains(path.parent_path() / path.stem().stem())) {
      fs::remove(path, ignored);
    }
  }
}

absl::Status BuildAll(const Arguments& arguments,
                      const std::vector<BatchScene>& scenes,
                      Processes& processes, Journal& journal,
                      Progress& progress) {
  const absl::StatusOr<std::string> recipe = RecipeOf(arguments);
  absl::Status status = recipe.status();
  const size_t workers = arguments.threads;
  for (size_t next = 0;
       status.ok() && (next < scenes.size() || processes.running() > 0);) {
    if (next < scenes.size() && processes.running() < workers) {
      const auto last = journal.entries().find(AsUtf8(scenes[next].name));
      status = processes.Start(next, [&] {
        return BuildScene(
            arguments, *recipe, scenes[next],
            last != journal.entries().end() ? last->second : batch::Entry());
      });
      ++next;
      continue;
    }
    const auto [index, result] = processes.Await();
    if (result.ok() && result->empty()) {
      progress.CountUnchanged();
      continue;
    }
    batch::Entry entry;
    if (!result.ok() || !entry.ParseFromString(*result)) {
      if (const auto last = journal.entries().find(AsUtf8(scenes[index].name));
          last != journal.entries().end()) {
        RemoveFiles(arguments.output, scenes[index], last->second);
      }
      entry.Clear();
      entry.set_status(kFailed);
      entry.set_error(result.ok() ? "its worker's answer is damaged"
                                  : AsUtf8(result.status().message()));
    }
    entry.set_scene(AsUtf8(scenes[index].name));
    progress.Count(entry);
    status = journal.Add(std::move(entry));
  }
  return status;
}

absl::Status CheckNoInputIsAnOutput(const fs::path& folder,
                                    const std::vector<BatchScene>& scenes) {
  std::error_code ignored;
  for (const BatchScene& scene : scenes) {
    if (!fs::equivalent(scene.path, folder / scene.output, ignored)) continue;
    return absl::InvalidArgumentError(
        scene.path + " would be its own output; give another folder to -o");
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status BuildBatch(const Arguments& arguments) {
  const BatchOptions& options = arguments.batch;
  const fs::path folder = arguments.output;
  if (absl::Status valid = CheckOutput("." + options.format, arguments);
      !valid.ok()) {
    return valid;
  }
  // First, since it may be the very report that this run replaces.
  const absl::StatusOr<Entries> old =
      options.compare.empty() ? Entries() : ReadReport(options.compare);
  if (!old.ok()) return old.status();
  Processes processes(options.timeout, MemoryPerScene(arguments));
  const absl::StatusOr<std::vector<BatchScene>> scenes =
      ScenesOf(arguments, processes);
  absl::Status status =
      scenes.ok() ? CheckNoInputIsAnOutput(folder, *scenes) : scenes.status();
  if (!status.ok()) return status;

  std::error_code reported_by_the_journal;
  fs::create_directories(folder, reported_by_the_journal);
  const std::string report =
      folder / (options.shard_count == 1
                    ? "report.jsonl"
                    : absl::StrCat("report-", options.shard, "-of-",
                                   options.shard_count, ".jsonl"));
  absl::StatusOr<Journal> journal = Journal::Open(report);
  Progress progress(scenes->size());
  status = journal.ok()
               ? BuildAll(arguments, *scenes, processes, *journal, progress)
               : journal.status();
  std::vector<std::string> names;
  for (const BatchScene& scene : *scenes) names.push_back(AsUtf8(scene.name));
  if (status.ok()) status = journal->Finish(names);
  if (!status.ok()) return status;
  RemoveLeftovers(arguments, *scenes, journal->entries());
  status = progress.Finish(report);
  if (options.compare.empty()) return status;
  const std::vector<std::string> differences =
      Differences(*old, journal->entries());
  for (const std::string& line : differences) Print(Printable(line));
  if (differences.empty()) Print("nothing differs from " + options.compare);
  return status;
}

}  // namespace lintel::cli
