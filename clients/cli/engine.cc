#include <string>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "kernel/schedule/cards.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

// The arguments of a command that prints cards, which are the descriptions of
// an engine's systems or plugins.
struct CardArguments : SceneArguments {
  Remote remote;
  bool json = false;
};

enum class Graph { kNone, kDot, kMermaid };

struct SystemsArguments : CardArguments {
  Graph graph = Graph::kNone;
};

void PrintList(std::string_view label,
               const google::protobuf::RepeatedPtrField<std::string>& items) {
  if (items.empty()) return;
  Print(absl::StrFormat("  %-11s %s", label, absl::StrJoin(items, ", ")));
}

// Calls `remote` on the server if the user named one, and otherwise calls
// `local` on this program's own engine.
template <typename Response>
absl::StatusOr<Response> Ask(
    const CardArguments& arguments, Response (*local)(const Engine&),
    absl::StatusOr<Response> (client::Client::*remote)() const) {
  if (!arguments.remote.named) return local(*arguments.engine);
  const absl::StatusOr<client::Client> client = Connect(arguments.remote);
  if (!client.ok()) return client.status();
  return (*client.*remote)();
}

absl::Status ShowSystems(const SystemsArguments& arguments) {
  ASSIGN_OR_RETURN(const auto response,
                   Ask(arguments, ListSystems, &client::Client::ListSystems));
  if (arguments.graph != Graph::kNone) {
    const std::string& text =
        arguments.graph == Graph::kDot ? response.dot() : response.mermaid();
    Print(absl::StripSuffix(text, "\n"));
    return absl::OkStatus();
  }
  for (const v1::SystemCard& card : response.systems()) {
    if (arguments.json) {
      Print(ToJson(card));
      continue;
    }
    Print(absl::StrFormat(
        "%s (%s, of the plugin %s)\n  %-11s %s", card.name(),
        card.phase() == v1::SystemCard::PHASE_STEP ? "step" : "build",
        card.plugin(), "query", card.query()));
    PrintList("reads", card.reads());
    PrintList("writes", card.writes());
    PrintList("after", card.after());
  }
  return absl::OkStatus();
}

absl::Status ShowPlugins(const CardArguments& arguments) {
  ASSIGN_OR_RETURN(const auto response,
                   Ask(arguments, ListPlugins, &client::Client::ListPlugins));
  for (const v1::PluginCard& card : response.plugins()) {
    Print(arguments.json ? ToJson(card) : card.name());
    if (arguments.json) continue;
    PrintList("archetypes", card.archetypes());
    PrintList("components", card.components());
    PrintList("resources", card.resources());
    PrintList("systems", card.systems());
  }
  return absl::OkStatus();
}

void AddCardFlags(CLI::App& command, CardArguments& arguments) {
  command.add_flag("--json", arguments.json, "One a line, as JSON");
  AddRemoteFlags(command, arguments.remote);
}

}  // namespace

void AddSystems(const Commands& commands) {
  auto [command, arguments] =
      commands.Add("systems", ShowSystems,
                   "List this program's systems, or a server's, in order",
                   "  lintel systems\n"
                   "  lintel systems --graph dot | dot -Tsvg > systems.svg");
  AddChoice(command, "--graph",
            {{"dot", Graph::kDot}, {"mermaid", Graph::kMermaid}},
            arguments.graph, "Print their graph instead");
  AddCardFlags(command, arguments);
}

void AddPlugins(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "plugins", ShowPlugins, "List this program's plugins, or a server's",
      "  lintel plugins --server 127.0.0.1:7450");
  AddCardFlags(command, arguments);
}

}  // namespace lintel::cli
