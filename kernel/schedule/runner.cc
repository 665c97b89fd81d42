#include "kernel/schedule/runner.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_invoke.h>

#include <utility>

#include "absl/algorithm/container.h"

namespace lintel {

Runner::Runner(const SystemCard& card, absl::Span<const KindId> kinds,
               Shared& shared)
    : card_(card),
      kinds_(kinds),
      shared_(shared),
      runs_on_(shared.scene.schema().kind_count()) {
  for (const KindId kind : kinds) {
    runs_on_[kind] = true;
    for (const SystemCard::Output& output : card.writes) {
      shared.derived.Add({output.component, kind, output.make_column()});
    }
  }
}

void Runner::BeginPass(uint64_t pass) {
  pass_ = pass;
  dirty_.clear();
  rediagnosed_.clear();
  const Scene& scene = shared_.scene;
  for (const auto* nodes :
       {&scene.changes().relinked, &scene.changes().removed}) {
    for (const Handle node : *nodes) {
      if (!runs_on_[node.kind()]) continue;
      if (scene.active(node)) {
        Mark(node);
      } else {
        Record(node, {});
      }
    }
  }
  // In a first build, every node is dirty already.
  size_t rows = 0;
  for (const KindId kind : kinds_) rows += scene.RowCount(kind);
  for (const SystemCard::Input& input : card_.reads) {
    if (dirty_.size() < rows) MarkReaders(input);
  }
}

void Runner::Mark(Handle node) {
  if (runs_on_[node.kind()] && shared_.scene.active(node) &&
      std::exchange(marked_in_pass_[node], pass_) != pass_) {
    dirty_.push_back(node);
  }
}

void Runner::MarkReaders(const SystemCard::Input& input) {
  const Scene& scene = shared_.scene;
  const auto mark = [this](Handle node) { Mark(node); };
  switch (input.relation) {
    case Relation::kOwn:
      return ForEachChanged(input, mark);
    case Relation::kParent:
      return ForEachChanged(input, [&](Handle node) {
        for (const Handle child : scene.children(node)) Mark(child);
      });
    case Relation::kChildren:
      absl::c_for_each(scene.changes().regrouped, mark);
      return ForEachChanged(input,
                            [&](Handle node) { Mark(scene.parent(node)); });
    case Relation::kNearby:
      return MarkNearbyReaders(input.component);
    case Relation::kNamed:
      return ForEachChanged(input, [&](Handle node) {
        interests_.ForEachAffected(
            {input.component, scene.key(node), Interest::kAnywhere}, mark);
      });
    case Relation::kGlobal:
      return ForEachChanged(input, [&](Handle node) {
        if (node != Handle::Root()) return;
        for (const KindId kind : kinds_) {
          absl::c_for_each(scene.NodesOfKind(kind), mark);
        }
      });
  }
}

void Runner::MarkNearbyReaders(ComponentId component) {
  for (const Column* column : shared_.derived.ColumnsOf(component)) {
    if (column == nullptr) continue;
    for (const Column::Place& place : column->disturbed()) {
      interests_.ForEachAffected({component, place.parent_key, place.box},
                                 [this](Handle node) { Mark(node); });
    }
  }
}

void Runner::ForEachChanged(const SystemCard::Input& input,
                            absl::FunctionRef<void(Handle)> visit) const {
  for (const auto [component, node] : shared_.scene.changes().edited) {
    if (component == input.component) visit(node);
  }
  const auto columns = shared_.derived.ColumnsOf(input.component);
  for (size_t kind = 0; kind < columns.size(); ++kind) {
    // A column that this system does not depend on may be being written now.
    const bool depends = input.relation != Relation::kOwn || runs_on_[kind];
    if (depends && columns[kind] != nullptr) {
      absl::c_for_each(columns[kind]->changed(), visit);
    }
  }
}

void Runner::ForEachDirty(absl::FunctionRef<void(Handle, Trace&)> build) {
  std::vector<Trace> traces(dirty_.size());
  const auto build_one = [&](size_t i) { build(dirty_[i], traces[i]); };
  const auto commit = [&] {
    for (const SystemCard::Output& output : card_.writes) {
      for (const Handle node : dirty_) {
        shared_.derived.Find(output.component, node.kind())
            ->Commit(node, shared_.scene);
      }
    }
  };
  const auto record = [&] {
    for (size_t i = 0; i < dirty_.size(); ++i) {
      Record(dirty_[i], std::move(traces[i]));
    }
  };
  if (dirty_.size() >= shared_.parallel_threshold) {
    tbb::parallel_for(size_t{0}, dirty_.size(), build_one);
    tbb::parallel_invoke(commit, record);
  } else {
    for (size_t i = 0; i < dirty_.size(); ++i) build_one(i);
    commit();
    record();
  }
}

void Runner::Record(Handle node, Trace trace) {
  interests_.Replace(node, std::move(trace.interests));
  if (trace.diagnostics.empty()) {
    if (diagnostics_.erase(node) > 0) rediagnosed_.push_back(node);
  } else if (diagnostics_[node] != trace.diagnostics) {
    diagnostics_[node] = std::move(trace.diagnostics);
    rediagnosed_.push_back(node);
  }
}

void Runner::AppendDiagnostics(Handle node, Diagnostics& diagnostics) const {
  if (const auto own = diagnostics_.find(node); own != diagnostics_.end()) {
    diagnostics.insert(diagnostics.end(), own->second.begin(),
                       own->second.end());
  }
}

}  // namespace lintel
