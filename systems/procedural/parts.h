#ifndef LINTEL_SYSTEMS_PROCEDURAL_PARTS_H_
#define LINTEL_SYSTEMS_PROCEDURAL_PARTS_H_

#include <set>
#include <string>
#include <string_view>

#include "kernel/schedule/plugin.h"

namespace lintel {

// The most derived nodes that an array or an emitter makes. A broken array,
// such as one that copies itself, has no Demand.
struct Demand {
  static constexpr std::string_view kName = "_Demand";

  friend bool operator==(const Demand&, const Demand&) = default;

  double nodes;
};

// A component of the root: the ids of the arrays and emitters whose demand the
// limits have no room for. Demands are served in order of id, so the result
// does not depend on the order of edits.
struct Budget {
  static constexpr std::string_view kName = "_Budget";

  friend bool operator==(const Budget&, const Budget&) = default;

  std::set<std::string, std::less<>> refused;
};

// True if an array or emitter may make its nodes. Warns if a limit forbids it.
// The node's system must read Own<Demand> and Named<Budget>.
template <typename Node>
bool MaySpawn(Node& node) {
  const Demand* demand = node.template Get<Demand>();
  if (demand == nullptr) return false;
  if (!node.template GetNamed<Budget>("")->refused.contains(node.id())) {
    return true;
  }
  node.Warn(
      "too-many-nodes",
      absl::StrCat(
          "its ", demand->nodes,
          " nodes would go past the limit max-nodes, or max-geometry-bytes"));
  return false;
}

double CopiesIn(const v1::Array& array);
// Returns the most particles that are alive at once.
double ParticlesIn(const v1::Emitter& emitter);

void AddArrays(Plugin& plugin);
void AddEmitters(Plugin& plugin);
void AddBudget(Plugin& plugin);
void AddLookAt(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_PROCEDURAL_PARTS_H_
