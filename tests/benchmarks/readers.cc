// usage: readers SCENE
//
// Times dry runs and repeated questions against a real server on loopback,
// beside the edit and the build that they are held to. It prints milliseconds
// as JSON.

#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>

#include <iostream>

#include "absl/strings/str_format.h"
#include "clients/cpp/client.h"
#include "formats/files.h"
#include "server/server.h"
#include "systems/standard_engine.h"
#include "tests/benchmarks/common.h"

namespace lintel {
namespace {

constexpr std::string_view kSession = "s";

// Returns the time of the first call, and the median of those that follow.
template <typename Request>
std::pair<double, double> TimeQuestion(client::Client& client,
                                       Request request) {
  request.set_session_id(kSession);
  std::vector<double> times(12);
  for (double& time : times) {
    time = 1e3 * SecondsFor([&] { CHECK_OK(client.Ask(request)); });
  }
  return {times.front(), Quantile({times.begin() + 1, times.end()}, 0.5)};
}

// Returns the median time for the rooms' bytes to arrive. It leaves out what a
// client spends on parsing them.
double TimeRoomsUnparsed(const std::string& address) {
  grpc::GenericStub stub(
      grpc::CreateChannel(address, grpc::InsecureChannelCredentials()));
  v1::FindRoomsRequest request;
  request.set_session_id(kSession);
  const grpc::Slice slice(request.SerializeAsString());
  const auto ask = [&] {
    grpc::CompletionQueue queue;
    grpc::ClientContext context;
    void* tag = nullptr;
    const auto succeeds = [&] {
      bool ok = false;
      return queue.Next(&tag, &ok) && ok;
    };
    const auto call =
        stub.PrepareCall(&context, "/lintel.v1.SceneService/FindRooms", &queue);
    call->StartCall(&queue);
    CHECK(succeeds());
    call->WriteLast(grpc::ByteBuffer(&slice, 1), {}, &queue);
    CHECK(succeeds());
    grpc::ByteBuffer piece;
    do {
      call->Read(&piece, &queue);
    } while (succeeds());
    grpc::Status status;
    call->Finish(&status, &queue);
    CHECK(succeeds() && status.ok());
  };
  std::vector<double> times(11);
  for (double& time : times) time = 1e3 * SecondsFor(ask);
  return Quantile(times, 0.5);
}

// Each move is timed until its warnings are known. A real one is then undone.
double TimeMoves(client::Client& client, std::vector<v1::ApplyRequest> moves,
                 bool dry_run) {
  std::vector<double> times;
  for (size_t i = 0; i < moves.size(); ++i) {
    moves[i].set_wait(true);
    moves[i].set_dry_run(dry_run);
    const double time = SecondsFor(
        [&] { CHECK(client.Apply(kSession, moves[i])->has_revision()); });
    if (i % 2 == 0) times.push_back(1e3 * time);
  }
  return Quantile(times, 0.5);
}

void Run(const std::string& file) {
  Diagnostics warnings;
  const v1::Scene scene =
      Model::OfAuthored(StandardEngine(),
                        ReadScene(StandardEngine(), file, warnings).value())
          .Authored();
  const auto server = server::Server::Start(StandardEngine(), {}).value();
  client::Client client(server->grpc_address().ToString());
  const double build =
      1e3 * SecondsFor([&] { CHECK_OK(client.ImportSession(file, kSession)); });
  const double edit = TimeMoves(client, WallEndMoves(scene), /*dry_run=*/false);
  const double dry_run =
      TimeMoves(client, WallEndMoves(scene), /*dry_run=*/true);

  const auto [first_rooms, rooms] =
      TimeQuestion(client, v1::FindRoomsRequest());
  v1::FindRoomsRequest of_level;
  of_level.mutable_scope()->add_levels(
      std::ranges::find_if(scene.nodes(), &v1::Node::has_level)->id());
  v1::CastRayRequest downward;
  downward.mutable_origin()->set_x(5);
  downward.mutable_origin()->set_y(1000);
  downward.mutable_origin()->set_z(5);
  downward.mutable_direction()->set_y(-1);
  const auto [first_ray, ray] = TimeQuestion(client, downward);
  std::cout << absl::StrFormat(
      R"({"build":%f,"edit":%f,"dryRun":%f,"firstRooms":%f,"rooms":%f,"unparsed":%f,"levelRooms":%f,"firstRay":%f,"ray":%f})",
      build, edit, dry_run, first_rooms, rooms,
      TimeRoomsUnparsed(server->grpc_address().ToString()),
      TimeQuestion(client, of_level).second, first_ray, ray);
}

}  // namespace
}  // namespace lintel

int main(int, char** argv) { lintel::Run(lintel::ReadInput(argv[1])); }
