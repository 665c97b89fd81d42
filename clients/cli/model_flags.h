#ifndef LINTEL_CLIENTS_CLI_MODEL_FLAGS_H_
#define LINTEL_CLIENTS_CLI_MODEL_FLAGS_H_

#include <CLI/CLI.hpp>

#include "clients/cli/commands.h"

namespace lintel::cli {

// Flags that say what is built, and what is written of it.

// These two can also come from LINTEL_ASSETS and LINTEL_CATALOGUE.
void AddLibraryFlags(CLI::App& command, Arguments& arguments);
void AddSwitches(CLI::App& command, Arguments& arguments);
void AddScope(CLI::App& command, Arguments& arguments);
void AddGroupings(CLI::App& command, Arguments& arguments,
                  const std::string& help);
// With the scope.
void AddExportFlags(CLI::App& command, Arguments& arguments);
CLI::Option* AddVector(CLI::App& command, const std::string& name,
                       v1::Vector& store, const std::string& help);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_MODEL_FLAGS_H_
