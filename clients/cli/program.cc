#include "clients/cli/program.h"

#include <iostream>
#include <string>

#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "kernel/schedule/engine.h"
#include "systems/finishes/catalogue.h"

namespace lintel::cli {
namespace {

// The commands, in the order in which --help lists them.
constexpr void (*kCommands[])(const Commands&) = {
    AddServe,   AddHealth,  AddBackUp,  AddRecover, AddMigrate,
    AddBuild,   AddBatch,   AddSession, AddEdit,    AddSet,
    AddWatch,   AddQuery,   AddClock,   AddExport,  AddSync,
    AddAnswers, AddSystems, AddPlugins, AddComplete};

int ExitStatusFor(const absl::Status& status) {
  if (!status.ok()) Report("error", status.message());
  return status.ok() ? 0 : 1;
}

int RunCommandLine(int argc, char** argv, const std::vector<Plugin>& plugins,
                   const Engine& engine) {
  CLI::App app("Lintel, a geometry server for buildings.", "lintel");
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "lintel 0.1.0");
  app.get_formatter()->enable_footer_formatting(false);
  app.footer(
      "Examples:\n"
      "  lintel build house.json -o house.glb\n"
      "  lintel serve --open house.json\n"
      "  lintel COMMAND --help");
  absl::Status result;
  for (const auto add : kCommands) add({app, plugins, engine, result});
  try {
    // Once the whole command line is found valid, this also runs its command.
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    Report("error", std::string(error.what()) + "; see --help");
    return 2;
  }
  if (!app.get_subcommands().empty()) return ExitStatusFor(result);
  std::cerr << app.help();
  return 2;
}

}  // namespace
}  // namespace lintel::cli

int lintel::RunProgram(int argc, char** argv,
                       const std::vector<Plugin>& plugins) {
  // gRPC logs each error that it returns. Its log is silenced, so that the user
  // sees the error only once.
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverity::kFatal);
  const auto engine = Engine::Create(plugins, Library{StandardCatalogue()});
  return engine.ok() ? cli::RunCommandLine(argc, argv, plugins, **engine)
                     : cli::ExitStatusFor(engine.status());
}
