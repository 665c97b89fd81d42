#include "kernel/schedule/world.h"

#include <oneapi/tbb/parallel_for_each.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <utility>

namespace lintel {

World::World(const Engine& engine, Scene scene, size_t parallel_threshold)
    : engine_(engine),
      shared_{.scene = std::move(scene),
              .parallel_threshold = parallel_threshold},
      systems_(engine.systems.List().begin(), engine.systems.List().end()) {
  runners_.reserve(systems_.size());
  for (size_t i = 0; i < systems_.size(); ++i) {
    runners_.emplace_back(systems_[i].card(), engine.schedule.steps[i].kinds,
                          shared_);
  }
}

void World::Apply(absl::Span<const Effect> effects) {
  for (const Effect& effect : effects) shared_.scene.Apply(effect);
}

PassReport World::Update() {
  ++pass_;
  const ChangeSet& changes = scene().changes();
  const bool concurrently = changes.touched.size() + changes.removed.size() >=
                            shared_.parallel_threshold;
  const auto begin_pass = [this](const DerivedStore::Entry& entry) {
    entry.column->BeginPass(pass_, scene().RowCount(entry.kind));
  };
  if (concurrently) {
    tbb::parallel_for_each(derived().entries(), begin_pass);
  } else {
    std::ranges::for_each(derived().entries(), begin_pass);
  }
  EraseInactive();

  PassReport report = {.removed = changes.removed};
  report.work.resize(systems_.size());
  if (concurrently) {
    RunConcurrently(report.work);
  } else {
    for (size_t i : engine_.schedule.order) RunSystem(i, report.work[i]);
  }
  report.changed = ChangedNodes();
  shared_.scene.ClearChanges();
  return report;
}

Diagnostics World::DiagnosticsOf(Handle node) const {
  Diagnostics diagnostics;
  for (const Runner& runner : runners_) {
    runner.AppendDiagnostics(node, diagnostics);
  }
  return diagnostics;
}

void World::AppendDiagnostics(Diagnostics& diagnostics) const {
  scene().ForEachDescendant(Handle::Root(), [&](Handle node) {
    for (const Runner& runner : runners_) {
      runner.AppendDiagnostics(node, diagnostics);
    }
  });
}

void World::EraseInactive() {
  const ChangeSet& changes = scene().changes();
  for (const auto* nodes : {&changes.relinked, &changes.removed}) {
    for (const Handle node : *nodes) {
      if (scene().active(node)) continue;
      for (const auto& [component, kind, column] : derived().entries()) {
        if (kind == node.kind()) column->Erase(node, scene());
      }
    }
  }
}

void World::RunSystem(size_t index, PassReport::Work& work) {
  Runner& runner = runners_[index];
  const auto start = std::chrono::steady_clock::now();
  runner.BeginPass(pass_);
  if (runner.dirty().empty()) return;
  systems_[index].Update(runner);
  work = {runner.dirty().size(), std::chrono::steady_clock::now() - start};
}

// Each system starts as soon as the last of its predecessors has finished.
void World::RunConcurrently(std::vector<PassReport::Work>& work) {
  const std::vector<Schedule::Step>& steps = engine_.schedule.steps;
  std::vector<std::atomic<int>> finished_before(steps.size());
  tbb::task_group tasks;
  const std::function<void(size_t)> start = [&](size_t index) {
    tasks.run([&, index] {
      RunSystem(index, work[index]);
      for (const size_t next : steps[index].successors) {
        if (++finished_before[next] == steps[next].predecessor_count) {
          start(next);
        }
      }
    });
  };
  for (size_t index = 0; index < steps.size(); ++index) {
    if (steps[index].predecessor_count == 0) start(index);
  }
  tasks.wait();
}

std::vector<Handle> World::ChangedNodes() {
  std::vector<Handle> changed;
  const auto add = [&](absl::Span<const Handle> nodes) {
    for (const Handle node : nodes) {
      if (node != Handle::Root() && scene().exists(node) &&
          std::exchange(reported_in_pass_[node], pass_) != pass_) {
        changed.push_back(node);
      }
    }
  };
  add(scene().changes().touched);
  if (changed.size() == scene().size()) return changed;
  for (const auto& entry : derived().entries()) add(entry.column->changed());
  for (const Runner& runner : runners_) add(runner.rediagnosed());
  return changed;
}

}  // namespace lintel
