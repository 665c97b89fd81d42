#include "server/session/session_state.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "server/limits/limits.h"
#include "server/limits/memory.h"
#include "server/process/log.h"
#include "server/session/header.h"
#include "server/store/effects.h"
#include "wire/session_id.h"
#include "wire/status_macros.h"

namespace lintel::server {

absl::Status NoSuchSession(std::string_view id) {
  RETURN_IF_ERROR(CheckSessionId(id));
  return absl::NotFoundError(absl::StrCat("there is no session \"", id, "\""));
}

absl::Status SessionMoving(std::string_view id) {
  return absl::UnavailableError(absl::StrCat(
      "the session \"", id, "\" is changing owner: repeat the call"));
}

SessionState::SessionState(const Runtime& runtime, SessionKey key)
    : runtime_(runtime),
      claim_{std::move(key)},
      slot_(runtime.ledger, kMaxSessions, claim_.key.tenant),
      bytes_(runtime.ledger, kMaxTotalBytes, claim_.key.tenant),
      summary_{.status = NoSuchSession(claim_.key.id)} {}

// The session is stored before it is built, so that a crash in the build can be
// counted against it.
absl::Status SessionState::Create(Scene scene, store::Header header,
                                  bool ephemeral, const Caller& caller) {
  auto live =
      std::make_unique<LiveScene>(runtime_, std::move(scene), Receipts());
  if (!live->usage.first_excess().empty()) {
    return absl::ResourceExhaustedError(live->usage.first_excess());
  }
  header.set_node_count(live->world.scene().size());
  header.set_scene_bytes(live->usage.bytes());
  Archive* const archive = ephemeral ? nullptr : runtime_.archive;
  header.set_ephemeral(archive == nullptr);
  absl::Status status = slot_.Resize(1, caller);
  if (status.ok()) status = bytes_.Resize(live->usage.bytes(), caller);
  if (status.ok() && archive != nullptr) {
    status = AfterWrite(archive->PutSnapshot(claim_, header, live->ToRecord()));
  } else if (status.ok() && HeaderArchive() != nullptr) {
    status = AfterWrite(HeaderArchive()->PutHeader(claim_, header));
  }
  if (!status.ok()) {
    slot_.Set(0);
    bytes_.Set(0);
    return status;
  }
  Change([&](Summary& summary) {
    summary = {.header = std::move(header), .archive = archive};
  });
  LogInfo("session-created", {{"tenant", key().tenant},
                              {"session", key().id},
                              {"nodes", summary_.header.node_count()}});
  Adopt(std::move(live));
  return status;
}

void SessionState::Restore(absl::StatusOr<store::Header> header,
                           bool caused_crash) {
  const absl::Time now = absl::Now();
  if (header.ok() && caused_crash) CountCrash(now, *header);
  Change([&](Summary& summary) {
    summary = {.header = header.value_or(store::Header()),
               .archive = runtime_.archive,
               .last_use = now};
  });
  slot_.Set(1);
  bytes_.Set(summary_.header.scene_bytes());
  if (!header.ok()) return MarkDamaged(header.status()).IgnoreError();
  if (!caused_crash) return;
  // If this fails, the count still holds while the process runs.
  AfterWrite(runtime_.archive->PutHeader(claim_, summary_.header))
      .IgnoreError();
  LogError(IsQuarantined(summary_.header) ? "session-quarantined"
                                          : "session-suspected",
           {{"tenant", key().tenant}, {"session", key().id}});
}

void SessionState::Surrender() {
  MarkLost().IgnoreError();
  Unload();
  slot_.Set(0);
  bytes_.Set(0);
}

void SessionState::Commit(std::vector<Submission> batches) {
  while (!batches.empty()) CommitRound(batches);
}

void SessionState::CommitRound(std::vector<Submission>& batches) {
  const auto fail = [](Submission& batch, const absl::Status& why) {
    std::move(batch.reply)(why);
  };
  std::erase_if(batches, [&](Submission& batch) {
    if (!batch.abandoned()) return false;
    fail(batch, absl::CancelledError());
    return true;
  });
  if (batches.empty()) return;
  if (const absl::Status loaded = Load(); !loaded.ok()) {
    for (Submission& batch : batches) fail(batch, loaded);
    return batches.clear();
  }
  Round round(live_->world.scene(), live_->usage, summary_.header.revision(),
              runtime_.limits, [this](double added, const Caller& caller) {
                return bytes_.Resize(live_->usage.bytes() + added, caller);
              });
  // A batch with `wait` has the round to itself, so that the warnings are its
  // own.
  const bool waits = batches.front().request.wait();
  std::vector<v1::ApplyResponse> answers = {
      round.Answer(batches.front(), live_->receipts)};
  while (!waits && answers.size() < batches.size() && !round.full() &&
         !batches[answers.size()].request.wait()) {
    answers.push_back(round.Answer(batches[answers.size()], live_->receipts));
  }
  const uint64_t before = summary_.header.revision();
  const absl::Status logged = Log(round);
  bytes_.Set(summary_.header.scene_bytes());
  const bool changed = summary_.header.revision() != before;
  if (waits && changed) BuildRound(round, &answers.front());
  std::vector<std::chrono::steady_clock::time_point> arrivals;
  for (size_t i = 0; i < answers.size(); ++i) {
    if (!logged.ok()) {
      fail(batches[i], logged);
      continue;
    }
    const bool is_new = answers[i].revision() == before + arrivals.size() + 1;
    if (is_new) arrivals.push_back(batches[i].arrival);
    if (is_new || answers[i].has_error()) {
      runtime_.metrics.CountBatch(batches[i].request.edits_size(), is_new);
    }
    std::move(batches[i].reply)(std::move(answers[i]));
  }
  batches.erase(batches.begin(), batches.begin() + answers.size());
  if (!waits && changed) BuildRound(round, nullptr);
  for (const auto arrival : arrivals) {
    runtime_.metrics.CountPublished(std::chrono::steady_clock::now() - arrival);
  }
  if (logged.ok()) Compact();
}

void SessionState::BuildRound(const Round& round, v1::ApplyResponse* answer) {
  Build(/*alone=*/false,
        [&](World& world) { world.Apply(round.transaction().effects()); },
        answer);
}

// Stores the round, and updates the header, usage and receipts. The world is
// left for BuildRound.
absl::Status SessionState::Log(Round& round) {
  store::Record& record = round.record();
  if (round.revision() == summary_.header.revision() &&
      record.receipts().empty()) {
    return absl::OkStatus();
  }
  const SceneUsage::Change& growth = round.transaction().growth();
  store::Header header = summary_.header;
  header.set_revision(round.revision());
  header.set_node_count(live_->world.scene().size() + growth.nodes);
  header.set_scene_bytes(live_->usage.bytes() + growth.bytes);
  if (summary_.archive != nullptr) {
    AddEffects(round.transaction().effects(), record);
    RETURN_IF_ERROR(
        AfterWrite(summary_.archive->Append(claim_, header, record)));
  }
  if (header.revision() != summary_.header.revision()) {
    Withdraw();
    live_->usage.Add(growth);
  }
  for (const store::Receipt& receipt : record.receipts()) {
    live_->receipts.Add(receipt);
  }
  Change([&](Summary& summary) { summary.header = std::move(header); });
  return absl::OkStatus();
}

// Replaces a long log with a snapshot. If that fails, the log is still whole.
void SessionState::Compact() {
  if (summary_.archive == nullptr || !Archive::WantsSnapshot(summary_.header)) {
    return;
  }
  store::Header header = summary_.header;
  if (!AfterWrite(
           summary_.archive->PutSnapshot(claim_, header, live_->ToRecord()))
           .ok()) {
    return;
  }
  Change([&](Summary& summary) { summary.header = std::move(header); });
}

absl::Status SessionState::Update(const v1::UpdateSessionRequest& request) {
  store::Header header = summary_.header;
  RETURN_IF_ERROR(summary_.status);
  RETURN_IF_ERROR(Configure(request, absl::Now(), header));
  if (HeaderArchive() != nullptr) {
    RETURN_IF_ERROR(AfterWrite(HeaderArchive()->PutHeader(claim_, header)));
  }
  Change([&](Summary& summary) { summary.header = std::move(header); });
  return absl::OkStatus();
}

absl::Status SessionState::Erase(std::string_view event) {
  if (!summary_.exists()) return summary_.status;
  if (HeaderArchive() != nullptr) {
    RETURN_IF_ERROR(AfterWrite(HeaderArchive()->Erase(claim_)));
  }
  const absl::Status gone = absl::NotFoundError(
      absl::StrCat("the session \"", claim_.key.id, "\" was deleted"));
  if (live_ != nullptr) live_->feeds->Close(gone);
  Change([&](Summary& summary) { summary = {.status = gone}; });
  Unload();
  slot_.Set(0);
  bytes_.Set(0);
  LogInfo(event, {{"tenant", key().tenant}, {"session", key().id}});
  return absl::OkStatus();
}

absl::StatusOr<v1::Clock> SessionState::UpdateClock(
    const v1::UpdateClockRequest& request,
    absl::FunctionRef<bool()> abandoned) {
  constexpr absl::Duration kLongestStepping = absl::Seconds(10);
  RETURN_IF_ERROR(CheckLimit(runtime_.limits, kMaxClockSteps, request.steps()));
  RETURN_IF_ERROR(Load());
  if (!request.rewind() && request.steps() == 0 && !request.has_playing()) {
    return live_->clock();
  }
  if (request.has_playing()) live_->stamp.playing = request.playing();
  Build(/*alone=*/false, [&](World& world) {
    if (request.rewind()) world.Rewind();
    const absl::Time deadline = absl::Now() + kLongestStepping;
    for (uint32_t i = 0;
         i < request.steps() && !abandoned() && absl::Now() < deadline; ++i) {
      world.Step();
    }
  });
  return live_->clock();
}

std::optional<Metronome::Time> SessionState::NextStep() {
  return live_ != nullptr ? live_->NextStep() : std::nullopt;
}

void SessionState::Play() {
  if (!NextStep()) return;
  const int64_t steps =
      live_->metronome.TakeBeats(std::chrono::steady_clock::now());
  if (steps > 0) {
    Build(/*alone=*/false, [&](World& world) { world.Step(steps); });
  }
}

absl::StatusOr<const LiveScene*> SessionState::Live() {
  RETURN_IF_ERROR(Load());
  return live_.get();
}

absl::Status SessionState::VisitScene(
    absl::FunctionRef<void(const Scene&)> visit) {
  if (live_ != nullptr && summary_.status.ok()) {
    visit(live_->world.scene());
    return absl::OkStatus();
  }
  const absl::StatusOr<Content> content = ReadArchive();
  if (content.ok()) visit(content->scene);
  return content.status();
}

void SessionState::UnloadIfIdle(absl::Time since) {
  if (!IsIdle(since)) return;
  Change([](Summary& summary) { summary.feeds = nullptr; });
  Unload();
  LogInfo("session-unloaded",
          {{"tenant", key().tenant}, {"session", key().id}});
}

absl::Status SessionState::Load() {
  Change([](Summary& summary) { summary.last_use = absl::Now(); });
  if (live_ != nullptr || !summary_.status.ok()) return summary_.status;
  if (IsQuarantined(summary_.header)) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the session \"", claim_.key.id,
        "\" is quarantined: building it took the server down twice. "
        "It can be exported as a Lintel scene"));
  }
  RETURN_IF_ERROR(CheckMemory(runtime_.limits));
  ASSIGN_OR_RETURN(Content content, ReadArchive());
  Adopt(std::make_unique<LiveScene>(runtime_, std::move(content.scene),
                                    std::move(content.receipts)));
  LogInfo("session-loaded", {{"tenant", key().tenant}, {"session", key().id}});
  return absl::OkStatus();
}

