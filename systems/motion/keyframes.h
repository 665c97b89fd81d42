#ifndef LINTEL_SYSTEMS_MOTION_KEYFRAMES_H_
#define LINTEL_SYSTEMS_MOTION_KEYFRAMES_H_

#include <optional>

#include "kernel/geometry/transform.h"
#include "lintel/v1/motion.pb.h"

namespace lintel {

// What a motion's keyframes give at one time.
struct Keyed {
  Transform offset;
  // How far a door or window is open, from 0 to 1. It is absent if no keyframe
  // sets it.
  std::optional<double> open;
  // True if the keyframes give the same values at every later time.
  bool finished = true;
};

// Interpolates the keyframes at `time`, which counts from the motion's start
// and must not be negative.
Keyed EvaluateKeyframes(const v1::Motion& motion, double time);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_MOTION_KEYFRAMES_H_
