#include "formats/pascal/mapping.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "formats/json/text.h"
#include "lintel/v1/rules.pb.h"
#include "systems/common/convert.h"

namespace lintel::pascal {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

struct Unit {
  std::string_view name;
  double size;
  bool is_length;
};

constexpr Unit kUnits[] = {{"in", 0.0254, true},
                           {"deg", std::numbers::pi / 180, false},
                           {"%", 0.01, false}};

// Returns "garage-rollup" for TYPE_GARAGE_ROLLUP.
std::string WordFor(const google::protobuf::EnumValueDescriptor& choice) {
  const size_t prefix = choice.type()->value(0)->name().rfind('_') + 1;
  return absl::StrReplaceAll(
      absl::AsciiStrToLower(choice.name().substr(prefix)), {{"_", "-"}});
}

boost::json::value ValueOf(const Message& message,
                           const FieldDescriptor& field) {
  const auto& values = *message.GetReflection();
  if (field.is_repeated()) {
    boost::json::array list;
    for (int i = 0; i < values.FieldSize(message, &field); ++i) {
      list.push_back(field.message_type() != nullptr
                         ? ListOf(values.GetRepeatedMessage(message, &field, i))
                         : values.GetRepeatedDouble(message, &field, i));
    }
    // The editor spells an empty list of ratios as one undivided whole.
    if (list.empty() && field.message_type() == nullptr) list.push_back(1);
    return list;
  }
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return values.GetDouble(message, &field);
    case FieldDescriptor::CPPTYPE_INT32:
      return values.GetInt32(message, &field);
    case FieldDescriptor::CPPTYPE_BOOL:
      return values.GetBool(message, &field);
    case FieldDescriptor::CPPTYPE_ENUM:
      return boost::json::value(
          WordFor(values.GetEnumValue(message, &field) == 0
                      ? *field.default_value_enum()
                      : *values.GetEnum(message, &field)));
    case FieldDescriptor::CPPTYPE_STRING:
      return boost::json::value(values.GetString(message, &field));
    default:
      return ListOf(values.GetMessage(message, &field));
  }
}

bool IsSet(const Message& message, const FieldDescriptor& field) {
  const auto& values = *message.GetReflection();
  if (field.is_repeated()) {
    return field.message_type() == nullptr ||
           values.FieldSize(message, &field) > 0;
  }
  return values.HasField(message, &field) &&
         (field.enum_type() == nullptr ||
          values.GetEnumValue(message, &field) != 0);
}

// True if there is a default to write for a field that is not set.
bool HasDefault(const FieldDescriptor& field) {
  if (field.is_repeated()) return true;
  if (field.message_type() != nullptr) {
    return field.message_type()->field(0)->has_default_value();
  }
  return field.has_default_value() ||
         field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL;
}

// JavaScript counts a character of four bytes twice.
size_t LengthInJavaScript(std::string_view text) {
  return CountCharacters(text) +
         std::ranges::count_if(text,
                               [](unsigned char byte) { return byte >= 0xF0; });
}

}  // namespace

boost::json::value ListOf(const Message& message) {
  const auto& type = *message.GetDescriptor();
  if (type.field(0)->is_repeated()) return ValueOf(message, *type.field(0));
  boost::json::array list;
  for (int i = 0; i < type.field_count(); ++i) {
    list.push_back(ValueOf(message, *type.field(i)));
  }
  return list;
}

PlainField::PlainField(const Message& prototype, FieldSpec spec)
    : values_(prototype.GetReflection()),
      words_(std::move(spec.words)),
      synonyms_(std::move(spec.synonyms)) {
  const std::vector<std::string_view> terms = absl::StrSplit(spec.names, ' ');
  for (const std::string_view term : absl::MakeSpan(terms).subspan(1)) {
    if (const auto* unit = std::ranges::find(kUnits, term, &Unit::name);
        unit != std::end(kUnits)) {
      unit_ = unit->size;
      unit_is_length_ = unit->is_length;
      continue;
    }
    const std::pair<std::string_view, std::string_view> ends =
        absl::StrSplit(term, "..");
    CHECK(absl::SimpleAtod(ends.first, &limits_.first) &&
          absl::SimpleAtod(ends.second, &limits_.second))
        << "no unit or range: " << term;
  }
  const std::pair<std::string_view, std::string_view> names =
      absl::StrSplit(terms.front(), '=');
  field_ = prototype.GetDescriptor()->FindFieldByName(names.first);
  CHECK(field_ != nullptr) << "no field is named " << names.first;
  key_ = names.second.empty() ? field_->json_name() : names.second;
  const v1::Rule& rule = field_->options().GetExtension(v1::rule);
  std::tie(least_, most_) =
      spec.range.value_or(std::pair(rule.has_min() ? rule.min() : -Box::kFar,
                                    rule.has_max() ? rule.max() : Box::kFar));
  if (field_->enum_type() == nullptr || !words_.empty()) return;
  first_word_ = 1;
  for (int i = 1; i < field_->enum_type()->value_count(); ++i) {
    words_.push_back(WordFor(*field_->enum_type()->value(i)));
  }
}

