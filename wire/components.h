#ifndef LINTEL_WIRE_COMPONENTS_H_
#define LINTEL_WIRE_COMPONENTS_H_

#include "google/protobuf/message.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

// Gives the node a component, in place of any of that type: in the field that
// it has for a built-in one, or else among its extensions.
void SetComponent(const google::protobuf::Message& component, v1::Node& node);

// A node of the kind that `kind` defines, whether built in or a plugin's.
v1::Node NodeOfKind(const google::protobuf::Message& kind);

// The field of `owner` that holds one message of `type`; null if there is none.
const google::protobuf::FieldDescriptor* FieldFor(
    const google::protobuf::Descriptor& type,
    const google::protobuf::Descriptor& owner);

}  // namespace lintel

#endif  // LINTEL_WIRE_COMPONENTS_H_
