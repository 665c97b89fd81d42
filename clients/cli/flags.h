#ifndef LINTEL_CLIENTS_CLI_FLAGS_H_
#define LINTEL_CLIENTS_CLI_FLAGS_H_

#include <map>
#include <string>

#include "absl/time/time.h"
#include "clients/cli/arguments.h"
#include "clients/cli/cli11.h"
#include "server/process/address.h"

// Declares the flags that several commands share. Each function adds flags to
// `command`, and parsing later writes their values to the variable given here,
// which must live until then.

namespace lintel::cli {

// Returns the value that was parsed from the text of `flag`, or else throws the
// exception by which CLI11 reports a wrong command line.
template <typename Value>
Value ValueOrThrow(const std::string& flag,
                   const absl::StatusOr<Value>& value) {
  if (value.ok()) return *value;
  throw CLI::ValidationError(flag, std::string(value.status().message()));
}

// Adds a flag whose text `parse` turns into a StatusOr of a value for `store`.
// An error from `parse` is shown after the flag's name. `type` is what --help
// calls the value, such as "HOST:PORT".
template <typename Store, typename Parse>
CLI::Option* AddParsed(CLI::App& command, const std::string& name,
                       const char* type, Parse parse, Store& store,
                       const std::string& help) {
  const auto read = [name, parse, &store](const std::string& text) {
    store = ValueOrThrow(name, parse(text));
  };
  return command.add_option_function<std::string>(name, read, help)
      ->type_name(type);
}

// Parses a time such as "90s", "12h" or "7d". It must not be negative. The
// suffixes K, M, G and T are powers of 1,024.
absl::StatusOr<absl::Duration> ParseTime(const std::string& text);
// Parses a number such as "500", "1e6" or "2G". It must not be negative.
absl::StatusOr<double> ParseNumber(const std::string& text);

// Adds a flag that takes any text. --help calls the value `type`, as in "FILE".
CLI::Option* AddText(CLI::App& command, const std::string& name,
                     const char* type, std::string& store,
                     const std::string& help);

// Adds a flag that takes a time. The value in `store` is its default.
CLI::Option* AddDuration(CLI::App& command, const std::string& name,
                         absl::Duration& store, const std::string& help);

// Adds a flag that takes one key of `choices`, and stores that key's value.
template <typename Value>
void AddChoice(CLI::App& command, const std::string& name,
               const std::map<std::string, Value>& choices, Value& store,
               const std::string& help) {
  const auto read = [choices, &store](const std::string& choice) {
    store = choices.at(choice);
  };
  command.add_option_function<std::string>(name, read, help)
      ->check(CLI::IsMember(choices));
}

// Adds a flag that takes HOST:PORT. The value in `store` is its default.
CLI::Option* AddAddress(CLI::App& command, const std::string& name,
                        server::Address& store, const std::string& help);

// Lets each flag declared so far also come from an environment variable. For
// example, --tls-cert can come from LINTEL_TLS_CERT.
void ReadFromVariables(CLI::App& command);

// These two add the positional arguments SESSION and SCENE. Only SESSION is
// marked as required.
void AddSessionId(CLI::App& command, std::string& id);
CLI::Option* AddSceneFile(CLI::App& command, std::string& path);

// Adds --threads, and sets `threads` to its default of one for each core.
void AddThreads(CLI::App& command, int& threads);
// Adds --units and --layers.
void AddReadingFlags(CLI::App& command, Reading& reading);
void AddSubtree(CLI::App& command, std::string& id);
void AddDataFolder(CLI::App& command, std::string& path);
CLI::Option* AddDatabase(CLI::App& command, std::string& url);
// Adds a flag such as --max-nodes, which sets `limit` in `limits`.
void AddLimitFlag(CLI::App& command, const Limit& limit, Limits& limits);
// Adds --max-geometry-bytes and --max-node-seconds.
void AddBuildLimits(CLI::App& command, Limits& limits);

// Adds the flag or positional argument `name`, which takes NAME=VALUE any
// number of times. If a parameter is named twice, the later value applies.
CLI::Option* AddParameterValues(CLI::App& command, const std::string& name,
                                ParameterValues& values,
                                const std::string& help);
// Adds --set.
void AddSetFlag(CLI::App& command, SceneArguments& arguments);

// Adds --server, --token, --wait and the flags for TLS.
void AddRemoteFlags(CLI::App& command, Remote& remote);
// Adds --assets and --catalogue.
void AddLibraryFlags(CLI::App& command, SceneArguments& arguments);
// Adds --rooms and --clashes.
void AddAnalysisFlags(CLI::App& command, SceneArguments& arguments);
// Adds --levels and --omit.
void AddScope(CLI::App& command, v1::Scope& scope);
// Adds --by, which appends values of v1::Grouping to `groupings`.
void AddGroupings(CLI::App& command,
                  google::protobuf::RepeatedField<int>& groupings,
                  const std::string& help);
// Adds --per-level, the flags of AddScope and the options of each file format.
void AddExportFlags(CLI::App& command, OutputArguments& arguments);
// Adds -o, as the name of one file, and the flags of AddExportFlags.
void AddOutputFile(CLI::App& command, OutputArguments& arguments);

// Returns `given`, the value of --data, or the user's own data folder if that
// is empty.
absl::StatusOr<std::string> DataFolderOr(const std::string& given);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_FLAGS_H_
