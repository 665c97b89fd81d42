#include "formats/pascal/paths.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "formats/pascal/adapt.h"
#include "formats/pascal/kinds.h"
#include "systems/common/convert.h"

namespace lintel::pascal {
namespace {

using google::protobuf::Message;

// Calls `place` with each point of a node, and `turn` with each direction.
void ForEachVector(v1::Node& node, const auto& place, const auto& turn) {
  const auto along = [&](auto& run) {
    for (v1::Vector& point : *run.mutable_path()) place(point);
  };
  const auto measured = [&](auto& note) {
    for (auto& point : *note.mutable_points()) place(*point.mutable_position());
  };
  if (node.has_duct()) along(*node.mutable_duct());
  if (node.has_lineset()) along(*node.mutable_lineset());
  if (node.has_liquid_line()) along(*node.mutable_liquid_line());
  if (node.has_pipe()) along(*node.mutable_pipe());
  if (node.has_grid_line()) {
    place(*node.mutable_grid_line()->mutable_start());
    place(*node.mutable_grid_line()->mutable_end());
  }
  if (node.has_dimension()) {
    v1::Dimension& dimension = *node.mutable_dimension();
    measured(dimension);
    place(*dimension.mutable_origin());
    if (!dimension.has_direction()) dimension.mutable_direction()->set_x(1);
    turn(*dimension.mutable_direction());
  }
  if (node.has_measurement()) {
    measured(*node.mutable_measurement());
    if (node.measurement().has_extrusion()) {
      turn(*node.mutable_measurement()->mutable_extrusion());
    }
  }
}

Vec3 InSpace(const v1::Vector& point) { return ToVec3(point); }
Vec3 InSpace(const v1::Point& point) { return AtHeight(ToVec2(point), 0); }

void Apply(const Transform& pose, v1::Vector& point) {
  point = VectorOf(pose.Apply(InSpace(point)));
}
void Apply(const Transform& pose, v1::Point& point) {
  const Vec3 placed = pose.Apply(InSpace(point));
  point.set_x(placed.x);
  point.set_z(placed.z);
}

std::vector<Vec3> VectorsOf(v1::Node node) {
  std::vector<Vec3> vectors;
  const auto add = [&](const auto& each) { vectors.push_back(InSpace(each)); };
  ForEachVector(node, add, add);
  return vectors;
}

// In these kinds, every field that is a message holds points or a direction.
void CopyVectors(v1::Node from, v1::Node& to) {
  const auto* const kind = FindKind(to.kind_case())->field;
  Message& source = *v1::Node::GetReflection()->MutableMessage(&from, kind);
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  for (int i = 0; i < kind->message_type()->field_count(); ++i) {
    const auto* const field = kind->message_type()->field(i);
    if (field->message_type() != nullptr) fields.push_back(field);
  }
  source.GetReflection()->SwapFields(
      &source, v1::Node::GetReflection()->MutableMessage(&to, kind), fields);
}

bool HasPath(const v1::Node& node) {
  return node.has_duct() || node.has_lineset() || node.has_liquid_line() ||
         node.has_pipe() || node.has_grid_line() || node.has_dimension() ||
         node.has_measurement();
}

}  // namespace

void TransformPaths(google::protobuf::RepeatedPtrField<v1::Node>& nodes,
                    Diagnostics& warnings) {
  absl::flat_hash_set<std::string_view> parents;
  for (const v1::Node& node : nodes) parents.insert(node.parent());
  std::vector<std::string> changed;
  for (v1::Node& node : nodes) {
    if (!HasPath(node) || parents.contains(node.id())) continue;
    const Transform pose = ToTransform(&node.transform());
    if (pose == Transform{}) continue;
    const Transform turn = {{}, pose.rotation, pose.scale};
    ForEachVector(
        node, [&](auto& point) { Apply(pose, point); },
        [&](auto& direction) { Apply(turn, direction); });
    node.clear_transform();
    changed.push_back(node.id());
  }
  if (changed.empty()) return;
  warnings.push_back(
      NotWritten(std::move(changed),
                 "this transform, so it is applied to the node's points"));
}

std::optional<v1::Node> WithEditedPath(const Versions& node) {
  if (node.own == nullptr || node.exported == nullptr ||
      node.edited == nullptr || !HasPath(*node.own) ||
      node.own->kind_case() != node.edited->kind_case()) {
    return std::nullopt;
  }
  const std::vector<Vec3> exported = VectorsOf(*node.exported);
  if (VectorsOf(*node.own) == exported || VectorsOf(*node.edited) == exported) {
    return std::nullopt;
  }
  v1::Node result = *node.merged;
  CopyVectors(*node.edited, result);
  result.clear_transform();
  if (node.edited->parent() != result.parent()) {
    result.set_parent(node.edited->parent());
  }
  return result;
}

}  // namespace lintel::pascal
