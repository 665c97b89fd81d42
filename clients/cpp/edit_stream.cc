#include <deque>
#include <thread>
#include <utility>

#include "clients/cpp/large.h"
#include "clients/cpp/streams.h"

namespace lintel::client {
namespace {

// The most unanswered batches. The server remembers more replies than this, so
// it recognizes any of them that is sent again.
constexpr size_t kMostInFlight = 128;
constexpr size_t kMostUnanswered = 1024;

// Keeps each batch until it is answered, and resends the unanswered ones after
// reconnecting. One thread opens the gRPC calls and reads, and another writes,
// so neither direction can block the other, whatever the user's threads do.
class ResendingStream final : public EditStream {
 public:
  ResendingStream(std::shared_ptr<Connection> connection,
                  std::string_view session)
      : connection_(std::move(connection)),
        attempts_(connection_, session, Attempts::Span::kStream) {}

  ~ResendingStream() override {
    End(absl::CancelledError());
    attempts_.Cancel();
  }

  absl::Status Send(v1::ApplyRequest batch) override {
    const auto has_room = [this]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
      return unanswered_.size() < kMostUnanswered || !end_.ok();
    };
    absl::MutexLock lock(mutex_, absl::Condition(&has_room));
    batch.set_session_id(attempts_.session());
    identity_.Stamp(batch);
    if (end_.ok()) {
      unanswered_.push_back(
          std::make_shared<v1::ApplyRequest>(std::move(batch)));
    }
    return end_;
  }

  absl::StatusOr<v1::ApplyResponse> Receive() override {
    const auto has_news = [this]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
      return !replies_.empty() || !end_.ok();
    };
    absl::MutexLock lock(mutex_, absl::Condition(&has_news));
    if (replies_.empty()) return end_;
    v1::ApplyResponse reply = std::move(replies_.front());
    replies_.pop_front();
    return reply;
  }

 private:
  using Call = grpc::ClientReaderWriter<v1::ApplyRequest, v1::ApplyResponse>;
  using BatchPtr = std::shared_ptr<const v1::ApplyRequest>;

  // No gRPC call is opened until there is a batch to send, so an idle stream
  // survives an outage of any length.
  void Run() {
    while (AwaitBatch()) {
      absl::Status failure = Converse();
      // A call that broke with every batch answered has delayed nothing, so the
      // client's patience does not start to run.
      if (IsPassing(failure) && IsIdle()) continue;
      if (!attempts_.BackOff(failure)) return End(failure);
    }
  }

  // Waits until a batch is unanswered. Returns false if the stream has ended.
  bool AwaitBatch() ABSL_LOCKS_EXCLUDED(mutex_) {
    const auto has_work = [this]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
      return !unanswered_.empty() || !end_.ok();
    };
    absl::MutexLock lock(mutex_, absl::Condition(&has_work));
    return end_.ok();
  }

  bool IsIdle() ABSL_LOCKS_EXCLUDED(mutex_) {
    absl::MutexLock lock(mutex_);
    return unanswered_.empty();
  }

  // Runs one gRPC call until it ends, and returns why it ended. It is never OK.
  absl::Status Converse() {
    const std::unique_ptr<Call> call =
        attempts_.stub().Edit(attempts_.NewContext());
    SetReading(true);
    absl::Status writing;
    std::jthread writer([&] {
      writing = Write(*call);
      call->WritesDone();
    });
    absl::Status status = Read(*call);
    if (!status.ok()) attempts_.Cancel();
    SetReading(false);
    writer.join();
    status.Update(attempts_.ToStatus(call->Finish()));
    status.Update(writing);
    status.Update(absl::UnavailableError("the server ended the stream"));
    return status;
  }

  absl::Status Write(Call& call) {
    while (const BatchPtr batch = NextToWrite()) {
      Attempts uploading(connection_, attempts_.session());
      v1::ApplyRequest stand_in;
      const auto message = TryToFit(uploading, *batch, stand_in);
      if (!message.ok() || !call.Write(**message)) return message.status();
    }
    return absl::OkStatus();
  }

  // Waits for a batch to write, and returns it. Returns null once the call
  // ends.
  BatchPtr NextToWrite() ABSL_LOCKS_EXCLUDED(mutex_) {
    const auto may_go = [this]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
      return !reading_ ||
             in_flight_ < std::min(unanswered_.size(), kMostInFlight);
    };
    absl::MutexLock lock(mutex_, absl::Condition(&may_go));
    return reading_ ? unanswered_[in_flight_++] : nullptr;
  }

  absl::Status Read(Call& call) {
    for (v1::ApplyResponse reply; call.Read(&reply); reply = {}) {
      attempts_.Progress();
      const BatchPtr batch = EarliestInFlight();
      if (batch == nullptr) {
        return absl::InternalError(
            "the server answered a batch that was not sent");
      }
      Attempts fetching(connection_, attempts_.session());
      absl::StatusOr<v1::ApplyResponse> whole =
          Complete(fetching, *batch, std::move(reply));
      if (!whole.ok()) {
        End(whole.status());
        return whole.status();
      }
      absl::MutexLock lock(mutex_);
      replies_.push_back(*std::move(whole));
      unanswered_.pop_front();
      --in_flight_;
    }
    return absl::OkStatus();
  }

  BatchPtr EarliestInFlight() ABSL_LOCKS_EXCLUDED(mutex_) {
    absl::MutexLock lock(mutex_);
    return in_flight_ == 0 ? nullptr : unanswered_.front();
  }

  void SetReading(bool reading) ABSL_LOCKS_EXCLUDED(mutex_) {
    absl::MutexLock lock(mutex_);
    reading_ = reading;
    in_flight_ = 0;
  }

  void End(const absl::Status& why) ABSL_LOCKS_EXCLUDED(mutex_) {
    absl::MutexLock lock(mutex_);
    end_.Update(why);
  }

  const std::shared_ptr<Connection> connection_;
  Attempts attempts_;
  absl::Mutex mutex_;
  Identity identity_ ABSL_GUARDED_BY(mutex_);
  std::deque<BatchPtr> unanswered_ ABSL_GUARDED_BY(mutex_);
  // How many batches, from the front of `unanswered_`, the current call has
  // sent.
  size_t in_flight_ ABSL_GUARDED_BY(mutex_) = 0;
  bool reading_ ABSL_GUARDED_BY(mutex_) = false;
  std::deque<v1::ApplyResponse> replies_ ABSL_GUARDED_BY(mutex_);
  absl::Status end_ ABSL_GUARDED_BY(mutex_);
  std::jthread runner_{[this] { Run(); }};
};

}  // namespace

std::unique_ptr<EditStream> OpenEditStream(
    std::shared_ptr<Connection> connection, std::string_view session) {
  return std::make_unique<ResendingStream>(std::move(connection), session);
}

}  // namespace lintel::client
