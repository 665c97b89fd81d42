#include "server/session_table.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "proto/session_id.h"
#include "server/fragmenter.h"
#include "server/random_id.h"
#include "server/wire.h"

namespace lintel::server {
namespace {

absl::Status Taken(std::string_view id) {
  return absl::AlreadyExistsError(
      absl::StrCat("a session \"", id, "\" already exists"));
}

absl::Status Missing(std::string_view id) {
  if (absl::Status status = CheckSessionId(id); !status.ok()) return status;
  return absl::NotFoundError(absl::StrCat("there is no session \"", id, "\""));
}

void AddWarnings(const Diagnostics& warnings, v1::Session& session) {
  size_t bytes = 0;
  size_t left_out = 0;
  for (const Diagnostic& warning : warnings) {
    v1::Diagnostic wire = ToWire(warning);
    if (bytes + wire.ByteSizeLong() > kMaxMessageBytes / 2) {
      ++left_out;
      continue;
    }
    bytes += wire.ByteSizeLong();
    *session.add_warnings() = std::move(wire);
  }
  if (left_out == 0) return;
  *session.add_warnings() = ToWire(Diagnostic{
      "more-warnings",
      {},
      absl::StrCat(left_out, " more; `lintel build` lists them all")});
}

}  // namespace

absl::Status SessionTable::CheckNewId(std::string_view id) const {
  if (id.empty()) return absl::OkStatus();
  absl::ReaderMutexLock lock(mutex_);
  return sessions_.contains(id) ? Taken(id) : CheckSessionId(id);
}

absl::StatusOr<v1::Session> SessionTable::Create(std::string id, Scene scene,
                                                 Diagnostics warnings) {
  if (absl::Status status = CheckNewId(id); !status.ok()) return status;
  if (id.empty()) id = RandomId();
  const auto session =
      std::make_shared<Session>(runtime_, id, std::move(scene));
  session->Build(warnings);
  v1::Session description = session->Describe();
  AddWarnings(warnings, description);

  absl::MutexLock lock(mutex_);
  if (!sessions_.try_emplace(id, session).second) return Taken(id);
  runtime_.metrics.SetSessions(sessions_.size());
  return description;
}

absl::StatusOr<std::shared_ptr<Session>> SessionTable::Find(
    std::string_view id) const {
  absl::ReaderMutexLock lock(mutex_);
  const auto found = sessions_.find(id);
  if (found == sessions_.end()) return Missing(id);
  return found->second;
}

std::vector<v1::Session> SessionTable::List(std::string_view after,
                                            size_t limit) const {
  absl::ReaderMutexLock lock(mutex_);
  std::vector<v1::Session> page;
  for (auto next = sessions_.upper_bound(after);
       next != sessions_.end() && page.size() < limit; ++next) {
    page.push_back(next->second->Describe());
  }
  return page;
}

absl::Status SessionTable::Delete(std::string_view id) {
  std::shared_ptr<Session> session;
  {
    absl::MutexLock lock(mutex_);
    auto entry = sessions_.extract(id);
    if (entry.empty()) return Missing(id);
    session = std::move(entry.mapped());
    runtime_.metrics.SetSessions(sessions_.size());
  }
  session->Close(absl::NotFoundError(
      absl::StrCat("the session \"", id, "\" was deleted")));
  // Freeing a large world takes a while.
  runtime_.workers.Enqueue([session = std::move(session)] {});
  return absl::OkStatus();
}

void SessionTable::CloseAll(const absl::Status& why) {
  absl::ReaderMutexLock lock(mutex_);
  for (const auto& [id, session] : sessions_) session->Close(why);
}

}  // namespace lintel::server
