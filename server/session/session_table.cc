#include "server/session/session_table.h"

#include <xxhash.h>

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "formats/ifc/write/project_id.h"
#include "server/feed/fragmenter.h"
#include "server/feed/wire.h"
#include "server/limits/memory.h"
#include "server/session/header.h"
#include "wire/random_id.h"
#include "wire/session_id.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

constexpr int kDefaultPageSize = 100;
constexpr int kMaxPageSize = 1000;
constexpr size_t kMaxRequestIdBytes = 128;

// Picks a session id. A repeated request must get the same one.
std::string IdFor(std::string_view request_id) {
  if (request_id.empty()) return RandomId();
  return absl::StrCat(absl::Hex(
      XXH3_64bits(request_id.data(), request_id.size()), absl::kZeroPad16));
}

// Returns the id that `lintel build` gives the scene's project, or a random one
// if the scene is yet to be drawn.
std::string NewProjectId(const Engine& engine, const Scene& scene) {
  const Model model = Model::OfAuthored(engine, scene);
  return IsBlank(model) ? RandomId() : ProjectIdOf(model);
}

absl::StatusOr<store::Header> HeaderOf(const Creation& creation) {
  if (creation.request_id.size() > kMaxRequestIdBytes) {
    return absl::InvalidArgumentError(absl::StrCat(
        "request_id must be at most ", kMaxRequestIdBytes, " bytes long"));
  }
  store::Header header;
  header.set_request_id(creation.request_id);
  header.set_instance(RandomId());
  const absl::Time now = absl::Now();
  header.mutable_create_time()->set_seconds(absl::ToUnixSeconds(now));
  absl::Status status = CheckSessionId(creation.id);
  status.Update(Configure(creation.options, now, header));
  RETURN_IF_ERROR(status);
  return header;
}

// Returns a waiter that answers a creation with the warnings of the new
// session's build. The session stands whatever happens to the build.
Builder::Waiter ReplyOnceBuilt(Creation creation, v1::Session session) {
  const Abandoned abandoned = creation.abandoned;
  return {abandoned,
          [creation = std::move(creation), session = std::move(session)](
              const absl::StatusOr<LiveScene*>& live) mutable {
            if (live.ok()) {
              (*live)->world().AppendDiagnostics(creation.warnings);
            } else {
              creation.warnings.push_back(NotBuilt(live.status()));
            }
            AppendWithin(kMaxMessageBytes / 2, creation.warnings,
                         *session.mutable_warnings());
            std::move(creation.reply)(std::move(session));
          }};
}

bool Matches(const v1::Session& session,
             const v1::ListSessionsRequest& request) {
  return absl::c_all_of(request.labels(), [&](const auto& wanted) {
    const auto label = session.labels().find(wanted.first);
    return label != session.labels().end() && label->second == wanted.second;
  });
}

}  // namespace

absl::Status SessionTaken(std::string_view id) {
  return absl::AlreadyExistsError(
      absl::StrCat("a session \"", id, "\" already exists"));
}

absl::Status SessionTable::Restore() {
  if (runtime_.archive == nullptr) return absl::OkStatus();
  ASSIGN_OR_RETURN(auto stored, runtime_.archive->List());
  absl::MutexLock lock(mutex_);
  for (auto& [key, header] : stored) {
    const auto session = std::make_shared<Session>(runtime_, key);
    session->unshared_state().Restore(
        std::move(header),
        absl::c_linear_search(runtime_.builds.culprits(), key));
    sessions_[key] = session;
  }
  return absl::OkStatus();
}

void SessionTable::Create(Creation creation) {
  if (creation.id.empty()) creation.id = IdFor(creation.request_id);
  absl::StatusOr<store::Header> header = HeaderOf(creation);
  if (!header.ok()) return std::move(creation.reply)(header.status());
  const SessionKey key = {creation.tenant, creation.id};
  Enter(key, Lane::kImport,
        [this, creation = std::move(creation), header = *std::move(header)](
            SessionState& state, bool is_new) mutable {
          // The session that had the id may have gone since.
          if (!is_new && !state.Exists()) return Create(std::move(creation));
          absl::StatusOr<v1::Session> made =
              is_new ? Make(creation, std::move(header), state)
                     : Repeated(creation, state);
          if (!state.Exists() && !state.IsLost()) Forget(state);
          const auto builder = is_new && made.ok()
                                   ? state.FindBuilder(/*is_use=*/true)
                                   : nullptr;
          if (builder == nullptr) {
            return std::move(creation.reply)(std::move(made));
          }
          builder->Await(ReplyOnceBuilt(std::move(creation), *std::move(made)));
        });
}

void SessionTable::Enter(
    const SessionKey& key, Lane lane,
    absl::AnyInvocable<void(SessionState&, bool) &&> task) {
  absl::MutexLock lock(mutex_);
  std::shared_ptr<Session>& session = sessions_[key];
  if (session != nullptr && session->state().IsLost()) {
    std::exchange(session, nullptr)->Post(&SessionState::Surrender);
  }
  const bool is_new = session == nullptr;
  if (is_new) session = std::make_shared<Session>(runtime_, key);
  session->Post(
      [task = std::move(task), is_new](SessionState& state) mutable {
        std::move(task)(state, is_new);
      },
      is_new ? lane : Lane::kTurn);
}

