#ifndef LINTEL_SYSTEMS_WALL_EDITS_PLAN_EDITS_H_
#define LINTEL_SYSTEMS_WALL_EDITS_PLAN_EDITS_H_

#include "kernel/scene/transaction.h"

namespace lintel {

// The expander for the edits of plan_edits.proto.
Transaction::Refusal ExpandPlanEdit(const v1::Edit& edit,
                                    Transaction::Draft& draft);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_EDITS_PLAN_EDITS_H_
