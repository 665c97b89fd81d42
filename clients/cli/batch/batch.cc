#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <set>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "clients/cli/batch/processes.h"
#include "clients/cli/batch/report.h"
#include "clients/cli/batch/work.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "clients/cli/outputs.h"
#include "formats/files.h"
#include "formats/json/text.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

namespace fs = std::filesystem;

// Shows progress as a bar if standard error is a terminal, and otherwise as one
// line for each scene that is built.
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

absl::StatusOr<std::vector<BatchScene>> ScenesOf(
    const BatchArguments& arguments, Processes& processes) {
  std::vector<std::string> sessions;
  if (arguments.sessions) {
    RETURN_IF_ERROR(
        processes.Start(0, [&] { return ListSessionIds(arguments.remote); }));
    ASSIGN_OR_RETURN(const std::string ids, processes.Await().second);
    sessions = absl::StrSplit(ids, '\n', absl::SkipEmpty());
  }
  return FindScenes(arguments, sessions);
}

// Removes the half-written files of workers that were killed, and the old
// outputs of scenes that now fail. Other shards' files are left alone.
void RemoveLeftovers(const BatchArguments& arguments,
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

absl::Status BuildAll(const BatchArguments& arguments,
                      const std::vector<BatchScene>& scenes,
                      Processes& processes, Journal& journal,
                      Progress& progress) {
  ASSIGN_OR_RETURN(const std::string fingerprint, FingerprintOf(arguments));
  const size_t workers = arguments.threads;
  for (size_t next = 0; next < scenes.size() || processes.running() > 0;) {
    if (next < scenes.size() && processes.running() < workers) {
      const auto last = journal.entries().find(AsUtf8(scenes[next].name));
      RETURN_IF_ERROR(processes.Start(next, [&] {
        return BuildScene(
            arguments, fingerprint, scenes[next],
            last != journal.entries().end() ? last->second : batch::Entry());
      }));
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
    RETURN_IF_ERROR(journal.Add(std::move(entry)));
  }
  return absl::OkStatus();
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

absl::Status BuildBatch(const BatchArguments& arguments) {
  const fs::path folder = arguments.output;
  RETURN_IF_ERROR(CheckOutput("." + arguments.format, arguments));
  // The report of --compare is read first, because this run may overwrite it.
  ASSIGN_OR_RETURN(const Entries old, arguments.compare.empty()
                                          ? Entries()
                                          : ReadReport(arguments.compare));
  Processes processes(arguments.timeout, MemoryPerScene(arguments));
  ASSIGN_OR_RETURN(const auto scenes, ScenesOf(arguments, processes));
  RETURN_IF_ERROR(CheckNoInputIsAnOutput(folder, scenes));

  std::error_code reported_by_the_journal;
  fs::create_directories(folder, reported_by_the_journal);
  const std::string report =
      folder / (arguments.shard_count == 1
                    ? "report.jsonl"
                    : absl::StrCat("report-", arguments.shard, "-of-",
                                   arguments.shard_count, ".jsonl"));
  ASSIGN_OR_RETURN(Journal journal, Journal::Open(report));
  Progress progress(scenes.size());
  RETURN_IF_ERROR(BuildAll(arguments, scenes, processes, journal, progress));
  std::vector<std::string> names;
  names.reserve(scenes.size());
  for (const BatchScene& scene : scenes) names.push_back(AsUtf8(scene.name));
  RETURN_IF_ERROR(journal.Finish(names));
  RemoveLeftovers(arguments, scenes, journal.entries());
  absl::Status status = progress.Finish(report);
  if (arguments.compare.empty()) return status;
  const std::vector<std::string> differences =
      Differences(old, journal.entries());
  for (const std::string& line : differences) Print(Printable(line));
  if (differences.empty()) Print("nothing differs from " + arguments.compare);
  return status;
}

void AddShard(CLI::App& command, BatchArguments& arguments) {
  const auto parse = [&arguments](const std::string& text) {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(text, absl::MaxSplits('/', 1));
    if (!absl::SimpleAtoi(parts.first, &arguments.shard) ||
        !absl::SimpleAtoi(parts.second, &arguments.shard_count) ||
        arguments.shard < 0 || arguments.shard >= arguments.shard_count) {
      throw CLI::ValidationError("--shard",
                                 "must be I/N, with I from 0 to N - 1");
    }
  };
  command
      .add_option_function<std::string>("--shard", parse,
                                        "Build only this share of the scenes")
      ->type_name("I/N");
}

}  // namespace

void AddBatch(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "batch", BuildBatch,
      "Build many scenes, and skip those that have not changed",
      "  lintel batch scenes/ -o models/\n"
      "  lintel batch house.json -o models/ --variants sizes.csv\n"
      "  lintel batch 'projects/*/plan.json' -o models/ --shard 0/8");
  command.add_option("INPUT", arguments.inputs,
                     "Scene files, folders of them, and quoted patterns");
  AddText(command, "--manifest", "FILE", arguments.manifest,
          "A list of scene files, one a line");
  command.add_flag("--sessions", arguments.sessions,
                   "Every session of the server");
  AddText(command, "-o,--output", "DIR", arguments.output,
          "The folder for the outputs and the report")
      ->required();
  command.add_option("--format", arguments.format, "The suffix of the outputs")
      ->check([](const std::string& suffix) {
        return suffix.find('/') == std::string::npos &&
                       FormatOfName("." + suffix).ok()
                   ? ""
                   : "must be a format's suffix, such as glb or lintel.json";
      })
      ->capture_default_str();
  AddSetFlag(command, arguments);
  AddText(command, "--variants", "CSV", arguments.variants,
          "Build each scene once for each row of this table of parameters");
  AddReadingFlags(command, arguments.reading);
  AddThreads(command, arguments.threads);
  AddDuration(command, "--timeout", arguments.timeout,
              "The longest that one scene may take");
  AddParsed(command, "--memory", "BYTES", ParseNumber, arguments.memory,
            "The most that one scene may use")
      ->default_str("4e9, or its share of all if that is less");
  AddShard(command, arguments);
  AddText(command, "--compare", "REPORT", arguments.compare,
          "List what has changed since this report");
  AddRemoteFlags(command, arguments.remote);
  AddExportFlags(command, arguments);
  AddAnalysisFlags(command, arguments);
  AddLibraryFlags(command, arguments);
  AddBuildLimits(command, arguments.limits);
}

}  // namespace lintel::cli
