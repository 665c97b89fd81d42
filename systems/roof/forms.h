#ifndef LINTEL_SYSTEMS_ROOF_FORMS_H_
#define LINTEL_SYSTEMS_ROOF_FORMS_H_

#include "absl/types/span.h"
#include "lintel/v1/roofs.pb.h"
#include "systems/opening/mount.h"
#include "systems/roof/solids.h"

namespace lintel {

// Builds a segment that has no `outline`, with its trims and openings cut.
SegmentSolids SolidsOfForm(const v1::RoofSegment& segment,
                           absl::Span<const RoofCutout> cutouts,
                           const Matrix& placement, Csg& csg);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_FORMS_H_
