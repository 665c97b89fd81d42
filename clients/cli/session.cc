#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "formats/files.h"
#include "proto/session_id.h"

namespace lintel::cli {
namespace {

using client::Client;

void PrintSessions(absl::Span<const v1::Session> sessions, bool json) {
  int width = 2;
  for (const v1::Session& session : sessions) {
    width = std::max<int>(width, session.id().size());
  }
  if (!json) {
    Print(absl::StrFormat("%-*s  REVISION     NODES  VIEWERS  CREATED", width,
                          "ID"));
  }
  for (const v1::Session& session : sessions) {
    const absl::Time created =
        absl::FromUnixSeconds(session.create_time().seconds());
    Print(json ? ToJson(session)
               : absl::StrFormat("%-*s  %8d  %8d  %7d  %s", width, session.id(),
                                 session.revision(), session.node_count(),
                                 session.viewer_count(),
                                 absl::FormatTime(created)));
  }
}

absl::StatusOr<v1::Session> Create(const Arguments& arguments) {
  const Client client(arguments.server);
  if (arguments.input.empty()) return client.CreateSession(arguments.session);
  // Checked here so that the file does not get the blame.
  if (!arguments.session.empty()) {
    if (absl::Status status = CheckSessionId(arguments.session); !status.ok()) {
      return status;
    }
  }
  const absl::StatusOr<std::string> file = ReadFile(arguments.input);
  if (!file.ok()) return file.status();
  absl::StatusOr<v1::Session> session =
      client.ImportSession(*file, arguments.session, arguments.units);
  if (!session.ok()) return InFile(arguments.input, session.status());
  return session;
}

}  // namespace

absl::Status CreateSession(const Arguments& arguments) {
  const absl::StatusOr<v1::Session> session = Create(arguments);
  if (!session.ok()) return session.status();
  ReportWarnings(*session);
  Print(session->id());
  return absl::OkStatus();
}

absl::Status ListSessions(const Arguments& arguments) {
  const auto sessions = Client(arguments.server).ListSessions();
  if (sessions.ok()) PrintSessions(*sessions, arguments.json);
  return sessions.status();
}

absl::Status ShowSession(const Arguments& arguments) {
  const auto session = Client(arguments.server).GetSession(arguments.session);
  if (session.ok()) PrintSessions({*session}, arguments.json);
  return session.status();
}

absl::Status DeleteSession(const Arguments& arguments) {
  return Client(arguments.server).DeleteSession(arguments.session);
}

absl::Status Export(const Arguments& arguments) {
  const absl::StatusOr<v1::Format> format = FormatOfName(arguments.output);
  if (!format.ok()) return format.status();
  const auto file = Client(arguments.server).Export(arguments.session, *format);
  if (!file.ok()) return file.status();
  return WriteFile(arguments.output, *file);
}

}  // namespace lintel::cli
