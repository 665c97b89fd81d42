#include <cmath>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "kernel/geometry/outlines.h"
#include "systems/roof/join.h"
#include "systems/roof/labels.h"

namespace lintel {
namespace {

using Face = Polyhedron::Face;
using Kind = RoofLine::Kind;

// A direction that rises by less than this is level.
constexpr double kLevel = 1e-4;

// Slopes that meet only to within rounding leave steps shorter than this, in
// metres, which are no verges or abutments.
constexpr double kShortestFreeEdge = 0.002;

bool IsTop(const Face& face) { return (face.label & kTopFace) != 0; }

bool IsOwnTop(const Face& face) {
  return IsTop(face) && (face.label & (kSeniorsFace | kJuniorsFace)) == 0;
}

void AddSlopes(const Face& face, absl::Span<const Vec3> points,
               const Vec3& origin, std::vector<RoofSlope>& slopes) {
  const Vec3& first = points[face.corners.front()];
  const Vec3 right = TextureRight(face.normal);
  const Vec3 up = Cross(face.normal, right);
  Region region = {.edges = face.edges};
  region.points.reserve(face.corners.size());
  for (const uint32_t corner : face.corners) {
    const Vec3 offset = points[corner] - first;
    region.points.push_back({Dot(offset, right), Dot(offset, up)});
  }
  for (Shape& piece : PiecesOf(region)) {
    const double area = AreaOfPiece(piece);
    slopes.push_back(
        {{{right, up, face.normal}, origin + first}, std::move(piece), area});
  }
}

// Tells what kind of line runs in the direction `run` with `slope` on its left
// and `other` on its right. Returns nothing if the surface is smooth there.
std::optional<Kind> KindOfLine(const Face& slope, const Face& other,
                               const Vec3& run) {
  const Vec3 crease = Cross(slope.normal, other.normal);
  if (Length(crease) < kLevel) return std::nullopt;
  const bool outward = Dot(crease, run) > 0;
  const Vec3 along = Normalized(crease) * (outward ? 1 : -1);
  const bool level = std::abs(along.y) < kLevel;
  // How each face rises, going away from the line.
  const double rise = Cross(slope.normal, along).y;
  const double other_rise = Cross(along, other.normal).y;
  if (!IsTop(other)) {
    if (Length(run) < kShortestFreeEdge) return std::nullopt;
    if (!outward) return Kind::kAbutment;
    return level && rise > -kLevel ? Kind::kEave : Kind::kVerge;
  }
  if (outward && (slope.label & other.label & kCurvedFace) != 0) {
    return std::nullopt;
  }
  if (!level) return outward ? Kind::kHip : Kind::kValley;
  if (rise < -kLevel && other_rise < -kLevel) return Kind::kRidge;
  return rise > kLevel && other_rise > kLevel ? Kind::kValley : Kind::kBreak;
}

}  // namespace

RoofSkin TraceSkin(const Polyhedron& roofs, const Vec3& origin) {
  RoofSkin skin;
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, const Face*> slope_left_of;
  for (const Face& face : roofs.faces) {
    if (!IsOwnTop(face)) continue;
    AddSlopes(face, roofs.points, origin, skin.slopes);
    for (const auto [from, to] : face.edges) {
      slope_left_of[{face.corners[from], face.corners[to]}] = &face;
    }
  }
  for (const Face& other : roofs.faces) {
    // A line between two roofs' slopes belongs to the senior roof (see
    // labels.h).
    if (IsTop(other) && (other.label & kSeniorsFace) != 0) continue;
    for (const Edge edge : other.edges) {
      const uint32_t from = other.corners[edge.to];
      const uint32_t to = other.corners[edge.from];
      const auto slope = slope_left_of.find({from, to});
      if (slope == slope_left_of.end() || (IsOwnTop(other) && from > to)) {
        continue;
      }
      const Vec3& start = roofs.points[from];
      const Vec3& end = roofs.points[to];
      if (const auto kind = KindOfLine(*slope->second, other, end - start)) {
        skin.lines.push_back({*kind, origin + start, origin + end});
      }
    }
  }
  return skin;
}

}  // namespace lintel