absl::StatusOr<SessionState::Content> SessionState::ReadArchive() {
  if (!summary_.status.ok()) return summary_.status;
  auto records = summary_.archive->Read(claim_, summary_.header);
  if (absl::IsDataLoss(records.status())) return MarkDamaged(records.status());
  if (absl::IsAborted(records.status())) return MarkLost();
  if (!records.ok()) return records.status();
  Content content = {Scene(runtime_.engine.schema)};
  for (store::Record& record : *records) {
    if (absl::Status status = Replay(record, content.scene); !status.ok()) {
      return MarkDamaged(status);
    }
    for (const store::Receipt& receipt : record.receipts()) {
      content.receipts.Add(receipt);
    }
  }
  return content;
}

void SessionState::Adopt(std::unique_ptr<LiveScene> live) {
  live_ = std::move(live);
  Build(/*alone=*/IsSuspect(summary_.header, absl::Now()));
  Change([&](Summary& summary) {
    summary.feeds = live_->feeds;
    summary.last_use = absl::Now();
  });
}

void SessionState::Build(bool alone, absl::FunctionRef<void(World&)> work,
                         v1::ApplyResponse* answer) {
  Withdraw();
  runtime_.builds.Run(key(), alone, [&] {
    work(live_->world);
    live_->Build(summary_.header.revision(), answer);
  });
  Publish();
}

