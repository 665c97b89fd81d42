#include "server/session/session_state.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "kernel/scene/load.h"
#include "server/feed/wire.h"
#include "server/limits/limits.h"
#include "server/limits/memory.h"
#include "server/process/log.h"
#include "server/session/header.h"
#include "server/session/upgrade.h"
#include "server/store/effects.h"
#include "wire/session_id.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

// Returns a waiter that answers a committed batch, with the warnings of its
// build. The batch stands whatever happens to the build.
Builder::Waiter AnswerOnceBuilt(Submission batch, v1::ApplyResponse answer) {
  return {std::move(batch.abandoned),
          [reply = std::move(batch.reply), answer = std::move(answer)](
              const absl::StatusOr<LiveScene*>& live) mutable {
            if (live.ok()) {
              answer.MergeFrom((*live)->warnings());
            } else {
              *answer.add_raised() = ToWire(NotBuilt(live.status()));
            }
            std::move(reply)(std::move(answer));
          }};
}

}  // namespace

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

absl::Status SessionState::Create(Scene scene, store::Header header,
                                  bool ephemeral) {
  auto authored =
      std::make_unique<AuthoredScene>(runtime_, std::move(scene), Receipts());
  if (!authored->usage.first_excess().empty()) {
    return absl::ResourceExhaustedError(authored->usage.first_excess());
  }
  header.set_scene_version(kSceneFormatVersion);
  header.set_node_count(authored->scene.size());
  header.set_scene_bytes(authored->usage.bytes());
  Archive* const archive = ephemeral ? nullptr : runtime_.archive;
  header.set_ephemeral(archive == nullptr);
  absl::Status status = slot_.Resize(1);
  if (status.ok()) status = bytes_.Resize(authored->usage.bytes());
  if (status.ok() && archive != nullptr) {
    status =
        AfterWrite(archive->PutSnapshot(claim_, header, authored->ToRecord()));
  } else if (status.ok() && HeaderArchive() != nullptr) {
    status = AfterWrite(HeaderArchive()->PutHeader(claim_, header));
  }
  if (!status.ok()) {
    slot_.Set(0);
    bytes_.Set(0);
    return status;
  }
  Amend([&](Summary& summary) {
    summary = {.header = std::move(header),
               .archive = archive,
               .last_use = absl::Now()};
  });
  LogInfo("session-created", {{"tenant", key().tenant},
                              {"session", key().id},
                              {"nodes", summary_.header.node_count()}});
  Adopt(std::move(authored));
  return status;
}

