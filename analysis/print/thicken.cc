#include "analysis/print/thicken.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "kernel/geometry/work.h"

namespace lintel::print {
namespace {

// The cost of uniting a solid grows with the square of its triangles. One with
// more than this becomes its box if it is a furnishing, and is left out if it
// has gaps.
constexpr size_t kMostDetail = 1500;
// A solid that is this near the least thickness is thick enough.
constexpr double kNearly = 0.999;

// Returns a tight box round a lump, with a side on its largest triangle, as the
// placement of the unit cube.
Matrix BoxAround(const Lump& lump) {
  const auto twice_area = [&](const Triangle& t) {
    return Cross(lump.points[t[1]] - lump.points[t[0]],
                 lump.points[t[2]] - lump.points[t[0]]);
  };
  const Triangle largest = std::ranges::max(
      lump.triangles, {},
      [&](const Triangle& t) { return Length(twice_area(t)); });
  const Vec3 normal = Normalized(twice_area(largest));
  std::array<Matrix, 3> boxes;
  for (int i = 0; i < 3; ++i) {
    const Vec3 along =
        Normalized(lump.points[largest[(i + 1) % 3]] - lump.points[largest[i]]);
    const Matrix frame = {{along, Cross(normal, along), normal}};
    Box3 box;
    for (const Vec3& p : lump.points) {
      box.Add(Vec3{Dot(p, along), Dot(p, frame.axes[1]), Dot(p, normal)});
    }
    boxes[i] =
        frame * Matrix::Of({.position = box.centre(), .scale = box.size()});
  }
  return std::ranges::min(boxes, {}, DeterminantOf);
}

std::array<double, 3> SortedSidesOf(const Matrix& box) {
  std::array<double, 3> sides;
  std::ranges::transform(box.axes, sides.begin(),
                         [](const Vec3& axis) { return Length(axis); });
  std::ranges::sort(sides);
  return sides;
}

// Stretches a lump along each side of its box that is under `least`. Flat faces
// stay flat.
void Stretch(const Matrix& box, double least, Lump& lump) {
  for (const Vec3& side : box.axes) {
    const double length = Length(side);
    if (length >= least) continue;
    for (Vec3& point : lump.points) {
      point = point + side * (Dot(point - box.origin, side) /
                              (length * length) * (least / length - 1));
    }
  }
}

// Moves each face outward by `distance`. A corner goes to where its faces'
// planes then meet, or as near as it can.
void Inflate(double distance, Lump& lump) {
  std::vector<std::vector<Vec3>> normals(lump.points.size());
  for (const auto [a, b, c] : lump.triangles) {
    const Vec3 normal = Normalized(Cross(lump.points[b] - lump.points[a],
                                         lump.points[c] - lump.points[a]));
    for (const uint32_t corner : {a, b, c}) {
      const auto is_same = [&](const Vec3& other) {
        return Dot(other, normal) > 0.9999;
      };
      if (std::ranges::none_of(normals[corner], is_same)) {
        normals[corner].push_back(normal);
      }
    }
  }
  // The normal equations, weighted so that the identity only settles what they
  // leave open.
  constexpr double kWeight = 1e6;
  for (size_t i = 0; i < lump.points.size(); ++i) {
    Matrix system;
    Vec3 sum;
    for (const Vec3& n : normals[i]) {
      for (int k = 0; k < 3; ++k) {
        system.axes[k] =
            system.axes[k] + n * (kWeight * Dot(n, Matrix().axes[k]));
      }
      sum = sum + n * kWeight;
    }
    const Vec3 step = system.Inverse().value_or(Matrix()).ApplyLinear(sum);
    lump.points[i] =
        lump.points[i] + step * (distance * std::min(1.0, 3 / Length(step)));
  }
}

// Returns how much thicker a lump must be that is thin although its box is not,
// as a curved wall or a roof may be. A plate's thickness is twice its volume
// over its area, and that of a bar four times.
double ShortfallOf(const Lump& lump, const Matrix& box, double least) {
  const double as_plate = 2 * lump.Volume() / lump.Area();
  const bool is_broad = SortedSidesOf(box)[1] > 8 * least;
  return as_plate < (is_broad ? 0.75 : 0.25) * least ? least - as_plate : 0;
}

class Thickener {
 public:
  Thickener(const Model& model, double least, Changes& changes)
      : model_(model), least_(least), changes_(changes) {}

