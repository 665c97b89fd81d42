#ifndef LINTEL_WIRE_COMPONENTS_H_
#define LINTEL_WIRE_COMPONENTS_H_

#include "google/protobuf/message.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

// Sets a component of the node, replacing any of that type. A built-in
// component goes in its field, and any other among the node's extensions.
void SetComponent(const google::protobuf::Message& component, v1::Node& node);

// Returns a node of the kind that `kind` defines, whether built in or a
// plugin's.
v1::Node NodeOfKind(const google::protobuf::Message& kind);

// Returns the field of `owner` that holds one message of `type`, or null if
// there is none.
const google::protobuf::FieldDescriptor* FieldFor(
    const google::protobuf::Descriptor& type,
    const google::protobuf::Descriptor& owner);

}  // namespace lintel

#endif  // LINTEL_WIRE_COMPONENTS_H_
