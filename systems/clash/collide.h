#ifndef LINTEL_SYSTEMS_CLASH_COLLIDE_H_
#define LINTEL_SYSTEMS_CLASH_COLLIDE_H_

#include "systems/clash/body.h"

namespace lintel {

// True if `own` reaches further than `tolerance` into `other`, whose frame is
// `lift` above its own. Only `other` may be a roof.
//
// A seat may be pushed under a table. A wall or a column is built into a roof's
// deck, and so collides only if it comes out through the shingles.
bool Collide(const Body& own, const Body& other, double lift, double tolerance);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_CLASH_COLLIDE_H_
