#ifndef LINTEL_KERNEL_SCHEDULE_ACCESS_H_
#define LINTEL_KERNEL_SCHEDULE_ACCESS_H_

#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "kernel/scene/component.h"
#include "kernel/scene/derived.h"

// How a system declares what it reads and writes.
//
// A read names a component and its *relation* to the node being built. From
// that alone the scheduler knows which nodes a change makes dirty. A system can
// read nothing else, so it cannot miss a dependency.

namespace lintel {

enum class Relation { kOwn, kParent, kChildren, kNearby, kNamed, kGlobal };

template <Relation kHow, Component T>
struct Read {
  static constexpr Relation kRelation = kHow;
  using Type = T;
};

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
template <Derived T>
using Named = Read<Relation::kNamed, T>;

// A resource of the whole scene.
template <Authored T>
using Global = Read<Relation::kGlobal, T>;

template <typename... Ts>
struct List {
  template <typename T>
  static constexpr bool kHas = (std::is_same_v<T, Ts> || ...);
};

// A query for every node.
using AllKinds = List<>;

// A system's declarations, as plain data.
struct SystemCard {
  struct Input {
    Relation relation;
    ComponentId component;
  };
  struct Output {
    ComponentId component;
    std::unique_ptr<Column> (*make_column)();
  };

  template <Authored... Kinds, typename... Reads, Derived... Writes>
  static SystemCard Of(std::string_view name, List<Kinds...>, List<Reads...>,
                       List<Writes...>) {
    return {std::string(name),
            {IdOf<Kinds>()...},
            {Input{Reads::kRelation, IdOf<typename Reads::Type>()}...},
            {Output{IdOf<Writes>(), &ColumnOf<Writes>::Make}...}};
  }

  std::string name;
  // Empty: all but the root's.
  std::vector<ComponentId> kinds;
  std::vector<Input> reads;
  std::vector<Output> writes;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_ACCESS_H_
