#include "systems/annotation/annotation.h"

#include <optional>
#include <utility>

#include "systems/annotation/marks.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/wall/components.h"

namespace lintel {

namespace annotation {
namespace {

using v1::MeasuredPoint;

Vec2 OnWall(const MeasuredPoint& point, const WallAxis& wall) {
  const MeasuredPoint::Feature feature = point.feature();
  if (feature == MeasuredPoint::FEATURE_START) return wall.line.start();
  if (feature == MeasuredPoint::FEATURE_END) return wall.line.end();
  double to_front = 0;
  if (feature == MeasuredPoint::FEATURE_FRONT) to_front = wall.half_thickness;
  if (feature == MeasuredPoint::FEATURE_BACK) to_front = -wall.half_thickness;
  return wall.line.ToPlan(
      wall.line.At(point.along() * wall.line.length()).Offset(to_front));
}

const v1::Polygon& OutlineOf(const v1::Node& node) {
  if (node.has_slab()) return node.slab().outline();
  return node.has_ceiling() ? node.ceiling().outline() : node.zone().outline();
}

struct PointsSystem {
  static constexpr std::string_view kName = "annotation.points";
  using Query = List<v1::Dimension, v1::Measurement>;
  using Reads = List<Own<v1::Dimension>, Own<v1::Measurement>, Named<v1::Node>,
                     Named<WallAxis>>;
  using Writes = List<MeasuredPoints>;
  using Node = NodeContext<PointsSystem>;

  static std::optional<Vec2> FeatureOf(Node& node, const MeasuredPoint& point) {
    if (point.feature() != MeasuredPoint::FEATURE_CORNER) {
      const WallAxis* const wall = node.GetNamed<WallAxis>(point.node());
      return wall != nullptr ? std::optional(OnWall(point, *wall))
                             : std::nullopt;
    }
    const v1::Node* const other = node.GetNamed<v1::Node>(point.node());
    if (other == nullptr || point.corner() >= OutlineOf(*other).points_size()) {
      return std::nullopt;
    }
    return InPlan(
        ToTransform(&other->transform())
            .Apply(
                AtHeight(ToVec2(OutlineOf(*other).points(point.corner())), 0)));
  }

  static void BuildNode(Node& node) noexcept {
    const v1::Dimension* const dimension = node.Get<v1::Dimension>();
    MeasuredPoints points;
    std::optional<std::string> lost;
    for (const MeasuredPoint& point :
         dimension != nullptr ? dimension->points()
                              : node.Get<v1::Measurement>()->points()) {
      Vec3& place = points.list.emplace_back(ToVec3(point.position()));
      if (point.node().empty()) continue;
      if (const std::optional<Vec2> feature = FeatureOf(node, point)) {
        place = AtHeight(*feature, place.y);
      } else {
        lost = point.node();
      }
    }
    node.Set(std::move(points));
    if (!lost) return;
    node.Warn("feature-missing",
              absl::StrCat("a point follows \"", *lost,
                           "\", which is missing or has no such feature; its "
                           "position is used"));
  }
};

void DrawGridLine(const NodeInPlan& placed, const PlanSheet& sheet) {
  const v1::GridLine& line = placed.view.authored().grid_line();
  const Marks marks(placed, sheet);
  marks.Line({ToVec2(line.start()), ToVec2(line.end())}, /*dashed=*/true);
  if (line.start_bubble()) marks.Bubble(ToVec2(line.start()), line.label());
  if (line.end_bubble()) marks.Bubble(ToVec2(line.end()), line.label());
}

template <typename Kind>
void AddAnnotation(Plugin& plugin, Traits::Symbol draw) {
  plugin.AddKind<Kind>(HoldingAnything());
  plugin.Describe<Kind>({.category = Traits::Class::kAnnotation,
                         .layer = Traits::Layer::kNotes,
                         .draw = draw});
}

}  // namespace
}  // namespace annotation

Plugin AnnotationPlugin() {
  Plugin plugin("annotation");
  annotation::AddAnnotation<v1::GridLine>(plugin, annotation::DrawGridLine);
  annotation::AddAnnotation<v1::Dimension>(plugin, annotation::DrawDimension);
  annotation::AddAnnotation<v1::Measurement>(plugin,
                                             annotation::DrawMeasurement);
  plugin.AddKind<v1::Guide>(HoldingAnything());
  plugin.AddSystem<annotation::PointsSystem>();
  return plugin;
}

}  // namespace lintel
