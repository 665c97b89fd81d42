// usage: rebuild SCENE REPETITIONS
//
// Times every pass of a new world, and so with every cache empty. Reading the
// file is not timed. Prints median milliseconds as JSON.

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "formats/files.h"
#include "formats/json/writer.h"
#include "kernel/schedule/workers.h"
#include "systems/standard_engine.h"

namespace lintel {
namespace {

using Samples = std::map<std::string, std::vector<std::chrono::nanoseconds>>;

void Rebuild(const std::string& file, Samples& samples) {
  const Engine& engine = StandardEngine();
  Diagnostics warnings;
  Scene scene = ReadScene(engine, file, warnings).value();
  const auto start = std::chrono::steady_clock::now();
  World world(engine, std::move(scene));
  const PassReport pass = world.Update();
  samples["total"].push_back(std::chrono::steady_clock::now() - start);
  for (size_t i = 0; i < pass.work.size(); ++i) {
    samples[engine.systems.List()[i].card().name].push_back(pass.work[i].time);
  }
}

void Report(const std::string& file, int repetitions, int threads,
            JsonWriter& json) {
  Samples samples;
  Workers(threads).Run([&] {
    for (int i = 0; i < repetitions; ++i) Rebuild(file, samples);
  });
  json.Open('{');
  for (auto& [name, times] : samples) {
    std::ranges::sort(times);
    json.Field(
        name, std::chrono::duration<double, std::milli>(times[times.size() / 2])
                  .count());
  }
  json.Close('}');
}

}  // namespace
}  // namespace lintel

int main(int argc, char** argv) {
  QCHECK_EQ(argc, 3) << "usage: rebuild SCENE REPETITIONS";
  std::ifstream input(argv[1], std::ios::binary);
  const std::string file(std::istreambuf_iterator<char>(input), {});
  lintel::JsonWriter json;
  lintel::Report(file, std::stoi(argv[2]), 1, json.Open('{').Key("oneThread"));
  lintel::Report(file, std::stoi(argv[2]), 0, json.Key("allThreads"));
  std::cout << json.Close('}').text() << '\n';
}
