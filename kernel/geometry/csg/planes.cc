#include "kernel/geometry/csg/planes.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernel/geometry/region.h"

namespace lintel::csg {
namespace {

using Int128 = __int128;
using Int192 = _BitInt(192);
using IntVector = std::array<int64_t, 3>;

// A unit normal is scaled by the first, and an offset of one radius by the
// second, to become integers.
constexpr double kNormalScale = 0x1p30;
constexpr double kOffsetScale = 0x1p60;

// Doubles place a vertex to within 2^-40 radii if the determinant of its
// normals is at least this.
constexpr double kWellConditioned = 0x1p-6;
constexpr double kErrorInRadii = 0x1p-38;

// The keys of two planes that count as one differ by less than this.
constexpr double kKeySlack = 1.0 / 16;

constexpr PlaneId kNoPlane = UINT32_MAX;

IntVector CrossOf(const IntVector& a, const IntVector& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
          a[0] * b[1] - a[1] * b[0]};
}

Int128 DotOf(const IntVector& a, const IntVector& b) {
  return Int128{a[0]} * b[0] + Int128{a[1]} * b[1] + Int128{a[2]} * b[2];
}

template <typename Integer>
int SignOf(Integer value) {
  return (value > 0) - (value < 0);
}

double Largest(const Vec3& v) {
  return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}

// Rounds to the nearest multiple of 1 / `scale`, with no negative zero.
double RoundTo(double value, double scale) {
  return static_cast<double>(std::llrint(value * scale)) / scale;
}

}  // namespace

struct Planes::Integers {
  IntVector normal;
  int64_t offset;
};

Planes::Planes(const Box3& bounds)
    : origin_(bounds.centre()),
      tolerance_(
          FeatureSizeAt(std::max(Largest(bounds.min), Largest(bounds.max)))) {
  const Vec3 half = bounds.Grown(2 * tolerance_).size() * 0.5;
  radius_ = std::ldexp(2, std::ilogb(Largest(half)));
  error_ = radius_ * kErrorInRadii;
  equations_.reserve(256);
  earlier_.reserve(128);
  latest_.reserve(112);
  for (const Vec3& axis : Matrix().axes) {
    for (const double sign : {-1, 1}) Insert({axis * sign, Dot(axis, half)});
  }
}

std::optional<PlaneId> Planes::Add(const HalfSpace& half) {
  const double scale = 1 / Length(half.normal);
  const Vec3 normal = half.normal * scale;
  const double offset = half.offset * scale - Dot(normal, origin_);
  if (!(scale > 0) || !std::isfinite(scale + offset)) return std::nullopt;
  // A plane two radii away misses the bounds, as does any beyond it.
  const Equation equation = {normal,
                             std::clamp(offset, -2 * radius_, 2 * radius_)};
  const std::optional<PlaneId> known = Find(equation);
  return known ? *known : Insert(equation);
}

double Planes::KeyOf(const Equation& equation) const {
  const double mixed =
      Dot(equation.normal, {0.53, 0.71, 0.37}) * radius_ + equation.offset;
  return std::abs(mixed) * kKeySlack / tolerance_;
}

std::optional<PlaneId> Planes::Find(const Equation& equation) const {
  const double key = KeyOf(equation);
  PlaneId earliest = kNoPlane;
  for (auto cell = static_cast<int64_t>(key - kKeySlack);
       cell <= static_cast<int64_t>(key + kKeySlack); ++cell) {
    const auto entry = latest_.find(cell);
    if (entry == latest_.end()) continue;
    for (PlaneId id = entry->second; id != kNoPlane; id = earlier_[id / 2]) {
      const PlaneId side =
          id + (Dot(equations_[id].normal, equation.normal) < 0);
      const Vec3 tilt = equations_[side].normal - equation.normal;
      const double apart =
          (std::abs(tilt.x) + std::abs(tilt.y) + std::abs(tilt.z)) * radius_ +
          std::abs(equations_[side].offset - equation.offset);
      if (apart < tolerance_) earliest = std::min(earliest, side);
    }
  }
  return earliest == kNoPlane ? std::nullopt : std::optional(earliest);
}

