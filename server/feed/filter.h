#ifndef LINTEL_SERVER_FEED_FILTER_H_
#define LINTEL_SERVER_FEED_FILTER_H_

#include <string>

#include "absl/status/statusor.h"
#include "kernel/schedule/node_query.h"
#include "kernel/schedule/world.h"
#include "lintel/v1/query.pb.h"

namespace lintel::server {

// A client's filter, ready to use on an up-to-date world.
struct Filter {
  static absl::StatusOr<Filter> Parse(const Engine& engine,
                                      const v1::Filter& filter);

  // A node is selected if both of these hold.
  bool MatchesQuery(const World& world, Handle node) const;
  bool IsInSubtree(const Scene& scene, Handle node) const;

  NodeQuery query;
  std::string subtree;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_FEED_FILTER_H_
