#ifndef LINTEL_ANALYSIS_ROOMS_H_
#define LINTEL_ANALYSIS_ROOMS_H_

#include <vector>

#include "analysis/model.h"

namespace lintel {

// Returns the rooms of a level, or of the level that it is a copy of, whether
// or not the scene has them switched on. They are in order of their centres' z,
// and then of x. They last as long as the model's snapshot.
std::vector<const v1::Node*> RoomsOn(const Model& model,
                                     const ModelNode& level);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_ROOMS_H_
