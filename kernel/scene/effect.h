#ifndef LINTEL_KERNEL_SCENE_EFFECT_H_
#define LINTEL_KERNEL_SCENE_EFFECT_H_

#include <memory>
#include <string>
#include <variant>

#include "lintel/v1/scene.pb.h"

namespace lintel {

// Authored state is never changed in place. So transactions, scenes, viewers
// and exports all share it, across threads, without copies or locks.
using NodePtr = std::shared_ptr<const v1::Node>;
using ResourcesPtr = std::shared_ptr<const v1::Resources>;
using ParametersPtr = std::shared_ptr<const v1::Parameters>;

// Adds the node after its siblings.
struct InsertNode {
  NodePtr node;
};

// Replaces the node of the same id, kind and parent.
struct ReplaceNode {
  NodePtr node;
  // True if the node only follows the ReplaceParameters before it, so that
  // undoing that restores the node too.
  bool follows_parameters = false;
};

// Replaces the node of the same id, and moves it under the parent that the new
// value names.
struct MoveNode {
  NodePtr node;
  // The id of the sibling that is to follow the node. If empty, the node goes
  // last.
  std::string before;
};

// Removes a node and all its descendants.
struct EraseSubtree {
  std::string id;
};

// Replaces all resources but the parameters, which `resources` must not hold.
struct ReplaceResources {
  ResourcesPtr resources;
};

// Replaces all parameters. They are kept apart from the other resources, so
// that setting one does not copy, store or send the scene's materials.
struct ReplaceParameters {
  ParametersPtr parameters;
};

// One change to a scene, which a valid edit has produced. Applying an effect
// needs no checks and cannot fail.
using Effect = std::variant<InsertNode, ReplaceNode, MoveNode, EraseSubtree,
                            ReplaceResources, ReplaceParameters>;

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_EFFECT_H_
