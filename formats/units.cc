#include "formats/units.h"

#include <vector>

#include "absl/strings/str_format.h"
#include "kernel/scene/bindings.h"
#include "lintel/v1/rules.pb.h"

namespace lintel {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

void Scale(double factor, Message& message) {
  const auto& values = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  values.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->is_map() || field->options().GetExtension(v1::rule).unitless()) {
      continue;
    }
    const bool is_length = field->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE;
    if (!is_length && field->message_type() == nullptr) continue;
    if (field->is_repeated()) {
      for (int i = 0; i < values.FieldSize(message, field); ++i) {
        is_length
            ? values.SetRepeatedDouble(
                  &message, field, i,
                  factor * values.GetRepeatedDouble(message, field, i))
            : Scale(factor, *values.MutableRepeatedMessage(&message, field, i));
      }
    } else if (is_length) {
      values.SetDouble(&message, field,
                       factor * values.GetDouble(message, field));
    } else {
      Scale(factor, *values.MutableMessage(&message, field));
    }
  }
}

// An expression gives a length in the file's unit, as the field would have. The
// parameters keep their values, since nothing says which of them are lengths.
void ScaleBindings(double factor, v1::Node& node) {
  NormalizeBindings(node);
  for (auto& [key, expression] : *node.mutable_bindings()) {
    const absl::StatusOr<FieldPath> path = FieldPath::Parse(key);
    if (path.ok() && path->IsLength()) {
      expression = absl::StrFormat("(%s) * %.15g", expression, factor);
    }
  }
}

}  // namespace

void ScaleLengths(double factor, v1::Scene& scene) {
  if (factor == 1) return;
  if (scene.resources().has_rooms()) {
    Scale(factor, *scene.mutable_resources()->mutable_rooms());
  }

  for (v1::Node& node : *scene.mutable_nodes()) {
    Scale(factor, node);
    ScaleBindings(factor, node);
  }
}

}  // namespace lintel
