#include "formats/pascal/losses.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "formats/pascal/adapt.h"
#include "systems/common/convert.h"
#include "systems/wall/trim.h"

namespace lintel::pascal {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// Maps what was lost, such as "this wall.height", to the nodes that lost it.
using Losses = std::map<std::string, std::vector<std::string>>;

bool Close(double a, double b) {
  return std::abs(a - b) <= 1e-9 * std::max({1.0, std::abs(a), std::abs(b)});
}

bool Close(const Matrix& a, const Matrix& b) {
  const auto close = [](const Vec3& u, const Vec3& v) {
    return Length(u - v) <= 1e-7 * std::max(1.0, Length(u));
  };
  return close(a.origin, b.origin) && std::ranges::equal(a.axes, b.axes, close);
}

bool Same(const Message& a, const Message& b);

bool SameEntry(const Message& a, const Message& b, const FieldDescriptor* field,
               int i) {
  const auto& values = *a.GetReflection();
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return Close(values.GetRepeatedDouble(a, field, i),
                   values.GetRepeatedDouble(b, field, i));
    case FieldDescriptor::CPPTYPE_INT32:
      return values.GetRepeatedInt32(a, field, i) ==
             values.GetRepeatedInt32(b, field, i);
    default:
      return Same(values.GetRepeatedMessage(a, field, i),
                  values.GetRepeatedMessage(b, field, i));
  }
}

// An empty list of ratios equals a list of one, since both mean "undivided".
bool SameList(const Message& a, const Message& b,
              const FieldDescriptor* field) {
  const auto& values = *a.GetReflection();
  const int size = values.FieldSize(a, field);
  if (size != values.FieldSize(b, field)) {
    return size == 0 && field->message_type() == nullptr &&
           values.FieldSize(b, field) == 1;
  }
  for (int i = 0; i < size; ++i) {
    if (!SameEntry(a, b, field, i)) return false;
  }
  return true;
}

// An absent field equals its default, and an enum that is unspecified in `a`
// equals any value in `b`.
bool SameField(const Message& a, const Message& b,
               const FieldDescriptor* field) {
  const auto& values = *a.GetReflection();
  if (field->is_repeated()) return SameList(a, b, field);
  if (!values.HasField(a, field) && !values.HasField(b, field)) return true;
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return Close(values.GetDouble(a, field), values.GetDouble(b, field));
    case FieldDescriptor::CPPTYPE_INT32:
      return values.GetInt32(a, field) == values.GetInt32(b, field);
    case FieldDescriptor::CPPTYPE_BOOL:
      return values.GetBool(a, field) == values.GetBool(b, field);
    case FieldDescriptor::CPPTYPE_STRING:
      // The editor requires ids where Lintel does not.
      return values.GetString(a, field) == values.GetString(b, field) ||
             (field->name() == "id" && !values.HasField(a, field));
    case FieldDescriptor::CPPTYPE_ENUM:
      return values.GetEnumValue(a, field) == 0 ||
             values.GetEnumValue(a, field) == values.GetEnumValue(b, field);
    default:
      return Same(values.GetMessage(a, field), values.GetMessage(b, field));
  }
}

// Calls `visit(field)` for each field that differs, other than `name` and
// `imported`.
template <typename Visit>
void ForEachDifference(const Message& a, const Message& b, Visit visit) {
  for (int i = 0; i < a.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* const field = a.GetDescriptor()->field(i);
    if (field->name() != "name" && field->name() != "imported" &&
        !SameField(a, b, field)) {
      visit(*field);
    }
  }
}

bool Same(const Message& a, const Message& b) {
  if (const auto* transform =
          google::protobuf::DynamicCastMessage<v1::Transform>(&a)) {
    return Close(
        Matrix::Of(ToTransform(transform)),
        Matrix::Of(ToTransform(static_cast<const v1::Transform*>(&b))));
  }
  bool same = true;
  ForEachDifference(a, b, [&](const FieldDescriptor&) { same = false; });
  return same;
}

class Comparison {
 public:
  Comparison(const v1::Resources& before, const v1::Resources& after)
      : before_(before), after_(after) {}

