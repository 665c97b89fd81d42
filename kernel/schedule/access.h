#ifndef LINTEL_KERNEL_SCHEDULE_ACCESS_H_
#define LINTEL_KERNEL_SCHEDULE_ACCESS_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeindex>
#include <vector>

#include "kernel/scene/component.h"
#include "kernel/scene/derived.h"

namespace lintel {

// A system declares each read as a component and its *relation* to the node
// being built. From that alone the scheduler knows which nodes a change makes
// dirty. A system can read nothing else, so it cannot miss a dependency.
enum class Relation {
  kOwn,
  kParent,
  kChildren,
  kNearby,
  kNamed,
  kGlobal,
  kAll
};

template <Relation kHow, Component T>
struct Read {};

template <Component T>
using Own = Read<Relation::kOwn, T>;

template <Component T>
using OfParent = Read<Relation::kParent, T>;

template <Component T>
using OfChildren = Read<Relation::kChildren, T>;

// Of the nodes found in a box. The system's queries are remembered, and a node
// is dirty when a value that changes touched one of them, before or after.
template <Spatial T>
using Nearby = Read<Relation::kNearby, T>;

// A box for such a query that holds any plan.
inline constexpr Box kEverywhere = {{-1e30, -1e30}, {1e30, 1e30}};

// Of a node found by id. The ids asked for are remembered in the same way.
// Named<v1::Node> is the whole of its authored state, and its children's ids.
template <Component T>
using Named = Read<Relation::kNamed, T>;

// A resource of the whole scene.
template <Authored T>
using Global = Read<Relation::kGlobal, T>;

// Of every node, through a view. Any change makes all the system's nodes dirty.
// OfAll<v1::Node> is how many nodes there are.
template <Component T>
using OfAll = Read<Relation::kAll, T>;

template <typename... Ts>
struct List {
  template <typename T>
  static constexpr bool kHas = (std::is_same_v<T, Ts> || ...);
};

// A query lists kinds, and then conditions that its nodes must all meet. With
// no kinds, it is for every kind but the root's.
template <Component T, bool kWanted>
struct Condition {};

template <Component T>
using With = Condition<T, true>;

template <Component T>
using Without = Condition<T, false>;

// In a query: the system runs only while the scene has this resource, and
// otherwise costs nothing.
template <Authored Resource>
struct When {};

// Among a system's writes, it lets the system spawn children of its nodes.
struct Offspring {
  static constexpr std::string_view kName = "_Offspring";
  friend bool operator==(Offspring, Offspring) = default;
};

enum class Phase {
  // It builds a node when something that it reads has changed.
  kBuild,
  // The same, and also at each step of the clock, until the node rests.
  kStep,
};

inline constexpr int kStepsPerSecond = 60;

// A system's declarations, as plain data.
struct SystemCard {
  struct Requirement {
    ComponentId component;
    bool wanted;
  };
  struct Input {
    Relation relation;
    ComponentId component;
    // Tells apart two components that have one name.
    std::type_index type;
  };
  struct Output {
    ComponentId component;
    std::type_index type;
    std::unique_ptr<Column> (*make_column)();
  };

  template <typename S>
  static SystemCard Of() {
    SystemCard card = {.name = std::string(S::kName)};
    if constexpr (requires { S::kPhase; }) card.phase = S::kPhase;
    if constexpr (requires { S::kCost; }) card.cost = S::kCost;
    if constexpr (requires { typename S::UnseenByName; }) {
      card.unseen = IdsOf(typename S::UnseenByName{});
    }
    card.Declare(typename S::Reads{}, typename S::Query{},
                 typename S::Writes{});
    return card;
  }

  std::string name;
  Phase phase = Phase::kBuild;
  // How many ordinary nodes take as long to build as one of its nodes.
  size_t cost = 1;
  // Empty: all but the root's.
  std::vector<ComponentId> kinds;
  std::vector<Requirement> requirements;
  // The resource that switches it on, if it needs one.
  std::optional<ComponentId> switched_by;
  // Those that it declares, and then one for each requirement.
  std::vector<Input> reads;
  std::vector<Output> writes;
  // Kinds whose derived components it does not find by name.
  std::vector<ComponentId> unseen;

 private:
  template <Authored... Kinds>
  static std::vector<ComponentId> IdsOf(List<Kinds...>) {
    return KindsOf<Kinds...>();
  }

  template <typename... Reads, typename... Terms, Derived... Writes>
  void Declare(List<Reads...>, List<Terms...>, List<Writes...>) {
    (Add(std::type_identity<Reads>{}), ...);
    (Add(std::type_identity<Terms>{}), ...);
    writes = {
        Output{IdOf<Writes>(), typeid(Writes), &ColumnOf<Writes>::Make}...};
  }

  template <Relation kHow, Component T>
  void Add(std::type_identity<Read<kHow, T>>) {
    reads.push_back({kHow, IdOf<T>(), typeid(T)});
  }
  template <Component T, bool kWanted>
  void Add(std::type_identity<Condition<T, kWanted>>) {
    requirements.push_back({IdOf<T>(), kWanted});
    Add(std::type_identity<Own<T>>{});
  }
  template <Authored Resource>
  void Add(std::type_identity<When<Resource>>) {
    switched_by = IdOf<Resource>();
  }
  template <Authored Kind>
  void Add(std::type_identity<Kind>) {
    kinds.push_back(IdOf<Kind>());
  }
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_ACCESS_H_
