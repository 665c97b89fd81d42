#ifndef LINTEL_ANALYSIS_PICTURE_LIGHT_H_
#define LINTEL_ANALYSIS_PICTURE_LIGHT_H_

#include <array>
#include <optional>

#include "analysis/picture/stage.h"

namespace lintel::picture {

// What one ray sees. Its light is `direct + albedo * ambient`. The two are kept apart
// because only `ambient` is noisy, and it can be smoothed without blurring textures.
struct Sample {
  Vec3 direct;
  Vec3 albedo;
  Vec3 ambient;
  // The opaque surface that the ray ends on. The sky has no normal.
  Vec3 point;
  Vec3 normal;
};

// Lights a stage by a sun and a sky, over endless ground. Thread-safe.
class Daylight {
 public:
  // The sun stands behind the camera's left shoulder. Both arguments must outlive
  // this.
  Daylight(const Stage& stage, const Shot& shot);

  // Follows a ray of the camera, for a pixel that takes `share` of the picture's
  // width. `chance` holds numbers from 0 to 1 that pick its rays to the sun and the
  // sky.
  Sample Trace(const Sightline& ray, double share, const std::array<double, 3>& chance) const;

 private:
  std::optional<Stage::Hit> FirstOpaque(const Sightline& ray) const;
  // Returns the share of the sun's light that reaches a point along `toward`.
  double SunAt(const Vec3& point, const Vec3& toward) const;
  Sample Shade(const Sightline& ray, const Stage::Hit& hit, const Vec3& color,
               const std::array<double, 3>& chance) const;

  const Stage& stage_;
  const Shot& shot_;
  // The frame whose Z points at the sun.
  Matrix sun_;
  Finish ground_;
};

}  // namespace lintel::picture

#endif  // LINTEL_ANALYSIS_PICTURE_LIGHT_H_
