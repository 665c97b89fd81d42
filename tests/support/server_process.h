#ifndef LINTEL_TESTS_SUPPORT_SERVER_PROCESS_H_
#define LINTEL_TESTS_SUPPORT_SERVER_PROCESS_H_

#include <sys/types.h>

#include <cstddef>
#include <string>
#include <vector>

namespace lintel {

// The real `lintel serve`, as a separate process on free loopback ports.
// Destroying it kills it.
class ServerProcess {
 public:
  // Returns once it is listening.
  explicit ServerProcess(std::vector<std::string> flags,
                         const std::string& program = "clients/cli/lintel");
  ServerProcess(const ServerProcess&) = delete;
  ServerProcess& operator=(const ServerProcess&) = delete;
  ~ServerProcess();

  int port() const { return port_; }
  std::string address() const;
  // Return its resident memory now, and the most that it has had.
  size_t ResidentBytes() const { return BytesIn("VmRSS:"); }
  size_t PeakBytes() const { return BytesIn("VmHWM:"); }
  // True if a probe, such as "/livez", succeeds within a second, as Kubernetes
  // requires by default.
  bool Passes(const std::string& probe) const;

  // Waits for it to end. Returns its status as waitpid gives it.
  int Stop(int signal);

 private:
  size_t BytesIn(const std::string& field) const;

  pid_t pid_ = 0;
  int output_ = -1;
  int port_ = 0;
  int http_port_ = 0;
};

}  // namespace lintel

#endif  // LINTEL_TESTS_SUPPORT_SERVER_PROCESS_H_
