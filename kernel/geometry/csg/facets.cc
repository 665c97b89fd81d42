#include "kernel/geometry/csg/facets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace lintel::csg {

Box3 Facets::BoundsOf(const Facet& facet) const {
  Box3 bounds;
  for (const Corner& corner : CornersOf(facet)) bounds.Add(corner.point);
  return bounds;
}

Corner* Facets::Reserve(uint32_t count) {
  if (used_ + count > corners_.size()) {
    corners_.resize(std::max<size_t>(2 * (used_ + count), 512));
  }
  return corners_.data() + used_;
}

Facet Facets::Finish(Facet like, const Corner* end) {
  like.first_corner = std::exchange(used_, end - corners_.data());
  like.corner_count = used_ - like.first_corner;
  return like;
}

void Facets::ReleaseAllBut(uint32_t mark, absl::Span<Facet> kept) {
  if (kept.size() > 1) std::ranges::sort(kept, {}, &Facet::first_corner);
  Release(mark);
  for (Facet& facet : kept) {
    Corner* out = Reserve(0);
    for (const Corner& corner : CornersOf(facet)) *out++ = corner;
    facet = Finish(facet, out);
  }
}

// The four bounds that the plane is most nearly square to cut a parallelogram
// from it.
Facet Facets::WholeSection(PlaneId plane, FaceLabel label) {
  const Vec3& normal = planes_[Unsigned(plane)].normal;
  const std::array n = {normal.x, normal.y, normal.z};
  const int axis =
      std::ranges::max_element(n, {}, [](double v) { return std::abs(v); }) -
      n.begin();
  int u = (axis + 1) % 3;
  int v = (axis + 2) % 3;
  if (n[axis] < 0) std::swap(u, v);
  const std::array edges = {Planes::Bound(u, true), Planes::Bound(v, true),
                            Planes::Bound(u, false), Planes::Bound(v, false)};
  Corner* out = Reserve(4);
  for (int i = 0; i < 4; ++i) {
    *out++ = {planes_.Meet({plane, edges[(i + 3) % 4], edges[i]}), edges[i]};
  }
  return Finish({plane, label}, out);
}

std::optional<Facet> Facets::Section(PlaneId plane, FaceLabel label,
                                     absl::Span<const PlaneId> cell) {
  const uint32_t start = mark();
  Facet facet = WholeSection(plane, label);
  for (const PlaneId other : cell) {
    if (other == plane) continue;
    const Position position =
        other == Opposite(plane) ? Position::kOutside : Locate(facet, other);
    if (position == Position::kOutside) {
      Release(start);
      return std::nullopt;
    }
    if (position == Position::kInside) continue;
    facet = Split(facet, other).inside;
    ReleaseAllBut(start, {&facet, 1});
  }
  return facet;
}

int Facets::SideOf(const Facet& facet, uint32_t corner, PlaneId plane) const {
  const absl::Span<const Corner> corners = CornersOf(facet);
  const double distance = planes_[plane].At(corners[corner].point);
  if (std::abs(distance) > planes_.error()) return distance > 0 ? 1 : -1;
  const Corner& before = corners[(corner == 0 ? corners.size() : corner) - 1];
  return planes_.Side({facet.plane, before.edge, corners[corner].edge}, plane);
}

Facets::Position Facets::Locate(const Facet& facet, PlaneId plane) const {
  const Planes::Equation& equation = planes_[plane];
  double least = Box::kFar;
  double most = -Box::kFar;
  for (const Corner& corner : CornersOf(facet)) {
    const double distance = equation.At(corner.point);
    least = std::min(least, distance);
    most = std::max(most, distance);
  }
  const double error = planes_.error();
  if (most < -error) return Position::kInside;
  if (least > error) return Position::kOutside;
  if (least < -error && most > error) return Position::kAcross;

  for (const Corner& corner : CornersOf(facet)) {
    if (corner.edge == plane) return Position::kInside;
    if (corner.edge == Opposite(plane)) return Position::kOutside;
  }
  const int side = SideOf(facet, 0, plane);
  for (uint32_t i = 1; i < facet.corner_count; ++i) {
    if (SideOf(facet, i, plane) != side) return Position::kAcross;
  }
  return side > 0 ? Position::kOutside : Position::kInside;
}

// No corner is on the plane, so it crosses just two edges: one on the way out,
// and one on the way back in.
Facets::Halves Facets::Split(const Facet& facet, PlaneId plane) {
  const uint32_t count = facet.corner_count;
  uint32_t leaving = 0;
  uint32_t entering = 0;
  int side = SideOf(facet, 0, plane);
  for (uint32_t i = count; i-- > 0;) {
    const int next = std::exchange(side, SideOf(facet, i, plane));
    if (side != next) (side < 0 ? leaving : entering) = i;
  }
  Corner* out = Reserve(count + 4);
  const Corner* const corners = CornersOf(facet).data();
  const Vec3 exit = planes_.Meet({facet.plane, corners[leaving].edge, plane});
  const Vec3 entry = planes_.Meet({facet.plane, corners[entering].edge, plane});
  const auto half = [&](uint32_t from, const Vec3& start, uint32_t to,
                        const Corner& cut) {
    *out++ = {start, corners[from].edge};
    while (from != to) {
      from = from + 1 == count ? 0 : from + 1;
      *out++ = corners[from];
    }
    *out++ = cut;
    return Finish(facet, out);
  };
  return {half(entering, entry, leaving, {exit, plane}),
          half(leaving, exit, entering, {entry, Opposite(plane)})};
}

}  // namespace lintel::csg
