#ifndef LINTEL_SYSTEMS_WINDOW_SASHES_H_
#define LINTEL_SYSTEMS_WINDOW_SASHES_H_

#include "lintel/v1/openings.pb.h"
#include "systems/common/assembly.h"

// What fills a window's frame, for each way in which a window opens.

namespace lintel {

// The clear opening within a window's frame, centred on the window's origin.
struct Light {
  const v1::Window& window;
  // Convex and counter-clockwise.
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
