#include "server/session/task_pool.h"

#include <pthread.h>

#include <utility>

#include "absl/time/clock.h"

namespace lintel::server {

TaskPool::~TaskPool() {
  Drain();
  absl::MutexLock lock(mutex_);
  ending_ = true;
  for (absl::CondVar* sleeper : sleepers_) sleeper->Signal();
}

void TaskPool::Enqueue(const std::string& tenant, Task task) {
  Add(tenant, kMaxThreads / 2, std::move(task));
}

// Heavy tasks get a lane of their own. Its name cannot clash with a tenant's,
// which never has a space.
void TaskPool::EnqueueHeavy(const std::string& tenant, Task task) {
  Add(tenant + " heavy", kMaxThreads / 8, std::move(task));
}

void TaskPool::Add(const std::string& name, size_t most_at_once, Task task) {
  absl::MutexLock lock(mutex_);
  const auto lane = lanes_.try_emplace(name).first;
  if (lane->second.admitted == most_at_once) {
    lane->second.held_back.push_back(std::move(task));
    return;
  }
  Admit(lane, std::move(task));
  if (!sleepers_.empty()) {
    sleepers_.back()->Signal();
    sleepers_.pop_back();
  } else if (threads_.size() < kMaxThreads) {
    threads_.emplace_back([this] { workers_.Run([this] { Work(); }); });
  }
}

void TaskPool::Drain(absl::Duration at_most) {
  const auto idle = [this]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
    return lanes_.empty();
  };
  absl::MutexLock lock(mutex_);
  mutex_.AwaitWithTimeout(absl::Condition(&idle), at_most);
}

absl::Duration TaskPool::LongestRunning() const {
  absl::MutexLock lock(mutex_);
  return start_times_.empty() ? absl::ZeroDuration()
                              : absl::Now() - *start_times_.begin();
}

void TaskPool::Admit(Lanes::iterator lane, Task task) {
  ++lane->second.admitted;
  ready_.emplace_back(lane, std::move(task));
}

void TaskPool::Work() {
  pthread_setname_np(pthread_self(), "lintel-turns");
  absl::CondVar wake;
  absl::MutexLock lock(mutex_);
  while (!ending_) {
    if (!ready_.empty()) {
      RunNext();
      continue;
    }
    sleepers_.push_back(&wake);
    wake.Wait(&mutex_);
    std::erase(sleepers_, &wake);
  }
}

void TaskPool::RunNext() {
  auto [lane, task] = std::move(ready_.front());
  ready_.pop_front();
  const auto started = start_times_.insert(absl::Now());
  mutex_.unlock();
  std::exchange(task, nullptr)();
  mutex_.lock();
  start_times_.erase(started);
  --lane->second.admitted;
  if (std::deque<Task>& held_back = lane->second.held_back;
      !held_back.empty()) {
    Admit(lane, std::move(held_back.front()));
    held_back.pop_front();
  } else if (lane->second.admitted == 0) {
    lanes_.erase(lane);
  }
}

}  // namespace lintel::server
