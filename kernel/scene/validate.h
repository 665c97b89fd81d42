#ifndef LINTEL_KERNEL_SCENE_VALIDATE_H_
#define LINTEL_KERNEL_SCENE_VALIDATE_H_

#include <memory>
#include <optional>
#include <string_view>

#include "kernel/scene/fault.h"
#include "kernel/scene/schema.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

// No authored number is larger. It keeps products of a few far from overflow.
inline constexpr double kLargestNumber = 1e9;

// The ids of derived nodes begin with this, and no others do.
inline constexpr char kDerivedMark = '@';

// Each of these returns the first fault, if there is one.

std::optional<Fault> CheckId(std::string_view id);
// The same, and that a client may choose it.
std::optional<Fault> CheckNodeId(std::string_view id);

// The node's own values, against the rules of their types. Its id and its
// parent are not looked at, nor the extensions that it had `before`: a server
// without their plugin may have stored them.
std::optional<Fault> CheckValues(const Schema& schema, const v1::Node& node,
                                 const v1::Node* before = nullptr);

// Whether a client may set all that the node has; and, if the values of both
// are valid, make the node of `before`.
std::optional<Fault> CheckOwners(const Schema& schema, const v1::Node& node,
                                 const v1::Node* before = nullptr);

std::optional<Fault> CheckParent(const Schema& schema, KindId parent,
                                 KindId child);

std::optional<Fault> CheckMaterial(std::string_view id,
                                   const v1::Material& material);
// Likewise, and all but the materials.
std::optional<Fault> CheckResources(const Schema& schema,
                                    const v1::Resources& resources,
                                    const v1::Resources& before);

// A plugin's component, from among the extensions of a node or the resources.
struct Extension {
  static Extension Read(
      const Schema::Kind& kind, const ComponentType& type,
      const google::protobuf::Map<std::string, std::string>& extensions);

  // Null if it is absent or at fault. A kind's own is never absent.
  std::shared_ptr<google::protobuf::Message> value;
  std::optional<Fault> fault;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_VALIDATE_H_
