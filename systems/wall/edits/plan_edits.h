#ifndef LINTEL_SYSTEMS_WALL_EDITS_PLAN_EDITS_H_
#define LINTEL_SYSTEMS_WALL_EDITS_PLAN_EDITS_H_

#include "kernel/scene/transaction.h"

namespace lintel {

// Stages in `draft` the basic edits that an edit of plan_edits.proto, such as
// splitting a wall, stands for. Returns the error if it is refused.
Transaction::Refusal ExpandPlanEdit(const v1::Edit& edit,
                                    Transaction::Draft& draft);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_EDITS_PLAN_EDITS_H_
