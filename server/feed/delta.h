#ifndef LINTEL_SERVER_FEED_DELTA_H_
#define LINTEL_SERVER_FEED_DELTA_H_

#include <bitset>
#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "analysis/model.h"
#include "lintel/v1/update.pb.h"

namespace lintel::server {

// The parts of a node that change, and are sent, independently.
enum Facet {
  // The node's id, which is sent once.
  kIdentity,
  kKind,
  // The node's parent, and its order among its siblings.
  kLink,
  // The node's name, whether it is hidden, and whether it is only there to
  // place its descendants.
  kLabel,
  // The node's position and rotation.
  kPose,
  kScale,
  kParts,
  kSlots,
  kModel,
  kFigure,
  kDiagnostics,
  kAuthored,
  kFacetCount,
};
using Facets = std::bitset<kFacetCount>;

// What a viewer has asked for.
struct View {
  friend auto operator<=>(const View&, const View&) = default;

  bool include_authored = false;
  bool compress = false;
};

using MaterialPtr = std::shared_ptr<const v1::Material>;

// The changes that one viewer lacks. A delta only points at state that never
// changes, so it is cheap to make and can be encoded at leisure.
struct Delta {
  struct Node {
    std::shared_ptr<const ModelNode> state;
    Facets facets;
    // This node and those before it use only the first `mesh_count` of
    // `meshes`.
    size_t mesh_count;
  };

  uint64_t from_sequence = 0;
  v1::Cursor cursor;
  uint64_t revision = 0;
  v1::Clock clock;
  // True if the delta is a snapshot, which replaces all that the viewer has.
  bool reset = false;
  bool compress = false;

  std::vector<Handle> removed;
  std::vector<std::string> removed_materials;
  std::vector<std::pair<std::string, MaterialPtr>> materials;
  std::vector<MeshPtr> meshes;
  // If `reset` is set, each node comes after its parent.
  std::vector<Node> nodes;
  // Null unless the resources are to be sent.
  ResourcesPtr resources;
  // Null unless the parameters are to be sent.
  ParametersPtr parameters;
};

// Returns the facets in which two states of a node differ.
Facets Differences(const ModelNode& before, const ModelNode& after);

// Returns the facets in which a node differs from the blank one that a viewer
// starts with.
Facets FacetsOfNew(const ModelNode& node);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_FEED_DELTA_H_
