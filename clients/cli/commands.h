#ifndef LINTEL_CLIENTS_CLI_COMMANDS_H_
#define LINTEL_CLIENTS_CLI_COMMANDS_H_

#include <string>

#include "absl/status/status.h"
#include "clients/cpp/client.h"

// The commands of `lintel`. Each prints its own results and warnings, and
// returns its error for main to print.

namespace lintel::cli {

inline constexpr char kDefaultHttp[] = "127.0.0.1:7451";

// Every command's arguments. Those not given are empty.
struct Arguments {
  std::string server = client::kDefaultServer;
  std::string listen = client::kDefaultServer;
  std::string http;
  std::string data;
  std::string session;
  std::string input;
  std::string output;
  std::string report;
  v1::Units units = v1::UNITS_METRES;
  int threads = 0;
  bool json = false;
  bool authored = false;
  bool once = false;
};

absl::Status Serve(const Arguments& arguments);
absl::Status Build(const Arguments& arguments);

absl::Status CreateSession(const Arguments& arguments);
absl::Status ListSessions(const Arguments& arguments);
absl::Status ShowSession(const Arguments& arguments);
absl::Status DeleteSession(const Arguments& arguments);
absl::Status Export(const Arguments& arguments);
absl::Status Edit(const Arguments& arguments);
absl::Status Watch(const Arguments& arguments);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_COMMANDS_H_
