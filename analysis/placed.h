#ifndef LINTEL_ANALYSIS_PLACED_H_
#define LINTEL_ANALYSIS_PLACED_H_

#include <deque>
#include <string>

#include "analysis/model.h"
#include "kernel/geometry/triangles.h"

namespace lintel {

// A node that is drawn, with its place in the world and on its level.
struct PlacedNode {
  const std::string& id() const { return node->authored->id(); }
  // Returns the node's name, or its id if it has no name.
  const std::string& title() const {
    return node->look().name().empty() ? id() : node->look().name();
  }

  const ModelNode* node;
  // `parent` is null at the top of the hierarchy, and `level` outside any
  // level. A level is its own level.
  const PlacedNode* parent;
  const PlacedNode* level;
  // The matrices from the node's frame to the world's, and to its level's.
  Matrix world;
  Matrix in_level;
};

// Returns the nodes that are drawn, each before its children. `model` must
// outlive the result.
std::deque<PlacedNode> PlaceVisible(const Model& model);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_PLACED_H_
