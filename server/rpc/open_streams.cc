#include "server/rpc/open_streams.h"

#include <utility>

#include "absl/time/clock.h"

namespace lintel::server {

absl::Status OpenStreams::Add(std::shared_ptr<Stream> stream,
                              const Limit& limit, const Pass& pass) {
  auto share = std::make_unique<Share>(ledger_, limit, pass.grant.tenant);
  absl::Status status = share->Resize(1);
  absl::MutexLock lock(mutex_);
  status.Update(closed_);
  const Stream* const key = stream.get();
  if (status.ok()) {
    entries_[key] = {{std::move(stream), pass}, std::move(share)};
  }
  return status;
}

void OpenStreams::Remove(const Stream* stream) {
  Entry destroyed_unlocked;
  absl::MutexLock lock(mutex_);
  destroyed_unlocked = std::move(entries_.extract(stream).mapped());
}

void OpenStreams::EndLapsed(const Gate& gate, bool gate_changed) {
  for (const auto& [stream, pass] :
       ExpiringBy(gate_changed ? absl::InfiniteFuture() : absl::Now())) {
    const absl::StatusOr<Grant> grant = gate.Identify(pass.token);
    if (!grant.ok()) {
      stream->End(grant.status());
    } else if (grant->right < pass.grant.right ||
               grant->tenant != pass.grant.tenant) {
      stream->End(absl::UnavailableError("the token has changed: reconnect"));
    }
  }
}

void OpenStreams::Close(const absl::Status& why) {
  {
    absl::MutexLock lock(mutex_);
    closed_ = why;
  }
  EndAll(why);
}

void OpenStreams::EndAll(const absl::Status& why) {
  for (const Member& member : ExpiringBy(absl::InfiniteFuture())) {
    member.stream->End(why);
  }
}

absl::Status OpenStreams::closed() const {
  absl::ReaderMutexLock lock(mutex_);
  return closed_;
}

std::vector<OpenStreams::Member> OpenStreams::ExpiringBy(
    absl::Time time) const {
  std::vector<Member> members;
  absl::ReaderMutexLock lock(mutex_);
  for (const auto& [key, entry] : entries_) {
    if (entry.member.pass.grant.expiry <= time) members.push_back(entry.member);
  }
  return members;
}

}  // namespace lintel::server
