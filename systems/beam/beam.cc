#include "systems/beam/beam.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "kernel/geometry/convex.h"
#include "systems/common/assembly.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/common/lengths.h"
#include "systems/common/occupancy.h"
#include "systems/common/swept_solid.h"
#include "systems/common/traits.h"

namespace lintel {
namespace {

constexpr std::string_view kBody = "body";

// A beam as a box, with X along it and Z level across it.
struct BeamBox {
  static BeamBox Of(const v1::Beam& beam) {
    const Vec3 start = ToVec3(beam.start());
    const Vec3 run = ToVec3(beam.end()) - start;
    const Quaternion turn =
        Quaternion::Toward(Normalized(InPlan(run))) *
        Quaternion::Euler({0, 0, AngleOf({Length(InPlan(run)), run.y})});
    double lift = beam.depth() / 2;
    if (beam.reference() == v1::Beam::REFERENCE_CENTRE) lift = 0;
    if (beam.reference() == v1::Beam::REFERENCE_TOP) lift = -lift;
    return {{start + run * 0.5 + turn.Rotate({0, lift, 0}), turn},
            {Length(run), beam.depth(), beam.width()},
            Normalized(InPlan(run))};
  }

  // Returns the beam as it is seen from its side. Each point is a distance from
  // the centre along `heading`, and a height.
  Ring Side() const {
    const Vec3 axis = centre.rotation.Rotate({1, 0, 0});
    return Rectangle({0, centre.position.y}, {size.x, size.y},
                     {Dot(InPlan(axis), heading), axis.y});
  }

  // Returns the plan of the part that lies `along` the heading.
  Ring Plan(Interval along) const {
    return Rectangle(
        InPlan(centre.position) + heading * ((along.from + along.to) / 2),
        {along.length(), size.z}, heading);
  }

  Frame centre;
  Vec3 size;
  // The unit direction of the beam in plan.
  Vec2 heading;
};

// Returns the heights between which a convex ring crosses the upright line at
// `x`, which must meet it.
Interval HeightsAt(const Ring& side, double x) {
  constexpr double kHalfWidth = 1e-6;
  const Box cut = BoundsOf(WherePositive(
      WherePositive(side, [&](Vec2 p) { return p.x - x + kHalfWidth; }),
      [&](Vec2 p) { return x + kHalfWidth - p.x; }));
  return {cut.min.y, cut.max.y};
}

// Returns upright blocks that fit within the beam. A sloped beam takes one for
// each 20 mm that it rises, up to 128.
std::vector<Block> BlocksOf(const BeamBox& box) {
  const Ring side = box.Side();
  const Box extent = BoundsOf(side);
  const double rise = extent.size().y - box.size.y;
  const int count =
      std::clamp(std::ceil(std::abs(rise) / 0.02 - 1e-6), 1., 128.);
  const auto station = [&](int i) {
    return std::lerp(extent.min.x, extent.max.x, 1.0 * i / count);
  };
  std::vector<Block> blocks;
  for (int i = 0; i < count; ++i) {
    const Interval near = HeightsAt(side, station(i));
    const Interval far = HeightsAt(side, station(i + 1));
    const Interval y = {std::max(near.from, far.from),
                        std::min(near.to, far.to)};
    if (y.length() > 0) {
      blocks.push_back({box.Plan({station(i), station(i + 1)}), y});
    }
  }
  return blocks;
}

struct MeshSystem {
  static constexpr std::string_view kName = "beam.mesh";
  using Query = List<v1::Beam>;
  using Reads = List<Own<v1::Beam>>;
  using Writes = List<Parts>;

  static void BuildNode(NodeContext<MeshSystem>& node) noexcept {
    const v1::Beam& beam = *node.Get<v1::Beam>();
    CheckUnits(node, "beam.width", beam.width(), 0.15, 10);
    CheckUnits(node, "beam.depth", beam.depth(), 0.25, 10);
    const BeamBox box = BeamBox::Of(beam);
    if (std::min({box.size.x, box.size.y, box.size.z}) < 1e-3) {
      return node.Warn("nothing-left",
                       "its length, width or depth is under 1 mm; check them");
    }
    Assembly parts(node.meshes(), Recipe("", box.size));
    parts.Add(kName, kBody, {box.centre.position, box.centre.rotation},
              [&](const Sketch& sketch) { sketch.Block({}, box.size); });
    node.Set(std::move(parts).Finish());
  }
};

struct SpaceSystem {
  static constexpr std::string_view kName = "beam.space";
  using Query = List<v1::Beam, When<v1::ClashOptions>>;
  using Reads = List<Own<v1::Beam>>;
  using Writes = List<Occupancy>;

  static void BuildNode(NodeContext<SpaceSystem>& node) noexcept {
    const BeamBox box = BeamBox::Of(*node.Get<v1::Beam>());
    if (box.size.x > 0) {
      node.Set(Occupancy{BlocksOf(box), Occupancy::Role::kBeam});
    }
  }
};

// The outline is dashed, as for anything overhead.
void DrawBeam(const NodeInPlan& placed, const PlanSheet& sheet) {
  const BeamBox box = BeamBox::Of(placed.view.authored().beam());
  const Box extent = BoundsOf(box.Side());
  sheet.Begin("beam", placed.id);
  sheet.Polygon(
      {Placed(placed.placement, box.Plan({extent.min.x, extent.max.x}))},
      {.dashed = true});
  sheet.End();
}

Takeoff MeasureBeam(const NodeView& beam) {
  return {BeamBox::Of(*beam.Get<v1::Beam>()).size.x};
}

bool SweepBeam(const NodeView& beam, SweptSolid& solid) {
  const BeamBox box = BeamBox::Of(*beam.Get<v1::Beam>());
  const Quaternion& turn = box.centre.rotation;
  solid.frame = {{turn.Rotate({0, 0, -1}), turn.Rotate({1, 0, 0}),
                  turn.Rotate({0, -1, 0})},
                 box.centre.Apply({-box.size.x / 2, 0, 0})};
  solid.area = {{Rectangle({}, {box.size.z, box.size.y})}};
  solid.y = {0, box.size.x};
  solid.spine = {solid.frame.origin, box.centre.Apply({box.size.x / 2, 0, 0})};
  return true;
}

TypeKey TypeOfBeam(const NodeView& beam) {
  return {{beam.Get<v1::Beam>()->width(), beam.Get<v1::Beam>()->depth()}};
}

}  // namespace

Plugin BeamPlugin() {
  Plugin plugin("beam");
  plugin.AddKind<v1::Beam>({FreeStandingParents()}, {{kBody, "#b08d5f", 0.8}});
  plugin.AddSystem<MeshSystem>();
  plugin.AddSystem<SpaceSystem>();
  plugin.Describe<v1::Beam>({.ifc_class = "IfcBeam",
                             .ifc_type = "BEAM",
                             .measure = MeasureBeam,
                             .type_key = TypeOfBeam,
                             .layer = Traits::Layer::kColumns,
                             .draw = DrawBeam,
                             .sweep = SweepBeam});
  return plugin;
}

}  // namespace lintel
