#include "clients/cli/model_flags.h"

#include "clients/cli/flags.h"

namespace lintel::cli {
namespace {

using Words = std::vector<std::string>;

// It may be repeated, and takes words between commas.
CLI::Option* AddList(CLI::App& command, const std::string& name,
                     const std::function<void(const Words&)>& store,
                     const std::string& help) {
  return command.add_option_function<Words>(name, store, help)
      ->delimiter(',')
      ->allow_extra_args(false);
}

}  // namespace

void AddLibraryFlags(CLI::App& command, Arguments& arguments) {
  command
      .add_option("--assets", arguments.assets,
                  "The folder of the models and textures that scenes name")
      ->type_name("DIR")
      ->envname("LINTEL_ASSETS");
  command
      .add_option("--catalogue", arguments.catalogue,
                  "Materials to add to the built-in ones, or to replace them")
      ->type_name("FILE")
      ->envname("LINTEL_CATALOGUE");
}

void AddSwitches(CLI::App& command, Arguments& arguments) {
  command.add_flag("--rooms", arguments.rooms, "Give each room a node");
  command.add_flag("--clashes", arguments.clashes, "Warn of clashes");
}

void AddScope(CLI::App& command, Arguments& arguments) {
  v1::ExportOptions& options = arguments.exporting;
  AddList(
      command, "--levels",
      [&](const Words& ids) {
        options.mutable_scope()->mutable_levels()->Assign(ids.begin(),
                                                          ids.end());
      },
      "Only the levels with these ids")
      ->type_name("ID,...");
  AddList(
      command, "--omit",
      [&](const Words& kinds) {
        options.mutable_scope()->mutable_omit()->Assign(kinds.begin(),
                                                        kinds.end());
      },
      "Leave out these kinds, such as roofs,ceilings,zones,items")
      ->type_name("KIND,...");
}

void AddGroupings(CLI::App& command, Arguments& arguments,
                  const std::string& help) {
  const std::map<std::string, v1::Grouping> choices = {
      {"level", v1::GROUPING_LEVEL},
      {"kind", v1::GROUPING_KIND},
      {"node", v1::GROUPING_NODE},
      {"material", v1::GROUPING_MATERIAL}};
  const auto store = [choices, &arguments](const Words& words) {
    for (const std::string& word : words) {
      arguments.exporting.add_group_by(choices.at(word));
    }
  };
  AddList(command, "--by", store, help)->check(CLI::IsMember(choices));
}

void AddExportFlags(CLI::App& command, Arguments& arguments) {
  v1::ExportOptions& options = arguments.exporting;
  AddScope(command, arguments);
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
          "For STL: 100 for a model at 1:100")
      ->type_name("N")
      ->check(CLI::PositiveNumber);
  AddGroupings(command, arguments,
               "For CSV: what has a row; by default each node");
}

CLI::Option* AddVector(CLI::App& command, const std::string& name,
                       v1::Vector& store, const std::string& help) {
  const auto parse = [&store](const std::array<double, 3>& xyz) {
    store.set_x(xyz[0]);
    store.set_y(xyz[1]);
    store.set_z(xyz[2]);
  };
  return command.add_option_function<std::array<double, 3>>(name, parse, help)
      ->delimiter(',')
      ->type_name("X,Y,Z");
}

}  // namespace lintel::cli
