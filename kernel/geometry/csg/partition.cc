#include "kernel/geometry/csg/partition.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"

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
      twice = twice + Cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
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
  Partitioner(Planes& planes, Facets& facets, Tree& tree,
              const std::stop_token& stop, std::vector<Facet>& surface)
      : planes_(planes),
        facets_(facets),
        tree_(tree),
        stop_(stop),
        surface_(surface) {
    for (int i = 0; i < 6; ++i) cell_.push_back(Planes::Bound(i / 2, i % 2));
  }

  // Divides the present cell, which holds `patches` and must hold some.
  NodeId Divide(Patches patches) {
    if (stop_.stop_requested()) return Tree::kNothing;
    const HalfSpace divider = ChooseDivider(patches);
    Patches inside;
    Patches outside;
    std::optional<FaceLabel> label;
    for (Patch& patch : patches) {
      const Sides sides = SidesOf(patch, divider);
      if (sides == kBoth) {
        inside.push_back(Clipped(patch, divider));
        outside.push_back(Clipped(patch, -divider));
      } else if (sides != kNeither) {
        (sides == kBack ? inside : outside).push_back(std::move(patch));
      } else if (!label) {
        label = patch.plane.label;
      }
    }
    // Only a face's plane can have a side with no patches. That side is full if
    // it is behind the face.
    const PlaneId plane = *planes_.Add(divider);
    const NodeId behind = DivideSide(plane, std::move(inside), Tree::kEverything);
    const NodeId beyond =
        DivideSide(Opposite(plane), std::move(outside), Tree::kNothing);
    const NodeId node = tree_.AddPartition(plane, behind, beyond);
    AddSurface(node, plane, label.value_or(patches.front().plane.label));
    return node;
  }

 private:
  NodeId DivideSide(PlaneId side, Patches patches, NodeId if_none) {
    if (patches.empty()) return if_none;
    cell_.push_back(side);
    const NodeId node = Divide(std::move(patches));
    cell_.pop_back();
    return node;
  }

  // Adds the parts of a node's plane that have its solid on one side only.
  void AddSurface(NodeId node, PlaneId plane, FaceLabel label) {
    if (absl::c_linear_search(cell_, plane)) return;
    const std::optional<Facet> section = facets_.Section(plane, label, cell_);
    if (!section) return;
    for (auto [facet, sides] : tree_.Classify(*section, node)) {
      if (sides == kFront) facet.plane = Opposite(facet.plane);
      if (sides == kFront || sides == kBack) surface_.push_back(facet);
    }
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
    HalfSpace best = patches.front().plane;
    size_t fewest = CountSides(patches, best).second;
    const auto consider = [&](const HalfSpace& plane, bool is_face) {
      const auto [less, more] = CountSides(patches, plane);
      if (more < fewest && (is_face || less > 0)) {
        best = plane;
        fewest = more;
      }
    };
    consider(patches[count / 2].plane, /*is_face=*/true);
    std::vector<double> places(count);
    for (const Vec3& axis : Matrix().axes) {
      std::ranges::transform(patches, places.begin(), [&](const Patch& patch) {
        return Dot(axis, patch.corners.front());
      });
      std::ranges::nth_element(places, places.begin() + count / 2);
      consider({axis, places[count / 2]}, /*is_face=*/false);
    }
    return best;
  }

  // Returns how many patches reach each side of `plane`, the fewer first.
  std::pair<size_t, size_t> CountSides(const Patches& patches,
                                       const HalfSpace& plane) const {
    size_t inside = 0;
    size_t outside = 0;
    for (const Patch& patch : patches) {
      const Sides sides = SidesOf(patch, plane);
      inside += (sides & kBack) != 0;
      outside += (sides & kFront) != 0;
    }
    return std::minmax(inside, outside);
  }

  Planes& planes_;
  Facets& facets_;
  Tree& tree_;
  const std::stop_token& stop_;
  std::vector<Facet>& surface_;
  // The planes round the present cell: the bounds, and the dividers above it.
  std::vector<PlaneId> cell_;
};

}  // namespace

NodeId Partition(absl::Span<const ConvexFace> faces, Planes& planes,
                 Facets& facets, Tree& tree, const std::stop_token& stop,
                 std::vector<Facet>& surface) {
  Patches patches = PatchesOf(faces);
  if (patches.empty()) return Tree::kNothing;
  return Partitioner(planes, facets, tree, stop, surface)
      .Divide(std::move(patches));
}

}  // namespace lintel::csg
