#include "server/feed/fragmenter.h"

#include <string_view>

#include "server/feed/wire.h"
#include "wire/mesh_codec.h"

namespace lintel::server {
namespace {

// Upper bounds on the tags and lengths round an entry, and on one node's pose.
constexpr size_t kOverheadBytes = 12;
constexpr size_t kPoseBytes = 74;

}  // namespace

v1::SceneUpdate Fragmenter::Next() {
  v1::SceneUpdate message;
  message.set_from_sequence(delta_->from_sequence);
  *message.mutable_cursor() = delta_->cursor;
  message.set_revision(delta_->revision);
  *message.mutable_clock() = delta_->clock;
  message.set_reset(delta_->reset);
  if (delta_->reset) message.set_node_count(delta_->nodes.size());
  for (filled_ = 0; filled_ < kFillBytes && spill_ == nullptr;) {
    if (!AddEntry(message)) {
      message.set_last(true);
      return message;
    }
    if (large_entry_.ByteSizeLong() > 0) {
      spill_ = std::make_shared<std::string>(
          std::exchange(large_entry_, {}).SerializeAsString());
    }
  }
  if (spill_ != nullptr) {
    message.set_spill(
        std::string_view(*spill_).substr(spill_sent_, kLargeEntryBytes));
    spill_sent_ += message.spill().size();
    if (spill_sent_ == spill_->size()) {
      spill_ = nullptr;
      spill_sent_ = 0;
    }
  }
  message.set_drawable(delta_->reset && spill_ == nullptr);
  return message;
}

v1::SceneUpdate& Fragmenter::PlaceFor(size_t bytes, v1::SceneUpdate& message) {
  if (bytes > kLargeEntryBytes) return large_entry_;
  filled_ += bytes + kOverheadBytes;
  return message;
}

bool Fragmenter::AddEntry(v1::SceneUpdate& message) {
  size_t index = next_entry_;
  // Returns the next entry if it is in `list`. Otherwise it returns null, and
  // counts `index` on past that list.
  const auto from = [&index](const auto& list) {
    const size_t at = std::exchange(index, index - list.size());
    return at < list.size() ? &list[at] : nullptr;
  };
  if (const Handle* handle = from(delta_->removed)) {
    PlaceFor(0, message).add_removed(handle->bits());
  } else if (const std::string* id = from(delta_->removed_materials)) {
    PlaceFor(id->size(), message).add_removed_materials(*id);
  } else if (const auto* entry = from(delta_->materials)) {
    const auto& [name, material] = *entry;
    v1::SceneUpdate& place =
        PlaceFor(name.size() + material->ByteSizeLong(), message);
    (*place.mutable_materials())[name] = *material;
  } else if (const Delta::Node* node = from(delta_->nodes)) {
    if (next_mesh_ < node->mesh_count) {
      AddMesh(*delta_->meshes[next_mesh_++], message);
      return true;
    }
    AddNode(*node, message);
  } else if (index == 0 && delta_->parameters != nullptr) {
    *PlaceFor(delta_->parameters->ByteSizeLong(), message)
         .mutable_parameters() = *delta_->parameters;
  } else if (index == (delta_->parameters != nullptr ? 1 : 0) &&
             delta_->resources != nullptr) {
    *PlaceFor(delta_->resources->ByteSizeLong(), message).mutable_resources() =
        *delta_->resources;
  } else {
    return false;
  }
  ++next_entry_;
  return true;
}

void Fragmenter::AddMesh(const Mesh& mesh, v1::SceneUpdate& message) {
  v1::Mesh wire = ToWire(mesh);
  if (delta_->compress) PackMesh(wire);
  v1::SceneUpdate& place = PlaceFor(wire.ByteSizeLong(), message);
  *place.add_meshes() = std::move(wire);
}

void Fragmenter::AddNode(const Delta::Node& node, v1::SceneUpdate& message) {
  if (node.facets[kPose] || node.facets[kScale]) {
    AppendPose(*node.state, node.facets,
               *PlaceFor(kPoseBytes, message).mutable_poses());
  }
  if (Facets(node.facets).reset(kPose).reset(kScale).none()) return;
  v1::NodeUpdate wire = ToWire(*node.state, node.facets);
  v1::SceneUpdate& place = PlaceFor(wire.ByteSizeLong(), message);
  *place.add_nodes() = std::move(wire);
}

}  // namespace lintel::server
