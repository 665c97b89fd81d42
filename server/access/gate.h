#ifndef LINTEL_SERVER_ACCESS_GATE_H_
#define LINTEL_SERVER_ACCESS_GATE_H_

#include <memory>
#include <string>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "server/access/grant.h"
#include "server/access/token_list.h"
#include "server/options.h"

namespace lintel::server {

// Tells what a bearer token allows, by files that may change while the server
// runs. Thread-safe, with one caller of Reload at a time.
class Gate {
 public:
  static constexpr size_t kShortestKey = 32;

  static absl::StatusOr<std::unique_ptr<Gate>> Open(TokenFiles files);

  // Returns what the token allows, or UNAUTHENTICATED if it is missing, unknown
  // or expired. Without a tokens file, everything is allowed.
  absl::StatusOr<Grant> Identify(const std::string& token) const;
  // Returns a signed token for `grant`, which must have an instance. Fails if
  // there is no signing key.
  absl::StatusOr<std::string> Sign(const Grant& grant) const;

  Quotas quotas() const { return secrets()->tokens.quotas(); }

  // Reads the files again, and returns true if it adopted a change. A change is
  // adopted once two calls in a row have seen it, so a half-written file locks
  // no one out. A faulty file is logged and changes nothing.
  bool Reload();

 private:
  struct Texts {
    friend bool operator==(const Texts&, const Texts&) = default;

    absl::StatusOr<std::string> tokens;
    absl::StatusOr<std::string> signing_key;
  };
  struct Secrets {
    TokenList tokens;
    std::string signing_key;
  };

  explicit Gate(TokenFiles files) : files_(std::move(files)) {}

  Texts Read() const;
  absl::Status Adopt(const Texts& texts) ABSL_LOCKS_EXCLUDED(mutex_);
  std::shared_ptr<const Secrets> secrets() const ABSL_LOCKS_EXCLUDED(mutex_);

  const TokenFiles files_;
  Texts last_read_;
  Texts last_tried_;
  mutable absl::Mutex mutex_;
  std::shared_ptr<const Secrets> secrets_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_ACCESS_GATE_H_
