#ifndef LINTEL_CLIENTS_CLI_CLI11_H_
#define LINTEL_CLIENTS_CLI_CLI11_H_

// Includes the declarations of CLI11, the command-line parser. Always include
// it through this header: its functions are then compiled once, in cli11.cc,
// and not again in the file of each command.
#define CLI11_COMPILE
#include <CLI/CLI.hpp>

#endif  // LINTEL_CLIENTS_CLI_CLI11_H_
