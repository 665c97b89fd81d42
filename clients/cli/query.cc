#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"

namespace lintel::cli {
namespace {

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

}  // namespace

absl::Status Query(const client::Client& client, const Arguments& arguments) {
  const auto nodes =
      client.Query(arguments.session, arguments.query, arguments.subtree);
  if (!nodes.ok()) return nodes.status();
  if (!arguments.json) Print(RowOf("ID", "KIND", "WORLD POSITION", "SIZE"));
  for (const v1::NodeReport& node : *nodes) {
    Print(arguments.json ? ToJson(node) : RowOf(node));
  }
  return absl::OkStatus();
}

absl::Status RunClock(const client::Client& client,
                      const Arguments& arguments) {
  v1::UpdateClockRequest request = arguments.clock;
  request.set_session_id(arguments.session);
  const absl::StatusOr<v1::Clock> clock = client.UpdateClock(request);
  if (!clock.ok()) return clock.status();
  Print(arguments.json
            ? ToJson(*clock)
            : absl::StrFormat("step %d, %.3f s, %s", clock->step(),
                              clock->time(),
                              clock->playing() ? "playing" : "paused"));
  return absl::OkStatus();
}

}  // namespace lintel::cli
