#include <memory>
#include <string>
#include <vector>

#include "absl/container/btree_set.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

struct WatchArguments {
  std::string session;
  client::WatchOptions options;
  bool json = false;
  bool once = false;
};

std::string NamesOfChanged(const v1::SceneUpdate& update,
                           const client::Mirror& mirror) {
  constexpr size_t kMostNames = 6;
  absl::btree_set<uint32_t> handles(update.poses().handles().begin(),
                                    update.poses().handles().end());
  handles.insert(update.poses().scaled_handles().begin(),
                 update.poses().scaled_handles().end());
  for (const v1::NodeUpdate& node : update.nodes()) {
    handles.insert(node.handle());
  }
  std::vector<std::string> names;
  for (const uint32_t handle : handles) {
    if (names.size() == kMostNames) {
      names.push_back(absl::StrCat(handles.size() - kMostNames, " more"));
      break;
    }
    names.push_back(absl::Utf8SafeCEscape(mirror.FindNode(handle)->state.id()));
  }
  return absl::StrJoin(names, ", ");
}

void Describe(const v1::SceneUpdate& update, size_t bytes,
              const client::Mirror& mirror) {
  const std::string what =
      update.reset()
          ? absl::StrCat("snapshot of ", mirror.node_count(), " nodes")
          : NamesOfChanged(update, mirror);
  const uint64_t step = update.clock().step();
  Print(absl::StrCat("revision ", update.revision(),
                     step > 0 ? absl::StrCat(", step ", step) : "", ": ", what,
                     what.empty() ? "(" : " (", "meshes ", update.meshes_size(),
                     ", poses ", update.poses().handles_size(), ", removed ",
                     update.removed_size(), ", ", bytes, " bytes)"));
  for (const v1::NodeUpdate& node : update.nodes()) {
    ReportWarnings(node.diagnostics().diagnostics());
  }
}

absl::Status Watch(const client::Client& client,
                   const WatchArguments& arguments) {
  client::Mirror mirror;
  const std::unique_ptr<client::Viewer> viewer =
      client.Watch(arguments.session, mirror, arguments.options);
  do {
    const size_t before = viewer->bytes_received();
    ASSIGN_OR_RETURN(const v1::SceneUpdate update, viewer->Next());
    if (arguments.json) {
      Print(ToJson(update));
    } else {
      Describe(update, viewer->bytes_received() - before, mirror);
    }
  } while (!arguments.once);
  return absl::OkStatus();
}

}  // namespace

void AddWatch(const Commands& commands) {
  auto [command, arguments] =
      commands.Add("watch", Watch, "Print a session's updates as they come",
                   "  lintel watch house\n"
                   "  lintel watch house --json --authored --once");
  AddSessionId(command, arguments.session);
  client::WatchOptions& options = arguments.options;
  command.add_flag("--json", arguments.json,
                   "One whole update a line, as JSON");
  command.add_flag("--authored", options.include_authored,
                   "Include what clients have set");
  command.add_flag("--compress", options.compress, "Ask for packed meshes");
  command.add_flag("--once", arguments.once, "Stop after the snapshot");
  command.add_option("--query", options.query,
                     "Only the nodes that this selects");
  AddSubtree(command, options.subtree);
}

}  // namespace lintel::cli
