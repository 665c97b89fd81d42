#ifndef LINTEL_ANALYSIS_PICTURE_SHOT_H_
#define LINTEL_ANALYSIS_PICTURE_SHOT_H_

#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/viewpoint.h"

namespace lintel::picture {

// A half-line, whose direction is of unit length.
struct Sightline {
  Vec3 At(double distance) const { return origin + direction * distance; }

  Vec3 origin;
  Vec3 direction;
};

// Says which ray each point of a picture looks along.
struct Camera {
  // Returns the ray of a point, whose x and y run from 0 to 1 from the top
  // left.
  Sightline RayAt(Vec2 point) const;
  // Returns how wide the whole picture is at a distance along a ray.
  double WidthAt(double distance) const {
    return window.size().x * (is_perspective ? distance : 1);
  }

  // It looks along the frame's -Z.
  Matrix frame;
  // What the picture shows of the plane z = -1, or without perspective, of any.
  Box window;
  bool is_perspective = true;
  Interval range = {0, 1e7};
};

// A part that is in a picture.
struct Prop {
  PlacedPart part;
  // If it is set, the part is cut away where this frame has a positive z.
  std::optional<Matrix> to_cut;
};

// What one picture shows, and from where.
struct Shot {
  // Sets up the view with this name, for a picture whose width is `aspect`
  // times its height. Besides those of FindViewpoint there is "above", which
  // shows each building's top level with its roof off. A view that is no camera
  // is framed to fit the buildings. `nodes` must outlive the result.
  static absl::StatusOr<Shot> Of(const Model& model,
                                 const std::deque<PlacedNode>& nodes,
                                 std::string_view view, double aspect);

  std::vector<Prop> props;
  // Holds the parts that are not the model's own.
  std::deque<Part> gables;
  Camera camera;
  // The height of the endless ground.
  double ground = 0;
  // True for a building that is cut open. It stands on a table, and not on
  // grass.
  bool is_cutaway = false;
};

}  // namespace lintel::picture

#endif  // LINTEL_ANALYSIS_PICTURE_SHOT_H_
