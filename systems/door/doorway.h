#ifndef LINTEL_SYSTEMS_DOOR_DOORWAY_H_
#define LINTEL_SYSTEMS_DOOR_DOORWAY_H_

#include "kernel/geometry/polygon.h"
#include "lintel/v1/openings.pb.h"
#include "systems/common/assembly.h"

// The builders for each type of door. Each Add function adds all the parts but
// the frame to an assembly.

namespace lintel {

// The clear opening inside a door frame, in the door's own coordinates.
struct Doorway {
  double width() const { return bounds.size().x; }
  double height() const { return bounds.size().y; }
  double top() const { return bounds.max.y; }
  double bottom() const { return bounds.min.y; }
  double middle() const { return bounds.centre().y; }
  double handle_y() const { return bottom() + door.handle_height(); }

  const v1::Door& door;
  // The outline as seen from the front. It is convex and counter-clockwise.
  Ring outline;
  Box bounds;
};

void AddSwinging(const Doorway& way, Assembly& parts);
void AddSliding(const Doorway& way, Assembly& parts);
void AddPocket(const Doorway& way, Assembly& parts);
void AddBarn(const Doorway& way, Assembly& parts);
void AddFolding(const Doorway& way, Assembly& parts);

void AddSectional(const Doorway& way, Assembly& parts);
void AddRollUp(const Doorway& way, Assembly& parts);
void AddTiltUp(const Doorway& way, Assembly& parts);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_DOOR_DOORWAY_H_
