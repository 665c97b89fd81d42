#include "systems/ceiling/ceiling.h"

#include "absl/algorithm/container.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/extrude.h"
#include "kernel/geometry/triangles.h"
#include "lintel/v1/elements.pb.h"
#include "systems/common/convert.h"
#include "systems/common/surface.h"
#include "systems/common/traits.h"
#include "systems/roof/solid.h"
#include "systems/slab/support.h"
#include "systems/stair/wells.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

constexpr std::string_view kSurface = "surface";

// The gap, in metres, that keeps a ceiling from flickering against what is
// above it.
constexpr double kClearance = 0.01;

struct PlaceSystem {
  static constexpr std::string_view kName = "ceiling.place";
  using Query = List<v1::Ceiling>;
  using Reads = List<Own<v1::Ceiling>, OfParent<Storey>, Nearby<SlabPlan>>;
  using Writes = List<Placement, CeilingPlan>;
  using Node = NodeContext<PlaceSystem>;

  // Returns the ceiling's authored height, or else a height just under the next
  // level or the lowest of its slabs that is overhead. A slab is overhead if it
  // covers a corner of the ceiling, or the mean of the corners.
  static double HeightOf(Node& node) {
    const v1::Ceiling& ceiling = *node.Get<v1::Ceiling>();
    if (ceiling.has_height()) return ceiling.height();
    Ring probes = ToRing(ceiling.outline());
    Vec2 sum;
    for (const Vec2 corner : probes) sum = sum + corner;
    probes.push_back(sum / probes.size());
    const Storey& storey = *node.GetParent<Storey>();
    double headroom = storey.floor_to_floor;
    if (storey.above.empty()) return headroom - kClearance;
    for (const auto& slab :
         node.GetNearby<SlabPlan>(storey.above, BoundsOf(probes))) {
      const double underside = storey.floor_to_floor + slab->underside();
      const auto is_under = [&](Vec2 probe) {
        return Covers(slab->shape, probe, kSlabTolerance);
      };
      if (!slab->recessed && underside < headroom &&
          absl::c_any_of(probes, is_under)) {
        headroom = underside;
      }
    }
    return headroom - kClearance;
  }

  static void BuildNode(Node& node) noexcept {
    const v1::Ceiling& ceiling = *node.Get<v1::Ceiling>();
    const double height = HeightOf(node);
    node.Set(Placement{Frame::At({0, height - kClearance, 0})});
    node.Set(CeilingPlan{ToShape(ceiling.outline(), ceiling.holes()), height});
  }
};

struct MeshSystem {
  static constexpr std::string_view kName = "ceiling.mesh";
  using Query = List<v1::Ceiling>;
  using Reads = List<Own<v1::Ceiling>, Own<Placement>, OfChildren<CeilingHole>,
                     OfParent<Piercings>, Nearby<RoofSolid>>;
  using Writes = List<Parts>;

  // Adds as holes the parts of the plan in which the slopes of a roof on the
  // ceiling's level are lower than `height`. A roof that is not over the middle
  // of the ceiling only runs into it, and does not count.
  static void StopAtRoofs(NodeContext<MeshSystem>& node, double height,
                          Shape& shape) {
    const Vec2 middle = BoundsOf(shape.outline).centre();
    const auto add = [&](const std::array<Vec3, 3>& corners, std::string_view) {
      const Vec3 normal =
          Normalized(Cross(corners[1] - corners[0], corners[2] - corners[0]));
      const bool slopes =
          std::abs(normal.y) > 1e-3 && std::abs(normal.y) < 0.9999;
      if (!slopes) return;
      Ring low;
      for (const Vec3& corner : WherePositive(
               corners, [&](const Vec3& at) { return height - at.y; })) {
        low.push_back(InPlan(corner));
      }
      if (low.size() >= 3) shape.holes.push_back(std::move(low));
    };
    for (const auto& roof : node.GetNearby<RoofSolid>({middle, middle})) {
      roof->ForEachTriangle(roof->placement, add);
    }
  }

  static void BuildNode(NodeContext<MeshSystem>& node) noexcept {
    const v1::Ceiling& ceiling = *node.Get<v1::Ceiling>();
    Shape shape = ToShape(ceiling.outline(), ceiling.holes());
    CheckShape(node, shape);
    for (const auto& hole : node.GetChildren<CeilingHole>()) {
      shape.holes.push_back(hole->outline);
    }
    const double height = node.Get<Placement>()->frame.position.y;
    if (!ceiling.has_height()) StopAtRoofs(node, height, shape);
    if (const Piercings* wells = node.GetParent<Piercings>()) {
      wells->Pierce(Piercings::Surface::kCeiling, {height, height}, shape);
    }
    const auto draw = [](const Region& region, MeshBuilder& mesh) {
      AddSheet(region, 0, kSurface, mesh);
    };
    BuildSurface(node, shape, {{draw}});
  }
};

// The net area is that of the mesh, which has the holes of stairs and lamps
// too.
Takeoff MeasureCeiling(const NodeView& ceiling) {
  Takeoff takeoff =
      TakeoffOfSurface({ToRing(ceiling.Get<v1::Ceiling>()->outline())});
  takeoff.net_area = 0;
  for (const Part& part : ceiling.Get<Parts>()->list) {
    for (const Mesh::Section& section : part.mesh->sections) {
      takeoff.net_area +=
          AreaOf(*part.mesh, section, Matrix::Of(part.transform));
    }
  }
  return takeoff;
}

}  // namespace

Plugin CeilingPlugin() {
  Plugin plugin("ceiling");
  plugin.AddKind<v1::Ceiling>(
      {KindsOf<v1::Level>(), /*placed_by=*/PlaceSystem::kName},
      {{.slot = kSurface, .color = "#f7f6f2", .double_sided = true}});
  plugin.AddSystem<PlaceSystem>();
  plugin.AddSystem<MeshSystem>();
  plugin.Describe<v1::Ceiling>({.ifc_class = "IfcCovering",
                                .ifc_type = "CEILING",
                                .measure = MeasureCeiling});
  return plugin;
}

}  // namespace lintel
