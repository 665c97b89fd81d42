#ifndef LINTEL_SYSTEMS_WALL_FITTING_H_
#define LINTEL_SYSTEMS_WALL_FITTING_H_

#include <optional>

#include "absl/types/span.h"
#include "systems/wall/end_cut.h"

// How walls are cut at a junction where some wall has layers or is given by a
// face. Mitring them all toward the hub would drive a partition through the
// layers of an outside wall. So the two *main* arms are mitred as if they were
// alone, and the others stop at their faces. The main arms are those of a wall
// that passes through, or else the thickest two. Ties go to a pair with like
// layers, and then to the straightest.
//
// In both functions, `arms` are in counter-clockwise order.

namespace lintel {

// Returns the cut of `arms[own]` if it is a main arm. It bends so that the
// boundaries of like layers meet.
std::optional<EndCut> MainMitre(absl::Span<const WallArm> arms, size_t own);

// Returns the cut of any arm. There must be at least two.
EndCut FittedCut(absl::Span<const WallArm> arms, size_t own);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_FITTING_H_
