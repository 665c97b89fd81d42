#ifndef LINTEL_TESTS_BENCHMARKS_WATCHED_EDITOR_H_
#define LINTEL_TESTS_BENCHMARKS_WATCHED_EDITOR_H_

#include <memory>
#include <string>
#include <vector>

#include "clients/cpp/client.h"
#include "tests/benchmarks/common.h"

namespace lintel {

using Moves = std::vector<v1::ApplyRequest>;

template <typename Work>
std::vector<double> Sample(double seconds, Work work) {
  std::vector<double> samples;
  for (double spent = 0; spent < seconds;) {
    spent += SecondsFor([&] { samples.push_back(work()); });
  }
  return samples;
}

inline Moves Import(const client::Client& client, const std::string& id,
                    const std::string& path, bool ephemeral) {
  v1::SessionOptions options;
  options.set_ephemeral(ephemeral);
  CHECK_OK(
      client.ImportSession(ReadInput(path), id, v1::UNITS_METRES, options));
  v1::Scene scene;
  CHECK(scene.ParseFromString(client.Export(id, v1::FORMAT_LINTEL).value()));
  return WallEndMoves(scene);
}

// An editor and a viewer of one session, each on its own connection.
class WatchedEditor {
 public:
  WatchedEditor(const std::string& address, const std::string& id,
                const std::string& path, bool ephemeral)
      : id_(id),
        client_(address),
        moves_(Import(client_, id, path, ephemeral)),
        viewer_(client::Client(address).Watch(id, mirror_)) {
    CHECK_OK(viewer_->Next());
  }

  // From sending an edit until the viewer has its meshes.
  double TimeEdit() {
    return SecondsFor([&] {
      CHECK(client_.Apply(id_, moves_[next_++ % moves_.size()])
                .value()
                .has_revision());
      CHECK_GT(viewer_->Next().value().meshes_size(), 0);
    });
  }

 private:
  const std::string id_;
  const client::Client client_;
  const Moves moves_;
  size_t next_ = 0;
  client::Mirror mirror_;
  const std::unique_ptr<client::Viewer> viewer_;
};

}  // namespace lintel

#endif  // LINTEL_TESTS_BENCHMARKS_WATCHED_EDITOR_H_