  void CompareNode(const v1::Node& a, const v1::Node* b) {
    if (b == nullptr || a.kind_case() != b->kind_case()) {
      return Note(true, "this node", a.id());
    }
    Note(!Same(a.transform(), b->transform()), "this transform", a.id());
    Note(a.has_motion(), "motion", a.id());
    Note(!a.extensions().empty(), "extensions", a.id());
    Note(!a.properties().empty(), "properties", a.id());
    Note(a.has_ifc(), "what IFC knows of a node", a.id());
    Note(!a.bindings().empty(), "bindings", a.id());
    Note(a.hidden() != b->hidden(), "that this kind is hidden", a.id());
    Note(a.disabled() != b->disabled(), "this node as it is", a.id());
    Note(!SamePaint(a, *b), "these slots", a.id());
    if (a.has_wall()) {
      return CompareFields(WithTrimDefaults(a.wall()),
                           WithTrimDefaults(b->wall()), "wall", a.id());
    }
    const FieldDescriptor* const kind =
        v1::Node::descriptor()->FindFieldByNumber(a.kind_case());
    CompareFields(a.GetReflection()->GetMessage(a, kind),
                  a.GetReflection()->GetMessage(*b, kind), kind->name(),
                  a.id());
  }

  void CompareResources() {
    CompareFields(before_.options(), after_.options(), "options", "the scene");
    Note(!before_.extensions().empty(), "extensions", "the scene");
    Note(before_.has_project(), "the project", "the scene");
    Note(before_.has_checks(), "the limits of checks", "the scene");
    Note(!before_.parameters().empty(), "parameters", "the scene");
    Note(before_.has_rooms() || before_.has_clashes(),
         "that rooms or clashes are switched on", "the scene");
    for (const auto& [id, material] : std::map<std::string, v1::Material>(
             before_.materials().begin(), before_.materials().end())) {
      Note(id.starts_with("default:") || id.starts_with("library:"),
           "a replacement for a built-in material", id);
      if (const auto found = after_.materials().find(id);
          found != after_.materials().end()) {
        CompareFields(material, found->second, "material", id);
      }
    }
  }

  Losses Finish() && { return std::move(losses_); }

 private:
  void Note(bool lost, const std::string& what, const std::string& id) {
    if (lost) losses_[what].push_back(id);
  }

  void CompareFields(const Message& a, const Message& b, std::string_view path,
                     const std::string& id) {
    ForEachDifference(a, b, [&](const FieldDescriptor& field) {
      Note(true, absl::StrCat("this ", path, ".", field.name()), id);
    });
  }

  // True if `b` has an equal material in each slot of `a`. The ids may differ,
  // because a roof's and a zone's materials get new ones when they are read.
  bool SamePaint(const v1::Node& a, const v1::Node& b) const {
    return std::ranges::all_of(a.slots(), [&](const auto& slot) {
      const auto other = b.slots().find(slot.first);
      if (other == b.slots().end() || other->second == slot.second) {
        return other != b.slots().end();
      }
      const auto was = before_.materials().find(slot.second);
      const auto is = after_.materials().find(other->second);
      return was != before_.materials().end() &&
             is != after_.materials().end() && Same(was->second, is->second);
    });
  }

  const v1::Resources& before_;
  const v1::Resources& after_;
  Losses losses_;
};

}  // namespace

void ReportLosses(const v1::Scene& written, const v1::Scene& reread,
                  Diagnostics& warnings) {
  absl::flat_hash_map<std::string_view, const v1::Node*> by_id;
  for (const v1::Node& node : reread.nodes()) by_id[node.id()] = &node;
  Comparison comparison(written.resources(), reread.resources());
  comparison.CompareResources();
  for (const v1::Node& node : written.nodes()) {
    // A disabled node is skipped, since it may have been unreadable to begin
    // with.
    if (!node.disabled()) comparison.CompareNode(node, by_id[node.id()]);
  }
  for (auto& [what, ids] : std::move(comparison).Finish()) {
    warnings.push_back(NotWritten(std::move(ids), what));
  }
}

}  // namespace lintel::pascal
