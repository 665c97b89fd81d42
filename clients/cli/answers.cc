#include "analysis/answers.h"

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "analysis/check/check.h"
#include "analysis/describe.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "clients/cli/outputs.h"
#include "formats/csv/csv.h"
#include "formats/json/extensions.h"
#include "formats/json/text.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

using Row = std::vector<std::string>;

// The arguments that all the commands in this file have.
struct AnswerArguments : SceneArguments {
  // The path of a scene file, or the id of a session on the server `remote`.
  std::string input;
  Remote remote;
  bool json = false;
};

// The arguments of a command whose flags fill in a request.
template <typename Request>
struct Question : AnswerArguments {
  Request request;
};

struct QuantitiesArguments : Question<v1::ComputeQuantitiesRequest> {
  bool csv = false;
};

struct FitArguments : AnswerArguments {
  // The node to try, as Protobuf JSON.
  std::string node;
};

// Answers `request` from a scene file, or else from a session on the server.
// SOURCE is a file if it exists, is "-", has a slash or ends in ".json",
// ".ifc" or ".dxf".
template <typename Request>
auto Ask(const AnswerArguments& arguments, Request request)
    -> decltype(client::Client().Ask(request)) {
  const std::string& source = arguments.input;
  if (std::error_code ignored;
      source != "-" && !std::filesystem::is_regular_file(source, ignored) &&
      !absl::StrContains(source, '/') && !source.ends_with(".json") &&
      !source.ends_with(".ifc") && !source.ends_with(".dxf")) {
    if (!arguments.parameters.empty()) {
      return absl::InvalidArgumentError(
          absl::StrCat("--set is for a scene file, and there is no file ",
                       source, "; change a session with `lintel set`"));
    }
    request.set_session_id(source);
    ASSIGN_OR_RETURN(const client::Client client, Connect(arguments.remote));
    return client.Ask(request);
  }
  ASSIGN_OR_RETURN(std::string bytes, ReadFile(source));
  Diagnostics warnings;
  absl::StatusOr<Scene> scene =
      ReadSceneFor(arguments, std::move(bytes), arguments.reading, warnings);
  if (!scene.ok()) return InFile(source, scene.status());
  for (const Diagnostic& warning : warnings) {
    if (!warning.note) Report("warning", warning.message);
  }
  ASSIGN_OR_RETURN(const auto world, BuildWorld(arguments, *std::move(scene)));
  for (const Diagnostic& warning : world->Unbuilt()) {
    Report("warning", warning.message);
  }
  return Answer(Model::Capture(*world), request);
}

