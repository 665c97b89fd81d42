#include "wire/components.h"

namespace lintel {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

void SetComponent(const Message& component, v1::Node& node) {
  const Descriptor& type = *component.GetDescriptor();
  if (const FieldDescriptor* field = FieldFor(type, *v1::Node::descriptor())) {
    v1::Node::GetReflection()
        ->MutableMessage(&node, field)
        ->CopyFrom(component);
  } else {
    (*node.mutable_extensions())[type.full_name()] =
        component.SerializeAsString();
  }
}

v1::Node NodeOfKind(const Message& kind) {
  v1::Node node;
  SetComponent(kind, node);
  if (node.kind_case() == v1::Node::KIND_NOT_SET) {
    node.mutable_custom()->set_type(kind.GetDescriptor()->full_name());
  }
  return node;
}

const FieldDescriptor* FieldFor(const Descriptor& type,
                                const Descriptor& owner) {
  for (int i = 0; i < owner.field_count(); ++i) {
    const FieldDescriptor* field = owner.field(i);
    if (field->message_type() == &type && !field->is_repeated()) return field;
  }
  return nullptr;
}

}  // namespace lintel
