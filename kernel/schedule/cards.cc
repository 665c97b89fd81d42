#include "kernel/schedule/cards.h"

#include <set>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "kernel/schedule/node_query.h"

namespace lintel {
namespace {

std::string QueryOf(const Schema& schema, const SystemCard& card) {
  std::string tests;
  for (const auto [component, wanted] : card.requirements) {
    absl::StrAppend(&tests, wanted ? "+" : "-",
                    NameInQueries(schema, component));
  }
  if (card.kinds.empty()) return "Node" + tests;
  return absl::StrJoin(
      card.kinds, ", ", [&](std::string* out, ComponentId kind) {
        absl::StrAppend(out, ArchetypeName(schema.kind(*schema.FindKind(kind))),
                        tests);
      });
}

std::string_view PhraseFor(Relation relation) {
  switch (relation) {
    case Relation::kOwn:
      break;
    case Relation::kParent:
      return " of parent";
    case Relation::kChildren:
      return " of children";
    case Relation::kNearby:
      return " nearby";
    case Relation::kNamed:
      return " by id";
    case Relation::kGlobal:
      return " of scene";
    case Relation::kAll:
      return " of all";
  }
  return "";
}

v1::SystemCard CardOf(const Engine& engine, size_t index) {
  const absl::Span<const System> systems = engine.systems;
  const SystemCard& card = systems[index].card();
  v1::SystemCard wire;
  wire.set_name(card.name);
  for (const Engine::Contribution& each : engine.contributions) {
    if (absl::c_linear_search(each.systems, card.name)) {
      wire.set_plugin(each.plugin);
    }
  }
  wire.set_phase(card.phase == Phase::kStep ? v1::SystemCard::PHASE_STEP
                                            : v1::SystemCard::PHASE_BUILD);
  wire.set_query(QueryOf(engine.schema, card));
  for (size_t i = 0; i + card.requirements.size() < card.reads.size(); ++i) {
    wire.add_reads(
        absl::StrCat(NameInQueries(engine.schema, card.reads[i].component),
                     PhraseFor(card.reads[i].relation)));
  }
  for (const SystemCard::Output& output : card.writes) {
    wire.add_writes(ComponentName(output.component));
  }
  for (const size_t before : engine.schedule.steps[index].predecessors) {
    wire.add_after(systems[before].card().name);
  }
  return wire;
}

// For each system, the predecessors that it does not also reach through
// another.
std::vector<std::vector<size_t>> DirectPredecessors(const Schedule& schedule) {
  std::vector<std::set<size_t>> ancestors(schedule.steps.size());
  std::vector<std::vector<size_t>> direct(schedule.steps.size());
  for (const size_t system : schedule.order) {
    const std::vector<size_t>& predecessors =
        schedule.steps[system].predecessors;
    for (const size_t each : predecessors) {
      ancestors[system].insert(ancestors[each].begin(), ancestors[each].end());
    }
    for (const size_t each : predecessors) {
      if (ancestors[system].insert(each).second) direct[system].push_back(each);
    }
  }
  return direct;
}

// Adds the graphs of the schedule, in which step systems have round corners.
// System names need no escaping.
void AddGraphs(const Engine& engine, v1::ListSystemsResponse& response) {
  const absl::Span<const System> systems = engine.systems;
  const auto direct = DirectPredecessors(engine.schedule);
  std::string dot = "digraph systems {\n  rankdir=LR;\n  node [shape=box];\n";
  std::string mermaid = "flowchart LR\n";
  for (const size_t index : engine.schedule.order) {
    const SystemCard& card = systems[index].card();
    const bool steps = card.phase == Phase::kStep;
    absl::StrAppend(&dot, "  \"", card.name,
                    steps ? "\" [style=rounded];\n" : "\";\n");
    std::vector<std::string> before;
    for (const size_t each : direct[index]) {
      absl::StrAppend(&dot, "  \"", systems[each].card().name, "\" -> \"",
                      card.name, "\";\n");
      before.push_back(absl::StrCat("s", each));
    }
    absl::StrAppend(&mermaid, "  ", absl::StrJoin(before, " & "),
                    before.empty() ? "s" : " --> s", index,
                    steps ? "([\"" : "[\"", card.name,
                    steps ? "\"])\n" : "\"]\n");
  }
  response.set_dot(dot + "}\n");
  response.set_mermaid(mermaid);
}

}  // namespace

v1::ListSystemsResponse ListSystems(const Engine& engine) {
  v1::ListSystemsResponse response;
  for (const size_t index : engine.schedule.order) {
    *response.add_systems() = CardOf(engine, index);
  }
  AddGraphs(engine, response);
  return response;
}

v1::ListPluginsResponse ListPlugins(const Engine& engine) {
  const Schema& schema = engine.schema;
  v1::ListPluginsResponse response;
  for (const auto& [name, declarations, systems] : engine.contributions) {
    v1::PluginCard& card = *response.add_plugins();
    card.set_name(name);
    card.mutable_systems()->Add(systems.begin(), systems.end());
    for (const auto& [role, type, archetype] : declarations) {
      if (role == Declaration::Role::kKind) {
        card.add_archetypes(
            ArchetypeName(schema.kind(*schema.FindKind(type.id))));
      }
      (role == Declaration::Role::kResource ? card.mutable_resources()
                                            : card.mutable_components())
          ->Add(NameInQueries(schema, type.id));
    }
  }
  return response;
}

}  // namespace lintel