void SessionState::Unload() {
  Withdraw();
  live_ = nullptr;
  Publish();
}

// Freeing what readers derived from the snapshot would hold up the turn.
void SessionState::Withdraw() {
  if (std::shared_ptr<const Snapshot> last = publisher_.Withdraw()) {
    runtime_.tasks.Enqueue(key().tenant, [last = std::move(last)] {});
  }
}

void SessionState::Publish() { publisher_.Publish(live_.get()); }

void SessionState::Read(Publisher::Reader reader) {
  absl::ReleasableMutexLock lock(mutex_);
  summary_.last_use = absl::Now();
  const bool is_sound = summary_.status.ok();
  lock.Release();
  is_sound ? publisher_.Read(std::move(reader))
           : std::move(reader)(std::nullopt);
}

Archive* SessionState::HeaderArchive() const {
  return runtime_.lease != nullptr ? runtime_.archive : summary_.archive;
}

// A write to a database across a network can fail and still be made, even
// later. Only a new fence, and reading the session again, settle that.
absl::Status SessionState::AfterWrite(absl::Status written) {
  if (written.ok() || runtime_.lease == nullptr ||
      absl::IsResourceExhausted(written)) {
    return written;
  }
  // An ephemeral session has no log to disagree with, and no other copy.
  if (summary_.header.ephemeral() && !absl::IsAborted(written)) return written;
  return MarkLost();
}

