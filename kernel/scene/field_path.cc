#include "kernel/scene/field_path.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "kernel/scene/spelling.h"
#include "lintel/v1/rules.pb.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

template <typename... Parts>
absl::Status BadPath(const Parts&... parts) {
  return absl::InvalidArgumentError(
      absl::StrCat("cannot be bound: ", parts...));
}

absl::Status NoSuchField(std::string_view name, const Descriptor& owner) {
  std::vector<std::string_view> names;
  names.reserve(owner.field_count());
  for (int i = 0; i < owner.field_count(); ++i) {
    names.push_back(owner.field(i)->name());
  }
  if (&owner == v1::Quaternion::descriptor()) {
    names.assign(FieldPath::kAngles.begin(), FieldPath::kAngles.end());
  }
  return BadPath(owner.name(), " has no such field", DidYouMean(name, names));
}

bool HoldsNumber(const FieldDescriptor& field) {
  return field.cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE ||
         (!field.is_repeated() &&
          (field.cpp_type() == FieldDescriptor::CPPTYPE_INT32 ||
           field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL));
}

FieldPath::Value ValueIn(const Message& owner, const FieldDescriptor* field,
                         int index) {
  const auto& values = *owner.GetReflection();
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return field->is_repeated()
                 ? values.GetRepeatedDouble(owner, field, index)
                 : values.GetDouble(owner, field);
    case FieldDescriptor::CPPTYPE_INT32:
      return static_cast<double>(values.GetInt32(owner, field));
    case FieldDescriptor::CPPTYPE_BOOL:
      return values.GetBool(owner, field) ? 1.0 : 0.0;
    default:
      const auto& q =
          static_cast<const v1::Quaternion&>(values.GetMessage(owner, field));
      return Quaternion{q.x(), q.y(), q.z(), q.w()};
  }
}

void SetRotation(const Quaternion& rotation, v1::Quaternion& field) {
  field.set_x(rotation.x);
  field.set_y(rotation.y);
  field.set_z(rotation.z);
  field.set_w(rotation.w);
}

}  // namespace

absl::StatusOr<FieldPath> FieldPath::Parse(std::string_view text) {
  FieldPath path;
  const Descriptor* owner = v1::Node::descriptor();
  bool is_angle = false;
  for (const std::string_view part : absl::StrSplit(text, '.')) {
    if (owner == nullptr || is_angle) {
      return BadPath("the path goes on after a field that holds no others");
    }
    is_angle = owner == v1::Quaternion::descriptor() &&
               !path.steps_.back().field->is_repeated() &&
               absl::c_linear_search(kAngles, part);
    if (is_angle) continue;
    ASSIGN_OR_RETURN(const Step step, ParseStep(part, *owner));
    path.steps_.push_back(step);
    owner = step.field->message_type();
  }
  if (is_angle || HoldsNumber(*path.steps_.back().field)) return path;
  return BadPath("it is not a number or a flag",
                 owner == v1::Quaternion::descriptor()
                     ? "; bind its yaw, pitch or roll"
                     : "");
}

absl::StatusOr<FieldPath::Step> FieldPath::ParseStep(std::string_view text,
                                                     const Descriptor& owner) {
  const std::string_view name = text.substr(0, text.find('['));
  const std::string_view suffix = text.substr(name.size());
  Step step = {owner.FindFieldByName(name)};
  if (step.field == nullptr) return NoSuchField(name, owner);
  if (step.field->is_map()) return BadPath(name, " holds no numbers");
  if (!step.field->is_repeated()) {
    if (suffix.empty()) return step;
    return BadPath(name, " is not a list");
  }
  if (suffix.size() > 2 &&
      absl::SimpleAtoi(suffix.substr(1, suffix.size() - 2), &step.index) &&
      step.index >= 0 && suffix == absl::StrCat("[", step.index, "]")) {
    return step;
  }
  return BadPath("it must name one entry of the list, as in ", name, "[0]");
}

bool FieldPath::IsLength() const {
  return steps_.back().field->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE &&
         std::ranges::none_of(steps_, [](const Step& step) {
           return step.field->options().GetExtension(v1::rule).unitless();
         });
}

// Adding zero turns -0 into 0.
double FieldPath::Fit(double number) const {
  switch (steps_.back().field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return std::round(number) + 0.0;
    case FieldDescriptor::CPPTYPE_BOOL:
      return number != 0 ? 1 : 0;
    default:
      return number + 0.0;
  }
}

std::optional<FieldPath::Value> FieldPath::Get(const v1::Node& node) const {
  const Message* owner = &node;
  for (const Step& step : steps_) {
    const auto& values = *owner->GetReflection();
    const auto [field, index] = step;
    if (field->is_repeated() ? index >= values.FieldSize(*owner, field)
                             : !values.HasField(*owner, field)) {
      break;
    }
    if (&step == &steps_.back()) return ValueIn(*owner, field, index);
    owner = field->is_repeated()
                ? &values.GetRepeatedMessage(*owner, field, index)
                : &values.GetMessage(*owner, field);
  }
  return std::nullopt;
}

absl::Status FieldPath::Set(const Value& value, v1::Node& node) const {
  ASSIGN_OR_RETURN(Message* const owner, MutableOwner(node));
  const auto& values = *owner->GetReflection();
  const auto [field, index] = steps_.back();
  if (is_rotation()) {
    SetRotation(
        std::get<Quaternion>(value),
        static_cast<v1::Quaternion&>(*values.MutableMessage(owner, field)));
  } else if (const double number = std::get<double>(value);
             field->is_repeated()) {
    values.SetRepeatedDouble(owner, field, index, number);
  } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE) {
    values.SetDouble(owner, field, number);
  } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_INT32) {
    values.SetInt32(owner, field, static_cast<int>(number));
  } else {
    values.SetBool(owner, field, number != 0);
  }
  return absl::OkStatus();
}

void FieldPath::Clear(v1::Node& node) const {
  const FieldDescriptor* const field = steps_.back().field;
  if (field->is_repeated() || !Get(node)) return;
  Message* const owner = *MutableOwner(node);
  owner->GetReflection()->ClearField(owner, field);
}

absl::Status FieldPath::CheckRoomFor(const Step& step, const Message& owner) {
  const auto& values = *owner.GetReflection();
  if (step.field->is_repeated()) {
    const int size = values.FieldSize(owner, step.field);
    if (step.index < size) return absl::OkStatus();
    return BadPath("the list ", step.field->name(), " has ", size,
                   size == 1 ? " entry" : " entries", ", counted from 0");
  }
  const auto* const choice = step.field->real_containing_oneof();
  const FieldDescriptor* const chosen =
      choice != nullptr ? values.GetOneofFieldDescriptor(owner, choice)
                        : nullptr;
  if (chosen == nullptr || chosen == step.field) return absl::OkStatus();
  return BadPath("the ", choice->name(), " is ", chosen->name(), ", not ",
                 step.field->name());
}

absl::StatusOr<Message*> FieldPath::MutableOwner(v1::Node& node) const {
  Message* owner = &node;
  for (const Step& step : steps_) {
    RETURN_IF_ERROR(CheckRoomFor(step, *owner));
    if (&step == &steps_.back()) break;
    const auto& values = *owner->GetReflection();
    owner = step.field->is_repeated()
                ? values.MutableRepeatedMessage(owner, step.field, step.index)
                : values.MutableMessage(owner, step.field);
  }
  return owner;
}

}  // namespace lintel
