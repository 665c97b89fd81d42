#include "analysis/check/drops.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/types/span.h"
#include "kernel/geometry/box_tree.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/outlines.h"
#include "kernel/geometry/work.h"
#include "systems/common/convert.h"

namespace lintel::check {
namespace {

// These are in metres. A guard may stand this far from its edge, and have gaps
// of twice kHalfGap. A shorter stretch than kShortest is no way to fall.
constexpr double kGuardReach = 0.3;
constexpr double kHalfGap = 0.075;
constexpr double kShortest = 0.3;
constexpr double kStandingHeight = 1.8;

using Corners = std::array<Vec3, 3>;

template <typename Visit>
void ForEachFacetOf(const PlacedPart& part, Visit visit) {
  for (const Mesh::Section& section : part.mesh().sections) {
    ForEachTriangle(part.mesh(), section, part.placement, [&](auto... indices) {
      visit(Corners{
          part.placement.Apply(ToVec3(part.mesh().positions[indices]))...});
    });
  }
}

std::vector<Box3> BoxesOf(absl::Span<const PlacedPart> parts) {
  std::vector<Box3> boxes(parts.size());
  std::ranges::transform(parts, boxes.begin(), &PlacedPart::bounds);
  return boxes;
}

class DropFinder {
 public:
  explicit DropFinder(Survey& survey)
      : survey_(survey), tree_(BoxesOf(survey.parts)) {
    for (const PlacedNode& door : survey.nodes) {
      if (!IsOpening(door, "door") || survey.rooms.Beside(door)[1] != nullptr) {
        continue;
      }
      const Vec3 middle = MiddleOf(door);
      door_index_.Insert({InPlan(middle), InPlan(middle)},
                         outside_doors_.size());
      outside_doors_.push_back(&door);
    }
  }

  // Checks the edges of the highest level faces of one slab's parts.
  void CheckSlab(absl::Span<const PlacedPart> parts) {
    const double top = BoundsOf(parts).max.y;
    std::vector<Ring> rings;
    for (const PlacedPart& part : parts) {
      ForEachFacetOf(part, [&](const Corners& corners) {
        const Ring ring = {InPlan(corners[2]), InPlan(corners[1]),
                           InPlan(corners[0])};
        const auto is_on_top = [&](const Vec3& corner) {
          return corner.y > top - 1e-3;
        };
        if (std::ranges::all_of(corners, is_on_top) && SignedArea(ring) > 0) {
          rings.push_back(ring);
        }
      });
    }
    for (const Shape& floor : UnionOf(rings)) {
      // A floor that is in no room, such as a balcony, is walked on if a door
      // leads to it.
      const bool has_door = OutsideDoorOf(floor, top) != nullptr;
      const auto check = [&](Vec2 from, Vec2 to) {
        if (!Work::Halted()) {
          CheckEdge(*parts[0].owner, AtHeight(from, top), AtHeight(to, top),
                    has_door);
        }
      };
      ForEachEdge(floor.outline, check);
      for (const Ring& hole : floor.holes) ForEachEdge(hole, check);
    }
  }

 private:
  // Returns a door to outside that is on or beside a floor, or null.
  const PlacedNode* OutsideDoorOf(const Shape& floor, double height) const {
    constexpr double kBeside = 0.5;
    for (const uint32_t i :
         door_index_.Find(BoundsOf(floor.outline).Grown(kBeside))) {
      const Vec3 middle = MiddleOf(*outside_doors_[i]);
      if (middle.y > height && middle.y < height + kStandingHeight &&
          Covers(floor, InPlan(middle), kBeside)) {
        return outside_doors_[i];
      }
    }
    return nullptr;
  }

  // Returns the stretches of an edge with no guard. A guard is high enough, and
  // also has something at knee height, as a flight overhead has not.
  std::vector<Interval> UnguardedAlong(const Vec3& from, const Vec3& to) const {
    const double height = survey_.limits.min_guard_height();
    const Interval whole = {0, Length(to - from)};
    std::vector<Interval> gaps =
        Uncovered(whole, BuiltAlong(from, to, {0.2 * height, 0.7 * height}));
    const Interval top = {height - Survey::kSlack,
                          std::max(kStandingHeight, height)};
    std::ranges::copy(Uncovered(whole, BuiltAlong(from, to, top)),
                      std::back_inserter(gaps));
    // This joins the gaps that overlap.
    return Uncovered(whole, Uncovered(whole, std::move(gaps)));
  }

