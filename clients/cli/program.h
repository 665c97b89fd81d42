#ifndef LINTEL_CLIENTS_CLI_PROGRAM_H_
#define LINTEL_CLIENTS_CLI_PROGRAM_H_

#include <vector>

#include "kernel/schedule/plugin.h"

namespace lintel {

// Runs the `lintel` command line, with an engine made of `plugins`. Call it
// from `main`, and return its result: 0 for success, 1 for a failure, and 2 for
// a wrong command line. Plugins that conflict with each other are a failure.
int RunProgram(int argc, char** argv, const std::vector<Plugin>& plugins);

}  // namespace lintel

#endif  // LINTEL_CLIENTS_CLI_PROGRAM_H_
