#ifndef LINTEL_ANALYSIS_VIEWPOINT_H_
#define LINTEL_ANALYSIS_VIEWPOINT_H_

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/bodies.h"

namespace lintel {

// A place from which a drawing or a picture sees the scene.
struct Viewpoint {
  // Returns the viewpoint at `origin` that looks back along `toward_viewer`.
  static Viewpoint From(const Vec3& toward_viewer, const Vec3& origin = {});

  // The rigid frame of the view, in the world. It looks along -Z, with +Y up.
  Matrix frame;
  std::string title;
  // Null unless this is a camera of the scene. The model's snapshot owns it.
  const v1::Camera* camera = nullptr;
  // True for a section, in which all that has a positive z is cut away.
  bool cuts = false;
};

// Returns the X axis of the levels, or the world's if they are not square to
// each other.
Vec2 AxisOfLevels(const std::deque<PlacedNode>& nodes);

// Returns the direction of true north, in the world's plan.
Vec2 NorthOf(const Model& model);

// Returns the viewpoint that has this name: a camera's id, a side such as
// "north", a corner such as "south-east", "top", or a section such as
// "section:x=3". A side is square to the levels of `nodes`, if they agree. The
// error for any other name lists these, after `other_names`.
absl::StatusOr<Viewpoint> FindViewpoint(std::string_view name,
                                        const Model& model,
                                        const std::deque<PlacedNode>& nodes,
                                        std::string_view other_names);

// A line in which the plane z = 0 of a view cuts a triangle, in the view's x
// and y. The triangle's outside is to the right of it.
struct CutLine {
  Vec2 from;
  Vec2 to;
  // The triangle's unit normal, in the view's frame.
  Vec3 normal;
};
// Returns the lines of a mesh, which `to_view` takes into the view's frame.
std::vector<CutLine> CutLinesOf(const Mesh& mesh, const Matrix& to_view);

// Returns the shapes in which that plane cuts a closed mesh.
std::vector<Shape> CutOf(const Mesh& solid, const Matrix& to_view);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_VIEWPOINT_H_