absl::Status SessionState::MarkLost() {
  absl::Status lost = SessionMoving(key().id);
  if (live_ != nullptr) live_->feeds->Close(lost);
  Change([&](Summary& summary) {
    summary.status = lost;
    summary.feeds = nullptr;
  });
  return lost;
}

absl::Status SessionState::MarkDamaged(const absl::Status& cause) {
  LogError("session-damaged", {{"tenant", key().tenant},
                               {"session", key().id},
                               {"reason", cause.message()}});
  Change([&](Summary& summary) {
    summary.status = absl::DataLossError(absl::StrCat(
        "the session \"", claim_.key.id, "\" is damaged: ", cause.message(),
        ". It was left as it is; restore it from a backup"));
  });
  return summary_.status;
}

void SessionState::Change(absl::FunctionRef<void(Summary&)> change) {
  absl::MutexLock lock(mutex_);
  change(summary_);
}

bool SessionState::Exists() const {
  absl::MutexLock lock(mutex_);
  return summary_.exists();
}

bool SessionState::IsLost() const {
  absl::MutexLock lock(mutex_);
  return absl::IsUnavailable(summary_.status);
}

absl::StatusOr<v1::Session> SessionState::Describe() const {
  absl::MutexLock lock(mutex_);
  if (!summary_.exists()) return summary_.status;
  v1::Session session = server::Describe(key().id, summary_.header);
  if (!summary_.status.ok()) session.set_state(v1::Session::STATE_DAMAGED);
  if (summary_.feeds) {
    session.set_viewer_count(summary_.feeds->listener_count());
  }
  return session;
}

bool SessionState::WasCreatedBy(std::string_view request_id) const {
  absl::MutexLock lock(mutex_);
  return server::WasCreatedBy(summary_.header, request_id);
}

bool SessionState::HasExpired(absl::Time now) const {
  absl::MutexLock lock(mutex_);
  return summary_.status.ok() && server::HasExpired(summary_.header, now);
}

bool SessionState::IsUnused(absl::Time since) const {
  absl::MutexLock lock(mutex_);
  return summary_.archive != nullptr && summary_.last_use <= since &&
         (summary_.feeds == nullptr || summary_.feeds->last_watched() <= since);
}

bool SessionState::IsIdle(absl::Time since) const {
  if (absl::MutexLock lock(mutex_); summary_.feeds == nullptr) return false;
  return IsUnused(since);
}

}  // namespace lintel::server
