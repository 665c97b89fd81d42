#include <oneapi/tbb/parallel_invoke.h>

#include <algorithm>
#include <utility>

#include "absl/debugging/leak_check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "clients/cli/commands.h"
#include "clients/cli/heap.h"
#include "clients/cli/io.h"
#include "clients/cli/outputs.h"
#include "formats/diagnostics.h"
#include "formats/files.h"
#include "kernel/schedule/workers.h"
#include "kernel/schedule/world.h"
#include "systems/transform/world_matrices.h"

namespace lintel::cli {
namespace {

// Enough to see at a glance that a scene is whole, and in metres.
std::string Summary(const World& world, const Model& model) {
  WorldMatrices matrices(world);
  size_t triangles = 0;
  Box plan;
  Box side;
  for (const ModelNode& node : model.nodes) {
    for (const Part& part : node.parts.list) {
      const Matrix matrix =
          matrices.Of(node.handle) * Matrix::Of(part.transform);
      triangles += part.mesh->indices.size() / 3;
      for (const auto [x, y, z] : part.mesh->positions) {
        const Vec3 point = matrix.Apply({x, y, z});
        plan.Add(InPlan(point));
        side.Add({point.x, point.y});
      }
    }
  }
  if (plan.empty()) {
    return absl::StrFormat("%d nodes, no geometry", model.nodes.size());
  }
  return absl::StrFormat(
      "%d nodes, %d triangles, %.1f by %.1f m and %.1f m high",
      model.nodes.size(), triangles, plan.size().x, plan.size().y,
      side.size().y);
}

// A JSON object, with one warning a line.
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
    absl::Status status = WriteFile(path, [&](Sink& file) {
      return WriteModel(model, format, options, warnings, file);
    });
    if (!status.ok()) return status;
  }
  return absl::OkStatus();
}

absl::Status BuildFile(const Arguments& arguments) {
  if (absl::Status status = CheckOutput(arguments.output, arguments);
      !status.ok()) {
    return status;
  }
  absl::StatusOr<std::string> input = ReadFile(arguments.input);
  if (!input.ok()) return input.status();
  Diagnostics warnings;
  absl::StatusOr<Scene> scene =
      ReadSceneFor(arguments, *std::move(input), arguments.units, warnings);
  if (!scene.ok()) return InFile(arguments.input, scene.status());

  // The process ends next, which is far quicker than freeing these piece by
  // piece.
  World& world =
      *absl::IgnoreLeak(new World(*arguments.engine, *std::move(scene)));
  world.Update();
  world.AppendDiagnostics(warnings);
  const Model& model = *absl::IgnoreLeak(new Model(Model::Capture(world)));
  const std::vector<OutputFile> files =
      FilesFor(arguments.output, arguments, LevelsOf(model));
  absl::Status status;
  std::string summary;
  tbb::parallel_invoke([&] { summary = Summary(world, model); },
                       [&] { status = WriteAll(model, files, warnings); });
  for (const Diagnostic& warning : warnings) Report("warning", warning.message);
  if (!arguments.report.empty()) {
    status.Update(WriteFile(arguments.report, ReportOf(warnings)));
  }
  for (size_t i = 0; status.ok() && i < files.size(); ++i) {
    Print(files[i].path == arguments.output ? files[i].path + ": " + summary
                                            : files[i].path);
  }
  return status;
}

}  // namespace

absl::Status Build(const Arguments& arguments) {
  absl::Status status;
  Workers(arguments.threads).Run([&] {
    TuneHeapForOneBuild();
    status = BuildFile(arguments);
  });
  return status;
}

}  // namespace lintel::cli
