#ifndef LINTEL_SYSTEMS_WALL_EDITS_PLAN_EDITS_H_
#define LINTEL_SYSTEMS_WALL_EDITS_PLAN_EDITS_H_

#include "kernel/scene/transaction.h"

namespace lintel {

// Turns a plan edit, such as splitting a wall, into basic edits, and stages
// them in `draft`. `edit` must be of a type that plan_edits.proto defines.
// Returns the reason if the edit is refused.
Transaction::Refusal ExpandPlanEdit(const v1::Edit& edit,
                                    Transaction::Draft& draft);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_EDITS_PLAN_EDITS_H_
