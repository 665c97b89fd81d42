// usage: passes [--benchmark_...] SCENE...
//
// Times the kernel and the passes, in process.

#include <benchmark/benchmark.h>
#include <oneapi/tbb/parallel_for.h>

#include <cstring>
#include <filesystem>
#include <map>
#include <numbers>
#include <optional>
#include <random>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "formats/files.h"
#include "kernel/geometry/cut_prism.h"
#include "kernel/schedule/workers.h"
#include "systems/standard_engine.h"
#include "tests/benchmarks/common.h"
#include "tests/benchmarks/shapes.h"

namespace lintel {
namespace {

using benchmark::State;

Scene Read(const std::string& file) {
  Diagnostics warnings;
  return ReadScene(StandardEngine(), file, warnings).value();
}

// All that a session does for a batch, apart from storing and publishing it.
class Editor {
 public:
  explicit Editor(Scene scene) : world_(StandardEngine(), std::move(scene)) {
    world_.Update();
  }

  void Apply(const Batch& batch) {
    Transaction transaction(world_.scene(), &usage_);
    CHECK(!transaction.Stage(batch));
    usage_.Add(transaction.growth());
    world_.Apply(transaction.effects());
    world_.Update();
  }

  const World& world() const { return world_; }

 private:
  World world_;
  Limits limits_;
  SceneUsage usage_{world_.scene(), limits_};
};

// Every pass of a new world, and so with every cache empty. Reading is not
// timed.
void Rebuild(State& state, const std::string& file) {
  const auto& systems = StandardEngine().systems;
  Workers(state.range(0)).Run([&] {
    while (state.KeepRunning()) {
      Scene scene = Read(file);
      std::optional<World> world;
      PassReport pass;
      state.SetIterationTime(SecondsFor([&] {
        pass = world.emplace(StandardEngine(), std::move(scene)).Update();
      }));
      for (size_t i = 0; i < systems.size(); ++i) {
        benchmark::Counter& counter = state.counters[systems[i].card().name];
        counter.value +=
            std::chrono::duration<double, std::milli>(pass.work[i].time)
                .count();
        counter.flags = benchmark::Counter::kAvgIterations;
      }
    }
  });
}

// In turn, the main segment of each roof of four is made one degree steeper,
// and then put back.
std::vector<v1::ApplyRequest> PitchChanges(const v1::Scene& scene) {
  std::map<std::string, std::vector<const v1::Node*>> roofs;
  for (const v1::Node& node : scene.nodes()) {
    if (node.has_roof_segment()) roofs[node.parent()].push_back(&node);
  }
  std::vector<v1::ApplyRequest> changes;
  for (const auto& [id, segments] : roofs) {
    if (segments.size() != 4) continue;
    for (const double step : {std::numbers::pi / 180, 0.0}) {
      v1::Node& patch =
          *changes.emplace_back().add_edits()->mutable_update()->mutable_node();
      patch.set_id(segments[0]->id());
      patch.mutable_roof_segment()->set_pitch(
          segments[0]->roof_segment().pitch() + step);
    }
  }
  return changes;
}

// Times the median edit. `edits_of` gives each, and then one that undoes it.
void Edit(State& state, const std::string& file,
          std::vector<v1::ApplyRequest> (*edits_of)(const v1::Scene&),
          bool with_answers) {
  Editor editor(Read(file));
  if (with_answers) {
    Batch batch;
    v1::Resources& resources =
        *batch.Add()->mutable_configure()->mutable_resources();
    resources.mutable_rooms();
    resources.mutable_clashes();
    editor.Apply(batch);
  }
  const std::vector<v1::ApplyRequest> edits =
      edits_of(Model::Capture(editor.world()).Authored());
  while (state.KeepRunning()) {
    std::vector<double> times;
    for (size_t i = 0; i < edits.size(); i += 2) {
      times.push_back(SecondsFor([&] { editor.Apply(edits[i].edits()); }));
      editor.Apply(edits[i + 1].edits());
    }
    state.SetIterationTime(Quantile(times, 0.5));
  }
}

// The floor under any rebuild: to copy the bytes of its meshes.
void CopyOutput(State& state, const std::string& file) {
  const Model model = Model::Capture(Editor(Read(file)).world());
  absl::flat_hash_set<uint64_t> seen;
  size_t bytes = 0;
  for (const ModelNode& node : model.nodes) {
    for (const auto& [mesh, transform, role, layer] : node.parts.list) {
      if (seen.insert(mesh->id).second) {
        bytes += 32 * mesh->positions.size() + 4 * mesh->indices.size();
      }
      if (node.kind == "wall") {
        state.counters["wall triangles"].value += mesh->indices.size() / 3.0;
      }
    }
  }
  state.counters["bytes"] = bytes;
  const std::string from(bytes, 'x');
  std::string to(bytes, 0);
  while (state.KeepRunning()) {
    state.SetIterationTime(SecondsFor([&] {
      benchmark::DoNotOptimize(std::memcpy(to.data(), from.data(), bytes));
    }));
  }
}

void BuildShape(State& state, const Workload& shape) {
  const std::vector<Batch> batches = shape.make(state.range(0));
  Workers(1).Run([&] {
    while (state.KeepRunning()) {
      Editor editor((Scene(StandardEngine().schema)));
      state.SetIterationTime(SecondsFor([&] {
        for (const Batch& batch : batches) editor.Apply(batch);
      }));
    }
  });
}

void CutWall(State& state) {
  std::vector<FootprintCorner> footprint;
  for (const Vec2 corner :
       Ring{{-0.1, -0.1}, {6.1, -0.1}, {5.9, 0.1}, {0.1, 0.1}}) {
    footprint.push_back({corner, corner, "face"});
  }
  Shape profile = {Rectangle({3, 1.25}, {8, 2.5})};
  for (int i = 0; i < state.range(0); ++i) {
    profile.holes.push_back(Rectangle({1.5 + 3 * i, 1.4}, {1, 1.2}));
  }
  while (state.KeepRunning()) {
    MeshBuilder mesh;
    CHECK(AddCutPrism(footprint, profile, "cut", mesh));
    benchmark::DoNotOptimize(std::move(mesh).Build());
  }
}

// Work that shares nothing: the most that this machine gains from more threads.
void IndependentWork(State& state) {
  Workers(state.range(0)).Run([&] {
    while (state.KeepRunning()) {
      tbb::parallel_for(0, 256, [](int seed) {
        std::mt19937 random(seed);
        std::array<uint32_t, 2000> numbers;
        std::ranges::generate(numbers, random);
        std::ranges::sort(numbers);
        benchmark::DoNotOptimize(numbers);
      });
    }
  });
}

void Register(absl::Span<char* const> paths) {
  benchmark::RegisterBenchmark("cut a wall", CutWall)->DenseRange(0, 2);
  benchmark::RegisterBenchmark("independent work", IndependentWork)
      ->Arg(1)
      ->Arg(2)
      ->UseRealTime();
  for (const std::filesystem::path path : paths) {
    const std::string file = ReadInput(path);
    const std::string name = path.stem();
    benchmark::RegisterBenchmark("rebuild/" + name, Rebuild, file)
        ->Arg(1)
        ->Arg(2)
        ->UseManualTime()
        ->Iterations(2);
    benchmark::RegisterBenchmark("edit/" + name, Edit, file, WallEndMoves,
                                 false)
        ->UseManualTime()
        ->Iterations(10);
    if (name == "flat" || name == "floor" || name.ends_with("tower")) {
      benchmark::RegisterBenchmark("answers/" + name, Edit, file, WallEndMoves,
                                   true)
          ->UseManualTime()
          ->Iterations(1);
    }
    if (name == "street") {
      benchmark::RegisterBenchmark("pitch/" + name, Edit, file, PitchChanges,
                                   false)
          ->UseManualTime()
          ->Iterations(2);
    }
    benchmark::RegisterBenchmark("copy/" + name, CopyOutput, file)
        ->UseManualTime()
        ->Iterations(10);
  }
  for (const Workload& shape : HardShapes()) {
    benchmark::RegisterBenchmark(absl::StrCat("shape/", shape.name), BuildShape,
                                 shape)
        ->Arg(shape.size / 10)
        ->Arg(shape.size)
        ->UseManualTime();
  }
}

}  // namespace
}  // namespace lintel

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  lintel::Register(absl::MakeSpan(argv + 1, argv + argc));
  benchmark::RunSpecifiedBenchmarks();
}
