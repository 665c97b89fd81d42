#ifndef LINTEL_CLIENTS_CLI_ARGUMENTS_H_
#define LINTEL_CLIENTS_CLI_ARGUMENTS_H_

#include <map>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "clients/cpp/client.h"
#include "kernel/scene/limit.h"

// Groups of arguments that several commands share. A command's own struct
// derives from, or contains, the groups that it needs. The functions in flags.h
// declare the flags that fill them.

namespace lintel {
struct Engine;
}  // namespace lintel

namespace lintel::cli {

// Says how a command reaches its server.
struct Remote {
  std::string server = client::kDefaultServer;
  // True if the user gave `server`, even as the default address.
  bool named = false;
  std::string token;
  bool tls = false;
  // These three are paths of PEM files. Giving one implies `tls`.
  std::string roots;
  std::string certificate;
  std::string key;
  std::optional<absl::Duration> wait;
};

// Reads the PEM files that `remote` names, and returns a client of its server.
absl::StatusOr<client::Client> Connect(const Remote& remote);

// Maps the names of some parameters to the values that they are to have.
using ParameterValues = std::map<std::string, double>;

// The arguments of a command that can read and build scenes in this process.
struct SceneArguments {
  // The program's engine. By the time that the command runs, it has the models
  // in the folder `assets` and the materials in the file `catalogue`.
  const Engine* engine = nullptr;
  std::string assets;
  std::string catalogue;
  Reading reading;
  ParameterValues parameters;
  // These two turn on the finding of rooms and of clashes in each scene.
  bool rooms = false;
  bool clashes = false;
  // The limits that flags have set on building one scene.
  Limits limits;
};

// The arguments of a command that writes files.
struct OutputArguments {
  // The value of -o: a file, or for `lintel batch` a folder.
  std::string output;
  v1::ExportOptions exporting;
  bool per_level = false;
};

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_ARGUMENTS_H_
