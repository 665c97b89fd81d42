#include "server/feed/filter.h"

#include <utility>

#include "analysis/model.h"
#include "wire/status_macros.h"

namespace lintel::server {

absl::StatusOr<Filter> Filter::Parse(const Engine& engine,
                                     const v1::Filter& filter) {
  ASSIGN_OR_RETURN(NodeQuery query, NodeQuery::Parse(engine, filter.query()));
  return Filter{std::move(query), filter.subtree()};
}

bool Filter::MatchesQuery(const World& world, Handle node) const {
  return query.Matches(world.scene(), world.derived(), node,
                       ModelNode::KindOf(world, node));
}

bool Filter::IsInSubtree(const Scene& scene, Handle node) const {
  if (subtree.empty()) return true;
  while (node != Handle::Root() && scene.id(node) != subtree) {
    node = scene.parent(node);
  }
  return node != Handle::Root();
}

}  // namespace lintel::server
