#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

struct QueryArguments {
  std::string session;
  std::string query;
  std::string subtree;
  bool json = false;
};

std::string RowOf(std::string_view id, std::string_view kind,
                  std::string_view position, std::string_view size) {
  return absl::StrFormat("%-24s %-14s %-28s %s", id, kind, position, size);
}

std::string RowOf(const v1::NodeReport& node) {
  const auto& matrix = node.world_matrix();
  const v1::Vector& min = node.bounds().min();
  const v1::Vector& max = node.bounds().max();
  return RowOf(absl::Utf8SafeCEscape(node.id()), node.kind(),
               matrix.empty() ? "disabled"
                              : absl::StrFormat("%.3f, %.3f, %.3f", matrix[12],
                                                matrix[13], matrix[14]),
               node.has_bounds()
                   ? absl::StrFormat("%.3f x %.3f x %.3f", max.x() - min.x(),
                                     max.y() - min.y(), max.z() - min.z())
                   : "-");
}

absl::Status Query(const client::Client& client,
                   const QueryArguments& arguments) {
  ASSIGN_OR_RETURN(
      const auto nodes,
      client.Query(arguments.session, arguments.query, arguments.subtree));
  if (!arguments.json) Print(RowOf("ID", "KIND", "WORLD POSITION", "SIZE"));
  for (const v1::NodeReport& node : nodes) {
    Print(arguments.json ? ToJson(node) : RowOf(node));
  }
  return absl::OkStatus();
}

}  // namespace

void AddQuery(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "query", Query, "List the nodes that a query selects",
      "  lintel query house 'Door, Window'\n"
      "  lintel query house Wall+_Mesh-motion --subtree ground --json");
  AddSessionId(command, arguments.session);
  command
      .add_option("EXPRESSION", arguments.query,
                  "Archetypes, with +COMPONENT to require one and -COMPONENT "
                  "to exclude it")
      ->required();
  AddSubtree(command, arguments.subtree);
  command.add_flag("--json", arguments.json,
                   "One node a line, with its authored and derived values");
}

}  // namespace lintel::cli
