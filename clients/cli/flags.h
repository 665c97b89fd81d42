#ifndef LINTEL_CLIENTS_CLI_FLAGS_H_
#define LINTEL_CLIENTS_CLI_FLAGS_H_

#include <CLI/CLI.hpp>
#include <functional>
#include <map>
#include <string>

#include "absl/time/time.h"
#include "clients/cli/commands.h"

// Flags that several commands take, or that take more than a line to define.

namespace lintel::cli {

// `store` may be a Duration or an optional one.
template <typename Store>
CLI::Option* AddDuration(CLI::App& command, const std::string& name,
                         Store& store, const std::string& help) {
  const auto parse = [name, &store](const std::string& text) {
    absl::Duration time;
    const bool in_days = text.ends_with('d');
    if (!absl::ParseDuration(
            in_days ? text.substr(0, text.size() - 1) + "h" : text, &time) ||
        time < absl::ZeroDuration()) {
      throw CLI::ValidationError(name, "must be a time such as 90s, 12h or 7d");
    }
    store = in_days ? 24 * time : time;
  };
  return command.add_option_function<std::string>(name, parse, help)
      ->type_name("TIME");
}

template <typename Value>
void AddChoice(CLI::App& command, const std::string& name,
               const std::map<std::string, Value>& choices, Value& store,
               const std::string& help) {
  command
      .add_option_function<std::string>(
          name,
          [choices, &store](const std::string& choice) {
            store = choices.at(choice);
          },
          help)
      ->check(CLI::IsMember(choices));
}

void AddThreads(CLI::App& command, Arguments& arguments);
void AddUnits(CLI::App& command, Arguments& arguments);
void AddLabels(CLI::App& command, Arguments& arguments,
               const std::string& help);
void AddDataFolder(CLI::App& command, Arguments& arguments);
CLI::Option* AddDatabase(CLI::App& command, Arguments& arguments);

// Each flag that these three add, such as --tls-cert, can also come from a
// variable, such as LINTEL_TLS_CERT.
void AddRemoteFlags(CLI::App& command, Remote& remote);
void AddHealthFlags(CLI::App& command, Arguments& arguments);
void AddServeFlags(CLI::App& command, Arguments& arguments);

void AddBatchFlags(CLI::App& command, Arguments& arguments);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_FLAGS_H_
