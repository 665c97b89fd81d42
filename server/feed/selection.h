#ifndef LINTEL_SERVER_FEED_SELECTION_H_
#define LINTEL_SERVER_FEED_SELECTION_H_

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "analysis/model.h"
#include "server/feed/filter.h"

namespace lintel::server {

// What passes mean for the viewers of a feed.
struct News {
  // For viewers with no filter.
  static News Of(const World& world, const PassReport& pass);

  // These go first. Viewers may never have had them.
  std::vector<Handle> removed;
  std::vector<std::shared_ptr<const ModelNode>> states;
};

// Keeps track of the nodes that a filter selects, and of their ancestors, at a
// cost that follows what changes.
class Selection {
 public:
  explicit Selection(Filter filter) : filter_(std::move(filter)) {}

  // It must follow every report of `world`, from one that lists all its nodes.
  News Follow(const World& world, const PassReport& pass);

 private:
  struct State {
    bool in_subtree = false;
    bool selected = false;
    // Whether viewers have it; if so, it is one of the `shown_children` of
    // `parent`.
    bool shown = false;
    Handle parent;
    uint32_t shown_children = 0;
  };

  // Both append the nodes that must be settled.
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
