#include "formats/pascal/roof_stand_ins.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>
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

// Fits `node` over the walls among `siblings`, which are its roof's. A ridge
// runs square to the longest gable.
void FitOverWalls(absl::Span<v1::Node* const> siblings, double storey_height,
                  v1::Node& node) {
  v1::RoofSegment& segment = *node.mutable_roof_segment();
  Box plan;
  Vec2 gable;
  double top = 0;
  double thickness = 0;
  for (const v1::Node* each : siblings) {
    if (!each->has_wall() || each->disabled()) continue;
    const v1::Wall& wall = each->wall();
    plan.Add(ToVec2(wall.start()));
    plan.Add(ToVec2(wall.end()));
    thickness = std::max(thickness, ThicknessOf(wall));
    const Vec2 run = ToVec2(wall.end()) - ToVec2(wall.start());
    if (!IsGableOf(segment, *each)) {
      top = std::max(top, wall.has_height() ? wall.height() : storey_height);
    } else if (Length(run) > Length(gable)) {
      gable = run;
    }
  }
  if (!(std::min(plan.size().x, plan.size().y) > 0)) return;
  const bool across = std::abs(gable.x) > std::abs(gable.y);
  segment.set_form(gable == Vec2{} ? v1::RoofSegment::FORM_HIP
                                   : v1::RoofSegment::FORM_GABLE);
  segment.set_width(across ? plan.size().y : plan.size().x);
  segment.set_depth(across ? plan.size().x : plan.size().y);
  if (!segment.has_wall_thickness()) segment.set_wall_thickness(thickness);
  Transform place = ToTransform(&node.transform());
  place.position = place.Apply(AtHeight(plan.centre(), 0)) + Vec3{0, top, 0};
  if (across) place.rotation = place.rotation * Quaternion::Toward({0, -1});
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
