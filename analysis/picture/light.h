#ifndef LINTEL_ANALYSIS_PICTURE_LIGHT_H_
#define LINTEL_ANALYSIS_PICTURE_LIGHT_H_

#include <optional>

#include "analysis/picture/stage.h"

namespace lintel::picture {

// What one ray sees. Its light is `direct + albedo * (sun + ambient)`. These
// are kept apart so that the noise of the last two can be smoothed without
// blurring textures.
struct Sample {
  Vec3 direct;
  Vec3 albedo;
  Vec3 sun;
  Vec3 ambient;
  // The opaque surface that the ray ends on. The sky has no normal.
  Vec3 point;
  Vec3 normal;
};

// Numbers from 0 to 1 that pick a sample's rays.
struct Chance {
  Vec2 in_pixel;
  // The square of a radius, and a turn, on the sun's disc and on the sky's.
  Vec2 on_sun;
  Vec2 on_sky;
  // How far the ray to the sky reaches.
  double reach;
};

// Lights a stage by a sun and a sky, over endless ground. Thread-safe.
class Daylight {
 public:
  // The sun stands behind the camera's left shoulder. Both arguments must
  // outlive this.
  Daylight(const Stage& stage, const Shot& shot);

  // Follows a ray of the camera, for a pixel that takes `share` of the
  // picture's width.
  Sample Trace(const Sightline& ray, double share, const Chance& chance) const;

 private:
  std::optional<Stage::Hit> FirstOpaque(const Sightline& ray) const;
  // Returns the share of the sun's light that reaches a point along `toward`.
  double SunAt(const Vec3& point, const Vec3& toward) const;
  Sample Shade(const Sightline& ray, const Stage::Hit& hit, const Vec3& color,
               const Chance& chance) const;

  const Stage& stage_;
  const Shot& shot_;
  // The frame whose Z points at the sun.
  Matrix sun_;
  Finish ground_;
};

}  // namespace lintel::picture

#endif  // LINTEL_ANALYSIS_PICTURE_LIGHT_H_
