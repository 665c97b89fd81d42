#include "analysis/answers.h"

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "clients/cli/outputs.h"
#include "formats/csv/csv.h"
#include "formats/json/extensions.h"

namespace lintel::cli {
namespace {

using Row = std::vector<std::string>;

// A name that is a file's stands for that file, and any other for a session.
template <typename Request>
auto Ask(const Arguments& arguments, Request request)
    -> decltype(client::Client().Ask(request)) {
  if constexpr (requires { request.scope(); }) {
    *request.mutable_scope() = arguments.exporting.scope();
  }
  const std::string& source = arguments.input;
  if (std::error_code ignored;
      source != "-" && !std::filesystem::is_regular_file(source, ignored) &&
      !absl::StrContains(source, '/') && !source.ends_with(".json")) {
    request.set_session_id(source);
    const absl::StatusOr<client::Client> client = Connect(arguments.remote);
    if (!client.ok()) return client.status();
    return client->Ask(request);
  }
  absl::StatusOr<std::string> bytes = ReadFile(source);
  if (!bytes.ok()) return bytes.status();
  Diagnostics warnings;
  absl::StatusOr<Scene> scene =
      ReadSceneFor(arguments, *std::move(bytes), arguments.units, warnings);
  if (!scene.ok()) return InFile(source, scene.status());
  for (const Diagnostic& warning : warnings) Report("warning", warning.message);
  World world(*arguments.engine, *std::move(scene));
  world.Update();
  return Answer(Model::Capture(world), request);
}

size_t WidthOf(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

// Columns from `first_figure` on are set to the right. One with nothing under
// its heading is left out.
void PrintTable(std::vector<Row> rows, size_t first_figure) {
  std::vector<std::string> lines(rows.size());
  for (size_t column = 0; column < rows.front().size(); ++column) {
    size_t width = 0;
    for (Row& row : rows) {
      width = std::max(width, WidthOf(row[column] = Printable(row[column])));
    }
    if (rows.size() > 1 &&
        std::all_of(rows.begin() + 1, rows.end(),
                    [&](const Row& row) { return row[column].empty(); })) {
      continue;
    }
    for (size_t i = 0; i < rows.size(); ++i) {
      const std::string gap(width - WidthOf(rows[i][column]), ' ');
      absl::StrAppend(
          &lines[i],
          column < first_figure ? rows[i][column] + gap : gap + rows[i][column],
          "  ");
    }
  }
  for (const std::string& line : lines) {
    Print(absl::StripTrailingAsciiWhitespace(line));
  }
}

std::string Figure(double value) {
  return value == 0 ? "" : absl::StrFormat("%.3f", value);
}

// As JSON, or else by `show`.
template <typename Response, typename Show>
absl::Status PrintAnswer(const Arguments& arguments,
                         const absl::StatusOr<Response>& answer, Show show) {
  if (answer.ok()) arguments.json ? Print(ToJson(*answer)) : show(*answer);
  return answer.status();
}

void PrintClashes(
    const google::protobuf::RepeatedPtrField<v1::Diagnostic>& clashes) {
  for (const v1::Diagnostic& clash : clashes) Print(Printable(clash.message()));
}

}  // namespace

absl::Status ShowQuantities(const Arguments& arguments) {
  v1::ComputeQuantitiesRequest request;
  *request.mutable_group_by() = arguments.exporting.group_by();
  return PrintAnswer(
      arguments, Ask(arguments, request),
      [&](const v1::ComputeQuantitiesResponse& quantities) {
        if (arguments.csv) {
          std::cout << ToCsv(quantities) << std::flush;
          return;
        }
        std::vector<Row> rows = {{"LEVEL", "KIND", "NODE", "NAME", "MATERIAL",
                                  "COUNT", "LENGTH m", "GROSS m²", "NET m²",
                                  "VOLUME m³"}};
        for (const v1::Quantity& row : quantities.rows()) {
          rows.push_back({row.level(), row.kind(), row.node(), row.name(),
                          row.material(), std::to_string(row.count()),
                          Figure(row.length()), Figure(row.gross_area()),
                          Figure(row.net_area()), Figure(row.volume())});
        }
        PrintTable(std::move(rows), 5);
      });
}

absl::Status ShowRooms(const Arguments& arguments) {
  return PrintAnswer(
      arguments, Ask(arguments, v1::FindRoomsRequest()),
      [](const v1::FindRoomsResponse& found) {
        std::vector<Row> rows = {{"LEVEL", "ID", "NAME", "AREA m²",
                                  "PERIMETER m", "DOORS", "WINDOWS", "HEIGHT m",
                                  "VOLUME m³"}};
        for (const v1::Node& node : found.rooms()) {
          const v1::Room& room = node.room();
          rows.push_back({node.parent(), node.id(), node.name(),
                          Figure(room.area()), Figure(room.perimeter()),
                          std::to_string(room.doors_size()),
                          std::to_string(room.windows_size()),
                          Figure(room.clear_height()), Figure(room.volume())});
        }
        PrintTable(std::move(rows), 3);
      });
}

absl::Status ShowClashes(const Arguments& arguments) {
  return PrintAnswer(arguments, Ask(arguments, v1::FindClashesRequest()),
                     [](const v1::FindClashesResponse& found) {
                       found.clashes().empty() ? Print("nothing clashes")
                                               : PrintClashes(found.clashes());
                     });
}

absl::Status CheckPlacement(const Arguments& arguments) {
  v1::CheckPlacementRequest request;
  if (const absl::Status parsed =
          ParseWithExtensions(arguments.query, *request.mutable_node());
      !parsed.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat("NODE is not a node: ", parsed.message()));
  }
  return PrintAnswer(arguments, Ask(arguments, request),
                     [](const v1::CheckPlacementResponse& answer) {
                       Print(answer.fits() ? "it fits" : "it does not fit");
                       PrintClashes(answer.clashes());
                     });
}

absl::Status CastRay(const Arguments& arguments) {
  return PrintAnswer(
      arguments, Ask(arguments, arguments.ray),
      [](const v1::CastRayResponse& answer) {
        const v1::CastRayResponse::Hit& hit = answer.hit();
        Print(!answer.has_hit()
                  ? "it hits nothing"
                  : absl::StrFormat(
                        "%s (%s, %s) at %.3f, %.3f, %.3f, after %.3f m",
                        Printable(hit.node()), hit.kind(),
                        Printable(hit.slot()), hit.point().x(), hit.point().y(),
                        hit.point().z(), hit.distance()));
      });
}

}  // namespace lintel::cli
