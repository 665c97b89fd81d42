#include "clients/cli/flags.h"

#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "formats/json/text.h"
#include "server/limits/limits.h"
#include "server/process/container.h"

namespace lintel::cli {
namespace {

using Words = std::vector<std::string>;

// Adds a flag that takes words separated by commas, and may be repeated.
CLI::Option* AddList(CLI::App& command, const std::string& name,
                     const std::function<void(const Words&)>& store,
                     const std::string& help) {
  return command.add_option_function<Words>(name, store, help)
      ->delimiter(',')
      ->allow_extra_args(false);
}

absl::StatusOr<std::pair<std::string, double>> ParseSetting(
    const std::string& text) {
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits('=', 1));
  const std::string_view name = absl::StripAsciiWhitespace(parts.first);
  double value = parts.second == "true" ? 1 : 0;
  const bool has_value =
      parts.second == "true" || parts.second == "false" ||
      (absl::SimpleAtod(parts.second, &value) && std::isfinite(value));
  if (has_value && !name.empty()) return std::pair(AsUtf8(name), value);
  return absl::InvalidArgumentError(absl::StrCat(
      "\"", text, "\" must be a name and a number, as in width=9.5"));
}

void AddDrawingFlags(CLI::App& command, v1::ExportOptions& options) {
  const auto add_views = [&](const Words& views) {
    for (const std::string& view : views) options.add_views(AsUtf8(view));
  };
  command
      .add_option_function<Words>(
          "--view", add_views,
          "For drawings and pictures: plans, roof, north, south-east, "
          "section:x=3, above, a "
          "camera's id and so on; drawings take several")
      ->type_name("VIEW")
      ->allow_extra_args(false);
  command.add_flag_callback(
      "--feet", [&] { options.set_feet(true); },
      "For drawings and bills: use feet and inches");
  command
      .add_option_function<std::string>(
          "--paper",
          [&](const std::string& name) { options.set_paper(AsUtf8(name)); },
          "For PDF: a0 to a4, letter, tabloid, arch-c, arch-d or arch-e")
      ->type_name("NAME");
  AddList(
      command, "--properties",
      [&](const Words& names) {
        for (const std::string& name : names) {
          options.add_properties(AsUtf8(name));
        }
      },
      "For bills: properties to group by, or to total")
      ->type_name("NAME,...");
}

void AddPictureFlags(CLI::App& command, v1::ExportOptions& options) {
  const auto set_size = [&](const std::string& text) {
    const std::pair<std::string_view, std::string_view> sides =
        absl::StrSplit(text, absl::MaxSplits('x', 1));
    uint32_t width = 0;
    uint32_t height = 0;
    if (!absl::SimpleAtoi(sides.first, &width) ||
        !absl::SimpleAtoi(sides.second, &height) || width == 0 || height == 0) {
      throw CLI::ValidationError(
          "--size", "must be a width and a height, as in 1280x720");
    }
    options.set_width(width);
    options.set_height(height);
  };
  command
      .add_option_function<std::string>("--size", set_size,
                                        "For PNG: by default 1280x720")
      ->type_name("WxH");
  command
      .add_option_function<uint32_t>(
          "--samples", [&](uint32_t count) { options.set_samples(count); },
          "For PNG: the most rays in a pixel; by default 16")
      ->type_name("N")
      ->check(CLI::PositiveNumber);
}

void AddPrintFlags(CLI::App& command, v1::ExportOptions& options) {
  command
      .add_option_function<double>(
          "--min-thickness",
          [&](double least) { options.set_min_thickness(least); },
          "For prints: the thinnest printed part; by default 0.8")
      ->type_name("MM")
      ->check(CLI::PositiveNumber);
  command.add_flag_callback(
      "--stack", [&] { options.set_stack(true); },
      "For prints: cut each building into a piece for each level");
}

}  // namespace

absl::StatusOr<absl::Duration> ParseTime(const std::string& text) {
  absl::Duration time;
  const bool in_days = text.ends_with('d');
  if (!absl::ParseDuration(
          in_days ? text.substr(0, text.size() - 1) + "h" : text, &time) ||
      time < absl::ZeroDuration()) {
    return absl::InvalidArgumentError("must be a time such as 90s, 12h or 7d");
  }
  return in_days ? 24 * time : time;
}

absl::StatusOr<double> ParseNumber(const std::string& text) {
  if (const auto amount = server::ParseAmount(text)) return *amount;
  return absl::InvalidArgumentError("must be a number such as 500, 1e6 or 2G");
}

CLI::Option* AddDuration(CLI::App& command, const std::string& name,
                         absl::Duration& store, const std::string& help) {
  return AddParsed(command, name, "TIME", ParseTime, store, help)
      ->default_str(absl::FormatDuration(store));
}

