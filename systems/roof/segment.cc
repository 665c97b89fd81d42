#include "systems/roof/segment.h"

#include <array>
#include <numbers>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "kernel/geometry/mesh_pool.h"
#include "systems/roof/shed.h"
#include "systems/roof/slopes.h"

namespace lintel {
namespace {

// Returns the bytes of all that walls decide in an outline that follows them.
std::string RecipeOf(const RoofOutline& outline) {
  std::string bytes = Recipe("", outline.origin + Vec2{});
  bytes += Recipe("", outline.usual.half_thickness);
  for (const auto& [from, to, profile, previous, next] : outline.edges) {
    bytes +=
        Recipe("", std::array{from.x + 0.0, from.y + 0.0, profile.steepness(),
                              profile.half_thickness, profile.overhang,
                              profile.drop, static_cast<double>(next)});
  }
  return bytes;
}

Digest DigestOf(const v1::RoofSegment& segment,
                absl::Span<const RoofCutout> cutouts,
                const RoofOutline* outline) {
  std::string bytes = absl::StrCat(segment.ByteSizeLong(), ":");
  segment.AppendToString(&bytes);
  for (const auto& [face, profile] : cutouts) {
    absl::StrAppend(&bytes, face, ",", profile.size(), ":");
    for (const Vec2 point : profile) bytes += Recipe("", point + Vec2{});
  }
  if (segment.follows_walls()) bytes += RecipeOf(*outline);
  return lintel::DigestOf(bytes);
}

double AreaOfForm(const v1::RoofSegment& segment) {
  if (segment.form() != v1::RoofSegment::FORM_CONICAL) {
    return segment.width() * segment.depth();
  }
  const Interval whole = {0, 2 * std::numbers::pi};
  return SectorOf(segment).value_or(whole).length() * segment.width() *
         segment.width() / 8;
}

}  // namespace

std::shared_ptr<const SegmentShape> SegmentShape::Of(
    const v1::RoofSegment& segment, std::vector<RoofCutout> cutouts,
    const OutsideWalls* walls) {
  auto shape = std::make_shared<SegmentShape>();
  if (HasOutline(segment)) {
    shape->hip_ = HipPlan::Of(segment, walls);
    if (!shape->hip_) return nullptr;
    shape->bounds_ = shape->hip_->Bounds(segment);
    shape->area_ = shape->hip_->outline.area;
  } else {
    shape->bounds_ = IsShapedShed(segment) ? BoundsOfShapedShed(segment)
                                           : Slopes(segment).Bounds();
    shape->area_ = AreaOfForm(segment);
  }
  shape->digest_ = DigestOf(segment, cutouts, shape->outline());
  shape->segment_ = segment;
  shape->cutouts_ = std::move(cutouts);
  return shape;
}

SegmentSolids SegmentShape::Build(const Matrix& placement, Csg& csg) const {
  if (hip_) return SolidsOfHip(segment_, *hip_, placement, csg);
  return IsShapedShed(segment_)
             ? SolidsOfShapedShed(segment_, placement, csg)
             : SolidsOfForm(segment_, cutouts_, placement, csg);
}

}  // namespace lintel
