#include "kernel/schedule/runner.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_invoke.h>

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"

namespace lintel {

Runner::Runner(const SystemCard& card, const Schedule::Step& step,
               Shared& shared)
    : card_(card),
      step_(step),
      shared_(&shared),
      spawns_(std::ranges::count(card.writes, IdOf<Offspring>(),
                                 &SystemCard::Output::component) > 0),
      runs_on_(shared.scene.schema().kind_count()) {
  for (const KindId kind : step.kinds) {
    runs_on_[kind] = true;
    for (const SystemCard::Output& output : card.writes) {
      shared.derived.Add({output.component, kind, output.make_column()});
    }
  }
}

void Runner::BeginPass(uint64_t pass) {
  pass_ = pass;
  const Scene& scene = shared_->scene;
  const bool was_on = std::exchange(
      switched_on_, !card_.switched_by || scene.Get(*card_.switched_by,
                                                    Handle::Root()) != nullptr);
  if (!was_on && !switched_on_) return;
  size_t rows = 0;
  for (const KindId kind : step_.kinds) rows += scene.RowCount(kind);
  if (rows == 0) return;
  for (const Handle node : std::exchange(deferred_, {})) Mark(node);
  for (const Handle node : scene.changes().removed) Mark(node);
  for (const Handle node : scene.changes().relinked) Mark(node);
  if (std::exchange(rereads_, false) ||
      (card_.switched_by && switched_on_ != was_on) ||
      (card_.phase == Phase::kStep && shared_->tick == Tick::kRewind)) {
    MarkAll();
  }
  // In a first build, every node is dirty already.
  for (const SystemCard::Input& input : card_.reads) {
    if (dirty_.size() < rows) MarkReaders(input);
  }
  if (shared_->tick != Tick::kStep) return;
  for (const Handle node : std::vector(stepping_->begin(), stepping_->end())) {
    Mark(node);
  }
}

void Runner::EndPass() {
  dirty_.clear();
  rediagnosed_.clear();
}

bool Runner::Qualifies(Handle node) const {
  const Scene& scene = shared_->scene;
  if (!switched_on_ || !scene.active(node)) return false;
  for (const auto [component, wanted] : step_.requirements) {
    if (HasComponent(scene, shared_->derived, component, node) != wanted) {
      return false;
    }
  }
  return card_.kinds.empty() || scene.FitsItsKind(node);
}

void Runner::Mark(Handle node) {
  if (!runs_on_[node.kind()]) return;
  if (!Qualifies(node)) return Drop(node);
  if (std::exchange(marked_in_pass_[node], pass_) != pass_) {
    dirty_.push_back(node);
  }
}

void Runner::MarkAll() {
  for (const KindId kind : step_.kinds) {
    for (const Handle node : shared_->scene.NodesOfKind(kind)) Mark(node);
  }
}

void Runner::MarkReaders(const SystemCard::Input& input) {
  const Scene& scene = shared_->scene;
  const auto mark = [this](Handle node) { Mark(node); };
  bool any = false;
  switch (input.relation) {
    case Relation::kOwn:
      return ForEachChanged(input, mark);
    case Relation::kParent:
      return ForEachChanged(
          input, [&](Handle node) { scene.ForEachChild(node, mark); });
    case Relation::kChildren:
      absl::c_for_each(scene.changes().regrouped, mark);
      return ForEachChanged(input,
                            [&](Handle node) { Mark(scene.parent(node)); });
    case Relation::kNearby:
      return MarkNearbyReaders(input.component);
    case Relation::kNamed:
      if (interests_.empty()) return;
      return ForEachChangedAnywhere(input, [&](Handle node) {
        for (const Handle reader :
             interests_.AskedFor(input.component, scene.key(node))) {
          Mark(reader);
        }
      });
    case Relation::kGlobal:
      ForEachChanged(input,
                     [&](Handle node) { any |= node == Handle::Root(); });
      break;
    case Relation::kAll:
      if (input.component == IdOf<v1::Node>()) {
        any =
            !scene.changes().added.empty() || !scene.changes().removed.empty();
      } else {
        ForEachChangedAnywhere(input, [&](Handle) { any = true; });
      }
      break;
  }
  if (any) MarkAll();
}

void Runner::MarkNearbyReaders(ComponentId component) {
  std::vector<Handle> readers;
  for (const Column* column : shared_->derived.ColumnsOf(component)) {
    if (column == nullptr) continue;
    for (const Column::Place& place : column->changed_places()) {
      interests_.AppendSearchers({component, place.parent_key, place.box},
                                 readers);
      for (; !readers.empty(); readers.pop_back()) Mark(readers.back());
    }
  }
}

void Runner::ForEachChanged(const SystemCard::Input& input,
                            absl::FunctionRef<void(Handle)> visit) const {
  for (const auto [component, node] : shared_->scene.changes().edited) {
    if (component == input.component) visit(node);
  }
  const auto columns = shared_->derived.ColumnsOf(input.component);
  for (size_t kind = 0; kind < columns.size(); ++kind) {
    // A column that this system does not depend on may be being written now.
    if (columns[kind] != nullptr &&
        !(input.relation == Relation::kOwn && !runs_on_[kind]) &&
        !(input.relation == Relation::kNamed && !Sees(kind))) {
      absl::c_for_each(columns[kind]->changed(), visit);
    }
  }
}

// Visits as ForEachChanged does, and also the nodes whose authored component
// came or went with the node itself.
void Runner::ForEachChangedAnywhere(
    const SystemCard::Input& input,
    absl::FunctionRef<void(Handle)> visit) const {
  const ChangeSet& changes = shared_->scene.changes();
  const bool whole = input.component == IdOf<v1::Node>();
  for (const auto* nodes : {&changes.relinked, &changes.removed}) {
    for (const Handle node : *nodes) {
      if (whole || shared_->scene.Get(input.component, node)) visit(node);
    }
  }
  if (!whole) return ForEachChanged(input, visit);
  absl::c_for_each(changes.touched, visit);
  absl::c_for_each(changes.regrouped, visit);
}

void Runner::ForEachDirty(absl::FunctionRef<void(Handle, Trace&)> build) {
  for (const SystemCard::Output& output : card_.writes) {
    for (const Handle node : dirty_) {
      shared_->derived.Find(output.component, node.kind())->Prepare(node);
    }
  }
  std::vector<Trace> traces(dirty_.size());
  const Work::Halt halt_of_system = Work::halt();
  const auto build_one = [&](size_t i) {
    traces[i].halt = Work::Halt::kStopped;
    if (shared_->bounds.stop.stop_requested()) return;
    const Work work(shared_->bounds, halt_of_system);
    build(dirty_[i], traces[i]);
    traces[i].halt = Work::halt();
    if (traces[i].halt == Work::Halt::kOutOfRoom) {
      shared_->when_full.request_stop();
    }
  };
  const auto commit = [&] {
    for (const SystemCard::Output& output : card_.writes) {
      for (const Handle node : dirty_) {
        shared_->derived.Find(output.component, node.kind())
            ->Commit(node, shared_->scene);
      }
    }
  };
  const auto record = [&] {
    for (size_t i = 0; i < dirty_.size(); ++i) {
      Record(dirty_[i], std::move(traces[i]));
    }
  };
  if (dirty_.size() * card_.cost >= shared_->parallel_threshold) {
    tbb::parallel_for(size_t{0}, dirty_.size(), build_one);
    tbb::parallel_invoke(commit, record);
  } else {
    for (size_t i = 0; i < dirty_.size(); ++i) build_one(i);
    commit();
    record();
  }
}

void Runner::RetryOutOfRoom() {
  for (const auto [node, halt] : *halted_) {
    if (halt == Work::Halt::kOutOfRoom) deferred_.push_back(node);
  }
}

Diagnostic Runner::WarningFor(Handle node, Work::Halt halt) const {
  const Work::Bounds& bounds = shared_->bounds;
  const std::string& id = shared_->scene.id(node);
  Limits limits;
  limits.Set(kMaxNodeSeconds, bounds.seconds);
  limits.Set(kMaxGeometryBytes, bounds.budget->limit());
  if (halt == Work::Halt::kOutOfTime) {
    return {
        "too-slow",
        {id},
        absl::StrCat(id, ": it is not built, since ", card_.name, " went past ",
                     limits.Describe(kMaxNodeSeconds), "; simplify it")};
  }
  return {"too-much-geometry",
          {id},
          absl::StrCat(id, ": it is not built, since it would go past ",
                       bounds.budget->IsLenderShort()
                           ? "the limit max-total-geometry-bytes, or the "
                             "tenant's share of it"
                           : limits.Describe(kMaxGeometryBytes),
                       "; simplify or delete some nodes")};
}

void Runner::Record(Handle node, Trace trace) {
  if (trace.halt == Work::Halt::kStopped) return deferred_.push_back(node);
  if (trace.halt != Work::Halt::kNone) {
    halted_.Mutable()[node] = trace.halt;
    trace = {std::move(trace.interests),
             {WarningFor(node, trace.halt)},
             /*order=*/nullptr,
             /*rests=*/true};
  } else if (halted_->contains(node)) {
    halted_.Mutable().erase(node);
  }
  interests_.Replace(node, std::move(trace.interests));
  if (trace.diagnostics.empty()) {
    if (diagnostics_.Erase(node)) rediagnosed_.push_back(node);
  } else if (diagnostics_[node] != trace.diagnostics) {
    diagnostics_[node] = std::move(trace.diagnostics);
    rediagnosed_.push_back(node);
  }
  const bool steps = card_.phase == Phase::kStep;
  if (steps && trace.rests) stepping_.Mutable().erase(node);
  if (steps && !trace.rests) stepping_.Mutable().insert(node);
  const bool whole = !steps || shared_->tick == Tick::kRewind;
  if (trace.order != nullptr || (spawns_ && whole)) {
    orders_.push_back(trace.order ? std::move(*trace.order) : SpawnOrder{node});
    orders_.back().whole = whole;
  }
}

void Runner::Drop(Handle node) {
  const uint64_t* const marked = marked_in_pass_.Find(node);
  if (marked == nullptr || *marked == 0) return;
  marked_in_pass_[node] = 0;
  for (const SystemCard::Output& output : card_.writes) {
    shared_->derived.Find(output.component, node.kind())
        ->Erase(node, shared_->scene);
  }
  interests_.Replace(node, {});
  if (diagnostics_.Erase(node)) rediagnosed_.push_back(node);
  if (stepping_->contains(node)) stepping_.Mutable().erase(node);
  if (halted_->contains(node)) halted_.Mutable().erase(node);
  if (spawns_ && shared_->scene.exists(node)) {
    orders_.push_back({.owner = node, .whole = true});
  }
}

void Runner::AppendDiagnostics(Handle node, Diagnostics& diagnostics) const {
  if (const Diagnostics* own = diagnostics_.Find(node)) {
    diagnostics.insert(diagnostics.end(), own->begin(), own->end());
  }
}

}  // namespace lintel
