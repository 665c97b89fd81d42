#ifndef LINTEL_FORMATS_PASCAL_STOPPED_WALLS_H_
#define LINTEL_FORMATS_PASCAL_STOPPED_WALLS_H_

#include "kernel/scene/diagnostic.h"
#include "kernel/schedule/engine.h"

namespace lintel::pascal {

// Warns of the walls that have no `top` and that a roof stops, since the editor
// draws them through it. No field shows that loss, so this builds the scene's
// walls and roofs, unless every roof stands clear above the walls.
void ReportStoppedWalls(const Engine& engine, const v1::Scene& scene,
                        Diagnostics& warnings);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_STOPPED_WALLS_H_
