#ifndef LINTEL_KERNEL_SCENE_DESCRIBE_H_
#define LINTEL_KERNEL_SCENE_DESCRIBE_H_

#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>
#include <cmath>
#include <concepts>
#include <ranges>
#include <string_view>
#include <type_traits>

#include "google/protobuf/struct.pb.h"

namespace lintel {

// Converts only to a base class of `T`. An aggregate can therefore be
// initialised from a BaseOf only if it has a base class.
template <typename T>
struct BaseOf {
  template <typename Base>
    requires(std::derived_from<T, Base> && !std::same_as<T, Base>)
  operator Base() const;  // NOLINT(google-explicit-constructor)
};

// True for an aggregate with no base class, whose fields Boost.PFR can list.
template <typename T>
concept PlainStruct = std::is_aggregate_v<T> && !requires { T{BaseOf<T>{}}; };

// Writes a derived value for people to read: a plain struct field by field, and
// a type with a method `Shown()` as what that returns. Anything opaque is null,
// as is a number that is not finite. A list is cut off with "..." after 100
// items.
template <typename T>
void Describe(const T& value, google::protobuf::Value& out) {
  constexpr int kMostItems = 100;
  out.set_null_value({});
  if constexpr (requires { value.Shown(); }) {
    Describe(value.Shown(), out);
  } else if constexpr (std::same_as<T, bool>) {
    out.set_bool_value(value);
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    const auto number = static_cast<double>(value);
    if (std::isfinite(number)) out.set_number_value(number);
  } else if constexpr (std::convertible_to<T, std::string_view>) {
    out.set_string_value(std::string_view(value));
  } else if constexpr (requires { value.has_value(), *value; }) {
    if (value.has_value()) Describe(*value, out);
  } else if constexpr (std::ranges::range<T>) {
    google::protobuf::ListValue& list = *out.mutable_list_value();
    for (const auto& item : value) {
      if (list.values_size() == kMostItems) {
        return list.add_values()->set_string_value("...");
      }
      Describe(item, *list.add_values());
    }
  } else if constexpr (requires { value.first, value.second; }) {
    Describe(value.first, *out.mutable_list_value()->add_values());
    Describe(value.second, *out.mutable_list_value()->add_values());
  } else if constexpr (PlainStruct<T>) {
    auto& fields = *out.mutable_struct_value()->mutable_fields();
    boost::pfr::for_each_field_with_name(
        value, [&](std::string_view name, const auto& field) {
          Describe(field, fields[name]);
        });
  }
}

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_DESCRIBE_H_
