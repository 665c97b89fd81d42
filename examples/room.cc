// Builds a room on a running server, and reads a wall's mesh from a mirror.
//
//   ./dev bazel run //examples:room -- 127.0.0.1:7450

#include <iostream>
#include <string>

#include "absl/log/check.h"
#include "clients/cpp/client.h"

namespace {

void AddWall(const std::string& id, const double (&from)[2],
             const double (&to)[2], lintel::v1::ApplyRequest& batch) {
  lintel::v1::Node& node = *batch.add_edits()->mutable_create();
  node.set_id(id);
  node.set_parent("level");
  lintel::v1::Wall& wall = *node.mutable_wall();
  wall.mutable_start()->set_x(from[0]);
  wall.mutable_start()->set_z(from[1]);
  wall.mutable_end()->set_x(to[0]);
  wall.mutable_end()->set_z(to[1]);
}

}  // namespace

int main(int argc, char** argv) {
  const lintel::client::Client client(
      argc > 1 ? argv[1] : lintel::client::kDefaultServer);
  const auto session = client.CreateSession();
  QCHECK_OK(session);

  lintel::v1::ApplyRequest batch;
  lintel::v1::Node& level = *batch.add_edits()->mutable_create();
  level.set_id("level");
  level.mutable_level();
  const double corners[4][2] = {{0, 0}, {4, 0}, {4, 3}, {0, 3}};
  for (int i = 0; i < 4; ++i) {
    AddWall("wall_" + std::to_string(i), corners[i], corners[(i + 1) % 4],
            batch);
  }
  const auto reply = client.Apply(session->id(), batch);
  QCHECK_OK(reply);
  QCHECK(!reply->has_error()) << reply->error().reason();

  lintel::client::Mirror mirror;
  QCHECK_OK(client.Watch(session->id(), mirror)->Next());
  const auto& part = mirror.FindNode("wall_0")->state.parts().parts(0);
  const size_t triangles = mirror.FindMesh(part.mesh())->indices().size() / 12;
  std::cout << "session " << session->id() << ": wall_0 has " << triangles
            << " triangles\n";
}
