#include "tests/benchmarks/empty_server.h"

#include <grpcpp/grpcpp.h>

#include <iostream>

#include "tests/benchmarks/common.h"

namespace lintel {
namespace {

class EmptyStream final
    : public grpc::ServerBidiReactor<v1::ApplyRequest, v1::ApplyResponse> {
 public:
  EmptyStream() { StartRead(&request_); }

  void OnReadDone(bool ok) override {
    ok ? StartWrite(&reply_) : Finish(grpc::Status::OK);
  }
  void OnWriteDone(bool) override { StartRead(&request_); }
  void OnDone() override { delete this; }

 private:
  v1::ApplyRequest request_;
  v1::ApplyResponse reply_;
};

class EmptyService final : public v1::SceneService::CallbackService {
 public:
  grpc::ServerUnaryReactor* Apply(grpc::CallbackServerContext* call,
                                  const v1::ApplyRequest*,
                                  v1::ApplyResponse*) override {
    grpc::ServerUnaryReactor* const reactor = call->DefaultReactor();
    reactor->Finish(grpc::Status::OK);
    return reactor;
  }

  grpc::ServerBidiReactor<v1::ApplyRequest, v1::ApplyResponse>* Edit(
      grpc::CallbackServerContext*) override {
    return new EmptyStream;
  }
};

}  // namespace

void ServeNothing() {
  EmptyService service;
  int port = 0;
  const auto server =
      grpc::ServerBuilder()
          .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(),
                            &port)
          .RegisterService(&service)
          .BuildAndStart();
  std::cout << "listening on 127.0.0.1:" << port << '\n' << std::flush;
  server->Wait();
}

std::unique_ptr<v1::SceneService::Stub> BareStub(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  return v1::SceneService::NewStub(grpc::CreateCustomChannel(
      address, grpc::InsecureChannelCredentials(), arguments));
}

double TimeEmptyCall(v1::SceneService::Stub& stub) {
  return SecondsFor([&] {
    grpc::ClientContext call;
    v1::ApplyResponse reply;
    CHECK(stub.Apply(&call, {}, &reply).ok());
  });
}

}  // namespace lintel
