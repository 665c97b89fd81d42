#include "analysis/takeoff.h"

#include <cmath>
#include <vector>

#include "absl/strings/str_cat.h"
#include "kernel/geometry/exposure.h"
#include "kernel/geometry/measure.h"
#include "kernel/geometry/mesh_pool.h"
#include "systems/common/convert.h"

namespace lintel {

namespace {

// Scales the figures by a node's world matrix. The result is exact unless the
// scale differs from axis to axis.
void ScaleTakeoff(const Matrix& world, Takeoff& takeoff) {
  const double exact = std::cbrt(std::abs(DeterminantOf(world)));
  const double scale = std::abs(exact - 1) < 1e-12 ? 1 : exact;
  takeoff.length *= scale;
  takeoff.gross_area = takeoff.gross_area * scale * scale;
  takeoff.net_area = takeoff.net_area * scale * scale;
  takeoff.height *= Length(world.axes[1]);
  for (Takeoff::Line& line : takeoff.lines) {
    line.extent = world.ApplyLinear(line.extent);
  }
}

double VolumeOf(std::vector<Part> parts, const PlacedNode& placed,
                Volumes& volumes) {
  std::erase_if(
      parts, [](const Part& part) { return part.role == Part::Role::kTrim; });
  if (placed.node->traits->solids_overlap) {
    return volumes.OfUnion(parts) * std::abs(DeterminantOf(placed.world));
  }
  double volume = 0;
  for (const Part& part : parts) {
    volume +=
        volumes.Of(*part.mesh) *
        std::abs(DeterminantOf(placed.world * Matrix::Of(part.transform)));
  }
  return volume;
}

std::string KeyOfParts(absl::Span<const Part> parts) {
  std::string key;
  for (const Part& part : parts) {
    absl::StrAppend(&key, part.mesh->id,
                    Recipe(":", Matrix::Of(part.transform)));
  }
  return key;
}

}  // namespace

double Volumes::Of(const Mesh& mesh) {
  const auto [entry, added] = known_.try_emplace(mesh.id);
  if (!added) return entry->second;
  const Measures measures = Measures::Of(mesh);
  return entry->second =
             measures.open_edges == 0 ? std::max(measures.volume, 0.0) : 0;
}

double Volumes::OfUnion(absl::Span<const Part> parts) {
  const auto [entry, added] = unions_.try_emplace(KeyOfParts(parts));
  if (!added) return entry->second;
  Exposure exposure;
  for (const Part& part : parts) {
    exposure.Add(*part.mesh, Matrix::Of(part.transform));
  }
  return entry->second = std::max(exposure.Volume(), 0.0);
}

const Division* Volumes::DivisionOf(const Model& model, const ModelNode& node) {
  if (node.traits->divide == nullptr) return nullptr;
  const auto [entry, added] =
      divisions_.try_emplace(KeyOfParts(node.parts.list));
  if (added) entry->second = node.traits->divide(model.ViewOf(node));
  return entry->second.walls.empty() ? nullptr : &entry->second;
}

Takeoff TakeoffOf(const Model& model, const PlacedNode& placed,
                  Volumes& volumes) {
  const auto measure = placed.node->traits->measure;
  Takeoff takeoff =
      measure != nullptr ? measure(model.ViewOf(*placed.node)) : Takeoff();
  ScaleTakeoff(placed.world, takeoff);
  const Division* const division = volumes.DivisionOf(model, *placed.node);
  takeoff.volume =
      VolumeOf(division != nullptr ? division->rest : placed.node->parts.list,
               placed, volumes);
  for (double* figure : {&takeoff.length, &takeoff.gross_area,
                         &takeoff.net_area, &takeoff.volume}) {
    *figure *= takeoff.share;
  }
  return takeoff;
}

Takeoff TakeoffOfWalls(const Division& division, const PlacedNode& placed,
                       Volumes& volumes) {
  Takeoff takeoff = division.takeoff;
  ScaleTakeoff(placed.world, takeoff);
  takeoff.volume = VolumeOf(division.walls, placed, volumes);
  return takeoff;
}

Takeoff TakeoffOfRoom(const v1::Room& room, const PlacedNode& level) {
  Takeoff takeoff = {room.perimeter(), SignedArea(ToRing(room.outline())),
                     room.area(),
                     room.volume() * std::abs(DeterminantOf(level.world)),
                     room.clear_height()};
  ScaleTakeoff(level.world, takeoff);
  return takeoff;
}

}  // namespace lintel
