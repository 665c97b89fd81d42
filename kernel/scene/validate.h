#ifndef LINTEL_KERNEL_SCENE_VALIDATE_H_
#define LINTEL_KERNEL_SCENE_VALIDATE_H_

#include <optional>
#include <string>
#include <string_view>

#include "kernel/scene/schema.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

// No authored number is larger. It keeps products of a few far from overflow.
inline constexpr double kLargestNumber = 1e9;

// What is wrong with one field.
struct Fault {
  // A path such as "slab.holes[2].points[0].x".
  std::string field;
  // A phrase such as "must be finite".
  std::string reason;
};

// Each of these returns the first fault, if there is one.

std::optional<Fault> CheckId(std::string_view id);

// The node's own values, against the rules in the .proto files and its
// archetype. Its id and its parent are not looked at.
std::optional<Fault> CheckNode(const Schema& schema, const v1::Node& node);

std::optional<Fault> CheckParent(const Schema& schema, KindId parent,
                                 KindId child);

std::optional<Fault> CheckMaterial(std::string_view id,
                                   const v1::Material& material);
std::optional<Fault> CheckOptions(const v1::Options& options);

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_VALIDATE_H_
