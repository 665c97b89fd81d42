#ifndef LINTEL_ANALYSIS_PICTURE_STAGE_H_
#define LINTEL_ANALYSIS_PICTURE_STAGE_H_

#include <array>
#include <memory>
#include <optional>

#include "analysis/picture/finishes.h"
#include "analysis/picture/shot.h"

namespace lintel::picture {

// The triangles of a shot, indexed for rays. What is opaque is kept apart from
// what is clear, since most rays need only the first. Thread-safe.
class Stage {
 public:
  enum class Kind { kOpaque, kClear };
  struct Hit {
    double distance;
    // The unit normals of the triangle and of its shading, on the ray's side.
    Vec3 normal;
    Vec3 shading;
    bool is_front;
    const Finish* finish;
    Vec2 uv;
  };

  // The shot and the finishes must outlive this. It holds nothing if the
  // thread's Work is halted.
  Stage(const Model& model, const Shot& shot, Finishes& finishes);
  ~Stage();

  const Box3& bounds() const { return bounds_; }
  // Returns how far from a surface a ray must start to be clear of it.
  double clearance() const { return clearance_; }

  // Returns the nearest hit within `range`. Of surfaces that coincide, the same
  // one always shows: one that faces the ray, and a wall before a floor.
  std::optional<Hit> Nearest(Kind kind, const Sightline& ray,
                             Interval range) const;
  // True if something opaque lies within `reach` along the ray.
  bool Blocks(const Sightline& ray, double reach) const;

 private:
  class Layer;

  void Add(const Model& model, const Prop& prop, Finishes& finishes);
  void AddCutFaces(const Prop& prop, const Finish& finish);

  Box3 bounds_;
  double clearance_;
  std::array<std::unique_ptr<Layer>, 2> layers_;
};

}  // namespace lintel::picture

#endif  // LINTEL_ANALYSIS_PICTURE_STAGE_H_
