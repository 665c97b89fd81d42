#include "kernel/geometry/csg/partition.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "kernel/geometry/polygon.h"
#include "kernel/geometry/work.h"

namespace lintel::csg {
namespace {

// The part of an input face that lies in some cell.
struct Patch {
  std::vector<Vec3> corners;
  // The whole face's plane, with a unit normal, and its area.
  HalfSpace plane;
  double area;
};
using Patches = std::vector<Patch>;

// Returns the faces that have an area, largest first.
Patches PatchesOf(absl::Span<const ConvexFace> faces) {
  Patches patches;
  for (const auto& [corners, label] : faces) {
    Vec3 twice;
    for (size_t i = 2; i < corners.size(); ++i) {
      twice =
          twice + Cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    }
    if (!std::isnormal(Length(twice))) continue;
    patches.push_back({corners,
                       HalfSpace::Through(corners[0], Normalized(twice), label),
                       Length(twice) / 2});
  }
  std::ranges::stable_sort(patches, std::greater(), &Patch::area);
  return patches;
}

class Partitioner {
 public:
  Partitioner(const Enclosure& solid, Planes& planes, Facets& facets,
              Tree& tree, std::vector<Facet>& surface)
      : solid_(solid),
        planes_(planes),
        facets_(facets),
        tree_(tree),

        surface_(surface) {}

  NodeId DivideAll() {
    Vec3 sum;
    for (const Facet& side : solid_.limit) {
      cell_.push_back(side.plane);
      sum = sum + MiddleOf(side);
    }
    return Divide(PatchesOf(solid_.faces), sum * (1.0 / cell_.size()));
  }

 private:
  struct Sorted {
    Patches inside;
    Patches outside;
    // The label of the largest patch that lies in the dividing plane.
    FaceLabel label;
  };

  // Divides the present cell, which holds `patches` and the point `within`.
  NodeId Divide(Patches patches, const Vec3& within) {
    if (Work::Halted()) return Tree::kNothing;
    if (patches.empty()) {
      return solid_.contains(Centred(within) + planes_.origin())
                 ? Tree::kEverything
                 : Tree::kNothing;
    }
    const HalfSpace divider = ChooseDivider(patches);
    const PlaneId plane = *planes_.Add(divider);
    auto [inside, outside, label] = Sort(std::move(patches), divider);
    const bool known = absl::c_linear_search(cell_, plane);
    const std::optional<Facet> section =
        known ? std::nullopt : facets_.Section(plane, label, cell_);
    if (!section) {
      const bool behind = known || planes_[plane].At(within) < 0;
      return Divide(std::move(behind ? inside : outside), within);
    }
    const Vec3 middle = MiddleOf(*section);
    const NodeId behind = DivideSide(plane, std::move(inside), middle);
    const NodeId beyond =
        DivideSide(Opposite(plane), std::move(outside), middle);
    const NodeId node = tree_.AddPartition(plane, behind, beyond);
    for (auto [facet, sides] : tree_.Classify(*section, node)) {
      if (sides == kFront) facet.plane = Opposite(facet.plane);
      if (sides == kFront || sides == kBack) surface_.push_back(facet);
    }
    return node;
  }

  Sorted Sort(Patches patches, const HalfSpace& divider) const {
    Sorted sorted = {.label = patches.front().plane.label};
    bool labelled = false;
    for (Patch& patch : patches) {
      const Sides sides = SidesOf(patch, divider);
      if (sides == kBoth) {
        sorted.inside.push_back(Clipped(patch, divider));
        sorted.outside.push_back(Clipped(patch, -divider));
      } else if (sides != kNeither) {
        (sides == kBack ? sorted.inside : sorted.outside)
            .push_back(std::move(patch));
      } else if (!std::exchange(labelled, true)) {
        sorted.label = patch.plane.label;
      }
    }
    return sorted;
  }

  NodeId DivideSide(PlaneId side, Patches patches, const Vec3& on_side) {
    cell_.push_back(side);
    const NodeId node = Divide(std::move(patches),
                               MiddleOfChord(on_side, planes_[side].normal));
    cell_.pop_back();
    return node;
  }

