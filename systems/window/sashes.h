#ifndef LINTEL_SYSTEMS_WINDOW_SASHES_H_
#define LINTEL_SYSTEMS_WINDOW_SASHES_H_

#include "lintel/v1/openings.pb.h"
#include "systems/common/assembly.h"

// The builders for each type of window. Each Add function adds the sashes and
// glass that fill the frame to an assembly.

namespace lintel {

// The clear opening within a window's frame, centred on the window's origin.
struct Light {
  const v1::Window& window;
  // The outline as seen from the front. It is convex and counter-clockwise.
  Ring outline;
  Vec2 size;
};

void AddFixedPanes(const Light& light, Assembly& parts);
void AddCasement(const Light& light, Assembly& parts);
void AddAwningOrHopper(const Light& light, Assembly& parts);
void AddLouvres(const Light& light, Assembly& parts);
void AddSlidingPanes(const Light& light, Assembly& parts);
void AddHungSashes(const Light& light, Assembly& parts);
void AddBay(const Light& light, Assembly& parts);
void AddBow(const Light& light, Assembly& parts);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WINDOW_SASHES_H_
