#include "formats/svg/spaces.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "analysis/rooms.h"
#include "formats/svg/notes.h"
#include "kernel/geometry/outlines.h"
#include "systems/common/convert.h"

namespace lintel::svg {
namespace {

struct Space {
  std::string_view id;
  std::string_view name;
  Shape shape;
  double area;
  Vec2 centre;
};

std::vector<Space> ZonesAmong(const Model& model,
                              absl::Span<const PlacedNode* const> nodes) {
  std::vector<Space> zones;
  for (const PlacedNode* placed : nodes) {
    const v1::Node& node = placed->node->look();
    const auto area_of = placed->node->traits->named_area;
    if (area_of == nullptr || node.name().empty()) continue;
    const Shape shape = {
        Placed(placed->in_level, area_of(model.ViewOf(*placed->node)))};
    zones.push_back({placed->id(), node.name(), shape,
                     std::abs(SignedArea(shape.outline)),
                     InnermostPoint(shape)});
  }
  return zones;
}

bool IsPartOf(const Space& part, const Space& whole) {
  return part.area < whole.area && Covers(whole.shape, part.centre, 0);
}

// A zone that surrounds other spaces, such as a garden, has its label outside
// them.
void LabelZone(const Space& zone, absl::Span<const Space> spaces,
               const Sheet& sheet) {
  sheet.Begin("zone", zone.id);
  sheet.Polygon(zone.shape, {.width = 0.08, .dashed = true});
  Shape free = zone.shape;
  for (const Space& other : spaces) {
    // A zone that traces the walls of a room does not surround it.
    if (IsPartOf(other, zone) && other.area < zone.area / 2) {
      free.holes.push_back(other.shape.outline);
    }
  }
  Label(zone.name, zone.area, free, InnermostPoint(free), sheet);
  sheet.End();
}

}  // namespace

void LabelSpaces(const Model& model, const ModelNode& level,
                 absl::Span<const PlacedNode* const> nodes,
                 const Sheet& sheet) {
  const std::vector<Space> zones = ZonesAmong(model, nodes);
  std::vector<Space> spaces;
  absl::flat_hash_set<std::string_view> shown;
  for (int number = 0; const v1::Node* node : RoomsOn(model, level)) {
    const v1::Room& room = node->room();
    const Space& space = spaces.emplace_back(
        node->id(), node->name(), ToShape(room.outline(), room.holes()),
        room.area(), ToVec2(room.centre()));
    if (std::ranges::count_if(zones, [&](const Space& zone) {
          return IsPartOf(zone, space);
        }) > 1) {
      continue;
    }
    for (const Space& zone : zones) {
      if (zone.name == space.name && (Covers(zone.shape, space.centre, 0) ||
                                      Covers(space.shape, zone.centre, 0))) {
        shown.insert(zone.id);
      }
    }
    sheet.Begin("room", space.id);
    Label(space.name.empty() ? absl::StrCat("Room ", ++number) : space.name,
          space.area, space.shape, space.centre, sheet);
    sheet.End();
  }
  spaces.insert(spaces.end(), zones.begin(), zones.end());
  for (const Space& zone : zones) {
    if (!shown.contains(zone.id)) LabelZone(zone, spaces, sheet);
  }
}

}  // namespace lintel::svg
