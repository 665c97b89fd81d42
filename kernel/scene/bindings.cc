#include "kernel/scene/bindings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "kernel/scene/parameters.h"

namespace lintel {
namespace {

using BindingError = std::optional<v1::EditError>;

// Edits of a plan round their points to a nanometre, and files round rotations.
// A value that is this close to a bound one counts as the same.
constexpr double kSameValue = 1e-9;

constexpr std::string_view kDisabledPath = "disabled";

v1::EditError RefuseBinding(
    const v1::Node& node, std::string_view path, std::string_view reason,
    v1::EditError::Code code = v1::EditError::CODE_INVALID_VALUE) {
  v1::EditError error;
  error.set_code(code);
  error.set_node(node.id());
  error.set_field(Echo(path));
  error.set_reason(reason);
  return error;
}

v1::EditError RefuseDirectChange(const v1::Node& node,
                                 const std::string& path) {
  return RefuseBinding(
      node, path,
      absl::StrCat("is bound to \"", Echo(node.bindings().at(path)),
                   "\": set the parameter, or unbind the field"),
      v1::EditError::CODE_NOT_OWNER);
}

std::vector<const std::string*> SortedPaths(const v1::Node& node) {
  std::vector<const std::string*> paths;
  paths.reserve(node.bindings().size());
  for (const auto& entry : node.bindings()) paths.push_back(&entry.first);
  std::ranges::sort(paths, [](auto* a, auto* b) { return *a < *b; });
  return paths;
}

std::string InSnakeCase(std::string_view path) {
  std::string snake;
  for (const char c : path) {
    if (absl::ascii_isupper(c)) snake += '_';
    snake += absl::ascii_tolower(c);
  }
  return snake;
}

bool StaysBound(const std::string& path, const v1::Node& a, const v1::Node& b) {
  const auto in_a = a.bindings().find(path);
  const auto in_b = b.bindings().find(path);
  return in_a != a.bindings().end() && in_b != b.bindings().end() &&
         in_a->second == in_b->second;
}

bool IsNear(const FieldPath::Value& a, const FieldPath::Value& b) {
  if (const double* number = std::get_if<double>(&a)) {
    return std::abs(*number - std::get<double>(b)) <= kSameValue;
  }
  const auto turn = [](const FieldPath::Value& value, const Vec3& axis) {
    const auto [x, y, z, w] = std::get<Quaternion>(value);
    return Quaternion::Normalized(x, y, z, w).Rotate(axis);
  };
  return std::ranges::all_of(
      std::array{Vec3{1, 0, 0}, Vec3{0, 1, 0}}, [&](const Vec3& axis) {
        return Length(turn(a, axis) - turn(b, axis)) <= kSameValue;
      });
}

bool IsDisabledByBinding(const v1::Node& node,
                         const v1::Parameters& parameters) {
  const auto found = node.bindings().find(kDisabledPath);
  return found != node.bindings().end() &&
         ValueOf(found->second, parameters).value_or(0) != 0;
}

// While its binding disables the node, a result such as that of "width / count"
// need not be finite. It then counts as 0.
BindingError EvaluateNumber(const v1::Node& node, const std::string& path,
                            const v1::Parameters& parameters, double& number) {
  const absl::StatusOr<double> value =
      ValueOf(node.bindings().at(path), parameters);
  if (value.ok() || (absl::IsOutOfRange(value.status()) &&
                     IsDisabledByBinding(node, parameters))) {
    number = value.value_or(0);
    return std::nullopt;
  }
  v1::EditError error = ErrorOfExpression(path, "is bound to", value.status());
  error.set_node(node.id());
  return error;
}

// Evaluates the rotation of which `path` is one angle. It rolls first, then
// pitches and then yaws. An angle that is not bound is 0.
BindingError EvaluateRotation(const v1::Node& node, const std::string& path,
                              const v1::Parameters& parameters,
                              Quaternion& rotation) {
  const std::string stem = path.substr(0, path.rfind('.') + 1);
  for (const char component : {'x', 'y', 'z', 'w'}) {
    if (!node.bindings().contains(stem + component)) continue;
    return RefuseBinding(node, path,
                         "cannot be bound together with " + stem + component);
  }
  std::array<double, 3> angles = {};
  for (size_t i = 0; i < angles.size(); ++i) {
    const std::string angle = absl::StrCat(stem, FieldPath::kAngles[i]);
    if (!node.bindings().contains(angle)) continue;
    if (auto error = EvaluateNumber(node, angle, parameters, angles[i])) {
      return error;
    }
  }
  const auto [yaw, pitch, roll] = angles;
  const Quaternion q =
      Quaternion::Yaw(yaw) * Quaternion::Euler({pitch, 0, roll});
  // Adding zero turns -0 into 0, so that equal rotations have equal bits.
  rotation = {q.x + 0.0, q.y + 0.0, q.z + 0.0, q.w + 0.0};
  return std::nullopt;
}

BindingError CheckMayBind(const v1::Node& node) {
  if (node.bindings_size() > kMaxBindings) {
    return RefuseBinding(
        node, "bindings",
        absl::StrCat("may have at most ", kMaxBindings, " entries, but has ",
                     node.bindings_size()),
        v1::EditError::CODE_LIMIT_EXCEEDED);
  }
  // Such a node would stop following its bindings once they disabled it.
  if (!node.imported().faults().empty() &&
      node.bindings().contains(kDisabledPath)) {
    return RefuseBinding(node, kDisabledPath,
                         "cannot be bound while imported.faults is set");
  }
  return std::nullopt;
}

}  // namespace

void NormalizeBindings(v1::Node& node) {
  if (node.bindings().empty()) return;
  auto& bindings = *node.mutable_bindings();
  std::map<std::string, std::string> irregular;
  for (const auto& [path, expression] : bindings) {
    if (expression.empty() || std::ranges::any_of(path, absl::ascii_isupper)) {
      irregular.emplace(path, expression);
    }
  }
  for (const auto& [path, expression] : irregular) {
    bindings.erase(path);
    if (expression.empty()) {
      bindings.erase(InSnakeCase(path));
    } else {
      bindings[InSnakeCase(path)] = expression;
    }
  }
}

bool FollowsBindings(const v1::Node& node) {
  return !node.bindings().empty() &&
         (!node.disabled() || (node.bindings().contains(kDisabledPath) &&
                               node.imported().faults().empty()));
}

BindingError BoundValues::Evaluate(const v1::Node& node,
                                   const v1::Parameters& parameters) {
  if (auto error = CheckMayBind(node)) return error;
  entries_.clear();
  for (const std::string* key : SortedPaths(node)) {
    const absl::StatusOr<FieldPath> path = FieldPath::Parse(*key);
    if (!path.ok()) return RefuseBinding(node, *key, path.status().message());
    if (Quaternion rotation; path->is_rotation()) {
      if (auto error = EvaluateRotation(node, *key, parameters, rotation)) {
        return error;
      }
      entries_.push_back({key, *path, rotation});
      continue;
    }
    double number = 0;
    if (auto error = EvaluateNumber(node, *key, parameters, number)) {
      return error;
    }
    entries_.push_back({key, *path, path->Fit(number)});
  }
  return std::nullopt;
}

bool BoundValues::AreIn(const v1::Node& node) const {
  return std::ranges::all_of(entries_, [&](const Entry& entry) {
    return entry.path.Get(node) == entry.value;
  });
}

BindingError BoundValues::CheckNotSet(const v1::Node& old,
                                      const v1::Node& node) const {
  for (const auto& [key, path, value] : entries_) {
    const std::optional<FieldPath::Value> given = path.Get(node);
    if (!given || IsNear(*given, value) || !StaysBound(*key, old, node)) {
      continue;
    }
    // The old value is out of date if the node's bindings were resting.
    if (given != path.Get(old)) return RefuseDirectChange(node, *key);
  }
  return std::nullopt;
}

BindingError BoundValues::WriteTo(v1::Node& node) const {
  for (const auto& [key, path, value] : entries_) {
    const absl::Status status = path.Set(value, node);
    if (!status.ok()) return RefuseBinding(node, *key, status.message());
  }
  return std::nullopt;
}

BindingError ApplyBindings(const v1::Parameters& parameters, v1::Node& node) {
  if (!FollowsBindings(node)) return std::nullopt;
  BoundValues values;
  const BindingError error = values.Evaluate(node, parameters);
  return error ? error : values.WriteTo(node);
}

BindingError CheckNotCleared(const google::protobuf::FieldMask& mask,
                             const v1::Node& old, const v1::Node& node) {
  if (!FollowsBindings(node)) return std::nullopt;
  for (const std::string& path : mask.paths()) {
    if (!StaysBound(path, old, node)) continue;
    // CheckNotSet judges a field that the update sets again.
    const absl::StatusOr<FieldPath> field = FieldPath::Parse(path);
    if (!field.ok() || !field->Get(node)) return RefuseDirectChange(node, path);
  }
  return std::nullopt;
}

void OmitBoundFields(const v1::Node& from, const v1::Node& to,
                     v1::Node& patch) {
  if (!FollowsBindings(to)) return;
  for (const auto& [key, expression] : to.bindings()) {
    const absl::StatusOr<FieldPath> path = FieldPath::Parse(key);
    if (path.ok() && StaysBound(key, from, to)) path->Clear(patch);
  }
}

std::string NoteOnBindings(const v1::Node& node, std::string_view field) {
  constexpr int kMostNamed = 3;
  std::string note;
  int count = 0;
  for (const std::string* path : SortedPaths(node)) {
    const bool is_within = field.empty() || (path->starts_with(field) &&
                                             (path->size() == field.size() ||
                                              (*path)[field.size()] == '.' ||
                                              (*path)[field.size()] == '['));
    if (!is_within || ++count > kMostNamed) continue;
    absl::StrAppend(&note, "; ", *path == field ? "it" : Echo(*path),
                    " is bound to \"", Echo(node.bindings().at(*path)), "\"");
  }
  if (count > kMostNamed) {
    absl::StrAppend(&note, "; and ", count - kMostNamed, " more");
  }
  return note;
}

}  // namespace lintel
