#ifndef LINTEL_SYSTEMS_MOTION_KEYFRAMES_H_
#define LINTEL_SYSTEMS_MOTION_KEYFRAMES_H_

#include <optional>

#include "kernel/geometry/transform.h"
#include "lintel/v1/motion.pb.h"

namespace lintel {

// What a motion's keyframes give at one time.
struct Keyed {
  Transform offset;
  // Absent if no keyframe sets it.
  std::optional<double> open;
  // Whether they give the same at every later time.
  bool finished = true;
};

// `time` counts from the motion's start, and is not negative.
Keyed EvaluateKeyframes(const v1::Motion& motion, double time);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_MOTION_KEYFRAMES_H_
