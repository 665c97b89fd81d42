#ifndef LINTEL_CLIENTS_CLI_COMMANDS_H_
#define LINTEL_CLIENTS_CLI_COMMANDS_H_

#include <concepts>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "clients/cli/flags.h"
#include "kernel/schedule/plugin.h"

// The commands of `lintel`. Each has a struct of arguments, a function that
// runs it, and a function that declares its flags, all in one file:
//
//   void AddWatch(const Commands& commands) {
//     auto [command, arguments] = commands.Add("watch", Watch, "Print...", "");
//     command.add_flag("--once", arguments.once, "Stop after the snapshot");
//   }
//
// A command prints its own results and warnings, and returns its error for
// RunProgram to print.

namespace lintel::cli {

// The list of commands of the program, or of a group such as `lintel session`.
struct Commands {
  // Adds a command, and returns it with the arguments that its flags should
  // fill. If the user picks it, `run` is called with those arguments.
  template <typename Arguments>
  std::pair<CLI::App&, Arguments&> Add(const char* name,
                                       absl::Status (*run)(const Arguments&),
                                       const char* summary,
                                       const std::string& examples) const {
    const auto arguments = std::make_shared<Arguments>();
    SceneArguments* scene = nullptr;
    if constexpr (std::derived_from<Arguments, SceneArguments>) {
      scene = arguments.get();
    }
    return {
        AddAction(
            name, [=] { return run(*arguments); }, summary, examples, scene),
        *arguments};
  }

  // Adds a command that always calls a server. It gets the flags of
  // AddRemoteFlags, and `run` gets a client of the server that they name.
  template <typename Arguments>
  std::pair<CLI::App&, Arguments&> Add(
      const char* name,
      absl::Status (*run)(const client::Client&, const Arguments&),
      const char* summary, const std::string& examples) const {
    const auto arguments = std::make_shared<Arguments>();
    const auto remote = std::make_shared<Remote>();
    const auto action = [=] {
      const absl::StatusOr<client::Client> client = Connect(*remote);
      return client.ok() ? run(*client, *arguments) : client.status();
    };
    CLI::App& command = AddAction(name, action, summary, examples);
    AddRemoteFlags(command, *remote);
    return {command, *arguments};
  }

  // Adds a command that calls `action`. If `scene` is not null, this also sets
  // its engine.
  CLI::App& AddAction(const char* name,
                      const std::function<absl::Status()>& action,
                      const char* summary, const std::string& examples,
                      SceneArguments* scene = nullptr) const;

  CLI::App& parent;
  const std::vector<Plugin>& plugins;
  // The engine made of `plugins`, with no assets and the standard materials.
  const Engine& engine;
  // Receives the result of the command that the user picks.
  absl::Status& result;
};

void AddServe(const Commands& commands);
void AddHealth(const Commands& commands);
void AddBackUp(const Commands& commands);
void AddRecover(const Commands& commands);
void AddMigrate(const Commands& commands);
void AddBuild(const Commands& commands);
void AddBatch(const Commands& commands);
void AddSession(const Commands& commands);
void AddEdit(const Commands& commands);
void AddSet(const Commands& commands);
void AddWatch(const Commands& commands);
void AddQuery(const Commands& commands);
void AddClock(const Commands& commands);
void AddExport(const Commands& commands);
void AddSync(const Commands& commands);
void AddAnswers(const Commands& commands);
void AddSystems(const Commands& commands);
void AddPlugins(const Commands& commands);
void AddComplete(const Commands& commands);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_COMMANDS_H_
