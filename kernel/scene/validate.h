#ifndef LINTEL_KERNEL_SCENE_VALIDATE_H_
#define LINTEL_KERNEL_SCENE_VALIDATE_H_

#include <memory>
#include <optional>
#include <string_view>

#include "kernel/scene/fault.h"
#include "kernel/scene/schema.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

// The largest magnitude of an authored number. It keeps the product of a few
// such numbers far from overflow.
inline constexpr double kLargestNumber = 1e9;

// The ids of derived nodes begin with this, and no others do.
inline constexpr char kDerivedMark = '@';

// Each Check function below returns the first fault, if there is one.

// Checks that `id` is 1 to 256 bytes long.
std::optional<Fault> CheckId(std::string_view id);
// Checks as CheckId does, and that `id` does not begin with kDerivedMark.
std::optional<Fault> CheckNodeId(std::string_view id);

// Checks the node's own values against the rules of their types. It skips the
// id and the parent, and extensions that are unchanged since `before`: a server
// without their plugin may have stored those. Of integers, only int32 is
// checked; lists of strings and enums are checked only for their length.
std::optional<Fault> CheckValues(const Schema& schema, const v1::Node& node,
                                 const v1::Node* before = nullptr);

// Checks that the node sets nothing that a system owns, such as the transform
// of a node that a system places. With `before`, also checks that a client may
// turn that node into this one. The values of both must be valid.
std::optional<Fault> CheckOwners(const Schema& schema, const v1::Node& node,
                                 const v1::Node* before = nullptr);

// Checks that a node of kind `parent` may hold one of kind `child`.
std::optional<Fault> CheckParent(const Schema& schema, KindId parent,
                                 KindId child);

std::optional<Fault> CheckMaterial(std::string_view id,
                                   const v1::Material& material);
// Checks each number of the parameter by itself, and not against its range.
std::optional<Fault> CheckNumbers(const v1::Parameter& parameter);
// Checks all resources but the materials and the parameters, as CheckValues
// does a node.
std::optional<Fault> CheckResources(const Schema& schema,
                                    const v1::Resources& resources,
                                    const v1::Resources& before);

// A plugin's component, from among the extensions of a node or the resources.
struct Extension {
  // Parses and validates the component `type` from `extensions`.
  static Extension Read(
      const Schema::Kind& kind, const ComponentType& type,
      const google::protobuf::Map<std::string, std::string>& extensions);

  // The value, or null if it is absent or not valid. The component that defines
  // the node's kind is never absent: it then has its defaults.
  std::shared_ptr<google::protobuf::Message> value;
  std::optional<Fault> fault;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_VALIDATE_H_
