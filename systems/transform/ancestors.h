#ifndef LINTEL_SYSTEMS_TRANSFORM_ANCESTORS_H_
#define LINTEL_SYSTEMS_TRANSFORM_ANCESTORS_H_

#include "lintel/v1/scene.pb.h"
#include "systems/transform/transform.h"

namespace lintel {

// A node's place within one of its ancestors.
struct Ancestry {
  // The ancestor, or null for the root of the scene.
  const v1::Node* ancestor = nullptr;
  // Takes the node's frame to the ancestor's, leaving motion aside.
  Matrix matrix;
};

// Finds the nearest ancestor of which `is_wanted(const v1::Node&)` is true. The
// node's system must read Named<v1::Node> and Named<Placement>.
template <typename Node, typename Predicate>
Ancestry FindAncestor(Node& node, Predicate is_wanted) {
  Ancestry found = {node.template GetNamed<v1::Node>(node.id())};
  do {
    const v1::Node& each = *found.ancestor;
    found.matrix =
        Matrix::Of(Compose(node.template GetNamed<Placement>(each.id()),
                           &each.transform(), nullptr)) *
        found.matrix;
    found.ancestor = each.parent().empty()
                         ? nullptr
                         : node.template GetNamed<v1::Node>(each.parent());
  } while (found.ancestor != nullptr && !is_wanted(*found.ancestor));
  return found;
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_TRANSFORM_ANCESTORS_H_
