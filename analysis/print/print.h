#ifndef LINTEL_ANALYSIS_PRINT_PRINT_H_
#define LINTEL_ANALYSIS_PRINT_PRINT_H_

#include <array>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "kernel/geometry/triangulate.h"
#include "lintel/v1/format.pb.h"

namespace lintel::print {

// A closed solid for a 3D printer, in millimetres with Z up. Each edge is in
// exactly two triangles, and no two points are equal.
struct PrintedSolid {
  std::string name;
  std::vector<std::array<float, 3>> points;
  std::vector<Triangle> triangles;
};

// Returns a solid for each detached building, at the options' scale or else at
// 1:`usual_ratio`. With `options.stack` there is one for each of its levels,
// side by side. Each stands on the plane z = 0, and together they start at the
// origin. `warnings` names what was thickened, left out or braced. Fails for
// options out of range, beyond 2 million triangles, and if the thread's Work is
// halted.
absl::StatusOr<std::vector<PrintedSolid>> MakePrint(
    const Model& model, const v1::ExportOptions& options, double usual_ratio,
    Diagnostics& warnings);

}  // namespace lintel::print

#endif  // LINTEL_ANALYSIS_PRINT_PRINT_H_
