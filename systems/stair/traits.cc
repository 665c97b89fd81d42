#include "systems/common/traits.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "systems/stair/layout.h"
#include "systems/stair/stair.h"
#include "systems/transform/transform.h"

namespace lintel {

namespace {

constexpr Pen kTread = {.fill = "#fff", .width = 0.15};

// A stair's treads from the bottom up, and the line that one walks.
struct Treads {
  std::vector<Ring> treads;
  Ring walk;
};

Treads TreadsOf(const StairArc& arc) {
  Treads run;
  for (int i = 0; i < arc.steps; ++i) {
    run.treads.push_back(arc.Sector({arc.AngleAt(i), arc.AngleAt(i + 1)}));
    run.walk.push_back(Bearing(arc.AngleAt(i + 0.5)) *
                       ((arc.inner + arc.outer) / 2));
  }
  return run;
}

Treads TreadsOf(const NodeView& stair) {
  if (const std::optional<StairArc> arc =
          StairArc::Of(stair.authored().stair())) {
    return TreadsOf(*arc);
  }
  Treads run;
  for (const NodeView& child : stair.ChildrenWith<LocalTransform>()) {
    if (!child.authored().has_stair_segment()) continue;
    const v1::StairSegment& segment = child.authored().stair_segment();
    const int count = segment.landing() ? 1 : segment.step_count();
    const double going = segment.length() / count;
    const Matrix frame = Matrix::Of(child.Get<LocalTransform>()->value);
    for (int i = 0; i < count; ++i) {
      const Vec2 centre = {0, going * (i + 0.5)};
      run.treads.push_back(
          Placed(frame, Rectangle(centre, {segment.width(), going})));
      run.walk.push_back(Placed(frame, {centre}).front());
    }
  }
  return run;
}

void DrawTreads(const NodeInPlan& placed, bool upward, const PlanSheet& sheet) {
  const Treads run = TreadsOf(placed.view);
  sheet.Begin("stair", placed.id);
  for (const Ring& tread : run.treads) {
    sheet.Polygon({Placed(placed.placement, tread)}, kTread);
  }
  if (Ring walk = Placed(placed.placement, run.walk); walk.size() >= 3) {
    if (!upward) std::ranges::reverse(walk);
    const Vec2 barb =
        Normalized(walk[walk.size() - 2] - walk.back()) * sheet.Paper(2);
    sheet.Line(RingView(walk).subspan(1), {});
    sheet.Polygon({{walk.back(), walk.back() + barb + Left(barb) * 0.35,
                    walk.back() + barb - Left(barb) * 0.35}},
                  {.fill = "#222"});
    sheet.Text(upward ? "UP" : "DN", walk.front() + Vec2{0, sheet.Paper(0.8)},
               {.size = 2.2});
  }
  sheet.End();
}

void DrawGoingUp(const NodeInPlan& placed, const PlanSheet& sheet) {
  DrawTreads(placed, /*upward=*/true, sheet);
}

// A stair shows on the level above only through its well.
void DrawGoingDown(const NodeInPlan& placed, const PlanSheet& sheet) {
  if (placed.view.authored().stair().has_well()) {
    DrawTreads(placed, /*upward=*/false, sheet);
  }
}

}  // namespace

void DescribeStairs(Plugin& plugin) {
  plugin.Describe<v1::Stair>({.ifc_class = "IfcStair",
                              .solids_overlap = true,
                              .slots_are_faces = true,
                              .layer = Traits::Layer::kStairs,
                              .draw = DrawGoingUp,
                              .draw_from_above = DrawGoingDown});
}

}  // namespace lintel