  // `parts` are all those of one node.
  void AddNode(absl::Span<const PlacedPart> parts) {
    double layers = 0;
    for (const PlacedPart& part : parts) {
      layers += part.part->layer ? part.part->layer->thickness : 0;
    }
    const PlacedNode& owner = *parts.front().owner;
    const bool is_opening =
        owner.node->traits->category == Traits::Class::kOpening;
    bool is_whole = true;
    for (const PlacedPart& part : parts) {
      const Topology& surface = topologies_.Of(part.mesh());
      for (const Topology::Shell& shell : surface.shells) {
        Lump lump = LumpOf(surface, shell, part.placement);
        lump.owner = &owner;
        if (part.part->layer && layers >= kNearly * least_ && lump.closed) {
          lumps.push_back(std::move(lump));
        } else if (lump.closed || owner.node->look().has_element()) {
          is_whole &= Add(std::move(lump), part);
        }
      }
    }
    if (is_whole) return;
    if (is_opening) lumps.push_back(BoxLump(PlateOf(parts), &owner));
    (is_opening ? changes_.thickened : changes_.left_out).insert(owner.id());
  }

  std::vector<Lump> lumps;

 private:
  // Returns false if the lump is left out.
  bool Add(Lump lump, const PlacedPart& part) {
    const double volume = lump.Volume();
    if (lump.closed && volume <= 0) return true;
    const bool is_detailed = lump.triangles.size() > kMostDetail;
    if (volume < 1e-6 * lump.Area() || (is_detailed && !lump.closed)) {
      return false;
    }
    const Traits::Class category = part.node().traits->category;
    const Matrix box = BoxAround(lump);
    const auto [thinnest, middle, longest] = SortedSidesOf(box);
    const bool is_flat = thinnest < kNearly * least_;
    const double shortfall =
        is_flat ? least_ - thinnest : ShortfallOf(lump, box, least_);
    if (shortfall > 0) {
      const bool is_speck = middle < least_ / 8 || longest < 2 * least_;
      if (category != Traits::Class::kElement ||
          part.part->role == Part::Role::kTrim || is_speck) {
        return false;
      }
      is_flat ? Stretch(box, least_, lump) : Inflate(shortfall / 2, lump);
      changes_.thickened.insert(part.owner->id());
    } else if (is_detailed && category == Traits::Class::kFurnishing) {
      lump = BoxLump(box, part.owner);
      changes_.thickened.insert(part.owner->id());
    }
    lumps.push_back(std::move(lump));
    return true;
  }

  // Returns the plate that shuts an opening, and reaches a little into its
  // wall. A door's or a window's own frame has its origin in the middle of the
  // hole, wherever its leaves are.
  Matrix PlateOf(absl::Span<const PlacedPart> parts) const {
    const PlacedNode& owner = *parts.front().owner;
    Box3 box;
    if (const auto type_key = owner.node->traits->type_key) {
      const std::vector<double> sizes =
          type_key(model_.ViewOf(*owner.node)).sizes;
      box = {{-sizes[0] / 2, -sizes[1] / 2, 0},
             {sizes[0] / 2, sizes[1] / 2, 0}};
    } else {
      for (const PlacedPart& part : parts) {
        for (const auto& point : part.mesh().positions) {
          box.Add(part.part->transform.Apply(ToVec3(point)));
        }
      }
    }
    Vec3 size = box.size();
    (size.x < size.z ? size.x : size.z) = 0;
    for (double* side : {&size.x, &size.y, &size.z}) {
      *side = *side > 0 ? std::max(*side + least_ / 4, least_) : least_;
    }
    // The plate starts at the foot of the hole, so that it is never below the
    // wall.
    Vec3 centre = box.centre();
    centre.y = box.min.y + size.y / 2;
    return owner.world * Matrix::Of({.position = centre, .scale = size});
  }

  const Model& model_;
  const double least_;
  Changes& changes_;
  Topologies topologies_;
};

}  // namespace

std::vector<Lump> PrintableLumps(const Model& model,
                                 absl::Span<const PlacedPart> parts,
                                 double least, Changes& changes) {
  Thickener thickener(model, least, changes);
  while (!parts.empty() && !Work::Halted()) {
    const absl::Span<const PlacedPart> own = TakePartsOfNode(parts);
    if (!IsTerrain(own[0].node())) thickener.AddNode(own);
  }
  return std::move(thickener.lumps);
}

}  // namespace lintel::print
