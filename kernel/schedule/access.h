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

// Reads a component of the nodes found in a box. The system's queries are
// remembered, and a node is dirty when a changed value touches one of its
// boxes, before or after the change.
template <Spatial T>
using Nearby = Read<Relation::kNearby, T>;

// A box that covers any plan, for a Nearby query that wants every node.
inline constexpr Box kEverywhere = {{-1e30, -1e30}, {1e30, 1e30}};

// Reads a component of a node found by id. The ids asked for are remembered, as
// Nearby's boxes are. Named<v1::Node> reads the node's whole authored state,
// and its children's ids.
template <Component T>
using Named = Read<Relation::kNamed, T>;

// Reads a resource of the whole scene.
template <Authored T>
using Global = Read<Relation::kGlobal, T>;

// Reads a component of every node, through a View. Any change to it makes all
// the system's nodes dirty. OfAll<v1::Node> reads the number of nodes.
template <Component T>
using OfAll = Read<Relation::kAll, T>;

// A list of types, in which a system declares its Query, Reads and Writes.
template <typename... Ts>
struct List {
  template <typename T>
  static constexpr bool kHas = (std::is_same_v<T, Ts> || ...);
};

// A system's Query lists kinds, and then conditions (With and Without) that its
// nodes must all meet. A query with no kinds is for every kind but the root's.
template <Component T, bool kWanted>
struct Condition {};

template <Component T>
using With = Condition<T, true>;

template <Component T>
using Without = Condition<T, false>;

// A term of a Query: the system runs only while the scene has this resource,
// and otherwise costs nothing.
template <Authored Resource>
struct When {};

// A system that lists Offspring in its Writes may spawn children of its nodes.
struct Offspring {
  static constexpr std::string_view kName = "_Offspring";
  friend bool operator==(Offspring, Offspring) = default;
};

// Says when a system runs.
enum class Phase {
  // The system builds a node when something that it reads has changed.
  kBuild,
  // As kBuild, and also at each step of the clock until the node calls Rest.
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
    // The C++ type, which tells apart two components that have one name.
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
    if constexpr (requires { S::kReadsFiles; }) {
      card.reads_files = S::kReadsFiles;
    }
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
  // True if World::RereadFiles makes all the system's nodes dirty.
  bool reads_files = false;
  // The kinds in the system's query. If empty, all kinds but the root's.
  std::vector<ComponentId> kinds;
  std::vector<Requirement> requirements;
  // The resource without which the system does not run, if any; see When.
  std::optional<ComponentId> switched_by;
  // The declared reads, followed by one for each requirement.
  std::vector<Input> reads;
  std::vector<Output> writes;
  // The kinds whose derived components the system cannot read with Named.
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
