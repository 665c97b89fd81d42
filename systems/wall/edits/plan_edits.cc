#include "systems/wall/edits/plan_edits.h"

#include "systems/wall/edits/plan.h"

namespace lintel {

Transaction::Refusal ExpandPlanEdit(const v1::Edit& edit,
                                    Transaction::Draft& draft) {
  if (edit.has_move_junction()) {
    return plan::MoveJunction(edit.move_junction(), draft);
  }
  if (edit.has_split_wall()) return plan::SplitWall(edit.split_wall(), draft);
  if (edit.has_merge_walls()) {
    return plan::MergeWalls(edit.merge_walls(), draft);
  }
  if (edit.has_insert_wall()) {
    return plan::InsertWall(edit.insert_wall(), draft);
  }
  return plan::MakeRoom(edit.make_room(), draft);
}

}  // namespace lintel
