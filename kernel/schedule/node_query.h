#ifndef LINTEL_KERNEL_SCHEDULE_NODE_QUERY_H_
#define LINTEL_KERNEL_SCHEDULE_NODE_QUERY_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "kernel/schedule/engine.h"

namespace lintel {

// A selection of nodes in the language of docs/queries.md. For example, "Door,
// Wall+_Mesh-motion" selects all doors, and the walls that have the component
// `_Mesh` and lack `motion`. Immutable.
class NodeQuery {
 public:
  // Parses a query. An error gives the column of the mistake, and a suggestion.
  // Blank text selects every node.
  static absl::StatusOr<NodeQuery> Parse(const Engine& engine,
                                         std::string_view text);

  // True if the query selects `node`, either as its own kind or as the kind
  // `also`. For an array's copy of a column, `also` is Column. For a node that
  // is not a copy, pass the node's own kind.
  bool Matches(const Scene& scene, const DerivedStore& derived, Handle node,
               KindId also) const;

 private:
  class Parser;

  struct Test {
    // The component tested for, or nothing for an extension that no plugin
    // declares.
    std::optional<ComponentId> component;
    std::string name;
    bool wanted;
  };
  struct Term {
    // The kind that the term selects, or nothing for any kind.
    std::optional<KindId> kind;
    std::vector<Test> tests;
  };

  std::vector<Term> terms_;
};

// Returns the name of a kind in queries, such as "RoofSegment".
std::string ArchetypeName(const Schema::Kind& kind);
// Returns the name of a component in queries, such as "roof_segment" or
// "_Mesh".
std::string NameInQueries(const Schema& schema, ComponentId component);

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_NODE_QUERY_H_
