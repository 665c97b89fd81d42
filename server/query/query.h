#ifndef LINTEL_SERVER_QUERY_QUERY_H_
#define LINTEL_SERVER_QUERY_QUERY_H_

#include "absl/status/statusor.h"
#include "kernel/schedule/world.h"
#include "lintel/v1/query.pb.h"

namespace lintel::server {

// Returns one page of the nodes that match, in order of id. A page has 100
// nodes by default and 1,000 at most, and fewer if they are large. Fails for a
// bad query, an unknown subtree or a negative page size. The caller sets the
// revision and clock. The world must be up to date.
absl::StatusOr<v1::QueryResponse> AnswerQuery(const World& world,
                                              const v1::QueryRequest& request);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_QUERY_QUERY_H_
