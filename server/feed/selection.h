#ifndef LINTEL_SERVER_FEED_SELECTION_H_
#define LINTEL_SERVER_FEED_SELECTION_H_

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "analysis/model.h"
#include "server/feed/filter.h"

namespace lintel::server {

// The nodes that passes removed or changed, as the viewers of a feed see them.
struct FeedChanges {
  // Returns the changes for viewers with no filter.
  static FeedChanges Of(const World& world, const PassReport& pass);

  // Removals are applied before `states`. Viewers may never have had these
  // nodes.
  std::vector<Handle> removed;
  std::vector<std::shared_ptr<const ModelNode>> states;
};

// Keeps track of the nodes that a filter selects, and of their ancestors, at a
// cost that follows what changes.
class Selection {
 public:
  explicit Selection(Filter filter) : filter_(std::move(filter)) {}

  // Returns the changes to the selection. Call it with every report of `world`,
  // starting with one that lists all its nodes.
  FeedChanges Follow(const World& world, const PassReport& pass);

 private:
  struct State {
    bool in_subtree = false;
    bool selected = false;
    // True if viewers have the node, which then counts in the `shown_children`
    // of `parent`.
    bool shown = false;
    Handle parent;
    uint32_t shown_children = 0;
  };

  // Both append to `unsettled` the nodes whose `shown` may have to change.
  void Forget(const std::vector<Handle>& removed,
              std::vector<Handle>& unsettled);
  void Reconsider(const World& world, Handle node,
                  std::vector<Handle>& unsettled);
  // Brings `shown` up to date, and appends the ancestors that this affects.
  void Settle(const Scene& scene, std::vector<Handle>& nodes);

  const Filter filter_;
  NodeTable<State> states_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_FEED_SELECTION_H_
