#include "kernel/geometry/csg.h"

#include <gtest/gtest.h>

#include "kernel/geometry/measure.h"

namespace lintel {
namespace {

Solid Block(const Vec3& low, const Vec3& high) {
  Convex sides;
  for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    sides.push_back(HalfSpace::Through(high, axis, "side"));
    sides.push_back(HalfSpace::Through(low, axis * -1, "side"));
  }
  return Solid(sides);
}

// Half a metre high, with a square base of a metre.
Solid Pyramid(const Vec3& apex, double up) {
  Convex sides = {
      HalfSpace::Through(apex - Vec3{0, up / 2, 0}, {0, -up, 0}, "side")};
  for (const Vec3& out :
       {Vec3{1, up, 0}, Vec3{-1, up, 0}, Vec3{0, up, 1}, Vec3{0, up, -1}}) {
    sides.push_back(HalfSpace::Through(apex, out, "side"));
  }
  return Solid(sides);
}

// After a further boolean right through the place of contact, which needs a
// clean operand.
double VolumeOf(Solid& solid) {
  solid.Intersect(Block({-9, -9, -9}, {9, 9, 2}));
  MeshBuilder mesh;
  solid.AddTo(mesh);
  const Measures measures = Measures::Of(std::move(mesh).Build());
  EXPECT_EQ(measures.open_edges, 0);
  return measures.volume;
}

TEST(SolidTest, SolidsThatOnlyTouchStillCombine) {
  const auto cube = [] { return Block({}, {4, 4, 4}); };
  EXPECT_NEAR(VolumeOf(cube().Unite(Block({4, 4, 1}, {5, 5, 3}))), 33, 1e-3)
      << "along an edge";
  EXPECT_NEAR(VolumeOf(cube().Unite(Block({4, 4, -1}, {5, 5, 0}))), 33, 1e-3)
      << "at a corner";
  EXPECT_NEAR(VolumeOf(cube().Unite(Pyramid({2, 4, 2}, -1))), 32 + 1.0 / 12,
              1e-3)
      << "an apex on a face";
  EXPECT_NEAR(VolumeOf(cube().Subtract(Pyramid({2, 4, 2}, 1))), 32 - 1.0 / 12,
              1e-3)
      << "the same from within";
}

}  // namespace
}  // namespace lintel
