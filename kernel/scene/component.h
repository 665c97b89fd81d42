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

// State that clients set: a Protobuf message.
template <typename T>
concept Authored = std::derived_from<T, google::protobuf::Message>;

// State that a system computes: a plain value with a unique `kName` that begins
// with an underscore. Equal values must be interchangeable, and hold no handle.
// A query shows its fields, or what its method `Shown()` returns.
template <typename T>
concept Derived = std::equality_comparable<T> && std::copyable<T> && requires {
  { T::kName } -> std::convertible_to<std::string_view>;
};

// Derived state that occupies a place in its parent's plan, and can be found
// by that place.
template <typename T>
concept Spatial = Derived<T> && requires(const T& value) {
  { value.Bounds() } -> std::convertible_to<Box>;
};

template <typename T>
concept Component = Authored<T> || Derived<T>;

// A type of component. Ids are small, and hold for the life of the process.
using ComponentId = uint16_t;

// These are thread-safe.
ComponentId InternComponent(std::string_view name);
std::string ComponentName(ComponentId component);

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
