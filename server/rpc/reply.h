#ifndef LINTEL_SERVER_RPC_REPLY_H_
#define LINTEL_SERVER_RPC_REPLY_H_

#include <functional>
#include <utility>

#include "server/rpc/calls.h"

namespace lintel::server {

// Finishes a unary call with a response or an error. Copies may go to other
// threads, but exactly one must be called, once.
template <typename Response>
class Reply {
 public:
  Reply(Call* call, Response* response)
      : call_(call), reactor_(call->DefaultReactor()), response_(response) {}

  Unary* operator()(absl::StatusOr<Response> result) const {
    Unary* const reactor = reactor_;
    if (result.ok()) *response_ = std::move(*result);
    reactor->Finish(ToGrpc(result.status()));
    return reactor;
  }

  // Returns the reactor, for a handler that will reply after it has returned.
  Unary* later() const { return reactor_; }

  // Returns a test of whether the client has cancelled or its deadline has
  // passed. Do not use the test after replying.
  Abandoned abandoned() const { return AbandonmentOf(*call_); }

 private:
  Call* call_;
  Unary* reactor_;
  Response* response_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_RPC_REPLY_H_
