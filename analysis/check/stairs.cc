#include "analysis/check/stairs.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"

namespace lintel::check {
namespace {

using Tread = Stair::Tread;

// A level face of under this, in square metres, is the top of a post or a rail.
constexpr double kSmallestTread = 0.04;

// Gathers the level faces by their height, to 2 mm.
void AddLevelFaces(const PlacedPart& part, std::map<double, Tread>& by_height) {
  for (const Mesh::Section& section : part.mesh().sections) {
    if (section.slot == "railing") continue;
    ForEachTriangle(part.mesh(), section, part.placement, [&](auto... indices) {
      const Vec3 corners[] = {
          part.placement.Apply(ToVec3(part.mesh().positions[indices]))...};
      const Vec3 twice =
          Cross(corners[1] - corners[0], corners[2] - corners[0]);
      if (twice.y <= 0.9999 * Length(twice)) return;
      Tread& tread = by_height[std::round(corners[0].y * 500)];
      tread.area += twice.y / 2;
      for (const Vec3& corner : corners) {
        tread.middle = tread.middle + corner * (twice.y / 6);
        tread.corners.push_back(InPlan(corner));
      }
    });
  }
}

// Returns the treads among the level faces. A face with the stair just over it,
// such as the top of a support, is none, and nor is one with under a third of a
// step's area.
std::vector<Tread> TreadsAmong(std::map<double, Tread> faces) {
  std::vector<Tread> treads;
  for (auto& [height, face] : faces) {
    if (face.area < kSmallestTread) continue;
    face.middle = face.middle * (1 / face.area);
    if (!treads.empty() && face.middle.y - treads.back().middle.y < 0.05) {
      if (face.area < treads.back().area) continue;
      treads.pop_back();
    }
    if (treads.empty() ||
        face.area > 0.3 * std::ranges::min(treads, {}, &Tread::area).area) {
      treads.push_back(std::move(face));
    }
  }
  return treads;
}

// Returns how far a tread reaches from its middle along a unit vector.
double ReachOf(const Tread& tread, Vec2 direction) {
  double reach = 0;
  for (const Vec2 corner : tread.corners) {
    reach = std::max(reach, Dot(corner - InPlan(tread.middle), direction));
  }
  return reach;
}

Vec2 Toward(const Tread& from, const Tread& to) {
  return Normalized(InPlan(to.middle - from.middle));
}

// Where one steps off an end of a stair.
struct WayOff {
  // How far the floor runs on, up to the passage's least width.
  double clear = 0;
  double floor = 0;
};

// One may step off straight ahead, or from a landing to either side.
WayOff WayOffOf(const Survey& survey, const Stair& stair, const Tread& end,
                Vec2 ahead, bool is_landing) {
  constexpr int kProbes = 5;
  constexpr double kHighestStep = 0.5;
  const double wanted = std::max(survey.limits.min_passage_width(), 0.1);
  WayOff best = {0, end.middle.y};
  for (const Vec2 direction : {ahead, Left(ahead), -Left(ahead)}) {
    if (direction != ahead && !is_landing) break;
    const Vec3 along = AtHeight(direction, 0);
    const Vec3 edge = end.middle + along * ReachOf(end, direction);
    const auto wall =
        survey.Cast(edge - along * 0.05 + Vec3{0, 1, 0}, along, stair.node);
    const bool is_door = wall && wall->node->node->counted_as() == "door";
    WayOff way = {std::clamp(wall && !is_door ? wall->distance - 0.05 : wanted,
                             0.0, wanted),
                  end.middle.y};
    for (int i = kProbes; i > 0; --i) {
      const double distance = way.clear * (i - 0.5) / kProbes;
      const double floor = survey.FloorUnder(
          edge + along * distance + Vec3{0, kHighestStep + 0.01, 0},
          stair.node);
      if (std::abs(floor - end.middle.y) > kHighestStep) {
        way.clear = std::min(way.clear, way.clear * (i - 1) / kProbes);
      } else {
        way.floor = floor;
      }
    }
    if (way.clear > best.clear) best = way;
  }
  return best;
}

void CheckHeadroom(const Stair& stair, Survey& survey) {
  constexpr double kAboveTread = 0.06;
  std::optional<RayIndex::Hit> lowest;
  for (const Tread& tread : stair.treads) {
    const auto hit =
        survey.Cast(tread.middle + Vec3{0, kAboveTread, 0}, {0, 1, 0});
    if (hit && (!lowest || hit->distance < lowest->distance)) lowest = hit;
  }
  const double limit = survey.limits.min_headroom();
  if (!lowest || lowest->distance + kAboveTread > limit - Survey::kSlack) {
    return;
  }
  survey.Add("stair-headroom", {stair.node->id(), lowest->node->id()},
             lowest->distance + kAboveTread, limit, "m",
             absl::StrCat("it has $0 of headroom under ", lowest->node->id(),
                          ", and needs $1"),
             "give the stair a well, or move it to where there is more height");
}

}  // namespace

std::vector<Stair> StairsOf(const Survey& survey) {
  std::vector<Stair> stairs;
  for (absl::Span<const PlacedPart> rest = survey.parts; !rest.empty();) {
    const absl::Span<const PlacedPart> own = TakePartsOfNode(rest);
    if (own[0].node().counted_as() != "stair") continue;
    std::map<double, Tread> faces;
    for (const PlacedPart& part : own) AddLevelFaces(part, faces);
    Stair stair = {own[0].owner, TreadsAmong(std::move(faces))};
    if (stair.treads.size() >= 2) stairs.push_back(std::move(stair));
  }
  return stairs;
}

void CheckStair(const Stair& stair, Survey& survey) {
  const std::vector<Tread>& treads = stair.treads;
  const v1::CheckLimits& limits = survey.limits;
  const std::string& id = stair.node->id();
  const double step_area = std::ranges::min(treads, {}, &Tread::area).area;
  // A landing has about twice the area of a step, or more.
  const auto is_landing = [&](const Tread& tread) {
    return tread.area > 1.8 * step_area;
  };
  const WayOff foot =
      WayOffOf(survey, stair, treads[0], Toward(treads[1], treads[0]),
               is_landing(treads[0]));
  const WayOff head = WayOffOf(survey, stair, treads.back(),
                               Toward(treads.end()[-2], treads.back()),
                               is_landing(treads.back()));
  double riser = std::max(treads[0].middle.y - foot.floor,
                          head.floor - treads.back().middle.y);
  double going = Box::kFar;
  double width = Box::kFar;
  for (size_t i = 1; i < treads.size(); ++i) {
    riser = std::max(riser, treads[i].middle.y - treads[i - 1].middle.y);
    if (is_landing(treads[i]) || is_landing(treads[i - 1])) continue;
    const Vec2 across = Left(Toward(treads[i - 1], treads[i]));
    going = std::min(going,
                     Length(InPlan(treads[i].middle - treads[i - 1].middle)));
    width = std::min(width,
                     ReachOf(treads[i], across) + ReachOf(treads[i], -across));
  }
  if (riser > limits.max_riser() + Survey::kSlack) {
    survey.Add("stair-riser", {id}, riser, limits.max_riser(), "m",
               "it has a riser of $0, over the limit of $1",
               "give it more steps");
  }
  if (going < limits.min_going() - Survey::kSlack) {
    survey.Add("stair-going", {id}, going, limits.min_going(), "m",
               "it has a going of $0, and needs $1", "make its flights longer");
  }
  const double passage = limits.min_passage_width();
  if (width < passage - Survey::kSlack) {
    survey.Add("stair-narrow", {id}, width, passage, "m",
               "it is $0 wide, and needs $1", "make it wider");
  }
  for (const auto& [name, way] :
       {std::pair("foot", foot), std::pair("head", head)}) {
    if (way.clear > passage - Survey::kSlack) continue;
    survey.Add("stair-blocked", {id}, way.clear, passage, "m",
               absl::StrCat("it has $0 of clear floor at its ", name,
                            ", and needs $1"),
               "move or turn it so that there is floor to step on to");
  }
  CheckHeadroom(stair, survey);
}

}  // namespace lintel::check
