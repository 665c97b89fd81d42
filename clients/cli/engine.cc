#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "kernel/schedule/cards.h"

namespace lintel::cli {
namespace {

void PrintList(std::string_view label,
               const google::protobuf::RepeatedPtrField<std::string>& items) {
  if (items.empty()) return;
  Print(absl::StrFormat("  %-11s %s", label, absl::StrJoin(items, ", ")));
}

// What the server says, if one is named; and otherwise what this program has.
template <typename Response>
absl::StatusOr<Response> Ask(
    const Arguments& arguments, Response (*local)(const Engine&),
    absl::StatusOr<Response> (client::Client::*remote)() const) {
  if (!arguments.remote.named) return local(*arguments.engine);
  const absl::StatusOr<client::Client> client = Connect(arguments.remote);
  if (!client.ok()) return client.status();
  return (*client.*remote)();
}

}  // namespace

absl::Status ShowSystems(const Arguments& arguments) {
  const auto response =
      Ask(arguments, ListSystems, &client::Client::ListSystems);
  if (!response.ok()) return response.status();
  if (arguments.graph != Graph::kNone) {
    const std::string& text =
        arguments.graph == Graph::kDot ? response->dot() : response->mermaid();
    Print(absl::StripSuffix(text, "\n"));
    return absl::OkStatus();
  }
  for (const v1::SystemCard& card : response->systems()) {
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

absl::Status ShowPlugins(const Arguments& arguments) {
  const auto response =
      Ask(arguments, ListPlugins, &client::Client::ListPlugins);
  if (!response.ok()) return response.status();
  for (const v1::PluginCard& card : response->plugins()) {
    Print(arguments.json ? ToJson(card) : card.name());
    if (arguments.json) continue;
    PrintList("archetypes", card.archetypes());
    PrintList("components", card.components());
    PrintList("resources", card.resources());
    PrintList("systems", card.systems());
  }
  return absl::OkStatus();
}

}  // namespace lintel::cli
