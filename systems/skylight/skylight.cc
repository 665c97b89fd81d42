#include "systems/skylight/skylight.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "systems/common/occupancy.h"
#include "systems/common/traits.h"
#include "systems/fixture/site.h"
#include "systems/opening/joinery.h"
#include "systems/roof/labels.h"
#include "systems/skylight/glazing.h"

namespace lintel {
namespace {

Ring LightOf(const v1::Skylight& skylight) {
  return Rectangle({}, {skylight.width(), skylight.length()});
}

Vec2 OuterSize(const v1::Skylight& skylight) {
  return {skylight.width() + 2 * skylight.frame_width(),
          skylight.length() + 2 * skylight.frame_width()};
}

Ring OutlineOf(const v1::Skylight& skylight) {
  return Rectangle({}, OuterSize(skylight));
}

// Returns the heights of the frame. Where the roof is not flat under it, as on
// a cone or across a ridge, the frame grows to meet the roof all round. That
// growth is in tenths of a millimetre, so that equal skylights share a mesh.
Interval FrameHeights(const v1::Skylight& skylight, const FixtureSite& site) {
  const auto rounded = [](double y) { return std::round(y * 1e4) / 1e4 + 0.0; };
  const Interval roof =
      site.HeightsUnder(OutlineOf(skylight), SlopeMap::Side::kTop);
  return {rounded(roof.from) - skylight.frame_depth(),
          rounded(roof.to) + skylight.curb_height()};
}

// The hole is as large as the frame, and runs square to the slope.
RoofInsert InsertOf(const v1::Skylight& skylight, const FixtureSite& site) {
  constexpr double kMargin = 0.001;
  const Ring outline = OutlineOf(skylight);
  const Interval frame = FrameHeights(skylight, site);
  const double underside =
      site.HeightsUnder(outline, SlopeMap::Side::kUnderside).from;
  const Interval y = {std::min(underside - kMargin, frame.from),
                      frame.to + kMargin};
  const Box plan = BoundsOf(outline);
  const Box3 bounds = {AtHeight(plan.min, y.from), AtHeight(plan.max, y.to)};
  return site.Insert(Recipe("skylight", bounds), bounds,
                     [prism = PrismOver(outline, y, kWallFace)](
                         const SegmentSolids&, const Matrix& own, Csg& csg) {
                       return InsertSolids{csg.Within(prism, own)};
                     });
}

Parts PartsOf(const v1::Skylight& skylight, Interval frame, MeshPool& meshes) {
  Assembly parts(meshes, Recipe(RecipeOf(skylight), frame));
  parts.Add("frame", kFrameSlot, {}, [&](const Sketch& sketch) {
    sketch.Prism({OutlineOf(skylight), {LightOf(skylight)}}, frame);
  });
  AddGlazing(skylight, frame.to, parts);
  return std::move(parts).Finish();
}

struct BuildSystem {
  static constexpr std::string_view kName = "skylight.build";
  using Query = List<v1::Skylight>;
  using Reads =
      List<Own<v1::Skylight>, Own<v1::Transform>, OfParent<FixtureHost>>;
  using Writes = List<Placement, FixtureSite, RoofInsert, Parts>;

  static void BuildNode(NodeContext<BuildSystem>& node) noexcept {
    const v1::Skylight& skylight = *node.Get<v1::Skylight>();
    CheckUnits(node, "skylight.width", skylight.width(), 1, 50);
    CheckUnits(node, "skylight.length", skylight.length(), 1, 50);
    const std::optional<FixtureSite> site = Settle(node, [](const Seat& seat) {
      return seat.FacingDownhill() * Tilt(seat.Pitch());
    });
    if (!site) return;
    if (std::min({skylight.width(), skylight.length(),
                  skylight.frame_width()}) < 1e-3) {
      return node.Warn(
          "nothing-left",
          "its width, length or frame_width is under 1 mm; check them");
    }
    CheckFootprint(node, *site, OutlineOf(skylight));
    node.Set(InsertOf(skylight, *site));
    node.Set(PartsOf(skylight, FrameHeights(skylight, *site), node.meshes()));
  }
};

// A skylight takes space as a piece of roof: the top of its curb.
struct SpaceSystem {
  static constexpr std::string_view kName = "skylight.space";
  using Query = List<v1::Skylight, When<v1::ClashOptions>>;
  using Reads = List<Own<v1::Skylight>, Own<FixtureSite>>;
  using Writes = List<Occupancy>;

  static void BuildNode(NodeContext<SpaceSystem>& node) noexcept {
    const FixtureSite* const site = node.Get<FixtureSite>();
    if (site == nullptr) return;
    const v1::Skylight& skylight = *node.Get<v1::Skylight>();
    const Ring outline = OutlineOf(skylight);
    const double top = FrameHeights(skylight, *site).to;
    const auto corner = [&](int i) { return AtHeight(outline[i], top); };
    node.Set(Occupancy{.role = Occupancy::Role::kRoof,
                       .facets = {{{corner(0), corner(2), corner(1)}, true},
                                  {{corner(0), corner(3), corner(2)}, true}}});
  }
};

// The symbol is a crossed rectangle, which is dashed because it is overhead.
void DrawSkylight(const NodeInPlan& placed, const PlanSheet& sheet) {
  constexpr Pen kPen = {.dashed = true};
  const Ring outline =
      Placed(placed.placement, OutlineOf(placed.view.authored().skylight()));
  sheet.Begin("skylight", placed.id);
  sheet.Polygon({outline}, kPen);
  sheet.Line({outline[0], outline[2]}, kPen);
  sheet.Line({outline[1], outline[3]}, kPen);
  sheet.End();
}

TypeKey TypeOfSkylight(const NodeView& node) {
  const Vec2 size = OuterSize(*node.Get<v1::Skylight>());
  return {{size.x, size.y}};
}

Takeoff MeasureSkylight(const NodeView& node) {
  const v1::Skylight& skylight = *node.Get<v1::Skylight>();
  const Vec2 size = OuterSize(skylight);
  return {size.x, size.x * size.y, skylight.width() * skylight.length(), 0,
          size.y};
}

}  // namespace

Plugin SkylightPlugin() {
  Plugin plugin("skylight");
  plugin.AddKind<v1::Skylight>(
      FixtureArchetype(), {{kFrameSlot, "#4a4d52", 0.5, 0.3}, kGlassDefault});
  plugin.AddSystem<BuildSystem>();
  plugin.AddSystem<SpaceSystem>();
  plugin.Describe<v1::Skylight>({.ifc_class = "IfcWindow",
                                 .ifc_type = "SKYLIGHT",
                                 .solids_overlap = true,
                                 .measure = MeasureSkylight,
                                 .type_key = TypeOfSkylight,
                                 .layer = Traits::Layer::kColumns,
                                 .draw = DrawSkylight});
  return plugin;
}

}  // namespace lintel