// Prints aligned columns, with the first row as their headings. Columns from
// `first_figure` on are aligned right. A column with no values is left out.
void PrintTable(std::vector<Row> rows, size_t first_figure) {
  std::vector<std::string> lines(rows.size());
  for (size_t column = 0; column < rows.front().size(); ++column) {
    size_t width = 0;
    for (Row& row : rows) {
      width = std::max(width,
                       CountCharacters(row[column] = Printable(row[column])));
    }
    if (rows.size() > 1 &&
        std::all_of(rows.begin() + 1, rows.end(),
                    [&](const Row& row) { return row[column].empty(); })) {
      continue;
    }
    for (size_t i = 0; i < rows.size(); ++i) {
      const std::string gap(width - CountCharacters(rows[i][column]), ' ');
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

// Prints the answer as JSON if --json was given, and otherwise calls `show`.
template <typename Response, typename Show>
absl::Status PrintAnswer(const AnswerArguments& arguments,
                         const absl::StatusOr<Response>& answer, Show show) {
  if (answer.ok()) arguments.json ? Print(ToJson(*answer)) : show(*answer);
  return answer.status();
}

void PrintClashes(
    const google::protobuf::RepeatedPtrField<v1::Diagnostic>& clashes) {
  for (const v1::Diagnostic& clash : clashes) Print(Printable(clash.message()));
}

absl::Status ShowQuantities(const QuantitiesArguments& arguments) {
  return PrintAnswer(
      arguments, Ask(arguments, arguments.request),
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

absl::Status ShowRooms(const Question<v1::FindRoomsRequest>& arguments) {
  return PrintAnswer(
      arguments, Ask(arguments, arguments.request),
      [](const v1::FindRoomsResponse& found) {
        std::vector<Row> rows = {{"LEVEL", "ID", "NAME", "AREA m²",
                                  "PERIMETER m", "DOORS", "WINDOWS", "HEIGHT m",
                                  "VOLUME m³", "USABLE m²"}};
        for (const v1::Node& node : found.rooms()) {
          const v1::Room& room = node.room();
          rows.push_back(
              {node.parent(), node.id(), node.name(), Figure(room.area()),
               Figure(room.perimeter()), std::to_string(room.doors_size()),
               std::to_string(room.windows_size()), Figure(room.clear_height()),
               Figure(room.volume()), Figure(room.usable_area())});
        }
        PrintTable(std::move(rows), 3);
      });
}

absl::Status ShowClashes(const AnswerArguments& arguments) {
  return PrintAnswer(arguments, Ask(arguments, v1::FindClashesRequest()),
                     [](const v1::FindClashesResponse& found) {
                       found.clashes().empty() ? Print("nothing clashes")
                                               : PrintClashes(found.clashes());
                     });
}

// Fails if there are findings, so that a script can tell.
absl::Status ShowFindings(const AnswerArguments& arguments) {
  const auto answer = Ask(arguments, v1::CheckSceneRequest());
  RETURN_IF_ERROR(
      PrintAnswer(arguments, answer, [](const v1::CheckSceneResponse& checked) {
        if (checked.findings().empty()) Print("it passes every check");
        for (const v1::Finding& each : checked.findings()) {
          Print(Printable(absl::StrCat(each.code(), ": ", each.message(), "; ",
                                       each.remedy())));
        }
      }));
  if (answer->findings().empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("the check has ", answer->findings_size(), " finding(s)"));
}

absl::Status ShowDescription(
    const Question<v1::DescribeSceneRequest>& arguments) {
  return PrintAnswer(arguments, Ask(arguments, arguments.request),
                     [](const v1::DescribeSceneResponse& described) {
                       std::cout << described.text() << std::flush;
                     });
}

absl::Status CheckPlacement(const FitArguments& arguments) {
  v1::CheckPlacementRequest request;
  if (const absl::Status parsed =
          ParseWithExtensions(arguments.node, *request.mutable_node());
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

absl::Status CastRay(const Question<v1::CastRayRequest>& arguments) {
  return PrintAnswer(
      arguments, Ask(arguments, arguments.request),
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

// Adds a required flag that takes a vector, such as --from 2,10,2.
void AddVector(CLI::App& command, const std::string& name, v1::Vector& store,
               const std::string& help) {
  const auto parse = [&store](const std::array<double, 3>& xyz) {
    store.set_x(xyz[0]);
    store.set_y(xyz[1]);
    store.set_z(xyz[2]);
  };
  command.add_option_function<std::array<double, 3>>(name, parse, help)
      ->delimiter(',')
      ->type_name("X,Y,Z")
      ->required();
}

void AddAnswerFlags(CLI::App& command, AnswerArguments& arguments) {
  command
      .add_option("SOURCE", arguments.input,
                  "A scene file, or else a session's id")
      ->required();
  command.add_flag("--json", arguments.json, "Print the whole answer as JSON");
  AddSetFlag(command, arguments);
  AddReadingFlags(command, arguments.reading);
  AddLibraryFlags(command, arguments);
  AddBuildLimits(command, arguments.limits);
  AddRemoteFlags(command, arguments.remote);
}

void AddQuantities(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "quantities", ShowQuantities, "Sum up lengths, areas, volumes and counts",
      "  lintel quantities house --by level,kind\n"
      "  lintel quantities layout.json --by material --csv");
  AddAnswerFlags(command, arguments);
  AddGroupings(command, *arguments.request.mutable_group_by(),
               "What has a row; by default each kind");
  command.add_flag("--csv", arguments.csv, "Print it as CSV")
      ->excludes("--json");
  AddScope(command, *arguments.request.mutable_scope());
}

void AddRooms(const Commands& commands) {
  auto [command, arguments] =
      commands.Add("rooms", ShowRooms, "List the rooms that walls enclose",
                   "  lintel rooms house --levels ground");
  AddAnswerFlags(command, arguments);
  AddScope(command, *arguments.request.mutable_scope());
}

void AddClashes(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "clashes", ShowClashes, "List what collides", "  lintel clashes house");
  AddAnswerFlags(command, arguments);
}

void AddCheck(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "check", ShowFindings, "List what makes a building unfit to live in",
      "  lintel check house");
  AddAnswerFlags(command, arguments);
}

void AddDescribe(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "describe", ShowDescription,
      "Print a short text of levels, rooms and doors",
      "  lintel describe house\n  lintel describe house --room Kitchen");
  AddAnswerFlags(command, arguments);
  v1::DescribeSceneRequest& request = arguments.request;
  AddScope(command, *request.mutable_scope());
  command
      .add_option_function<std::string>(
          "--room",
          [&](const std::string& name) { request.set_room(AsUtf8(name)); },
          "Only the room with this name or id")
      ->type_name("NAME");
  command
      .add_option_function<uint32_t>(
          "--max-bytes", [&](uint32_t most) { request.set_max_bytes(most); },
          "The longest text; by default 6000")
      ->type_name("N");
}

void AddFit(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "fit", CheckPlacement,
      "Tell whether a node would clash, and change nothing",
      R"(  lintel fit house '{"parent":"ground","item":{},"transform":{"position":{"x":2,"z":2}}}')");
  AddAnswerFlags(command, arguments);
  command
      .add_option(
          "NODE", arguments.node,
          "As Protobuf JSON; with the id of one that exists, its changes")
      ->required();
}

void AddRay(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "ray", CastRay, "Tell what a ray meets first",
      "  lintel ray house --from 2,10,2 --direction 0,-1,0 --omit roofs");
  AddAnswerFlags(command, arguments);
  v1::CastRayRequest& ray = arguments.request;
  AddVector(command, "--from", *ray.mutable_origin(), "Where it starts");
  AddVector(command, "--direction", *ray.mutable_direction(), "Its direction");
  AddScope(command, *ray.mutable_scope());
}

}  // namespace

void AddAnswers(const Commands& commands) {
  for (const auto add : {AddDescribe, AddQuantities, AddRooms, AddClashes,
                         AddCheck, AddFit, AddRay}) {
    add(commands);
  }
}

}  // namespace lintel::cli
