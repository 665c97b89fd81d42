#ifndef LINTEL_FORMATS_ANSWERS_TAKEOFF_H_
#define LINTEL_FORMATS_ANSWERS_TAKEOFF_H_

#include "formats/answers/survey.h"

namespace lintel {

// The figures of one thing, as docs/answers.md defines them. Zero for those
// that its kind does not have.
struct Takeoff {
  double length = 0;
  double gross_area = 0;
  double net_area = 0;
  double volume = 0;
  // The clear height of a room.
  double height = 0;
};

// A wall's trims are no part of it.
Takeoff TakeoffOf(const PlacedNode& placed, const Survey& survey,
                  Volumes& volumes);
Takeoff TakeoffOfRoom(const v1::Room& room, const PlacedNode& level);

double AreaOf(const Mesh& mesh, const Mesh::Section& section,
              const Matrix& placement);

}  // namespace lintel

#endif  // LINTEL_FORMATS_ANSWERS_TAKEOFF_H_
