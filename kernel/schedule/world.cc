#include "kernel/schedule/world.h"

#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <functional>
#include <iterator>
#include <stop_token>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"

namespace lintel {
namespace {

// Once the systems of a pass have taken this long, waking another thread for
// the rest costs less than it is likely to save.
constexpr std::chrono::microseconds kWorthSharing(400);

}  // namespace

World::World(const Engine& engine, Scene scene, size_t parallel_threshold,
             const Limits& limits, GeometryBudget::Lender lender)
    : engine_(engine),
      shared_{.scene = std::move(scene),
              .bounds = {.seconds = limits[kMaxNodeSeconds],
                         .budget = std::make_shared<GeometryBudget>(
                             limits[kMaxGeometryBytes], std::move(lender))},
              .parallel_threshold = parallel_threshold,
              .node_limit = static_cast<size_t>(
                  std::min<double>(limits[kMaxNodes], Handle::kMaxRows))},
      spawns_(shared_.node_limit, shared_.bounds.budget),
      slots_(engine) {
  const absl::Span<const System> systems = engine.systems;
  runners_.reserve(systems.size());
  for (size_t i = 0; i < systems.size(); ++i) {
    runners_.emplace_back(systems[i].card(), engine.schedule.steps[i], shared_);
  }
  StartSystems();
}

World::World(const World& other)
    : engine_(other.engine_),
      shared_(other.shared_),
      spawns_(other.spawns_),
      slots_(other.slots_),
      pass_(other.pass_),
      // The fork starts a report of its own, in which no node is listed yet.
      report_number_(other.report_number_ + 1),
      listed_(other.listed_) {
  runners_.reserve(other.runners_.size());
  for (const Runner& runner : other.runners_) {
    runners_.emplace_back(runner, shared_);
  }
}

// A fork calls this only when it first changes, so a snapshot runs no Init.
void World::StartSystems() {
  if (!systems_.empty()) return;
  for (const System& system : engine_.systems) {
    systems_.push_back(system.Start(observer()));
  }
}

void World::Apply(absl::Span<const Effect> effects) {
  StartSystems();
  for (const Effect& effect : effects) shared_.scene.Apply(effect);
}

void World::RereadFiles() {
  for (Runner& runner : runners_) runner.RereadFiles();
}

// Work in progress elsewhere may have caused a refusal, so the first is retried
// with any room at all.
void World::NoteRoom() {
  GeometryBudget& budget = *shared_.bounds.budget;
  const bool was_retry = std::exchange(is_retry_, false);
  const uint64_t refusals = budget.refusals();
  if (std::exchange(refusals_, refusals) != refusals) {
    room_when_full_ = was_retry ? budget.Room() : 0;
  } else if (was_retry) {
    room_when_full_.reset();
  }
}

// The room must grow by a quarter, so that retries which fail soon end.
bool World::RetryIfRoom() {
  if (!room_when_full_ || is_retry_) return false;
  const double room = shared_.bounds.budget->Room();
  room_when_full_ = std::min(*room_when_full_, room);
  if (room <= 1.25 * *room_when_full_) return false;
  is_retry_ = true;
  for (Runner& runner : runners_) runner.RetryOutOfRoom();
  return true;
}

void World::Step(uint64_t steps) {
  for (; steps > 0 && !at_rest(); --steps) {
    ++shared_.step;
    if (!Settle(Runner::Tick::kStep)) return;
  }
  shared_.step += steps;
}

void World::Rewind() {
  StartSystems();
  shared_.step = 0;
  for (size_t i = 0; const System& system : engine_.systems) {
    if (system.card().phase == Phase::kStep) {
      systems_[i] = system.Start(observer());
    }
    ++i;
  }
  Settle(Runner::Tick::kRewind);
}

PassReport World::Update() {
  ListChanged(slots_.Follow(scene()));
  if (!Settle(Runner::Tick::kNone)) return {.stopped = true};
  NoteRoom();
  std::erase_if(report_.changed,
                [this](Handle node) { return !scene().exists(node); });
  ++report_number_;
  return std::exchange(report_, {});
}

absl::StatusOr<PassReport> World::UpdateWithinBudget() {
  shared_.when_full = std::stop_source();
  const std::stop_callback forward(
      Work::bounds().stop, [this] { shared_.when_full.request_stop(); });
  const Work::Bounds bounds = {shared_.when_full.get_token()};
  const Work work(bounds);
  PassReport report = Update();
  if (!bounds.stop.stop_requested()) return report;
  for (const Diagnostic& each : Unbuilt()) {
    if (each.code == "too-much-geometry") {
      return absl::ResourceExhaustedError(each.message);
    }
  }
  return absl::CancelledError();
}

bool World::at_rest() const {
  return absl::c_all_of(runners_, std::mem_fn(&Runner::at_rest));
}

Diagnostics World::DiagnosticsOf(Handle node) const {
  Diagnostics diagnostics;
  scene().AppendFaults(node, diagnostics);
  slots_.AppendDiagnostics(scene(), node, diagnostics);
  for (const Runner& runner : runners_) {
    runner.AppendDiagnostics(node, diagnostics);
  }
  spawns_.AppendDiagnostics(scene(), node, diagnostics);
  return diagnostics;
}

Diagnostics World::Unbuilt() const {
  Diagnostics warnings;
  for (const Runner& runner : runners_) {
    for (const auto [node, halt] : runner.halted()) {
      runner.AppendDiagnostics(node, warnings);
    }
  }
  for (const Handle node : spawns_.short_of_room()) {
    spawns_.AppendDiagnostics(scene(), node, warnings);
  }
  std::ranges::sort(warnings, {}, &Diagnostic::message);
  return warnings;
}

void World::AppendDiagnostics(Diagnostics& diagnostics) const {
  absl::flat_hash_set<std::string> known;
  for (const Diagnostic& each : diagnostics) known.insert(each.message);
  const auto append = [&](Handle node) {
    for (Diagnostic& each : DiagnosticsOf(node)) {
      if (!known.contains(each.message)) diagnostics.push_back(std::move(each));
    }
  };
  append(Handle::Root());
  scene().ForEachNode(Handle::Root(), append);
}

bool World::Settle(Runner::Tick tick) {
  StartSystems();
  shared_.bounds.stop = Work::bounds().stop;
  shared_.tick = tick;
  for (int passes = 1;; ++passes) {
    RunPass();
    ListChanges();
    events_.Deliver();
    EndPass();
    std::vector<SpawnOrder> orders;
    for (Runner& runner : runners_) {
      absl::c_move(runner.TakeOrders(), std::back_inserter(orders));
    }
    const bool stopped =
        absl::c_any_of(runners_, std::mem_fn(&Runner::has_deferred));
    if (passes == kMostPasses) {
      ListChanged(spawns_.Abandon(orders, scene()));
      return !stopped;
    }
    ListChanged(spawns_.CarryOut(std::move(orders), shared_.scene));
    if (stopped) return false;
    if (scene().changes().touched.empty() &&
        scene().changes().removed.empty()) {
      spawns_.GiveUpWaiting();
      return true;
    }
  }
}

void World::RunPass() {
  ++pass_;
  report_.work.resize(systems_.size());
  for (const auto& entry : derived().entries()) entry.column->BeginPass(pass_);
  const ChangeSet& changes = scene().changes();
  absl::Span<const size_t> waiting = engine_.schedule.order;
  if (changes.touched.size() + changes.removed.size() <
      shared_.parallel_threshold) {
    // A small edit may still prove costly, as one that moves a roof does.
    for (std::chrono::nanoseconds spent{};
         !waiting.empty() && spent < kWorthSharing; waiting.remove_prefix(1)) {
      spent += RunSystem(waiting.front());
    }
  }
  if (!waiting.empty()) RunConcurrently(waiting);
}

void World::EndPass() {
  shared_.scene.ClearChanges();
  shared_.tick = Runner::Tick::kNone;
  for (const auto& entry : derived().entries()) entry.column->EndPass();
  for (Runner& runner : runners_) runner.EndPass();
}

std::chrono::nanoseconds World::RunSystem(size_t index) {
  Runner& runner = runners_[index];
  runner.BeginPass(pass_);
  if (runner.dirty().empty()) return {};
  if (shared_.bounds.stop.stop_requested()) {
    runner.DeferDirty();
    return {};
  }
  const Work work(shared_.bounds);
  const auto start = std::chrono::steady_clock::now();
  systems_[index]->Update(runner);
  report_.work[index].nodes += runner.dirty().size();
  const auto spent = std::chrono::steady_clock::now() - start;
  report_.work[index].time += spent;
  return spent;
}

// Each system starts as soon as the last of its predecessors has finished.
void World::RunConcurrently(absl::Span<const size_t> waiting) {
  const std::vector<Schedule::Step>& steps = engine_.schedule.steps;
  // The loop that starts the first systems counts as a predecessor of them all.
  std::vector<std::atomic<int>> awaited(steps.size());
  for (const size_t index : waiting) {
    ++awaited[index];
    for (const size_t next : steps[index].successors) ++awaited[next];
  }
  tbb::task_group tasks;
  const std::function<void(size_t)> release = [&](size_t index) {
    if (--awaited[index] > 0) return;
    tasks.run([&, index] {
      RunSystem(index);
      for (const size_t next : steps[index].successors) release(next);
    });
  };
  for (const size_t index : waiting) release(index);
  tasks.wait();
}

void World::ListChanges() {
  for (const Handle node : scene().changes().removed) {
    if (std::exchange(listed_[node].removed, report_number_) !=
        report_number_) {
      report_.removed.push_back(node);
    }
  }
  ListChanged(scene().changes().touched);
  // In a first build, that is every node already.
  if (pass_ == 1) return;
  // A node that has no derived value can still be enabled by its ancestor.
  ListChanged(scene().changes().relinked);
  for (const auto& entry : derived().entries()) {
    ListChanged(entry.column->changed());
  }
  for (const Runner& runner : runners_) ListChanged(runner.rediagnosed());
}

void World::ListChanged(absl::Span<const Handle> nodes) {
  for (const Handle node : nodes) {
    if (node != Handle::Root() &&
        std::exchange(listed_[node].changed, report_number_) !=
            report_number_) {
      report_.changed.push_back(node);
    }
  }
}

}  // namespace lintel
