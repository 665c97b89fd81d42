#ifndef LINTEL_SERVER_RPC_ANSWER_CALLS_H_
#define LINTEL_SERVER_RPC_ANSWER_CALLS_H_

#include "lintel/v1/answers.pb.h"
#include "server/rpc/calls.h"

namespace lintel::server {

// The calls of answers.proto. They read a snapshot, and take no turn of their
// session.

// Starts a call that streams its answer: quantities, rooms or clashes.
template <typename Response, typename Request>
grpc::ServerWriteReactor<Response>* StartListAnswer(const Backend& backend,
                                                    Call& call,
                                                    const Request& request);

// Starts a call whose answer is one message: a placement check or a ray.
template <typename Response, typename Request>
Unary* StartAnswer(const Backend& backend, Call& call, const Request& request,
                   Response* response);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_RPC_ANSWER_CALLS_H_
