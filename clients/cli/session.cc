#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "clients/cli/outputs.h"
#include "google/protobuf/util/time_util.h"

namespace lintel::cli {
namespace {

using client::Client;

std::string Format(const google::protobuf::Timestamp& time) {
  return absl::FormatTime(absl::FromUnixSeconds(time.seconds()));
}

// Whatever sets it apart from a plain stored session.
std::string NotesOn(const v1::Session& session) {
  std::vector<std::string> notes;
  if (session.state() == v1::Session::STATE_QUARANTINED) {
    notes.push_back("quarantined");
  }
  if (session.state() == v1::Session::STATE_DAMAGED) notes.push_back("damaged");
  if (session.ephemeral()) notes.push_back("ephemeral");
  if (session.has_expire_time()) {
    notes.push_back("expires " + Format(session.expire_time()));
  }
  for (const auto& [key, value] : std::map<std::string, std::string>(
           session.labels().begin(), session.labels().end())) {
    notes.push_back(absl::StrCat(key, "=", absl::Utf8SafeCEscape(value)));
  }
  return notes.empty() ? "" : "  " + absl::StrJoin(notes, ", ");
}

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
    Print(json ? ToJson(session)
               : absl::StrFormat("%-*s  %8d  %8d  %7d  %s%s", width,
                                 session.id(), session.revision(),
                                 session.node_count(), session.viewer_count(),
                                 Format(session.create_time()),
                                 NotesOn(session)));
  }
}

template <typename Message>
Message WithTtl(const Arguments& arguments) {
  Message message;
  if (arguments.ttl) {
    *message.mutable_ttl() =
        google::protobuf::util::TimeUtil::MillisecondsToDuration(
            absl::ToInt64Milliseconds(*arguments.ttl));
  }
  return message;
}

v1::SessionOptions OptionsOf(const Arguments& arguments) {
  auto options = WithTtl<v1::SessionOptions>(arguments);
  options.set_ephemeral(arguments.ephemeral);
  options.mutable_labels()->insert(arguments.labels.begin(),
                                   arguments.labels.end());
  return options;
}

absl::StatusOr<v1::Session> Import(const Client& client,
                                   const Arguments& arguments) {
  const absl::StatusOr<std::string> file = ReadFile(arguments.input);
  if (!file.ok()) return file.status();
  absl::StatusOr<v1::Session> session = client.ImportSession(
      *file, arguments.new_id, arguments.units, OptionsOf(arguments));
  if (!absl::IsInvalidArgument(session.status())) return session;
  return absl::InvalidArgumentError(absl::StrCat(
      "cannot import ", arguments.input, ": ", session.status().message()));
}

// They are asked for only if they are needed.
absl::StatusOr<std::vector<std::string>> LevelsOf(const Client& client,
                                                  const Arguments& arguments) {
  std::vector<std::string> ids;
  if (!arguments.per_level) return ids;
  const auto levels = client.Query(arguments.session, "Level");
  if (!levels.ok()) return levels.status();
  for (const v1::NodeReport& level : *levels) {
    if (!level.authored().hidden() && !level.authored().disabled()) {
      ids.push_back(level.id());
    }
  }
  return ids;
}

absl::Status Save(const Client& client, std::string_view session,
                  const OutputFile& output) {
  std::vector<v1::Diagnostic> warnings;
  const auto file =
      client.Export(session, output.format, output.options, &warnings);
  for (const v1::Diagnostic& warning : warnings) {
    Report("warning", warning.message());
  }
  return file.ok() ? WriteFile(output.path, *file) : file.status();
}

absl::Status SaveObj(const Client& client, std::string_view session,
                     const OutputFile& mtl, const OutputFile& obj) {
  const auto model = client.ExportObj(session, obj.options);
  const absl::Status status =
      model.ok() ? WriteFile(mtl.path, model->materials) : model.status();
  return status.ok() ? WriteFile(obj.path, model->file) : status;
}

absl::Status PrintMade(const absl::StatusOr<v1::Session>& session) {
  if (!session.ok()) return session.status();
  ReportWarnings(*session);
  Print(session->id());
  return absl::OkStatus();
}

}  // namespace

absl::Status CreateSession(const Client& client, const Arguments& arguments) {
  return PrintMade(
      arguments.input.empty()
          ? client.CreateSession(arguments.new_id, OptionsOf(arguments))
          : Import(client, arguments));
}

absl::Status ForkSession(const Client& client, const Arguments& arguments) {
  return PrintMade(client.ForkSession(arguments.session, arguments.new_id,
                                      OptionsOf(arguments)));
}

absl::Status ListSessions(const Client& client, const Arguments& arguments) {
  const auto sessions = client.ListSessions(arguments.labels);
  if (sessions.ok()) PrintSessions(*sessions, arguments.json);
  return sessions.status();
}

absl::Status ShowSession(const Client& client, const Arguments& arguments) {
  const auto session = client.GetSession(arguments.session);
  if (session.ok()) PrintSessions({*session}, arguments.json);
  return session.status();
}

absl::Status UpdateSession(const Client& client, const Arguments& arguments) {
  auto request = WithTtl<v1::UpdateSessionRequest>(arguments);
  request.set_session_id(arguments.session);
  request.mutable_labels()->insert(arguments.labels.begin(),
                                   arguments.labels.end());
  if (arguments.never_expire) request.set_never_expire(true);
  request.set_lift_quarantine(arguments.lift_quarantine);
  return client.UpdateSession(request).status();
}

absl::Status DeleteSession(const Client& client, const Arguments& arguments) {
  return client.DeleteSession(arguments.session);
}

absl::Status CreateToken(const Client& client, const Arguments& arguments) {
  auto request = WithTtl<v1::CreateTokenRequest>(arguments);
  request.set_session_id(arguments.session);
  request.set_right(arguments.may_edit ? v1::RIGHT_EDIT : v1::RIGHT_VIEW);
  const auto made = client.CreateToken(request);
  if (made.ok()) Print(made->token());
  return made.status();
}

absl::Status Export(const Client& client, const Arguments& arguments) {
  absl::Status status = CheckOutput(arguments.output, arguments);
  const auto levels = status.ok() ? LevelsOf(client, arguments) : status;
  if (!levels.ok()) return levels.status();
  const std::vector<OutputFile> files =
      FilesFor(arguments.output, arguments, *levels);
  for (size_t i = 0; i < files.size() && status.ok(); ++i) {
    // An MTL is followed by its OBJ, unless it is what was asked for.
    if (i + 1 < files.size() && files[i + 1].format == v1::FORMAT_OBJ) {
      status = SaveObj(client, arguments.session, files[i], files[i + 1]);
      ++i;
    } else {
      status = Save(client, arguments.session, files[i]);
    }
  }
  return status;
}

}  // namespace lintel::cli
