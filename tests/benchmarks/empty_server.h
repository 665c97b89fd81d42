#ifndef LINTEL_TESTS_BENCHMARKS_EMPTY_SERVER_H_
#define LINTEL_TESTS_BENCHMARKS_EMPTY_SERVER_H_

#include <memory>
#include <string>

#include "lintel/v1/service.grpc.pb.h"

// A gRPC server that does no work: the floor under any server's times.

namespace lintel {

// Answers Apply and Edit with empty messages, and does nothing else, until it
// is killed. It prints its address as `lintel serve` does.
void ServeNothing();

// Returns a stub with none of the client library's retries and metadata.
std::unique_ptr<v1::SceneService::Stub> BareStub(const std::string& address);

// Returns the seconds that one empty Apply takes, there and back.
double TimeEmptyCall(v1::SceneService::Stub& stub);

}  // namespace lintel

#endif  // LINTEL_TESTS_BENCHMARKS_EMPTY_SERVER_H_
