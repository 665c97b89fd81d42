#include "kernel/schedule/schedule.h"

#include <map>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "kernel/schedule/system.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

using Writers = std::map<std::pair<ComponentId, KindId>, size_t>;

// For each system, its predecessors and a component that it takes from each.
using Needs = std::vector<std::map<size_t, ComponentId>>;

absl::StatusOr<Schedule::Step> StepFor(const Schema& schema,
                                       const SystemCard& card) {
  for (const auto* named : {&card.kinds, &card.unseen}) {
    for (const ComponentId component : *named) {
      if (schema.FindKind(component)) continue;
      return absl::InvalidArgumentError(
          absl::StrCat(card.name, " queries ", ComponentName(component),
                       ", which is not a kind of node"));
    }
  }
  Schedule::Step step;
  for (size_t kind = 0; kind < schema.kind_count(); ++kind) {
    const ComponentId component = schema.kind(kind).component;
    step.seen.push_back(!absl::c_linear_search(card.unseen, component));
    if (card.kinds.empty() ? kind > 0
                           : absl::c_linear_search(card.kinds, component)) {
      step.kinds.push_back(kind);
    }
  }
  for (const SystemCard::Requirement& each : card.requirements) {
    const std::optional<KindId> kind = schema.FindKind(each.component);
    if (kind && !each.wanted) {
      std::erase(step.kinds, *kind);
    } else {
      step.requirements.push_back(each);
    }
  }
  return step;
}

absl::StatusOr<Writers> FindWriters(const Schema& schema,
                                    absl::Span<const System> systems,
                                    const Schedule& schedule) {
  Writers writers;
  for (size_t i = 0; i < systems.size(); ++i) {
    for (const SystemCard::Output& output : systems[i].card().writes) {
      for (const KindId kind : schedule.steps[i].kinds) {
        const auto [known, added] =
            writers.insert({{output.component, kind}, i});
        if (added) continue;
        return absl::InvalidArgumentError(absl::StrCat(
            systems[known->second].card().name, " and ", systems[i].card().name,
            " both write ", ComponentName(output.component), " on ",
            schema.kind(kind).name));
      }
    }
  }
  return writers;
}

Needs FindNeeds(absl::Span<const System> systems, const Schedule& schedule,
                const Writers& writers) {
  Needs needs(systems.size());
  for (size_t i = 0; i < systems.size(); ++i) {
    const Schedule::Step& step = schedule.steps[i];
    for (const auto& [relation, component, type] : systems[i].card().reads) {
      for (const auto& [written, writer] : writers) {
        if (written.first == component &&
            (relation != Relation::kOwn ||
             absl::c_linear_search(step.kinds, written.second)) &&
            (relation != Relation::kNamed || step.seen[written.second])) {
          needs[i].emplace(writer, component);
        }
      }
    }
  }
  return needs;
}

// Returns an error that names one cycle. Every system left waiting needs
// another that is waiting, so following those needs must lead into a cycle.
absl::Status DescribeCycle(absl::Span<const System> systems, const Needs& needs,
                           const std::vector<int>& waiting) {
  const auto blocker = [&](size_t system) {
    return *absl::c_find_if(needs[system], [&](const auto& need) {
      return waiting[need.first] > 0;
    });
  };
  size_t start = absl::c_max_element(waiting) - waiting.begin();
  for (size_t i = 0; i < systems.size(); ++i) start = blocker(start).first;
  std::string message = "systems form a cycle: ";
  size_t system = start;
  do {
    const auto [writer, component] = blocker(system);
    absl::StrAppend(&message, system == start ? "" : ", ",
                    systems[system].card().name, " reads ",
                    ComponentName(component), " from ",
                    systems[writer].card().name);
    system = writer;
  } while (system != start);
  return absl::InvalidArgumentError(message);
}

}  // namespace

absl::StatusOr<Schedule> Schedule::Derive(const Schema& schema,
                                          absl::Span<const System> systems) {
  Schedule schedule;
  for (const System& system : systems) {
    ASSIGN_OR_RETURN(Step step, StepFor(schema, system.card()));
    schedule.steps.push_back(std::move(step));
  }
  ASSIGN_OR_RETURN(const Writers writers,
                   FindWriters(schema, systems, schedule));

  const Needs needs = FindNeeds(systems, schedule, writers);
  std::vector<int> waiting(systems.size());
  for (size_t i = 0; i < systems.size(); ++i) {
    waiting[i] = needs[i].size();
    if (needs[i].empty()) schedule.order.push_back(i);
    for (const auto& [writer, component] : needs[i]) {
      schedule.steps[writer].successors.push_back(i);
      schedule.steps[i].predecessors.push_back(writer);
    }
  }
  for (size_t done = 0; done < schedule.order.size(); ++done) {
    for (const size_t next : schedule.steps[schedule.order[done]].successors) {
      if (--waiting[next] == 0) schedule.order.push_back(next);
    }
  }
  if (schedule.order.size() < systems.size()) {
    return DescribeCycle(systems, needs, waiting);
  }
  return schedule;
}

}  // namespace lintel