CLI::Option* AddText(CLI::App& command, const std::string& name,
                     const char* type, std::string& store,
                     const std::string& help) {
  return command.add_option(name, store, help)->type_name(type);
}

CLI::Option* AddAddress(CLI::App& command, const std::string& name,
                        server::Address& store, const std::string& help) {
  return AddParsed(command, name, "HOST:PORT", server::Address::Parse, store,
                   help)
      ->default_str(store.ToString());
}

void ReadFromVariables(CLI::App& command) {
  for (CLI::Option* flag : command.get_options()) {
    if (flag == command.get_help_ptr()) continue;
    flag->envname("LINTEL_" + absl::AsciiStrToUpper(absl::StrReplaceAll(
                                  flag->get_single_name(), {{"-", "_"}})));
  }
}

void AddSessionId(CLI::App& command, std::string& id) {
  command.add_option("SESSION", id, "The session's id")->required();
}

CLI::Option* AddSceneFile(CLI::App& command, std::string& path) {
  return command.add_option(
      "SCENE", path,
      "A Lintel, Pascal Editor or IFC file; - for standard input");
}

void AddThreads(CLI::App& command, int& threads) {
  threads = server::AvailableCores();
  command
      .add_option("--threads", threads,
                  "Threads for geometry; by default one for each core")
      ->check(CLI::Range(1, 256));
}

void AddLimitFlag(CLI::App& command, const Limit& limit, Limits& limits) {
  const std::string name = absl::StrFormat("--max-%s", limit.name);
  const auto parse = [name, limit, &limits](const std::string& text) {
    limits.Set(limit, ValueOrThrow(name, ParseNumber(text)));
  };
  command
      .add_option_function<std::string>(
          name, parse, absl::StrFormat("The most %s", limit.counts))
      ->type_name("N")
      ->default_str(limit.standard == 0
                        ? "3/4 of all"
                        : absl::StrFormat("%.15g", limit.standard))
      ->group("LIMITS");
}

void AddBuildLimits(CLI::App& command, Limits& limits) {
  for (const Limit& limit : {kMaxGeometryBytes, kMaxNodeSeconds}) {
    AddLimitFlag(command, limit, limits);
  }
}

void AddReadingFlags(CLI::App& command, Reading& reading) {
  AddChoice(command, "--units",
            {{"m", v1::UNITS_METRES},
             {"cm", v1::UNITS_CENTIMETRES},
             {"mm", v1::UNITS_MILLIMETRES},
             {"ft", v1::UNITS_FEET},
             {"in", v1::UNITS_INCHES}},
            reading.units,
            "What the scene's lengths are in; they are converted to metres");
  AddList(
      command, "--layers",
      [&](const Words& words) {
        for (const std::string& word : words) {
          reading.layers.push_back(AsUtf8(word));
        }
      },
      "For a DXF plan: the layers of its walls; * stands for any text")
      ->type_name("NAME,...");
}

void AddSubtree(CLI::App& command, std::string& id) {
  AddText(command, "--subtree", "ID", id, "Only this node and its descendants");
}

void AddDataFolder(CLI::App& command, std::string& path) {
  AddText(command, "--data", "DIR", path,
          "Where sessions are stored; by default ~/.local/share/lintel")
      ->envname("LINTEL_DATA");
}

CLI::Option* AddDatabase(CLI::App& command, std::string& url) {
  return AddText(command, "--database", "URL", url,
                 "The PostgreSQL database of the replicas, as postgresql://...")
      ->envname("LINTEL_DATABASE");
}

CLI::Option* AddParameterValues(CLI::App& command, const std::string& name,
                                ParameterValues& values,
                                const std::string& help) {
  const auto read = [name, &values](const Words& texts) {
    for (const std::string& text : texts) {
      const auto [parameter, value] = ValueOrThrow(name, ParseSetting(text));
      values[parameter] = value;
    }
  };
  return command.add_option_function<Words>(name, read, help)
      ->type_name("NAME=VALUE");
}

void AddSetFlag(CLI::App& command, SceneArguments& arguments) {
  AddParameterValues(command, "--set", arguments.parameters,
                     "Give a parameter of the scene this value")
      ->allow_extra_args(false);
}

void AddRemoteFlags(CLI::App& command, Remote& remote) {
  CLI::App& flags = *command.add_option_group("CONNECTION");
  flags.set_help_flag();
  AddText(flags, "--server", "HOST:PORT", remote.server, "The server to call")
      ->capture_default_str()
      ->each([&remote](const std::string&) { remote.named = true; });
  flags.add_option("--token", remote.token,
                   "Prefer the variable, which other users cannot see");
  flags.add_flag("--tls", remote.tls,
                 "Use TLS, and trust the system's authorities");
  AddText(flags, "--ca", "FILE", remote.roots,
          "Use TLS, and trust these authorities");
  AddText(flags, "--cert", "FILE", remote.certificate,
          "A certificate for mutual TLS");
  AddText(flags, "--key", "FILE", remote.key, "Its private key");
  AddParsed(flags, "--wait", "TIME", ParseTime, remote.wait,
            "How long to keep trying a server that is away; by default a "
            "minute, if it has answered before");
  ReadFromVariables(flags);
}

