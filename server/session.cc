#include "server/session.h"

#include <utility>

#include "absl/time/clock.h"
#include "server/random_id.h"

namespace lintel::server {

Session::Session(const Runtime& runtime, std::string id, Scene scene)
    : runtime_(runtime),
      id_(std::move(id)),
      create_time_(absl::Now()),
      feed_(std::make_shared<Feed>(RandomId())),
      world_(runtime.engine, std::move(scene)) {}

void Session::Build(Diagnostics& warnings) {
  RunPass();
  world_.AppendDiagnostics(warnings);
}

void Session::Apply(std::shared_ptr<const Batch> batch, Reply reply) {
  absl::MutexLock lock(mutex_);
  batches_.push_back(
      {std::move(batch), std::move(reply), std::chrono::steady_clock::now()});
  ScheduleTurn();
}

void Session::Read(Reader reader) {
  absl::MutexLock lock(mutex_);
  readers_.push_back(std::move(reader));
  ScheduleTurn();
}

void Session::Close(const absl::Status& why) {
  {
    absl::MutexLock lock(mutex_);
    closed_.Update(why);
  }
  feed_->Close(why);
}

v1::Session Session::Describe() const {
  v1::Session session;
  session.set_id(id_);
  session.set_revision(revision_);
  session.set_node_count(node_count_);
  session.set_viewer_count(feed_->listener_count());
  session.mutable_create_time()->set_seconds(absl::ToUnixSeconds(create_time_));
  return session;
}

void Session::ScheduleTurn() {
  if (std::exchange(has_turn_, true)) return;
  runtime_.workers.Enqueue([self = shared_from_this()] { self->TakeTurn(); });
}

// Work that arrives meanwhile goes to the back of the workers' queue, so a busy
// session cannot keep a thread to itself.
void Session::TakeTurn() {
  std::vector<Pending> batches;
  std::vector<Reader> readers;
  absl::Status closed;
  {
    absl::MutexLock lock(mutex_);
    batches.swap(batches_);
    readers.swap(readers_);
    closed = closed_;
  }
  if (closed.ok()) {
    Commit(batches);
  } else {
    for (Pending& pending : batches) std::move(pending.reply)(closed);
  }
  for (Reader& reader : readers) std::move(reader)(world_, revision_);

  absl::MutexLock lock(mutex_);
  has_turn_ = false;
  if (!batches_.empty() || !readers_.empty()) ScheduleTurn();
}

void Session::Commit(std::vector<Pending>& batches) {
  Transaction transaction(world_.scene());
  std::vector<std::chrono::steady_clock::time_point> arrivals;
  for (Pending& pending : batches) {
    v1::ApplyResponse response;
    if (std::optional<v1::EditError> error =
            transaction.Stage(*pending.batch)) {
      *response.mutable_error() = *std::move(error);
    } else {
      response.set_revision(++revision_);
      arrivals.push_back(pending.arrival);
    }
    runtime_.metrics.CountBatch(pending.batch->size(), response.has_revision());
    std::move(pending.reply)(std::move(response));
  }
  if (arrivals.empty()) return;
  world_.Apply(transaction.effects());
  RunPass();
  const auto now = std::chrono::steady_clock::now();
  for (const auto arrival : arrivals) {
    runtime_.metrics.CountPublished(now - arrival);
  }
}

void Session::RunPass() {
  const PassReport pass = world_.Update();
  node_count_ = world_.scene().size();
  runtime_.metrics.CountPass(pass);
  feed_->Publish(world_, pass, revision_);
}

}  // namespace lintel::server