void SessionState::Restore(absl::StatusOr<store::Header> header,
                           bool caused_crash) {
  const absl::Time now = absl::Now();
  if (header.ok() && caused_crash) CountCrash(now, *header);
  Amend([&](Summary& summary) {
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
  Unload(MarkLost());
  slot_.Set(0);
  bytes_.Set(0);
}

void SessionState::Commit(std::vector<Submission> batches) {
  while (!batches.empty()) {
    CommitRound(batches);
    if (!batches.empty()) StartBuild(/*hand_over=*/false);
  }
}

void SessionState::StartBuild(bool hand_over) {
  if (summary_.builder != nullptr) summary_.builder->Start(hand_over);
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
  if (const absl::Status loaded = LoadScene().status(); !loaded.ok()) {
    for (Submission& batch : batches) fail(batch, loaded);
    return batches.clear();
  }
  Round round(authored_->scene, authored_->usage, summary_.header.revision(),
              runtime_.limits, [this](double added) {
                return bytes_.Resize(authored_->usage.bytes() + added);
              });
  // A batch with `wait` has the round to itself, so that the warnings are its
  // own.
  const bool waits = batches.front().request.wait();
  std::vector<v1::ApplyResponse> answers = {
      round.Answer(batches.front(), authored_->receipts)};
  while (!waits && answers.size() < batches.size() && !round.full() &&
         !batches[answers.size()].request.wait()) {
    answers.push_back(
        round.Answer(batches[answers.size()], authored_->receipts));
  }
  const uint64_t before = summary_.header.revision();
  const absl::Status logged = Log(round);
  bytes_.Set(summary_.header.scene_bytes());
  const auto decided = absl::MakeSpan(batches).first(answers.size());
  if (logged.ok()) {
    Publish(round, decided, std::move(answers), before);
  } else {
    for (Submission& batch : decided) fail(batch, logged);
  }
  batches.erase(batches.begin(), batches.begin() + decided.size());
  if (logged.ok()) Compact();
}

// The builder has the change before any answer is sent, so that a reader who
// comes after an answer sees its batch.
void SessionState::Publish(const Round& round, absl::Span<Submission> batches,
                           std::vector<v1::ApplyResponse> answers,
                           uint64_t revision_before) {
  const Transaction& transaction = round.transaction();
  Change change = {
      .effects = {transaction.effects().begin(), transaction.effects().end()},
      .growth = transaction.growth(),
      .revision = round.revision()};
  for (size_t i = 0; i < answers.size(); ++i) {
    const bool is_new =
        answers[i].revision() == revision_before + change.arrivals.size() + 1;
    if (is_new) change.arrivals.push_back(batches[i].arrival);
    if (is_new || answers[i].has_error()) {
      runtime_.metrics.CountBatch(batches[i].request.edits_size(), is_new);
    }
  }
  change.wants_warnings = batches.front().request.wait();
  if (round.revision() != revision_before) {
    std::optional<Builder::Waiter> waiter;
    if (change.wants_warnings) {
      waiter = AnswerOnceBuilt(std::move(batches.front()),
                               std::move(answers.front()));
      answers.clear();
    }
    if (summary_.builder != nullptr) {
      summary_.builder->Submit(std::move(change), std::move(waiter));
    } else if (waiter) {
      std::move(waiter->then)(
          absl::FailedPreconditionError("the session was quarantined"));
    }
  }
  for (size_t i = 0; i < answers.size(); ++i) {
    std::move(batches[i].reply)(std::move(answers[i]));
  }
}

// Stores the round, and then applies it to the header and the authored scene.
absl::Status SessionState::Log(Round& round) {
  store::Record& record = round.record();
  if (round.revision() == summary_.header.revision() &&
      record.receipts().empty()) {
    return absl::OkStatus();
  }
  if (summary_.archive != nullptr &&
      summary_.header.scene_version() < kSceneFormatVersion) {
    RETURN_IF_ERROR(StoreSnapshot());
  }
  const SceneUsage::Change& growth = round.transaction().growth();
  store::Header header = summary_.header;
  header.set_revision(round.revision());
  header.set_node_count(authored_->scene.size() + growth.nodes);
  header.set_scene_bytes(authored_->usage.bytes() + growth.bytes);
  if (header.crash_count() > 0 && !round.transaction().effects().empty()) {
    header.set_edited_since_crash(true);
  }
  if (summary_.archive != nullptr) {
    AddEffects(round.transaction().effects(), record);
    RETURN_IF_ERROR(
        AfterWrite(summary_.archive->Append(claim_, header, record)));
  }
  for (const Effect& effect : round.transaction().effects()) {
    authored_->scene.Apply(effect);
  }
  authored_->scene.ClearChanges();
  authored_->usage.Add(growth);
  for (const store::Receipt& receipt : record.receipts()) {
    authored_->receipts.Add(receipt);
  }
  Amend([&](Summary& summary) { summary.header = std::move(header); });
  return absl::OkStatus();
}

// Replaces a long log with a snapshot. If that fails, the log is still whole.
void SessionState::Compact() {
  if (summary_.archive == nullptr || !Archive::WantsSnapshot(summary_.header)) {
    return;
  }
  StartBuild(/*hand_over=*/false);
  StoreSnapshot().IgnoreError();
}

absl::Status SessionState::StoreSnapshot() {
  store::Header header = summary_.header;
  header.set_scene_version(kSceneFormatVersion);
  RETURN_IF_ERROR(AfterWrite(
      summary_.archive->PutSnapshot(claim_, header, authored_->ToRecord())));
  Amend([&](Summary& summary) { summary.header = std::move(header); });
  return absl::OkStatus();
}

absl::Status SessionState::Update(const v1::UpdateSessionRequest& request) {
  store::Header header = summary_.header;
  RETURN_IF_ERROR(summary_.status);
  RETURN_IF_ERROR(Configure(request, absl::Now(), header));
  if (HeaderArchive() != nullptr) {
    RETURN_IF_ERROR(AfterWrite(HeaderArchive()->PutHeader(claim_, header)));
  }
  Amend([&](Summary& summary) { summary.header = std::move(header); });
  return absl::OkStatus();
}

absl::Status SessionState::Erase(std::string_view event) {
  if (!summary_.exists()) return summary_.status;
  if (HeaderArchive() != nullptr) {
    RETURN_IF_ERROR(AfterWrite(HeaderArchive()->Erase(claim_)));
  }
  const absl::Status gone = absl::NotFoundError(
      absl::StrCat("the session \"", claim_.key.id, "\" was deleted"));
  Amend([&](Summary& summary) { summary.status = gone; });
  Unload(gone);
  Amend([&](Summary& summary) { summary = {.status = gone}; });
  slot_.Set(0);
  bytes_.Set(0);
  LogInfo(event, {{"tenant", key().tenant}, {"session", key().id}});
  return absl::OkStatus();
}

absl::StatusOr<const AuthoredScene*> SessionState::LoadScene() {
  Amend([](Summary& summary) { summary.last_use = absl::Now(); });
  RETURN_IF_ERROR(summary_.status);
  if (authored_ == nullptr) RETURN_IF_ERROR(CheckMemory(runtime_.limits));
  RETURN_IF_ERROR(Load());
  return authored_.get();
}

absl::Status SessionState::Load() {
  if (authored_ != nullptr || !summary_.status.ok()) return summary_.status;
  ASSIGN_OR_RETURN(Content content, ReadArchive());
  Adopt(std::make_unique<AuthoredScene>(runtime_, std::move(content.scene),
                                        std::move(content.receipts)));
  LogInfo("session-loaded", {{"tenant", key().tenant}, {"session", key().id}});
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<Builder>> SessionState::LoadBuilder() {
  RETURN_IF_ERROR(summary_.status);
  if (IsQuarantined(summary_.header)) {
    return absl::FailedPreconditionError(
        absl::StrCat("the session \"", claim_.key.id,
                     "\" is quarantined: building it took the server down. It "
                     "can still be edited, and exported as a Lintel scene"));
  }
  RETURN_IF_ERROR(LoadScene().status());
  if (summary_.builder == nullptr) AddBuilder(Renewed(authored_->scene));
  return summary_.builder;
}

absl::StatusOr<Scene> SessionState::CopyScene() {
  RETURN_IF_ERROR(Load());
  return authored_->scene;
}

void SessionState::UnloadIfIdle(absl::Time since) {
  if (!IsIdle(since)) return;
  Unload(absl::UnavailableError("the session left memory: repeat the call"));
  LogInfo("session-unloaded",
          {{"tenant", key().tenant}, {"session", key().id}});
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
  // A scene that the upgrade changes keeps its old version until Log stores it
  // anew, since later effects would not fit the old records.
  if (summary_.header.scene_version() < kSceneFormatVersion &&
      !Upgrade(content.scene)) {
    Amend([](Summary& summary) {
      summary.header.set_scene_version(kSceneFormatVersion);
    });
  }
  return content;
}

void SessionState::Adopt(std::unique_ptr<AuthoredScene> authored) {
  authored_ = std::move(authored);
  if (!IsQuarantined(summary_.header)) AddBuilder(authored_->scene);
  authored_->scene.ClearChanges();
  Amend([](Summary& summary) { summary.is_loaded = true; });
}

void SessionState::AddBuilder(Scene scene) {
  auto builder =
      std::make_shared<Builder>(runtime_, key(), std::move(scene),
                                authored_->usage, summary_.header.revision());
  Amend([&](Summary& summary) { summary.builder = std::move(builder); });
}

void SessionState::CloseBuilder(const absl::Status& why) {
  std::shared_ptr<Builder> builder;
  Amend([&](Summary& summary) { builder = std::move(summary.builder); });
  if (builder != nullptr) builder->Close(why);
}

void SessionState::Unload(const absl::Status& why) {
  CloseBuilder(why);
  Amend([](Summary& summary) { summary.is_loaded = false; });
  authored_ = nullptr;
}

std::shared_ptr<Builder> SessionState::FindBuilder(bool is_use) {
  absl::MutexLock lock(mutex_);
  if (is_use) summary_.last_use = absl::Now();
  return summary_.builder;
}

absl::Status SessionState::status() const {
  absl::MutexLock lock(mutex_);
  return summary_.status;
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
  Amend([&](Summary& summary) { summary.status = lost; });
  CloseBuilder(lost);
  return lost;
}

absl::Status SessionState::MarkDamaged(const absl::Status& cause) {
  LogError("session-damaged", {{"tenant", key().tenant},
                               {"session", key().id},
                               {"reason", cause.message()}});
  Amend([&](Summary& summary) {
    summary.status = absl::DataLossError(absl::StrCat(
        "the session \"", claim_.key.id, "\" is damaged: ", cause.message(),
        ". It was left as it is; restore it from a backup, or see `lintel "
        "recover`"));
  });
  return summary_.status;
}

void SessionState::Amend(absl::FunctionRef<void(Summary&)> change) {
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
  if (summary_.builder) {
    session.set_viewer_count(summary_.builder->viewer_count());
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
         (summary_.builder == nullptr ||
          summary_.builder->last_wanted() <= since);
}

bool SessionState::IsIdle(absl::Time since) const {
  if (absl::MutexLock lock(mutex_); !summary_.is_loaded) return false;
  return IsUnused(since);
}

}  // namespace lintel::server
