#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "formats/json/extensions.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

struct EditArguments {
  std::string session;
  std::string input;
};

// Sends one line as a batch, and returns the server's reply. A line that cannot
// be parsed gets a refusal made here, so that every line has one reply.
absl::StatusOr<v1::ApplyResponse> Answer(std::string_view line, size_t number,
                                         client::EditStream& stream) {
  v1::ApplyRequest batch;
  const absl::Status parsed = ParseWithExtensions(line, batch);
  if (!parsed.ok()) {
    v1::ApplyResponse reply;
    reply.mutable_error()->set_code(v1::EditError::CODE_MALFORMED);
    reply.mutable_error()->set_reason(
        absl::StrCat("line ", number,
                     " is not a batch: ", absl::CHexEscape(parsed.message())));
    return reply;
  }
  RETURN_IF_ERROR(stream.Send(std::move(batch)));
  return stream.Receive();
}

absl::Status Edit(const client::Client& client,
                  const EditArguments& arguments) {
  // The session is looked up first, so that a user at a terminal learns of a
  // wrong id before typing a batch.
  RETURN_IF_ERROR(client.GetSession(arguments.session).status());
  const auto stream = client.Edit(arguments.session);
  size_t number = 0;
  size_t refused = 0;
  const auto apply = [&](std::string_view line) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const auto reply, Answer(line, number, *stream));
    refused += reply.has_error();
    Print(ToJson(reply));
    ReportWarnings(reply.warnings());
    ReportWarnings(reply.raised());
    return absl::OkStatus();
  };
  absl::Status read =
      ReadLines(arguments.input.empty() ? "-" : arguments.input, apply);
  if (!read.ok() || refused == 0) return read;
  return absl::InvalidArgumentError(absl::StrCat(
      refused, refused == 1 ? " batch was" : " batches were", " refused"));
}

}  // namespace

void AddEdit(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "edit", Edit, "Apply batches: one a line in, one reply a line out",
      R"(  lintel edit house examples/edits.jsonl
  echo '{"edits":[{"update":{"node":{"id":"w1","wall":{"thickness":0.3}}}}]}' | lintel edit house

A refused batch changes nothing. Later ones still run, and the exit status is 1.)");
  AddSessionId(command, arguments.session);
  command.add_option("FILE", arguments.input,
                     "Batches as Protobuf JSON; by default standard input");
}

}  // namespace lintel::cli
