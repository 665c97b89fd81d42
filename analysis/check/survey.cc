#include "analysis/check/survey.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace lintel::check {

Survey::Survey(const Model& whole)
    : model(whole),
      limits(model.resources->checks()),
      nodes(PlaceVisible(model)),
      parts(PlaceParts(nodes)),
      rooms(model, nodes),
      ground(GroundHeightOf(nodes)) {}

std::optional<RayIndex::Hit> Survey::Cast(const Vec3& from,
                                          const Vec3& direction,
                                          const PlacedNode* ignored) const {
  const World& world = model.snapshot->world();
  return model.snapshot->Get<RayIndex>().Cast(
      {from, direction}, [&](Handle node) {
        return (ignored == nullptr || node != ignored->node->handle) &&
               ModelNode::TraitsOf(world, node).category !=
                   Traits::Class::kFurnishing;
      });
}

// Under the ground, where nothing is built, the earth is taken to be just below
// the point.
double Survey::FloorUnder(const Vec3& point, const PlacedNode* ignored) const {
  const std::optional<RayIndex::Hit> hit = Cast(point, {0, -1, 0}, ignored);
  if (hit) return point.y - hit->distance;
  const PlacedRoom* const room = rooms.At(point);
  return room != nullptr && room->floor < ground ? room->floor
                                                 : std::min(ground, point.y);
}

v1::Finding& Survey::Add(std::string_view code, std::vector<std::string> ids,
                         double figure, double limit, std::string_view unit,
                         std::string_view problem, std::string_view remedy) {
  const auto amount = [&](double value) {
    return absl::StrCat(std::round(value * 1000) / 1000,
                        unit.empty() ? "" : " ", unit);
  };
  v1::Finding& finding = findings.emplace_back();
  finding.set_code(code);
  finding.set_message(absl::StrCat(
      ids.front(), ": ",
      absl::StrReplaceAll(problem,
                          {{"$0", amount(figure)}, {"$1", amount(limit)}})));
  finding.mutable_nodes()->Assign(std::make_move_iterator(ids.begin()),
                                  std::make_move_iterator(ids.end()));
  finding.set_figure(figure);
  finding.set_limit(limit);
  finding.set_unit(unit);
  finding.set_remedy(remedy);
  return finding;
}

}  // namespace lintel::check