absl::StatusOr<v1::Session> SessionTable::Make(Creation& creation,
                                               store::Header header,
                                               SessionState& state) {
  RETURN_IF_ERROR(CheckMemory(runtime_.limits));
  ASSIGN_OR_RETURN(Scene scene,
                   runtime_.supervisor.ResultOf(
                       [&](absl::Duration) {
                         return creation.abandoned() ? absl::CancelledError()
                                                     : absl::OkStatus();
                       },
                       [&] { return creation.read_scene(creation.warnings); }));
  if (creation.abandoned()) return absl::CancelledError();
  header.set_project_id(creation.project_id
                            ? *creation.project_id
                            : NewProjectId(runtime_.engine, scene));
  RETURN_IF_ERROR(state.Create(std::move(scene), std::move(header),
                               creation.options.ephemeral()));
  return state.Describe();
}

absl::StatusOr<v1::Session> SessionTable::Repeated(
    const Creation& creation, const SessionState& existing) {
  return existing.WasCreatedBy(creation.request_id) ? existing.Describe()
                                                    : SessionTaken(creation.id);
}

absl::Status SessionTable::Erase(SessionState& state, std::string_view event) {
  absl::Status status = state.Erase(event);
  if (status.ok()) Forget(state);
  return status;
}

void SessionTable::Forget(const SessionState& state) {
  absl::MutexLock lock(mutex_);
  const auto found = sessions_.find(state.key());
  if (found != sessions_.end() && &found->second->state() == &state) {
    sessions_.erase(found);
  }
}

std::vector<std::shared_ptr<Session>> SessionTable::ForgetAll() {
  absl::MutexLock lock(mutex_);
  std::vector<std::shared_ptr<Session>> all;
  all.reserve(sessions_.size());
  for (auto& [key, session] : sessions_) all.push_back(std::move(session));
  sessions_.clear();
  return all;
}

absl::StatusOr<std::shared_ptr<Session>> SessionTable::Find(
    const SessionKey& key) const {
  absl::ReaderMutexLock lock(mutex_);
  const auto found = sessions_.find(key);
  if (found == sessions_.end()) return NoSuchSession(key.id);
  return found->second;
}

absl::StatusOr<v1::ListSessionsResponse> SessionTable::List(
    const std::string& tenant, const v1::ListSessionsRequest& request) const {
  if (request.page_size() < 0) {
    return absl::InvalidArgumentError("page_size must not be negative");
  }
  const int size = request.page_size() == 0
                       ? kDefaultPageSize
                       : std::min(request.page_size(), kMaxPageSize);
  v1::ListSessionsResponse page;
  size_t bytes = 0;
  RETURN_IF_ERROR(VisitAfter(
      {tenant, request.page_token()}, [&](absl::StatusOr<v1::Session> session) {
        if (!session.ok() || !Matches(*session, request)) return true;
        if (page.sessions_size() == size || bytes > kMaxMessageBytes / 2) {
          page.set_next_page_token(page.sessions().rbegin()->id());
          return false;
        }
        bytes += session->ByteSizeLong();
        *page.add_sessions() = *std::move(session);
        return true;
      }));
  return page;
}

absl::Status SessionTable::VisitAfter(const SessionKey& key,
                                      Visit visit) const {
  absl::ReaderMutexLock lock(mutex_);
  for (auto next = sessions_.upper_bound(key);
       next != sessions_.end() && next->first.tenant == key.tenant; ++next) {
    if (!visit(next->second->state().Describe())) break;
  }
  return absl::OkStatus();
}

size_t SessionTable::size() const {
  absl::ReaderMutexLock lock(mutex_);
  return sessions_.size();
}

std::vector<std::shared_ptr<Builder>> SessionTable::Builders() const {
  std::vector<std::shared_ptr<Builder>> builders;
  absl::ReaderMutexLock lock(mutex_);
  for (const auto& [key, session] : sessions_) {
    if (auto builder = session->LoadedBuilder()) {
      builders.push_back(std::move(builder));
    }
  }
  return builders;
}

size_t SessionTable::Sweep(absl::Time idle_since) {
  const absl::Time now = absl::Now();
  return PostChores(
      [&](const SessionState& state) {
        return state.HasExpired(now) || state.IsIdle(idle_since);
      },
      [=, this](SessionState& state) {
        // If the store is failing, the next sweep tries again.
        if (state.HasExpired(now)) {
          Erase(state, "session-expired").IgnoreError();
        }
        state.UnloadIfIdle(idle_since);
      });
}

size_t SessionTable::PostChores(
    absl::FunctionRef<bool(const SessionState&)> needs,
    const std::function<void(SessionState&)>& chore) {
  size_t posted = 0;
  absl::ReaderMutexLock lock(mutex_);
  for (const auto& [key, session] : sessions_) {
    if (!needs(session->state())) continue;
    ++posted;
    session->PostChore(chore);
  }
  return posted;
}

}  // namespace lintel::server
