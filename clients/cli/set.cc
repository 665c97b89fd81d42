#include <map>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "formats/native/native.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

struct SetArguments {
  std::string session;
  ParameterValues values;
};

// Returns a line such as "width=10 m, from 8, to 14, in steps of 0.1".
std::string LineFor(const std::string& name, const v1::Parameter& parameter) {
  std::string line = absl::StrFormat("%s=%.12g", name, parameter.value());
  if (!parameter.unit().empty()) absl::StrAppend(&line, " ", parameter.unit());
  const auto add = [&line](bool has, const char* words, double number) {
    if (has) absl::StrAppendFormat(&line, ", %s %.12g", words, number);
  };
  add(parameter.has_min(), "from", parameter.min());
  add(parameter.has_max(), "up to", parameter.max());
  add(parameter.has_step(), "in steps of", parameter.step());
  if (!parameter.expression().empty()) {
    absl::StrAppend(&line, ", computed as ", parameter.expression());
  }
  return line;
}

absl::Status ListParameters(const client::Client& client,
                            const std::string& session) {
  ASSIGN_OR_RETURN(const std::string file,
                   client.Export(session, v1::FORMAT_LINTEL));
  ASSIGN_OR_RETURN(const v1::Scene scene, ReadLintelBinary(file));
  const auto& parameters = scene.resources().parameters();
  for (const auto& [name, parameter] : std::map<std::string, v1::Parameter>(
           parameters.begin(), parameters.end())) {
    Print(Printable(LineFor(name, parameter)));
  }
  return absl::OkStatus();
}

absl::Status RunSet(const client::Client& client,
                    const SetArguments& arguments) {
  if (arguments.values.empty()) {
    return ListParameters(client, arguments.session);
  }
  v1::ApplyRequest batch;
  batch.set_wait(true);
  batch.add_edits()->mutable_set_parameters()->mutable_values()->insert(
      arguments.values.begin(), arguments.values.end());
  ASSIGN_OR_RETURN(const v1::ApplyResponse reply,
                   client.Apply(arguments.session, std::move(batch)));
  if (reply.has_error()) {
    return absl::InvalidArgumentError(WhyRefused(reply.error()));
  }
  ReportWarnings(reply.raised());
  Print(absl::StrCat("revision ", reply.revision()));
  return absl::OkStatus();
}

}  // namespace

void AddSet(const Commands& commands) {
  auto [command, arguments] =
      commands.Add("set", RunSet, "Set a session's parameters, or list them",
                   "  lintel set house width=9.5 pitch=40\n"
                   "  lintel set house");
  AddSessionId(command, arguments.session);
  AddParameterValues(command, "VALUES", arguments.values,
                     "Set these together; with none, list the parameters");
}

}  // namespace lintel::cli
