#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <memory>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "formats/json/extensions.h"

namespace lintel::cli {
namespace {

// A line that is no batch is refused like any other, so that replies and lines
// stay in step.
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
  if (absl::Status sent = stream.Send(std::move(batch)); !sent.ok()) {
    return sent;
  }
  return stream.Receive();
}

absl::Status EditFrom(std::istream& input, client::EditStream& stream) {
  size_t number = 0;
  size_t refused = 0;
  for (std::string text; std::getline(input, text);) {
    ++number;
    const std::string_view line =
        absl::StripAsciiWhitespace(absl::StripPrefix(text, "\xEF\xBB\xBF"));
    if (line.empty()) continue;
    const absl::StatusOr<v1::ApplyResponse> reply =
        Answer(line, number, stream);
    if (!reply.ok()) return reply.status();
    refused += reply->has_error();
    Print(ToJson(*reply));
    for (const auto* list : {&reply->warnings(), &reply->raised()}) {
      for (const v1::Diagnostic& warning : *list) {
        Report("warning", warning.message());
      }
    }
  }
  if (input.bad()) return absl::DataLossError("the batches could not be read");
  if (refused == 0) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      refused, refused == 1 ? " batch was" : " batches were", " refused"));
}

}  // namespace

absl::Status Edit(const client::Client& client, const Arguments& arguments) {
  // Someone at a terminal should hear of a wrong id before they type a batch.
  const absl::StatusOr<v1::Session> session =
      client.GetSession(arguments.session);
  if (!session.ok()) return session.status();
  const std::unique_ptr<client::EditStream> stream =
      client.Edit(arguments.session);
  if (arguments.input.empty() || arguments.input == "-") {
    return EditFrom(std::cin, *stream);
  }
  std::ifstream file(arguments.input);
  if (!file) {
    return absl::NotFoundError(absl::StrCat("cannot read ", arguments.input,
                                            ": ", std::strerror(errno)));
  }
  return EditFrom(file, *stream);
}

}  // namespace lintel::cli
