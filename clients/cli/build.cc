#include <oneapi/tbb/parallel_invoke.h>

#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/debugging/leak_check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "analysis/diagnostics.h"
#include "clients/cli/commands.h"
#include "clients/cli/heap.h"
#include "clients/cli/io.h"
#include "clients/cli/outputs.h"
#include "formats/files.h"
#include "kernel/geometry/box3.h"
#include "kernel/schedule/workers.h"
#include "kernel/schedule/world.h"
#include "systems/transform/world_matrices.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

struct BuildArguments : SceneArguments, OutputArguments {
  std::string input;
  std::string report;
  int threads = 0;
};

Box3 BoundsOfMesh(const Mesh& mesh, const Matrix& matrix) {
  Box3 bounds;
  for (const auto [x, y, z] : mesh.positions) {
    bounds.Add(matrix.Apply({x, y, z}));
  }
  return bounds;
}

// Returns the counts and the overall size of the model, so that the user can
// see at a glance whether all was built, and whether the units were right.
std::string Summary(const World& world, const Model& model) {
  WorldMatrices matrices(world);
  absl::flat_hash_map<const Mesh*, Box3> boxes;
  size_t triangles = 0;
  Box3 all;
  for (const ModelNode& node : model.nodes) {
    for (const auto& [mesh, transform, role, layer] : node.parts.list) {
      triangles += mesh->indices.size() / 3;
      Box3& box = boxes[mesh.get()];
      if (box.empty()) box = BoundsOfMesh(*mesh, {});
      // A part's vertices are visited only if its box reaches outside `all`.
      const Matrix matrix = matrices.Of(node.handle) * Matrix::Of(transform);
      Box3 grown = box.Placed(matrix);
      grown.Add(all);
      if (grown != all) all.Add(BoundsOfMesh(*mesh, matrix));
    }
  }
  if (all.empty()) {
    return absl::StrFormat("%d nodes, no geometry", model.nodes.size());
  }
  return absl::StrFormat(
      "%d nodes, %d triangles, %.1f by %.1f m and %.1f m high",
      model.nodes.size(), triangles, all.size().x, all.size().z, all.size().y);
}

// Returns the file of --report: a JSON object with one warning on each line.
std::string ReportOf(const Diagnostics& warnings) {
  std::string report = "{\"warnings\":[";
  for (const Diagnostic& warning : warnings) {
    absl::StrAppend(&report, &warning == &warnings.front() ? "\n" : ",\n",
                    ToJson(ToWire(warning)));
  }
  return report + "\n]}\n";
}

absl::Status WriteAll(const Model& model, const std::vector<OutputFile>& files,
                      Diagnostics& warnings) {
  for (const auto& [path, format, options] : files) {
    RETURN_IF_ERROR(WriteFile(path, [&](Sink& file) {
      return WriteModel(model, format, options, warnings, file);
    }));
  }
  return absl::OkStatus();
}

absl::Status BuildFile(const BuildArguments& arguments) {
  RETURN_IF_ERROR(CheckOutput(arguments.output, arguments));
  ASSIGN_OR_RETURN(std::string input, ReadFile(arguments.input));
  Diagnostics warnings;
  absl::StatusOr<Scene> scene =
      ReadSceneFor(arguments, std::move(input), arguments.reading, warnings);
  if (!scene.ok()) return InFile(arguments.input, scene.status());

  ASSIGN_OR_RETURN(auto built, BuildWorld(arguments, *std::move(scene)));
  // The world and the model are leaked on purpose. The process is about to end,
  // and that frees them far sooner than their destructors would.
  const World& world = *absl::IgnoreLeak(built.release());
  const Model& model = *absl::IgnoreLeak(new Model(Model::Capture(world)));
  world.AppendDiagnostics(warnings);
  const std::vector<OutputFile> files =
      FilesFor(arguments.output, arguments, LevelsOf(model));
  absl::Status status;
  std::string summary;
  tbb::parallel_invoke([&] { summary = Summary(world, model); },
                       [&] { status = WriteAll(model, files, warnings); });
  for (const Diagnostic& each : warnings) {
    Report(each.note ? "note" : "warning", each.message);
  }
  if (!arguments.report.empty()) {
    status.Update(WriteFile(arguments.report, ReportOf(warnings)));
  }
  for (size_t i = 0; status.ok() && i < files.size(); ++i) {
    Print(files[i].path == arguments.output ? files[i].path + ": " + summary
                                            : files[i].path);
  }
  return status;
}

absl::Status Build(const BuildArguments& arguments) {
  absl::Status status;
  Workers(arguments.threads).Run([&] {
    TuneHeapForOneBuild();
    status = BuildFile(arguments);
  });
  return status;
}

}  // namespace

void AddBuild(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "build", Build, "Build a scene file, with no server",
      "  lintel build layout.json -o house.glb\n"
      "  lintel build layout.json -o house.glb --assets public/ --omit "
      "roofs\n"
      "  lintel build house.json -o wide.glb --set width=12 --set pitch=40\n"
      "  lintel build layout.json -o plan.svg --per-level\n"
      "  lintel build house.ifc -o drawings.pdf\n"
      "  lintel build house.json -o picture.png --view south-west");
  AddSceneFile(command, arguments.input)->required();
  AddOutputFile(command, arguments);
  AddText(command, "--report", "FILE", arguments.report,
          "Also write the warnings to this file, as JSON");
  AddAnalysisFlags(command, arguments);
  AddLibraryFlags(command, arguments);
  AddSetFlag(command, arguments);
  AddReadingFlags(command, arguments.reading);
  AddThreads(command, arguments.threads);
  AddBuildLimits(command, arguments.limits);
}

}  // namespace lintel::cli
