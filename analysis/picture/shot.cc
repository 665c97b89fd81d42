#include "analysis/picture/shot.h"

#include <algorithm>
#include <cmath>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "analysis/takeoff.h"
#include "wire/status_macros.h"

namespace lintel::picture {
namespace {

// A level that is seen from above is cut at this height, in metres, which
// clears its doors.
constexpr double kAboveDoors = 2.3;

Camera CameraOfScene(const Viewpoint& viewpoint, double aspect) {
  const v1::Camera& camera = *viewpoint.camera;
  const double half = camera.has_orthographic()
                          ? std::max(camera.orthographic().height(),
                                     camera.orthographic().width() / aspect) /
                                2
                          : std::tan(camera.perspective().field_of_view() / 2);
  return {viewpoint.frame,
          {{-half * aspect, -half}, {half * aspect, half}},
          !camera.has_orthographic(),
          {camera.near(), camera.far()}};
}

// Sets the camera's window so that the parts fill the picture, with a margin.
// What is outside `heights` does not count.
void FitWindow(absl::Span<const PlacedPart> parts, Interval heights,
               double aspect, Camera& camera) {
  constexpr double kMargin = 1.16;
  constexpr size_t kMostPoints = 300;
  const Matrix to_view = *camera.frame.Inverse();
  Box seen;
  for (const PlacedPart& part : parts) {
    const auto& positions = part.mesh().positions;
    for (size_t i = 0; i < positions.size();
         i += 1 + positions.size() / kMostPoints) {
      Vec3 point = part.placement.Apply(ToVec3(positions[i]));
      point.y = std::clamp(point.y, heights.from, heights.to);
      point = to_view.Apply(point);
      seen.Add(Vec2{point.x, point.y} / (camera.is_perspective ? -point.z : 1));
    }
  }
  if (seen.empty()) seen = {{-1, -1}, {1, 1}};
  const double half =
      kMargin / 2 * std::max({seen.size().y, seen.size().x / aspect, 1e-3});
  camera.window = {seen.centre() - Vec2{aspect, 1} * half,
                   seen.centre() + Vec2{aspect, 1} * half};
}

// A view from a side or a corner looks level with a shifted lens, so that
// upright edges stay upright.
Camera CameraFor(const Viewpoint& viewpoint, bool is_perspective,
                 absl::Span<const PlacedPart> parts, Interval heights,
                 double aspect) {
  Box3 bounds = parts.empty() ? Box3{{-1, 0, -1}, {1, 1, 1}} : BoundsOf(parts);
  bounds.min.y = std::clamp(bounds.min.y, heights.from, heights.to);
  bounds.max.y = std::clamp(bounds.max.y, heights.from, heights.to);
  const double distance = 1.25 * Length(bounds.size()) + 0.1;
  const Vec3 back = viewpoint.frame.axes[2];
  Camera camera = {{viewpoint.frame.axes, bounds.centre() + back * distance}};
  camera.is_perspective = is_perspective;
  if (is_perspective && back.y == 0) {
    // A wide, low subject is seen from higher up, or it would be only a line.
    camera.frame.origin.y +=
        std::max(0.0, 0.3 * distance - 0.9 * bounds.size().y);
  }
  FitWindow(parts, heights, aspect, camera);
  return camera;
}

// Returns the lowest height of the terrain round what stands on it, or `ground`
// if that is lower.
double FootOf(absl::Span<const PlacedPart> parts, double ground) {
  Box plan;
  for (const PlacedPart& part : parts) {
    if (IsTerrain(part.node())) continue;
    plan.Add(part.bounds.plan().min);
    plan.Add(part.bounds.plan().max);
  }
  for (const PlacedPart& part : parts) {
    if (!IsTerrain(part.node())) continue;
    for (const auto& position : part.mesh().positions) {
      const Vec3 point = part.placement.Apply(ToVec3(position));
      if (plan.Grown(1).Touches({InPlan(point), InPlan(point)})) {
        ground = std::min(ground, point.y);
      }
    }
  }
  return ground;
}

// Maps each building to its highest level that has a floor or walls.
using TopLevels = absl::flat_hash_map<const PlacedNode*, const PlacedNode*>;

TopLevels TopLevelsOf(absl::Span<const PlacedPart> parts) {
  TopLevels tops;
  for (const PlacedPart& part : parts) {
    const PlacedNode* const level = part.owner->level;
    const std::string_view kind = part.node().counted_as();
    if (level == nullptr || (kind != "wall" && kind != "slab")) continue;
    const PlacedNode*& top = tops[level->parent];
    if (top == nullptr || level->world.origin.y > top->world.origin.y) {
      top = level;
    }
  }
  return tops;
}

// Takes off the roofs but for their walls, and cuts each building above the
// doors of its top level.
void OpenFromAbove(const Model& model, absl::Span<const PlacedPart> parts,
                   Shot& shot) {
  const TopLevels tops = TopLevelsOf(parts);
  Volumes volumes;
  for (const PlacedPart& part : parts) {
    const PlacedNode* const level = part.owner->level;
    const auto top = level != nullptr ? tops.find(level->parent) : tops.end();
    Prop prop = {part};
    if (top != tops.end()) {
      const Vec3 cut = {0, top->second->world.origin.y + kAboveDoors, 0};
      prop.to_cut = Viewpoint::From({0, 1, 0}, cut).frame.Inverse();
    }
    const bool is_in_gable =
        part.node().traits->category == Traits::Class::kOpening &&
        !IsWithin(*part.owner, "dormer");
    if (!IsWithin(*part.owner, "roof") || is_in_gable ||
        part.node().counted_as() == "chimney") {
      const std::string_view kind = part.node().counted_as();
      // The rafters and purlins of an imported roof are not within it.
      const bool is_rafter = (kind == "member" || kind == "beam") &&
                             prop.to_cut && level == top->second &&
                             part.bounds.max.y > -prop.to_cut->origin.z;
      if (kind != "ceiling" && !is_rafter) shot.props.push_back(prop);
      continue;
    }
    if (part.part != part.node().parts.list.data()) continue;
    const Division* const division = volumes.DivisionOf(model, part.node());
    for (size_t i = 0; division != nullptr && i < division->walls.size(); ++i) {
      prop.part.part = &shot.gables.emplace_back(division->walls[i]);
      prop.part.placement =
          part.owner->world * Matrix::Of(prop.part.part->transform);
      shot.props.push_back(prop);
    }
  }
}

}  // namespace

Sightline Camera::RayAt(Vec2 point) const {
  const Vec3 on_window = {std::lerp(window.min.x, window.max.x, point.x),
                          std::lerp(window.max.y, window.min.y, point.y), -1};
  if (is_perspective) {
    return {frame.origin, Normalized(frame.ApplyLinear(on_window))};
  }
  return {frame.Apply({on_window.x, on_window.y, 0}), frame.axes[2] * -1};
}

absl::StatusOr<Shot> Shot::Of(const Model& model,
                              const std::deque<PlacedNode>& nodes,
                              std::string_view view, double aspect) {
  const bool is_above = view == "above";
  ASSIGN_OR_RETURN(Viewpoint viewpoint, FindViewpoint(is_above ? "south" : view,
                                                      model, nodes, "above"));
  const std::vector<PlacedPart> parts = PlaceParts(nodes);
  Shot shot = {.is_cutaway = is_above || viewpoint.cuts};
  if (is_above) {
    const auto& [right, up, back] = viewpoint.frame.axes;
    viewpoint = Viewpoint::From(back + right * 0.35 + up * 1.75);
    OpenFromAbove(model, parts, shot);
  } else {
    const auto to_cut =
        viewpoint.cuts ? viewpoint.frame.Inverse() : std::nullopt;
    for (const PlacedPart& part : parts) shot.props.emplace_back(part, to_cut);
  }
  std::vector<PlacedPart> shown;
  double ceiling = -Box::kFar;
  for (const auto& [part, to_cut] : shot.props) {
    shown.push_back(part);
    ceiling = std::max(
        ceiling, is_above && to_cut ? -to_cut->origin.z : part.bounds.max.y);
  }
  const Box3 all = shown.empty() ? Box3{{}, {}} : BoundsOf(shown);
  shot.ground = GroundHeightOf(nodes);
  // The ground goes under a section, and under what would be buried or would
  // float.
  if (viewpoint.cuts || ceiling < shot.ground + 0.6 ||
      all.min.y > shot.ground) {
    shot.ground = all.min.y;
  }
  const bool is_perspective = !viewpoint.cuts && view != "top";
  const double foot = FootOf(shown, shot.ground);
  shot.camera =
      viewpoint.camera != nullptr
          ? CameraOfScene(viewpoint, aspect)
          : CameraFor(viewpoint, is_perspective, StandingParts(shown, foot),
                      {foot, std::max(ceiling, shot.ground)}, aspect);
  return shot;
}

}  // namespace lintel::picture
