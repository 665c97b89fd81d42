#include "server/feed/wire.h"

#include "systems/common/convert.h"
#include "wire/bytes.h"

namespace lintel::server {
namespace {

// Most parts move along or about one axis, and a zero takes nine bytes.
template <typename Xyz>
void DropZeros(Xyz& xyz) {
  if (xyz.x() == 0) xyz.clear_x();
  if (xyz.y() == 0) xyz.clear_y();
  if (xyz.z() == 0) xyz.clear_z();
}

void SetParts(const Parts& parts, v1::NodeUpdate::Parts& wire) {
  for (const Part& part : parts.list) {
    v1::Part& entry = *wire.add_parts();
    entry.set_mesh(part.mesh->id);
    if (part.transform == Transform{}) continue;
    v1::Transform& pose = *entry.mutable_transform() = ToProto(part.transform);
    if (pose.has_position()) DropZeros(*pose.mutable_position());
    if (pose.has_rotation()) DropZeros(*pose.mutable_rotation());
  }
}

void SetModel(const std::optional<ModelReference>& reference,
              v1::NodeUpdate::Model& wire) {
  if (!reference) return;
  v1::Asset& asset = *wire.mutable_asset();
  wire.set_loaded(reference->loaded);
  asset.set_id(reference->id);
  asset.set_uri(reference->uri);
  asset.set_category(reference->category);
  if (reference->correction != Transform{}) {
    *asset.mutable_correction() = ToProto(reference->correction);
  }
  const v1::Transform scaled = ToProto({.scale = reference->scale});
  if (scaled.has_scale()) *wire.mutable_scale() = scaled.scale();
}

}  // namespace

v1::Mesh ToWire(const Mesh& mesh) {
  v1::Mesh wire;
  wire.set_id(mesh.id);
  wire.set_positions(BytesOf(mesh.positions));
  wire.set_normals(BytesOf(mesh.normals));
  wire.set_uvs(BytesOf(mesh.uvs));
  wire.set_indices(BytesOf(mesh.indices));
  for (const Mesh::Section& section : mesh.sections) {
    v1::Mesh::Section& entry = *wire.add_sections();
    entry.set_slot(section.slot);
    entry.set_first_index(section.first_index);
    entry.set_index_count(section.index_count);
  }
  return wire;
}

v1::NodeUpdate ToWire(const ModelNode& node, Facets facets) {
  const v1::Node& authored = *node.authored;
  v1::NodeUpdate wire;
  wire.set_handle(node.handle.bits());
  if (facets[kIdentity]) wire.set_id(authored.id());
  if (facets[kKind]) wire.set_kind(node.kind);
  if (facets[kLink]) {
    wire.mutable_link()->set_parent(node.parent.bits());
    wire.mutable_link()->set_order(node.order);
  }
  if (facets[kLabel]) {
    wire.mutable_label()->set_name(node.look().name());
    wire.mutable_label()->set_hidden(node.hidden());
    wire.mutable_label()->set_carrier(node.carrier);
  }
  if (facets[kParts]) SetParts(node.parts, *wire.mutable_parts());
  if (facets[kSlots]) *wire.mutable_slots()->mutable_materials() = node.Slots();
  if (facets[kModel]) SetModel(node.reference, *wire.mutable_model());
  if (facets[kFigure]) {
    *wire.mutable_figure() = node.figure ? *node.figure->value : v1::Figure();
  }
  if (facets[kDiagnostics]) {
    auto& list = *wire.mutable_diagnostics()->mutable_diagnostics();
    for (const Diagnostic& each : node.diagnostics) list.Add(ToWire(each));
  }
  if (facets[kAuthored]) *wire.mutable_authored() = authored;
  return wire;
}

void AppendPose(const ModelNode& node, Facets facets, v1::Poses& poses) {
  const auto& [p, q, s] = node.transform;
  if (facets[kPose]) {
    poses.add_handles(node.handle.bits());
    for (const double value : {p.x, p.y, p.z}) poses.add_positions(value);
    for (const double value : {q.x, q.y, q.z, q.w}) poses.add_rotations(value);
  }
  if (facets[kScale]) {
    poses.add_scaled_handles(node.handle.bits());
    for (const double value : {s.x, s.y, s.z}) poses.add_scales(value);
  }
}

}  // namespace lintel::server
