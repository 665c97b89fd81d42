#include "server/web/connection_table.h"

#include <sys/resource.h>

#include <utility>

#include "absl/time/clock.h"
#include "server/process/log.h"

namespace lintel::server {
namespace {

// The other half of the process's files is left for gRPC and the store. The
// limit is read each time, because an operator may change it with prlimit.
size_t MostConnections() {
  rlimit files = {};
  getrlimit(RLIMIT_NOFILE, &files);
  return files.rlim_cur / 2;
}

}  // namespace

ConnectionTable::Entry::Entry(ConnectionTable& table,
                              std::function<void()> close)
    : table_(table), arrival_(table.arrivals_++), close_(std::move(close)) {
  table_.MakeRoom();
  table_.displaceable_.emplace(arrival_, close_);
}

ConnectionTable::Entry::~Entry() { table_.displaceable_.erase(arrival_); }

void ConnectionTable::Entry::BeginCall() {
  table_.displaceable_.erase(arrival_);
  ++table_.open_calls_;
  if (!table_.HasRoomForCall()) table_.WarnFull();
}

void ConnectionTable::Entry::EndCall() {
  --table_.open_calls_;
  table_.displaceable_.emplace(arrival_, close_);
}

bool ConnectionTable::HasRoomForCall() const {
  return open_calls_ < MostConnections() * 7 / 8;
}

void ConnectionTable::MakeRoom() {
  const size_t most = MostConnections();
  while (!displaceable_.empty() && displaceable_.size() + open_calls_ >= most) {
    WarnFull();
    const auto oldest = displaceable_.extract(displaceable_.begin());
    oldest.mapped()();
  }
}

void ConnectionTable::WarnFull() {
  const absl::Time now = absl::Now();
  if (now < quiet_until_) return;
  quiet_until_ = now + absl::Minutes(1);
  LogWarning(
      "http-connections-full",
      {{"open", displaceable_.size() + open_calls_}, {"calls", open_calls_}});
}

}  // namespace lintel::server