  Vec3 MiddleOf(const Facet& facet) const {
    Vec3 sum;
    for (const Corner& corner : facets_.CornersOf(facet)) {
      sum = sum + corner.point;
    }
    return sum * (1.0 / facet.corner_count);
  }

  // Returns the middle of the present cell's chord through `point`.
  Vec3 MiddleOfChord(const Vec3& point, const Vec3& direction) const {
    Interval chord = {-Box::kFar, Box::kFar};
    for (const PlaneId plane : cell_) {
      const double rate = Dot(planes_[plane].normal, direction);
      const double room = std::max(-planes_[plane].At(point), 0.0);
      if (rate > 0) chord.to = std::min(chord.to, room / rate);
      if (rate < 0) chord.from = std::max(chord.from, room / rate);
    }
    return point + direction * ((chord.from + chord.to) / 2);
  }

  // Moves `point` away from the cell's sides. Near those, slivers of faces that
  // the tolerance has let through could mislead.
  Vec3 Centred(Vec3 point) const {
    for (const Vec3& axis : Matrix().axes) point = MiddleOfChord(point, axis);
    return point;
  }

  // Returns the distance beyond `plane`, or zero within the tolerance.
  double Beyond(const HalfSpace& plane, const Vec3& point) const {
    const double distance = Dot(plane.normal, point) - plane.offset;
    return std::abs(distance) < planes_.tolerance() / 2 ? 0 : distance;
  }

  // Returns the sides of `plane` that `patch` reaches. A patch reaches neither
  // side of its own plane, even if its face was not quite flat.
  Sides SidesOf(const Patch& patch, const HalfSpace& plane) const {
    Sides sides = kNeither;
    if (patch.plane.normal == plane.normal &&
        patch.plane.offset == plane.offset) {
      return sides;
    }
    for (const Vec3& corner : patch.corners) {
      const double distance = Beyond(plane, corner);
      if (distance != 0) sides |= distance < 0 ? kBack : kFront;
    }
    return sides;
  }

  Patch Clipped(const Patch& patch, const HalfSpace& half) const {
    Patch kept = {{}, patch.plane, patch.area};
    for (Vec3 from = patch.corners.back(); const Vec3& to : patch.corners) {
      const double start = Beyond(half, from);
      const double end = Beyond(half, to);
      if (start * end < 0) {
        kept.corners.push_back(Lerp(from, to, start / (start - end)));
      }
      if (end <= 0) kept.corners.push_back(to);
      from = to;
    }
    return kept;
  }

  // Returns the plane that leaves the fewest patches on its fuller side. Faces'
  // planes alone would give a convex solid a tree as deep as it has faces, so
  // planes through the middle compete with them.
  HalfSpace ChooseDivider(const Patches& patches) const {
    constexpr size_t kFew = 6;
    const size_t count = patches.size();
    if (count <= kFew) return patches.front().plane;
    Convex candidates = {patches.front().plane, patches[count / 2].plane};
    std::vector<double> places(count);
    for (const Vec3& axis : Matrix().axes) {
      std::ranges::transform(patches, places.begin(), [&](const Patch& patch) {
        return Dot(axis, patch.corners.front());
      });
      std::ranges::nth_element(places, places.begin() + count / 2);
      candidates.push_back({axis, places[count / 2]});
    }
    return std::ranges::min(candidates, {}, [&](const HalfSpace& plane) {
      size_t inside = 0;
      size_t outside = 0;
      for (const Patch& patch : patches) {
        const Sides sides = SidesOf(patch, plane);
        inside += (sides & kBack) != 0;
        outside += (sides & kFront) != 0;
      }
      return std::max(inside, outside);
    });
  }

  const Enclosure& solid_;
  Planes& planes_;
  Facets& facets_;
  Tree& tree_;

  std::vector<Facet>& surface_;
  // The planes round the present cell: the limit, and the dividers above it.
  std::vector<PlaneId> cell_;
};

}  // namespace

NodeId Partition(const Enclosure& solid, Planes& planes, Facets& facets,
                 Tree& tree, std::vector<Facet>& surface) {
  return Partitioner(solid, planes, facets, tree, surface).DivideAll();
}

}  // namespace lintel::csg
