#ifndef LINTEL_SYSTEMS_PROCEDURAL_PARTS_H_
#define LINTEL_SYSTEMS_PROCEDURAL_PARTS_H_

#include <set>
#include <string>
#include <string_view>

#include "kernel/schedule/plugin.h"

namespace lintel {

// The most derived nodes that an array or an emitter makes. One that is broken
// has none.
struct Demand {
  static constexpr std::string_view kName = "_Demand";

  friend bool operator==(const Demand&, const Demand&) = default;

  double nodes;
};

// On the root: the nodes whose demand the limit has no room for. They are
// served in order of id, so which those are does not depend on the order of
// edits.
struct Budget {
  static constexpr std::string_view kName = "_Budget";

  friend bool operator==(const Budget&, const Budget&) = default;

  std::set<std::string, std::less<>> refused;
};

// For a node whose system reads Own<Demand> and Named<Budget>. It warns if the
// limit is why not.
template <typename Node>
bool MaySpawn(Node& node) {
  const Demand* demand = node.template Get<Demand>();
  if (demand == nullptr) return false;
  if (!node.template GetNamed<Budget>("")->refused.contains(node.id())) {
    return true;
  }
  node.Warn("too-many-nodes",
            absl::StrCat("its ", demand->nodes,
                         " nodes would go past the limit max-nodes"));
  return false;
}

double CopiesIn(const v1::Array& array);
// The most that live at once.
double ParticlesIn(const v1::Emitter& emitter);

void AddArrays(Plugin& plugin);
void AddEmitters(Plugin& plugin);
void AddBudget(Plugin& plugin);
void AddLookAt(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_PROCEDURAL_PARTS_H_