PlaneId Planes::Insert(const Equation& equation) {
  const Vec3& n = equation.normal;
  const Equation rounded = {
      {RoundTo(n.x, kNormalScale), RoundTo(n.y, kNormalScale),
       RoundTo(n.z, kNormalScale)},
      RoundTo(equation.offset, kOffsetScale / radius_)};
  const PlaneId id = equations_.size();
  equations_.push_back(rounded);
  equations_.push_back({rounded.normal * -1, -rounded.offset});
  PlaneId& latest =
      latest_.try_emplace(static_cast<int64_t>(KeyOf(rounded)), kNoPlane)
          .first->second;
  earlier_.push_back(std::exchange(latest, id));
  return id;
}

Planes::Integers Planes::IntegersOf(PlaneId plane) const {
  const auto& [normal, offset] = equations_[plane];
  const Vec3 n = normal * kNormalScale;
  return {{static_cast<int64_t>(n.x), static_cast<int64_t>(n.y),
           static_cast<int64_t>(n.z)},
          static_cast<int64_t>(offset * (kOffsetScale / radius_))};
}

Vec3 Planes::Meet(const Triple& vertex) const {
  const Equation& a = equations_[vertex[0]];
  const Equation& b = equations_[vertex[1]];
  const Equation& c = equations_[vertex[2]];
  const Vec3 bc = Cross(b.normal, c.normal);
  const double volume = Dot(a.normal, bc);
  if (std::abs(volume) < kWellConditioned) return MeetExactly(vertex);
  return (bc * a.offset + Cross(c.normal, a.normal) * b.offset +
          Cross(a.normal, b.normal) * c.offset) *
         (1 / volume);
}

// By Cramer's rule. Cross products take 61 bits, and numerators 124.
Vec3 Planes::MeetExactly(const Triple& vertex) const {
  const Integers a = IntegersOf(vertex[0]);
  const Integers b = IntegersOf(vertex[1]);
  const Integers c = IntegersOf(vertex[2]);
  const IntVector bc = CrossOf(b.normal, c.normal);
  const IntVector ca = CrossOf(c.normal, a.normal);
  const IntVector ab = CrossOf(a.normal, b.normal);
  const auto numerator = [&](int i) {
    return static_cast<double>(
        DotOf({a.offset, b.offset, c.offset}, {bc[i], ca[i], ab[i]}));
  };
  return Vec3{numerator(0), numerator(1), numerator(2)} *
         (radius_ * kNormalScale / kOffsetScale /
          static_cast<double>(DotOf(a.normal, bc)));
}

int Planes::Handedness(const Triple& planes) const {
  return SignOf(DotOf(
      IntegersOf(planes[0]).normal,
      CrossOf(IntegersOf(planes[1]).normal, IntegersOf(planes[2]).normal)));
}

// The vertex's distance beyond the plane, times the determinant of its three
// normals, is a sum of the four offsets, each with a minor as its weight.
int Planes::Side(const Triple& vertex, PlaneId plane) const {
  if (Coplanar(vertex[0], plane) || Coplanar(vertex[1], plane) ||
      Coplanar(vertex[2], plane)) {
    return 0;
  }
  const std::array ids = {vertex[0], vertex[1], vertex[2], plane};
  const Integers a = IntegersOf(ids[0]);
  const Integers b = IntegersOf(ids[1]);
  const Integers c = IntegersOf(ids[2]);
  const Integers d = IntegersOf(ids[3]);
  const IntVector ab = CrossOf(a.normal, b.normal);
  const IntVector cd = CrossOf(c.normal, d.normal);
  const std::array minors = {DotOf(b.normal, cd), -DotOf(a.normal, cd),
                             DotOf(d.normal, ab), -DotOf(c.normal, ab)};
  int sign =
      SignOf(Int192{minors[0]} * a.offset + Int192{minors[1]} * b.offset +
             Int192{minors[2]} * c.offset + Int192{minors[3]} * d.offset);
  // In a tie, each plane's even side has grown by an infinitesimal, and a later
  // plane's dwarfs an earlier one's. The last minor is never zero.
  if (sign == 0) {
    int latest = 3;
    for (int i = 0; i < 3; ++i) {
      if (minors[i] != 0 && ids[i] > ids[latest]) latest = i;
    }
    sign = SignOf(minors[latest]) * (IsReversed(ids[latest]) ? -1 : 1);
  }
  return sign * -SignOf(minors[3]);
}

}  // namespace lintel::csg
