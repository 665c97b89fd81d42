#ifndef LINTEL_KERNEL_SCENE_COMPONENT_H_
#define LINTEL_KERNEL_SCENE_COMPONENT_H_

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "kernel/geometry/vector.h"

namespace lintel {

// An authored component is state that clients set: a Protobuf message.
template <typename T>
concept Authored = std::derived_from<T, google::protobuf::Message>;

// A derived component is state that a system computes: a plain value with a
// unique `kName` that begins with an underscore. Equal values must be
// interchangeable, and must hold no Handle. A query shows the value's fields,
// or what its method `Shown()` returns.
template <typename T>
concept Derived = std::equality_comparable<T> && std::copyable<T> && requires {
  { T::kName } -> std::convertible_to<std::string_view>;
};

// A spatial component is a derived one that occupies a box in the plan of its
// node's parent, and can be found by that box.
template <typename T>
concept Spatial = Derived<T> && requires(const T& value) {
  { value.Bounds() } -> std::convertible_to<Box>;
};

template <typename T>
concept Component = Authored<T> || Derived<T>;

// Identifies a type of component. Ids are small, and are valid for the life of
// the process.
using ComponentId = uint16_t;

// Returns the id of the component with this name, assigning one on first use.
// Thread-safe.
ComponentId InternComponent(std::string_view name);
// Returns the name that `component` was interned under. Thread-safe.
std::string ComponentName(ComponentId component);

// Returns the id of the component `T`. Thread-safe.
template <Component T>
ComponentId IdOf() {
  static const ComponentId id = [] {
    if constexpr (Authored<T>) {
      return InternComponent(T::descriptor()->full_name());
    } else {
      return InternComponent(T::kName);
    }
  }();
  return id;
}

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_COMPONENT_H_
