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
#include "google/protobuf/util/time_util.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

using client::Client;

// The arguments of `session create` and `session fork`.
struct NewSessionArguments {
  // The scene file to import, or the id of the session to copy.
  std::string source;
  Reading reading;
  std::string new_id;
  v1::SessionOptions options;
};

struct ListArguments {
  std::map<std::string, std::string> labels;
  bool json = false;
};

struct ShowArguments {
  std::string session;
  bool json = false;
};

std::string Format(const google::protobuf::Timestamp& time) {
  return absl::FormatTime(absl::FromUnixSeconds(time.seconds()));
}

// Returns the text at the end of a session's row, such as "  ephemeral, a=b".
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

// Adds --ttl, which sets the field `ttl` of `message`.
template <typename Message>
void AddTtl(CLI::App& command, Message& message, const std::string& help) {
  const auto read = [&message](const std::string& text) {
    *message.mutable_ttl() =
        google::protobuf::util::TimeUtil::MillisecondsToDuration(
            absl::ToInt64Milliseconds(ValueOrThrow("--ttl", ParseTime(text))));
  };
  command.add_option_function<std::string>("--ttl", read, help)
      ->type_name("TIME");
}

// Adds --label KEY=VALUE, which may be repeated, and fills the map `labels`.
template <typename Map>
void AddLabels(CLI::App& command, Map& labels, const std::string& help) {
  const auto parse = [&labels](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      const size_t equals = text.find('=');
      if (equals == std::string::npos) {
        throw CLI::ValidationError("--label", "must be KEY=VALUE");
      }
      labels[text.substr(0, equals)] = text.substr(equals + 1);
    }
  };
  command.add_option_function<std::vector<std::string>>("--label", parse, help)
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

absl::StatusOr<v1::Session> Import(const Client& client,
                                   const NewSessionArguments& arguments) {
  ASSIGN_OR_RETURN(const std::string file, ReadFile(arguments.source));
  absl::StatusOr<v1::Session> session = client.ImportSession(
      file, arguments.new_id, arguments.reading, arguments.options);
  if (!absl::IsInvalidArgument(session.status())) return session;
  return absl::InvalidArgumentError(absl::StrCat(
      "cannot import ", arguments.source, ": ", session.status().message()));
}

absl::Status PrintMade(const absl::StatusOr<v1::Session>& session) {
  if (!session.ok()) return session.status();
  ReportWarnings(session->warnings());
  Print(session->id());
  return absl::OkStatus();
}

absl::Status CreateSession(const Client& client,
                           const NewSessionArguments& arguments) {
  return PrintMade(
      arguments.source.empty()
          ? client.CreateSession(arguments.new_id, arguments.options)
          : Import(client, arguments));
}

absl::Status ForkSession(const Client& client,
                         const NewSessionArguments& arguments) {
  return PrintMade(client.ForkSession(arguments.source, arguments.new_id,
                                      arguments.options));
}

absl::Status ListSessions(const Client& client,
                          const ListArguments& arguments) {
  const auto sessions = client.ListSessions(arguments.labels);
  if (sessions.ok()) PrintSessions(*sessions, arguments.json);
  return sessions.status();
}

absl::Status ShowSession(const Client& client, const ShowArguments& arguments) {
  const auto session = client.GetSession(arguments.session);
  if (session.ok()) PrintSessions({*session}, arguments.json);
  return session.status();
}

absl::Status UpdateSession(const Client& client,
                           const v1::UpdateSessionRequest& request) {
  return client.UpdateSession(request).status();
}

absl::Status DeleteSession(const Client& client, const std::string& id) {
  return client.DeleteSession(id);
}

absl::Status CreateToken(const Client& client,
                         const v1::CreateTokenRequest& request) {
  const auto made = client.CreateToken(request);
  if (made.ok()) Print(made->token());
  return made.status();
}

void AddNewSessionFlags(CLI::App& command, NewSessionArguments& arguments) {
  v1::SessionOptions& options = arguments.options;
  command.add_option("--id", arguments.new_id, "An id of your own");
  command.add_flag_callback(
      "--ephemeral", [&] { options.set_ephemeral(true); },
      "Do not store it: it ends with the server");
  AddLabels(command, *options.mutable_labels(), "A label to find it by");
  AddTtl(command, options, "Delete it after this long");
}

void AddCreate(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "create", CreateSession, "Create a session, and print its id",
      "  id=$(lintel session create layout.json)\n"
      "  lintel session create --id sketch --ephemeral");
  AddSceneFile(command, arguments.source);
  AddReadingFlags(command, arguments.reading);
  AddNewSessionFlags(command, arguments);
}

void AddFork(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "fork", ForkSession, "Copy a session, and print the copy's id",
      "  lintel session fork house --id trial --ttl 2h");
  AddSessionId(command, arguments.source);
  AddNewSessionFlags(command, arguments);
}

void AddListAndShow(const Commands& commands) {
  auto [list, listing] =
      commands.Add("list", ListSessions, "List the sessions",
                   "  lintel session list --json --label project=oak");
  AddLabels(list, listing.labels, "Only those with this label");
  list.add_flag("--json", listing.json, "One session a line, as JSON");
  auto [show, showing] =
      commands.Add("show", ShowSession, "Describe one session",
                   "  lintel session show house");
  AddSessionId(show, showing.session);
  show.add_flag("--json", showing.json, "One session a line, as JSON");
}

void AddUpdate(const Commands& commands) {
  auto [command, request] = commands.Add(
      "update", UpdateSession, "Change a session's labels or expiry",
      "  lintel session update house --label stage=review --ttl 72h");
  AddSessionId(command, *request.mutable_session_id());
  AddLabels(command, *request.mutable_labels(),
            "Set a label; an empty value removes it");
  AddTtl(command, request, "Delete it this long from now");
  command
      .add_flag_callback(
          "--never-expire", [&] { request.set_never_expire(true); },
          "Keep it for good")
      ->excludes("--ttl");
  command.add_flag_callback(
      "--lift-quarantine", [&] { request.set_lift_quarantine(true); },
      "Let the server try to build it again");
}

void AddDelete(const Commands& commands) {
  auto [command, id] = commands.Add("delete", DeleteSession, "Delete a session",
                                    "  lintel session delete house");
  AddSessionId(command, id);
}

void AddToken(const Commands& commands) {
  auto [command, request] =
      commands.Add("token", CreateToken, "Print a signed token for one session",
                   "  lintel session token house --edit --ttl 15m");
  AddSessionId(command, *request.mutable_session_id());
  request.set_right(v1::RIGHT_VIEW);
  command.add_flag_callback(
      "--edit", [&] { request.set_right(v1::RIGHT_EDIT); },
      "It may edit, as well as view");
  AddTtl(command, request, "How long it lasts; by default an hour");
}

}  // namespace

void AddSession(const Commands& commands) {
  CLI::App& group = *commands.parent.add_subcommand(
      "session", "Create, list, change and delete sessions");
  group.require_subcommand(1);
  group.footer(
      "Examples:\n  lintel session create house.json\n  lintel session list");
  for (const auto add :
       {AddCreate, AddFork, AddListAndShow, AddUpdate, AddDelete, AddToken}) {
    add({group, commands.plugins, commands.engine, commands.result});
  }
}

}  // namespace lintel::cli