void AddLibraryFlags(CLI::App& command, SceneArguments& arguments) {
  AddText(command, "--assets", "DIR", arguments.assets,
          "The folder of the models and textures that scenes name")
      ->envname("LINTEL_ASSETS");
  AddText(command, "--catalogue", "FILE", arguments.catalogue,
          "Materials to add to the built-in ones, or to replace them")
      ->envname("LINTEL_CATALOGUE");
}

void AddAnalysisFlags(CLI::App& command, SceneArguments& arguments) {
  command.add_flag("--rooms", arguments.rooms, "Give each room a node");
  command.add_flag("--clashes", arguments.clashes, "Warn of clashes");
}

void AddScope(CLI::App& command, v1::Scope& scope) {
  const auto into = [](auto* field) {
    return
        [field](const Words& words) { field->Add(words.begin(), words.end()); };
  };
  AddList(command, "--levels", into(scope.mutable_levels()),
          "Only the levels with these ids")
      ->type_name("ID,...");
  AddList(command, "--omit", into(scope.mutable_omit()),
          "Leave out these kinds, such as roofs,ceilings,zones,items")
      ->type_name("KIND,...");
}

void AddGroupings(CLI::App& command,
                  google::protobuf::RepeatedField<int>& groupings,
                  const std::string& help) {
  const std::map<std::string, v1::Grouping> choices = {
      {"level", v1::GROUPING_LEVEL},
      {"kind", v1::GROUPING_KIND},
      {"node", v1::GROUPING_NODE},
      {"material", v1::GROUPING_MATERIAL}};
  const auto store = [choices, &groupings](const Words& words) {
    for (const std::string& word : words) groupings.Add(choices.at(word));
  };
  AddList(command, "--by", store, help)->check(CLI::IsMember(choices));
}

void AddExportFlags(CLI::App& command, OutputArguments& arguments) {
  v1::ExportOptions& options = arguments.exporting;
  AddScope(command, *options.mutable_scope());
  command.add_flag("--per-level", arguments.per_level,
                   "Write a file for each level, as NAME.LEVEL.SUFFIX");
  command.add_flag_callback(
      "--compress", [&] { options.set_compress(true); },
      "For GLB: use EXT_meshopt_compression, without loss");
  command.add_flag_callback(
      "--animations", [&] { options.set_animations(true); },
      "For GLB: shut doors and windows, and add clips that open them");
  command.add_flag_callback(
      "--zone-borders", [&] { options.set_zone_borders(true); },
      "For GLB: give zones their upright borders");
  command
      .add_option_function<std::string>(
          "--profile",
          [&](const std::string&) {
            options.set_profile(v1::ExportOptions::PROFILE_PASCAL);
          },
          "For GLB: add the extras of the Pascal Editor's own")
      ->check(CLI::IsMember({"pascal"}));
  command
      .add_option_function<double>(
          "--scale", [&](double scale) { options.set_scale(scale); },
          "For drawings and prints: 100 for 1:100")
      ->type_name("N")
      ->check(CLI::PositiveNumber);
  AddGroupings(command, *options.mutable_group_by(),
               "For CSV: what has a row; by default each node");
  AddDrawingFlags(command, options);
  AddPictureFlags(command, options);
  AddPrintFlags(command, options);
}

void AddOutputFile(CLI::App& command, OutputArguments& arguments) {
  command
      .add_option(
          "-o,--output", arguments.output,
          "The file to write; its name picks the format: .glb, .ifc, .svg, "
          ".dxf, .pdf, .png, .obj, .stl, .3mf, .csv, .bill.csv, .pascal.json, "
          ".lintel.json or .lintel")
      ->required();
  AddExportFlags(command, arguments);
}

absl::StatusOr<std::string> DataFolderOr(const std::string& given) {
  if (!given.empty()) return given;
  for (const auto& [variable, below] :
       {std::pair("XDG_DATA_HOME", "/lintel"),
        std::pair("HOME", "/.local/share/lintel")}) {
    const char* const folder = std::getenv(variable);
    if (folder != nullptr && *folder != '\0') {
      return absl::StrCat(folder, below);
    }
  }
  return absl::FailedPreconditionError(
      "there is no home folder to store sessions in: give --data DIR");
}

}  // namespace lintel::cli
