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
// It changes only in Apply, and by whole updates. Pointers into it hold until
// then. Not thread-safe.
class Mirror {
 public:
  // Relative to the parent.
  struct Pose {
    friend bool operator==(const Pose&, const Pose&) = default;

    std::array<double, 3> position = {0, 0, 0};
    // x, y, z, w.
    std::array<float, 4> rotation = {0, 0, 0, 1};
    std::array<double, 3> scale = {1, 1, 1};
  };

  struct Node {
    // The latest value of each field.
    v1::NodeUpdate state;
    Pose pose;
  };

  // Takes a whole update, with its fragments merged. One that does not follow
  // from cursor() is refused, and changes nothing. One that contradicts the
  // mirror empties it, so that the next Watch starts from a snapshot.
  absl::Status Apply(const v1::SceneUpdate& update);

  const v1::Cursor& cursor() const { return cursor_; }
  uint64_t revision() const { return revision_; }
  const v1::Clock& clock() const { return clock_; }
  size_t node_count() const { return nodes_.size(); }
  size_t mesh_count() const { return meshes_.size(); }

  // These return null if there is none.
  const Node* FindNode(std::string_view id) const;
  const Node* FindNode(uint32_t handle) const;
  // It is never packed.
  const v1::Mesh* FindMesh(uint64_t id) const;

  // In order. Those at the top of the scene for null.
  std::vector<const Node*> ChildrenOf(const Node* parent) const;

  // What paints one of the node's slots; there is always a default.
  const v1::Material& MaterialOf(const Node& node, std::string_view slot) const;

  // From the node's frame to the world's, column-major.
  std::array<double, 16> WorldMatrixOf(const Node& node) const;

  // Empty unless the viewer asked for authored state.
  const v1::Resources& resources() const { return resources_; }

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
  // Parent, order and handle.
  std::set<std::tuple<uint32_t, double, uint32_t>> links_;
  absl::node_hash_map<uint64_t, MeshEntry> meshes_;
  // Those that may have lost their last user in the update in hand.
  std::vector<uint64_t> released_;
  std::map<std::string, v1::Material, std::less<>> materials_;
  v1::Resources resources_;
};

}  // namespace lintel::client

#endif  // LINTEL_CLIENTS_CPP_MIRROR_H_
