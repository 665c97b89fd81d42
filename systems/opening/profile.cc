#include "systems/opening/profile.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lintel {
namespace {

constexpr int kArchChords = 32;
constexpr int kCornerChords = 12;

enum Corner { kBottomLeft, kBottomRight, kTopRight, kTopLeft };

// Shrinks the radii together until each two fit the side between them.
void FitRadii(OpeningOutline& outline) {
  double factor = 1;
  for (int side = 0; side < 4; ++side) {
    const double both = outline.radii[side] + outline.radii[(side + 1) % 4];
    const double length = side % 2 == 0 ? outline.size.x : outline.size.y;
    if (both > length) factor = std::min(factor, length / both);
  }
  for (double& radius : outline.radii) radius *= factor;
}

template <typename Opening>
OpeningOutline OutlineOf(const Opening& opening, bool round_bottom) {
  OpeningOutline outline = {{opening.width(), opening.height()}};
  if (opening.shape() == v1::OPENING_SHAPE_ARCH) {
    outline.arch =
        std::min(std::max(opening.arch_height(), 0.01), opening.height());
  } else if (opening.shape() == v1::OPENING_SHAPE_ROUNDED) {
    outline.radii.fill(opening.corner_radius());
    if (opening.has_corner_radii()) {
      const v1::CornerRadii& radii = opening.corner_radii();
      outline.radii = {radii.bottom_left(), radii.bottom_right(),
                       radii.top_right(), radii.top_left()};
    }
    if (!round_bottom) {
      outline.radii[kBottomLeft] = outline.radii[kBottomRight] = 0;
    }
    FitRadii(outline);
    outline.reveal = std::min(opening.reveal(),
                              std::max(0.45 * opening.corner_radius(), 0.001));
  }
  return outline;
}

// Appends an arch from right to left, in equal steps of x.
void AddArch(Vec2 half, double rise, Ring& ring) {
  for (int i = 0; i <= kArchChords; ++i) {
    const double x = 1 - 2.0 * i / kArchChords;
    ring.push_back({half.x * x, half.y - rise + rise * std::sqrt(1 - x * x)});
  }
}

void AddCorner(Vec2 half, int corner, double radius, Ring& ring) {
  constexpr std::array<Vec2, 4> kSigns = {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
  constexpr std::array<Vec2, 4> kEntries = {{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
  const Vec2 centre = {kSigns[corner].x * (half.x - radius),
                       kSigns[corner].y * (half.y - radius)};
  for (int i = 0; i <= (radius > 0 ? kCornerChords : 0); ++i) {
    const double angle = std::numbers::pi / 2 * i / kCornerChords;
    ring.push_back(centre +
                   Turned(Vec2{std::cos(angle), std::sin(angle)} * radius,
                          kEntries[corner]));
  }
}

}  // namespace

OpeningOutline OpeningOutline::Of(const v1::Door& door) {
  return OutlineOf(door, /*round_bottom=*/false);
}

OpeningOutline OpeningOutline::Of(const v1::Window& window) {
  return OutlineOf(window, /*round_bottom=*/true);
}

Ring OpeningOutline::Trace() const {
  Ring ring;
  ring.reserve(4);
  for (int corner = 0; corner < (arch > 0 ? kTopRight : 4); ++corner) {
    AddCorner(size / 2, corner, radii[corner], ring);
  }
  if (arch > 0) AddArch(size / 2, arch, ring);
  return ring;
}

OpeningOutline OpeningOutline::Shrunk(double margin) const {
  OpeningOutline inner = {size - Vec2{2 * margin, 2 * margin}, 0, radii};
  if (arch > margin) inner.arch = std::min(arch - margin, inner.size.y);
  for (double& radius : inner.radii) radius = std::max(radius - margin, 0.0);
  if (std::min(inner.size.x, inner.size.y) > 0) FitRadii(inner);
  return inner;
}

OpeningOutline OpeningOutline::Hole(double thickness) const {
  const double margin = std::min(reveal, std::max(0.45 * thickness, 0.001));
  OpeningOutline hole = {size + Vec2{2 * margin, 2 * margin}, arch, radii};
  for (double& radius : hole.radii) radius += radius > 0 ? margin : 0;
  return hole;
}

Ring Undercut(Ring hole) {
  constexpr double kOnBase = 0.005;
  constexpr double kUndercut = 0.02;
  for (Vec2& point : hole) {
    if (point.y < kOnBase) point.y -= kUndercut;
  }
  return hole;
}

Ring PlaceHole(const OpeningOutline& hole, Vec2 centre, const Vec3& scale) {
  Ring ring = hole.Trace();
  for (Vec2& point : ring) {
    point = centre + Vec2{point.x * scale.x, point.y * std::abs(scale.y)};
  }
  if (hole.radii[kBottomLeft] == 0 && hole.radii[kBottomRight] == 0) {
    return Undercut(std::move(ring));
  }
  return ring;
}

}  // namespace lintel
