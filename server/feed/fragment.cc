#include "server/feed/fragment.h"

namespace lintel::server {

const std::string& Fragment::bytes() {
  absl::call_once(encoded_, &Fragment::Encode, this);
  return bytes_;
}

std::shared_ptr<Fragment> Fragment::Next() {
  absl::call_once(encoded_, &Fragment::Encode, this);
  absl::MutexLock lock(mutex_);
  if (last_ || next_ != nullptr) return next_;
  auto next = std::make_shared<Fragment>(source_, shared_);
  if (shared_) next_ = next;
  return next;
}

void Fragment::Unshare() {
  for (auto next = Cut(); next != nullptr;) next = next->Cut();
}

void Fragment::Encode() {
  const v1::SceneUpdate message = source_.Next();
  bytes_ = message.SerializeAsString();
  last_ = message.last();
}

std::shared_ptr<Fragment> Fragment::Cut() {
  absl::MutexLock lock(mutex_);
  shared_ = false;
  return std::move(next_);
}

}  // namespace lintel::server
