#ifndef LINTEL_CLIENTS_CLI_PROGRAM_H_
#define LINTEL_CLIENTS_CLI_PROGRAM_H_

#include <vector>

#include "kernel/schedule/plugin.h"

namespace lintel {

// The whole `lintel` command line, with an engine made of `plugins`. Call it
// from `main`, and return its result: 0 for success, 1 for a failure, and 2 for
// a wrong command line. Plugins that do not fit together are a failure.
int RunProgram(int argc, char** argv, const std::vector<Plugin>& plugins);

}  // namespace lintel

#endif  // LINTEL_CLIENTS_CLI_PROGRAM_H_
