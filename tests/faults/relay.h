#ifndef LINTEL_TESTS_FAULTS_RELAY_H_
#define LINTEL_TESTS_FAULTS_RELAY_H_

#include <atomic>
#include <string>
#include <thread>

namespace lintel {

// A TCP proxy on loopback. It gives a server that restarts one address, and can
// cut the connections to it. Thread-safe.
class Relay {
 public:
  Relay();
  ~Relay();

  std::string address() const;

  // For new connections. With 0, they are closed at once.
  void PointAt(int port) { target_ = port; }
  // Drops every connection, with whatever is on its way.
  void Cut() { cut_ = true; }

 private:
  void Run(const std::stop_token& stop);

  int listener_;
  int port_ = 0;
  std::atomic<int> target_ = 0;
  std::atomic<bool> cut_ = false;
  std::jthread thread_;
};

}  // namespace lintel

#endif  // LINTEL_TESTS_FAULTS_RELAY_H_
