#ifndef LINTEL_TESTS_FAULTS_TRAFFIC_H_
#define LINTEL_TESTS_FAULTS_TRAFFIC_H_

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/time/time.h"
#include "clients/cpp/client.h"
#include "tests/faults/history.h"

// Editors and viewers of the session "s", which run while faults are caused.

namespace lintel {

inline constexpr int kEditors = 4;

// What the one who causes the faults may ask of the traffic.
class Traffic {
 public:
  virtual ~Traffic() = default;

  // Until every editor has had `count` more replies.
  virtual void AwaitReplies(size_t count) = 0;
  // Lets the viewer that stalls read some more.
  virtual void EndRound() = 0;
};

struct Outcome {
  // Those that each editor was given, in order.
  std::array<std::vector<uint64_t>, kEditors> revisions;
  History prompt;
  History stalling;
  History filtered;
  client::Mirror mirror;
  Model fresh;
  Model fresh_filtered;
};

// Makes the session, and returns some time after `disturb` has. Each editor
// waits for `pause` after each reply.
Outcome RunTraffic(const std::string& address, absl::Duration pause,
                   absl::FunctionRef<void(Traffic&)> disturb);

// Each acknowledged batch has a revision of its own, and no other is applied.
void ExpectNothingLostOrDoubled(const Outcome& outcome);
void ExpectEveryPromiseKept(const Outcome& outcome);

}  // namespace lintel

#endif  // LINTEL_TESTS_FAULTS_TRAFFIC_H_