  // Returns the stretches of an edge beside which something of the building is
  // within `over`, a range of heights over the floor. A door can be opened, and
  // so does not count.
  std::vector<Interval> BuiltAlong(const Vec3& from, const Vec3& to,
                                   Interval over) const {
    const Interval heights = {from.y + over.from, from.y + over.to};
    const Box plan = Box::Around(InPlan(from), InPlan(to)).Grown(kGuardReach);
    const Vec2 along = Normalized(InPlan(to - from));
    const auto local = [&](const Vec3& point) {
      return Unturned(InPlan(point - from), along);
    };
    std::vector<Interval> built;
    const auto add = [&](const Corners& corners) {
      auto kept = WherePositive(
          corners, [&](const Vec3& p) { return p.y - heights.from; });
      kept =
          WherePositive(kept, [&](const Vec3& p) { return heights.to - p.y; });
      kept = WherePositive(
          kept, [&](const Vec3& p) { return kGuardReach - local(p).y; });
      kept = WherePositive(
          kept, [&](const Vec3& p) { return kGuardReach + local(p).y; });
      Box box;
      for (const Vec3& point : kept) box.Add(local(point));
      if (!box.empty()) {
        built.push_back({box.min.x - kHalfGap, box.max.x + kHalfGap});
      }
    };
    tree_.Query(
        {AtHeight(plan.min, heights.from), AtHeight(plan.max, heights.to)},
        [&](uint32_t i) {
          const ModelNode& node = survey_.parts[i].node();
          if (node.traits->category == Traits::Class::kFurnishing ||
              node.counted_as() == "door") {
            return;
          }
          ForEachFacetOf(survey_.parts[i], add);
        });
    return built;
  }

  // Returns how far one would fall from a point of an edge, or 0 if no one can
  // stand there.
  double DropAt(const Vec3& point, const Vec3& inward, bool has_door) const {
    constexpr double kAbove = 0.25;
    const Vec3 inside = point + inward * 0.1 + Vec3{0, 0.02, 0};
    const PlacedRoom* const room = survey_.rooms.At(inside);
    if (!has_door && (room == nullptr || room->floor < point.y - kAbove)) {
      return 0;
    }
    const double drop = point.y - survey_.FloorUnder(point - inward * 0.15 +
                                                     Vec3{0, kAbove, 0});
    if (drop <= survey_.limits.max_drop() + Survey::kSlack) return 0;
    const auto over = survey_.Cast(inside, {0, 1, 0});
    const bool is_low = over && over->distance < 1.4 &&
                        over->node->node->counted_as() != "door" &&
                        over->node->node->counted_as() != "fence";
    return is_low ? 0 : drop;
  }

  // The floor is to the left of the edge.
  void CheckEdge(const PlacedNode& slab, const Vec3& from, const Vec3& to,
                 bool has_door) {
    constexpr double kMostProbes = 200;
    const double length = Length(to - from);
    if (length < kShortest) return;
    const Vec3 along = Normalized(to - from);
    const Vec3 inward = AtHeight(Left(InPlan(along)), 0);
    for (const Interval open : UnguardedAlong(from, to)) {
      const int count = std::min(std::ceil(open.length() / 0.2), kMostProbes);
      const auto at = [&](double probe) {
        return from + along * std::lerp(open.from, open.to, probe / count);
      };
      double deepest = 0;
      for (int first = 0, i = 0; i <= count && open.length() >= kShortest;
           ++i) {
        const double drop =
            i < count ? DropAt(at(i + 0.5), inward, has_door) : 0;
        deepest = std::max(deepest, drop);
        if (drop > 0) continue;
        if (Length(at(i) - at(first)) >= kShortest) {
          Report(slab, at(first), at(i), deepest);
        }
        first = i + 1;
        deepest = 0;
      }
    }
  }

  void Report(const PlacedNode& slab, const Vec3& from, const Vec3& to,
              double drop) {
    const Matrix to_level = slab.level != nullptr
                                ? slab.level->world.Inverse().value_or(Matrix())
                                : Matrix();
    const Vec3 start = to_level.Apply(from);
    const Vec3 end = to_level.Apply(to);
    v1::Finding& finding = survey_.Add(
        "drop-unguarded", {slab.id()}, drop, survey_.limits.max_drop(), "m",
        absl::StrFormat("its edge from (%.2f, %.2f) to (%.2f, %.2f) has no "
                        "guard over a drop of $0, more than $1",
                        start.x, start.z, end.x, end.z),
        absl::StrCat("put a wall or a fence of at least ",
                     survey_.limits.min_guard_height(), " m along it"));
    const Vec2 middle = InPlan(Lerp(from, to, 0.5));
    const PlacedNode* const door =
        OutsideDoorOf({Rectangle(middle, {1e-3, 1e-3})}, from.y);
    if (door != nullptr &&
        std::abs(Dot(AcrossOf(*door), Normalized(InPlan(to - from)))) < 0.1) {
      finding.add_nodes(door->id());
      finding.set_remedy(
          "build steps or a terrace outside its door, or if that is no way "
          "in, " +
          finding.remedy());
    }
    if (slab.level != nullptr) finding.set_level(slab.level->id());
    *finding.add_edge() = VectorOf(start);
    *finding.add_edge() = VectorOf(end);
  }

  Survey& survey_;
  const BoxTree tree_;
  std::vector<const PlacedNode*> outside_doors_;
  BoxIndex door_index_;
};

}  // namespace

void CheckDrops(Survey& survey) {
  DropFinder finder(survey);
  for (absl::Span<const PlacedPart> rest = survey.parts; !rest.empty();) {
    const absl::Span<const PlacedPart> own = TakePartsOfNode(rest);
    if (own[0].node().counted_as() == "slab") finder.CheckSlab(own);
  }
}

}  // namespace lintel::check
