// usage: segments SCENE
//
// Prints as JSON the solids of every roof's segments, for a peer to join, and
// the volume that Lintel's own joining gives. Openings are left out.

#include <iostream>
#include <memory>
#include <vector>

#include "formats/files.h"
#include "formats/json/writer.h"
#include "kernel/geometry/measure.h"
#include "systems/common/convert.h"
#include "systems/roof/join.h"
#include "systems/standard_engine.h"
#include "tests/benchmarks/common.h"

namespace lintel {
namespace {

void WriteSolid(const Polyhedron& solid, JsonWriter& json) {
  json.Open('{').Key("points").Open('[');
  for (const auto& [x, y, z] : solid.points) json.Value(x).Value(y).Value(z);
  json.Close(']').Key("triangles").Open('[');
  for (const Polyhedron::Face& face : solid.faces) {
    for (const Triangle& triangle : face.triangles) {
      for (const uint32_t corner : triangle) json.Value(face.corners[corner]);
    }
  }
  json.Close(']').Close('}');
}

// Returns the roof's volume.
double WriteRoof(const Scene& scene, Handle roof, JsonWriter& json) {
  std::vector<std::shared_ptr<const SegmentShape>> shapes;
  std::vector<PlacedSegment> segments;
  Box3 bounds;
  scene.ForEachChild(roof, [&](Handle child) {
    shapes.push_back(SegmentShape::Of(*scene.Get<v1::RoofSegment>(child), {}));
    segments.push_back({shapes.back().get(),
                        Squared(ToTransform(scene.Get<v1::Transform>(child)))});
    bounds.Add(segments.back().Bounds());
  });
  Csg csg(bounds.Grown(1));
  const std::vector<SegmentSolids> solids = SolidsToJoin(segments, {}, csg);
  json.Open('{');
  for (const auto& [key, solid] :
       {std::pair("envelopes", &SegmentSolids::envelope),
        std::pair("interiors", &SegmentSolids::interior)}) {
    json.Key(key).Open('[');
    for (const SegmentSolids& each : solids) {
      WriteSolid(csg.Boundary(each.*solid), json);
    }
    json.Close(']');
  }
  json.Close('}');
  return Measures::Of(Join(segments).mesh).volume;
}

void PrintSegments(const std::string& path) {
  Diagnostics warnings;
  const Scene scene =
      ReadScene(StandardEngine(), ReadInput(path), warnings).value();
  JsonWriter json;
  json.Open('{').Key("roofs").Open('[');
  double volume = 0;
  scene.ForEachDescendant(Handle::Root(), [&](Handle node) {
    if (scene.node(node)->has_roof()) volume += WriteRoof(scene, node, json);
  });
  std::cout << json.Close(']').Field("volume", volume).Close('}').view();
}

}  // namespace
}  // namespace lintel

int main(int, char** argv) { lintel::PrintSegments(argv[1]); }
