#include "server/session/task_pool.h"

#include <pthread.h>

#include <algorithm>
#include <string>
#include <utility>

#include "absl/time/clock.h"
#include "server/process/priority.h"

namespace lintel::server {

TaskPool::TaskPool(Workers& workers, int cores)
    : workers_(workers), cores_(cores) {
  workers_.StartThreads();
  absl::MutexLock lock(mutex_);
  StartThread(foreground_);
  StartThread(background_);
}

TaskPool::~TaskPool() {
  Drain();
  absl::MutexLock lock(mutex_);
  ending_ = true;
  for (const Crew* crew : {&foreground_, &background_}) {
    for (absl::CondVar* sleeper : crew->sleepers) sleeper->Signal();
  }
}

void TaskPool::Enqueue(const std::string& tenant, Lane lane, Task task) {
  Add(tenant, lane, std::move(task), /*wake=*/true);
}

void TaskPool::HandOver(const std::string& tenant, Lane lane, Task task) {
  Add(tenant, lane, std::move(task), /*wake=*/IsBackground(lane));
}

// One tenant's lanes together leave some of each crew for the others. A
// background lane has no more tasks than cores: one that loses its core while
// it holds a lock makes edits wait until all the others have had their time
// slices.
size_t TaskPool::WidthOf(Lane lane) const {
  switch (lane) {
    case Lane::kTurn:
      return 24;
    case Lane::kBuild:
      return 8;
    case Lane::kImport:
    case Lane::kTrial:
      return 4;
    default:
      return std::clamp(cores_, 2, 10);
  }
}

void TaskPool::Add(const std::string& tenant, Lane lane, Task task, bool wake) {
  absl::MutexLock lock(mutex_);
  const auto queue = queues_.try_emplace({lane, tenant}).first;
  if (queue->second.admitted == WidthOf(lane)) {
    return queue->second.held_back.push_back(std::move(task));
  }
  Admit(queue, std::move(task));
  if (Crew& crew = CrewOf(lane); wake && !crew.sleepers.empty()) {
    crew.sleepers.back()->Signal();
    crew.sleepers.pop_back();
  }
}

bool TaskPool::IsCrowded(const std::string& tenant, Lane lane) const {
  absl::MutexLock lock(mutex_);
  const auto queue = queues_.find({lane, tenant});
  return (IsBackground(lane) ? background_ : foreground_).idle == 0 ||
         (queue != queues_.end() && !queue->second.held_back.empty());
}

bool TaskPool::Drain(absl::Duration at_most) {
  const auto idle = [this]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
    return queues_.empty();
  };
  absl::MutexLock lock(mutex_);
  return mutex_.AwaitWithTimeout(absl::Condition(&idle), at_most);
}

void TaskPool::DrainTurns(absl::Duration at_most) {
  const auto idle = [this]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
    return queues_.empty() || queues_.begin()->first.first != Lane::kTurn;
  };
  absl::MutexLock lock(mutex_);
  mutex_.AwaitWithTimeout(absl::Condition(&idle), at_most);
}

absl::Duration TaskPool::LongestTurn() const {
  absl::MutexLock lock(mutex_);
  return turn_starts_.empty() ? absl::ZeroDuration()
                              : absl::Now() - *turn_starts_.begin();
}

absl::Duration TaskPool::LongestWait() const {
  absl::MutexLock lock(mutex_);
  return foreground_.ready.empty()
             ? absl::ZeroDuration()
             : absl::Now() - foreground_.ready.front().since;
}

void TaskPool::Admit(Queues::iterator queue, Task task) {
  ++queue->second.admitted;
  CrewOf(queue->first.first)
      .ready.push_back({queue, std::move(task), absl::Now()});
}

void TaskPool::StartThread(Crew& crew) {
  ++crew.idle;
  crew.threads.emplace_back([this, &crew, is_first = crew.threads.empty()] {
    if (&crew == &background_ && is_first) LowerThreadPriority();
    pthread_setname_np(pthread_self(),
                       &crew == &background_ ? "lintel-back" : "lintel-turns");
    workers_.Run([&] { Serve(crew); });
  });
}

void TaskPool::Serve(Crew& crew) {
  absl::CondVar wake;
  absl::MutexLock lock(mutex_);
  while (!ending_) {
    if (!crew.ready.empty()) {
      RunNext(crew);
      continue;
    }
    crew.sleepers.push_back(&wake);
    wake.Wait(&mutex_);
    std::erase(crew.sleepers, &wake);
  }
}

// A thread inherits the priority of the one that starts it. So each crew starts
// its own, by keeping one idle.
void TaskPool::RunNext(Crew& crew) {
  auto [queue, task, since] = std::move(crew.ready.front());
  crew.ready.pop_front();
  if (--crew.idle == 0 && crew.threads.size() < kMaxThreads / 2) {
    StartThread(crew);
  }
  // A task that was handed over, or held back, has woken no thread.
  if (!crew.ready.empty() && !crew.sleepers.empty()) {
    crew.sleepers.back()->Signal();
    crew.sleepers.pop_back();
  }
  const bool is_turn = queue->first.first == Lane::kTurn;
  const auto start =
      is_turn ? turn_starts_.insert(absl::Now()) : turn_starts_.end();
  mutex_.unlock();
  std::exchange(task, nullptr)();
  mutex_.lock();
  if (is_turn) turn_starts_.erase(start);
  ++crew.idle;
  --queue->second.admitted;
  if (std::deque<Task>& held_back = queue->second.held_back;
      !held_back.empty()) {
    Admit(queue, std::move(held_back.front()));
    held_back.pop_front();
  } else if (queue->second.admitted == 0) {
    queues_.erase(queue);
  }
}

}  // namespace lintel::server
