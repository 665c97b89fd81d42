#include "formats/pascal/roof_stand_ins.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "formats/pascal/poses.h"
#include "systems/common/convert.h"
#include "systems/common/layers.h"

namespace lintel::pascal {
namespace {

bool IsGableOf(const v1::RoofSegment& segment, const v1::Node& wall) {
  return absl::c_any_of(segment.edges(), [&](const v1::RoofEdge& edge) {
    return edge.gable() && edge.wall() == wall.id();
  });
}

Vec2 RunOf(const v1::Wall& wall) {
  return ToVec2(wall.end()) - ToVec2(wall.start());
}

// Returns the direction of the ridge: square to the longest gable, or else
// along the longest wall. It is the one of the two ways that has the greater x,
// or else the lesser z.
Vec2 RidgeOver(absl::Span<const v1::Node* const> walls,
               const v1::RoofSegment& segment) {
  const v1::Node& chief =
      *std::ranges::max(walls, {}, [&](const v1::Node* each) {
        return std::pair(IsGableOf(segment, *each),
                         Length(RunOf(each->wall())));
      });
  const Vec2 along = Normalized(RunOf(chief.wall()));
  const Vec2 ridge = IsGableOf(segment, chief) ? Left(along) : along;
  return ridge.x > 0 || (ridge.x == 0 && ridge.y < 0) ? ridge : -ridge;
}

// Fits `node` over the walls among `siblings`, which are its roof's. It stands
// on the highest of those that carry its eaves.
void FitOverWalls(absl::Span<v1::Node* const> siblings, double storey_height,
                  v1::Node& node) {
  v1::RoofSegment& segment = *node.mutable_roof_segment();
  std::vector<const v1::Node*> walls;
  for (const v1::Node* each : siblings) {
    if (!each->disabled() && Length(RunOf(each->wall())) > 0) {
      walls.push_back(each);
    }
  }
  if (walls.empty()) return;
  const Vec2 ridge = RidgeOver(walls, segment);
  const auto bounds_of = [&](const v1::Wall& wall) {
    return Box::Around(Unturned(ToVec2(wall.start()), ridge),
                       Unturned(ToVec2(wall.end()), ridge));
  };
  Box plan;
  for (const v1::Node* each : walls) {
    plan.Add(bounds_of(each->wall()).min);
    plan.Add(bounds_of(each->wall()).max);
  }
  if (!(std::min(plan.size().x, plan.size().y) > 0)) return;
  // The walls at the sides are those that come nearest to the eaves.
  std::pair<double, double> best = {-Box::kFar, 0};
  double thickness = 0;
  bool gabled = false;
  for (const v1::Node* each : walls) {
    const v1::Wall& wall = each->wall();
    const double y = bounds_of(wall).centre().y;
    const double inset = std::min(y - plan.min.y, plan.max.y - y);
    best = std::max(best, {-std::round(inset * 2),
                           wall.has_height() ? wall.height() : storey_height});
    thickness = std::max(thickness, ThicknessOf(wall));
    gabled |= IsGableOf(segment, *each);
  }
  segment.set_form(gabled ? v1::RoofSegment::FORM_GABLE
                          : v1::RoofSegment::FORM_HIP);
  segment.set_width(plan.size().x);
  segment.set_depth(plan.size().y);
  if (!segment.has_wall_thickness()) segment.set_wall_thickness(thickness);
  Transform place = ToTransform(&node.transform());
  place.position = place.Apply(AtHeight(Turned(plan.centre(), ridge), 0)) +
                   Vec3{0, best.second, 0};
  place.rotation = place.rotation * Quaternion::Toward(ridge);
  SetTransform(place, node);
}

}  // namespace

void MakeRoofStandIns(google::protobuf::RepeatedPtrField<v1::Node>& nodes) {
  std::vector<v1::Node*> followers;
  for (v1::Node& node : nodes) {
    if (node.roof_segment().follows_walls()) followers.push_back(&node);
    const Layers& layers = node.roof_segment().layers();
    if (layers.empty()) continue;
    const double covering = layers.rbegin()->thickness();
    node.mutable_roof_segment()->set_shingle_thickness(covering);
    node.mutable_roof_segment()->set_deck_thickness(SumOf(layers) - covering);
  }
  if (followers.empty()) return;
  absl::flat_hash_map<std::string_view, const v1::Node*> by_id;
  absl::flat_hash_map<std::string_view, std::vector<v1::Node*>> children;
  for (v1::Node& node : nodes) {
    by_id[node.id()] = &node;
    children[node.parent()].push_back(&node);
  }
  for (v1::Node* node : followers) {
    const v1::Node* const roof = by_id[node->parent()];
    const v1::Node* const level = roof ? by_id[roof->parent()] : nullptr;
    if (level == nullptr) continue;
    const v1::Node own = *node;
    FitOverWalls(children[level->id()], level->level().height(), *node);
    for (v1::Node* child : children[node->id()]) {
      KeepInPlace(own, *node, *child);
    }
  }
}

void RestoreFollower(const v1::Node& own, v1::Node& stand_in) {
  *stand_in.mutable_transform() = own.transform();
  v1::RoofSegment& segment = *stand_in.mutable_roof_segment();
  segment.clear_form();
  segment.clear_width();
  segment.clear_depth();
  if (!own.roof_segment().has_wall_thickness()) segment.clear_wall_thickness();
}

void KeepInPlace(const v1::Node& from, const v1::Node& to, v1::Node& child) {
  const std::optional<Matrix> to_frame =
      Squared(ToTransform(&to.transform())).Inverse();
  if (!to_frame) return;
  Transform place = ToTransform(&child.transform());
  const Matrix change = *to_frame * Squared(ToTransform(&from.transform()));
  place.position =
      AtHeight(InPlan(change.Apply(place.position)), place.position.y);
  SetTransform(place, child);
}

}  // namespace lintel::pascal
