#ifndef LINTEL_SERVER_WEB_CONNECTION_TABLE_H_
#define LINTEL_SERVER_WEB_CONNECTION_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>

#include "absl/time/time.h"

namespace lintel::server {

// Keeps the HTTP server's connections within half of the process's limit on
// open files, without ever turning a new one away: it may be a health probe.
//
// When the table is full, a new connection displaces the oldest one that is not
// carrying a gRPC-Web call. Calls may fill only seven eighths of the table. So
// with 512 places, a connection stays open at least until 64 newer ones have
// come, however many others are streaming, idle or slow. Not thread-safe.
class ConnectionTable {
 public:
  // Holds one connection's place. The table must outlive it.
  class Entry {
   public:
    // The table calls `close` if this connection is displaced. It must close
    // the socket at once, and must not destroy the entry.
    Entry(ConnectionTable& table, std::function<void()> close);
    ~Entry();
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;

    // Between these two calls, the connection cannot be displaced. BeginCall
    // requires that it is still open, and that the table HasRoomForCall.
    void BeginCall();
    void EndCall();

   private:
    ConnectionTable& table_;
    const uint64_t arrival_;
    const std::function<void()> close_;
  };

  bool HasRoomForCall() const;
  size_t open_calls() const { return open_calls_; }

 private:
  // Closes connections until there is a place for one more.
  void MakeRoom();
  // Logs a warning, at most once a minute.
  void WarnFull();

  uint64_t arrivals_ = 0;
  // The functions that close the connections with no call, in order of arrival.
  std::map<uint64_t, std::function<void()>> displaceable_;
  size_t open_calls_ = 0;
  absl::Time quiet_until_ = absl::InfinitePast();
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_WEB_CONNECTION_TABLE_H_
