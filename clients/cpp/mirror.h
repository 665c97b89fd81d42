#ifndef LINTEL_CLIENTS_CPP_MIRROR_H_
#define LINTEL_CLIENTS_CPP_MIRROR_H_

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "absl/status/status.h"
#include "lintel/v1/update.pb.h"

namespace lintel::client {

// A viewer's copy of a session: its hierarchy, poses, meshes and materials.
//
// Only Apply changes a mirror, one complete update at a time. Pointers into the
// mirror are valid until the next Apply. Not thread-safe.
class Mirror {
 public:
  // A node's position, rotation and scale, relative to its parent.
  struct Pose {
    friend bool operator==(const Pose&, const Pose&) = default;

    std::array<double, 3> position = {0, 0, 0};
    // A quaternion, in the order x, y, z, w.
    std::array<float, 4> rotation = {0, 0, 0, 1};
    std::array<double, 3> scale = {1, 1, 1};
  };

  struct Node {
    // The latest value that the server has sent for each field.
    v1::NodeUpdate state;
    Pose pose;
  };

  // Applies a whole update, with all its messages merged into one. An update
  // with `reset` replaces the mirror's content. Any other must start at
  // cursor(), where the last update ended, or it is refused and changes
  // nothing. An update that contradicts the mirror, as by naming an unknown
  // node, fails and empties the mirror, so that the next Client::Watch fetches
  // the whole scene again.
  absl::Status Apply(const v1::SceneUpdate& update);

  const v1::Cursor& cursor() const { return cursor_; }
  uint64_t revision() const { return revision_; }
  const v1::Clock& clock() const { return clock_; }
  size_t node_count() const { return nodes_.size(); }
  size_t mesh_count() const { return meshes_.size(); }

  // The Find methods return null if there is no such node or mesh. A handle is
  // the number by which updates refer to a node.
  const Node* FindNode(std::string_view id) const;
  const Node* FindNode(uint32_t handle) const;
  // The mesh is never compressed, even if it was sent that way.
  const v1::Mesh* FindMesh(uint64_t id) const;

  // Returns the children of `parent` in order, or the root nodes if it is null.
  std::vector<const Node*> ChildrenOf(const Node* parent) const;

  // Returns the material of one of the node's slots, which are the named
  // surfaces of its meshes. A slot with no material gets a default one.
  const v1::Material& MaterialOf(const Node& node, std::string_view slot) const;

  // Returns the column-major matrix from the node's coordinates to the world's.
  std::array<double, 16> WorldMatrixOf(const Node& node) const;

  // Returns the session's own materials and options. They are empty unless
  // WatchOptions::include_authored was set.
  const v1::Resources& resources() const { return resources_; }
  const v1::Parameters& parameters() const { return parameters_; }

 private:
  struct MeshEntry {
    v1::Mesh mesh;
    size_t users = 0;
  };

  // Each returns false if the update contradicts the mirror.
  bool Change(const v1::SceneUpdate& update);
  bool Remove(uint32_t handle);
  bool Put(const v1::NodeUpdate& update);
  bool SetPoses(const v1::Poses& poses);
  bool AcquireMeshes(const v1::NodeUpdate& node);

  void ReleaseMeshes(const v1::NodeUpdate& node);

  v1::Cursor cursor_;
  uint64_t revision_ = 0;
  v1::Clock clock_;
  absl::node_hash_map<uint32_t, Node> nodes_;
  absl::flat_hash_map<std::string, uint32_t> handles_;
  // Each node's parent, order among its siblings, and handle. The sorting keeps
  // each parent's children together and in order.
  std::set<std::tuple<uint32_t, double, uint32_t>> links_;
  absl::node_hash_map<uint64_t, MeshEntry> meshes_;
  // The ids of meshes that may have lost their last user in the current update.
  std::vector<uint64_t> released_;
  std::map<std::string, v1::Material, std::less<>> materials_;
  v1::Resources resources_;
  v1::Parameters parameters_;
};

}  // namespace lintel::client

#endif  // LINTEL_CLIENTS_CPP_MIRROR_H_
