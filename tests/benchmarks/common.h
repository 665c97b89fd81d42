#ifndef LINTEL_TESTS_BENCHMARKS_COMMON_H_
#define LINTEL_TESTS_BENCHMARKS_COMMON_H_

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "absl/log/check.h"
#include "lintel/v1/service.pb.h"

// What the benchmarks share.

namespace lintel {

inline std::string ReadInput(const std::string& path) {
  std::ifstream input(path, std::ios::binary);
  QCHECK(input) << "cannot read " << path;
  return {std::istreambuf_iterator<char>(input), {}};
}

template <typename Work>
double SecondsFor(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
      .count();
}

inline double Quantile(std::vector<double> samples, double share) {
  std::ranges::sort(samples);
  return samples.at(samples.size() * share);
}

// The edits that the Pascal peer times: in turn, each of 36 walls has its end
// moved by 5 cm each way, and then put back.
inline std::vector<v1::ApplyRequest> WallEndMoves(const v1::Scene& scene) {
  std::vector<const v1::Node*> walls;
  for (const v1::Node& node : scene.nodes()) {
    if (node.has_wall()) walls.push_back(&node);
  }
  std::ranges::sort(walls, {}, [](const v1::Node* wall) { return wall->id(); });
  std::vector<v1::ApplyRequest> moves;
  for (int i = 0; i < 36; ++i) {
    const v1::Node& wall = *walls.at(std::fmod(i * 0.618034, 1) * walls.size());
    for (const double shift : {0.05, 0.0}) {
      v1::Node& patch =
          *moves.emplace_back().add_edits()->mutable_update()->mutable_node();
      patch.set_id(wall.id());
      patch.mutable_wall()->mutable_end()->set_x(wall.wall().end().x() + shift);
      patch.mutable_wall()->mutable_end()->set_z(wall.wall().end().z() + shift);
    }
  }
  return moves;
}

}  // namespace lintel

#endif  // LINTEL_TESTS_BENCHMARKS_COMMON_H_
