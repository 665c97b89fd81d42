#include "systems/roof/segment.h"

#include <numbers>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "kernel/geometry/mesh_pool.h"
#include "systems/roof/slopes.h"

namespace lintel {
namespace {

Digest DigestOf(const v1::RoofSegment& segment,
                absl::Span<const RoofCutout> cutouts) {
  std::string bytes = absl::StrCat(segment.ByteSizeLong(), ":");
  segment.AppendToString(&bytes);
  for (const auto& [face, profile] : cutouts) {
    absl::StrAppend(&bytes, face, ",", profile.size(), ":");
    for (const Vec2 point : profile) bytes += Recipe("", point + Vec2{});
  }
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
    const v1::RoofSegment& segment, std::vector<RoofCutout> cutouts) {
  auto shape = std::make_shared<SegmentShape>();
  if (segment.has_outline()) {
    shape->hip_ = HipPlan::Of(segment);
    if (!shape->hip_) return nullptr;
    shape->bounds_ = shape->hip_->Bounds(segment);
    shape->area_ = shape->hip_->area;
  } else {
    shape->bounds_ = Slopes(segment).Bounds();
    shape->area_ = AreaOfForm(segment);
  }
  shape->digest_ = DigestOf(segment, cutouts);
  shape->segment_ = segment;
  shape->cutouts_ = std::move(cutouts);
  return shape;
}

SegmentSolids SegmentShape::Build(const Matrix& placement, Csg& csg) const {
  return hip_ ? SolidsOfHip(segment_, *hip_, placement, csg)
              : SolidsOfForm(segment_, cutouts_, placement, csg);
}

}  // namespace lintel