void PlainField::Read(Fields& fields, Message& message) const {
  if (!words_.empty()) return ReadWord(fields, message);
  if (field_->is_repeated() ||
      field_->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
    return ReadList(fields, message);
  }
  if (field_->cpp_type() == FieldDescriptor::CPPTYPE_BOOL) {
    if (const auto flag = fields.Flag(key_)) {
      values_->SetBool(&message, field_, *flag);
    }
  } else if (field_->cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    if (const auto text = fields.Text(key_)) {
      values_->SetString(&message, field_, std::string(*text));
    }
  } else {
    ReadNumber(fields, message);
  }
}

void PlainField::ReadNumber(Fields& fields, Message& message) const {
  const std::optional<double> given = fields.Number(key_);
  if (!given) return;
  const double number = std::clamp(
      *given * (unit_is_length_ ? fields.Metres(unit_) : unit_), least_, most_);
  field_->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE
      ? values_->SetDouble(&message, field_, number)
      : values_->SetInt32(&message, field_, std::lround(number));
}

void PlainField::ReadWord(Fields& fields, Message& message) const {
  for (const auto& [word, value] : synonyms_) {
    if (TextOf(fields[key_]) == word) {
      return values_->SetEnumValue(&message, field_, value);
    }
  }
  const std::optional<int> index = fields.Choice(key_, words_);
  if (!index) return;
  if (field_->cpp_type() == FieldDescriptor::CPPTYPE_BOOL) {
    values_->SetBool(&message, field_, *index == 1);
  } else if (first_word_ + *index > 0) {
    values_->SetEnum(&message, field_,
                     field_->enum_type()->value(first_word_ + *index));
  }
}

void PlainField::ReadList(Fields& fields, Message& message) const {
  const auto set = [&]<typename Part>(std::optional<Part> part) {
    if (!part) return;
    static_cast<Part&>(*values_->MutableMessage(&message, field_)) =
        *std::move(part);
  };
  if (field_->is_repeated()) {
    ReadRepeated(fields, message);
  } else if (field_->message_type() == v1::Point::descriptor()) {
    set(fields.Point(key_));
  } else if (field_->message_type() == v1::Polygon::descriptor()) {
    set(fields.Polygon(key_));
  } else if (const auto xyz = fields.Triple(key_);
             xyz && *xyz != Vec3{1, 1, 1}) {
    // A size or a scale of [1, 1, 1] is the default, and stays absent.
    Message& part = *values_->MutableMessage(&message, field_);
    for (int i = 0; const double number : {xyz->x, xyz->y, xyz->z}) {
      part.GetReflection()->SetDouble(&part, field_->message_type()->field(i++),
                                      number);
    }
  }
}

void PlainField::ReadRepeated(Fields& fields, Message& message) const {
  if (field_->message_type() == v1::Vector::descriptor()) {
    for (const Vec3& point : fields.Triples(key_)) {
      static_cast<v1::Vector&>(*values_->AddMessage(&message, field_)) =
          VectorOf(point);
    }
  } else if (field_->message_type() == v1::Polygon::descriptor()) {
    for (v1::Polygon& polygon : fields.Polygons(key_)) {
      static_cast<v1::Polygon&>(*values_->AddMessage(&message, field_)) =
          std::move(polygon);
    }
  } else {
    for (const double ratio :
         fields.Numbers(key_, 0).value_or(Fields::NumberList())) {
      values_->AddDouble(&message, field_, std::clamp(ratio, least_, most_));
    }
  }
}

// A converted number is rounded, so that 6 inches is written as 6.
boost::json::value PlainField::ForEditor(boost::json::value value) const {
  const auto [least, most] = limits_;
  if (value.is_double()) {
    const double number = value.get_double();
    return std::clamp(
        unit_ == 1 ? number : std::round(number / unit_ * 1e9) / 1e9, least,
        most);
  }
  if (value.is_int64()) {
    return std::lround(std::clamp<double>(value.get_int64(), least, most));
  }
  if (value.is_string() && LengthInJavaScript(value.get_string()) > most) {
    return boost::json::string(Truncated(value.get_string(), most));
  }
  return value;
}

void PlainField::Write(const Message& message, Object& json) const {
  for (const auto& [word, value] : synonyms_) {
    if (TextIn(json, key_) == word &&
        values_->GetEnumValue(message, field_) == value) {
      return;
    }
  }
  const bool is_set = IsSet(message, *field_);
  if (field_->enum_type() != nullptr && first_word_ == 0) {
    const size_t index = is_set ? values_->GetEnumValue(message, field_) : 0;
    json[key_] = words_[index < words_.size() ? index : 0];
  } else if (is_set || HasDefault(*field_)) {
    Put(json, key_, ForEditor(ValueOf(message, *field_)), is_set);
  }
  if (field_->enum_type() == nullptr && !words_.empty() &&
      json[key_].is_bool()) {
    json[key_] = words_[json[key_].get_bool() ? 1 : 0];
  }
}

}  // namespace lintel::pascal
