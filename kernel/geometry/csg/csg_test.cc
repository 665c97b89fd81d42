#include "kernel/geometry/csg/csg.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>

#include "kernel/geometry/csg/oracle.h"
#include "kernel/geometry/measure.h"
#include "kernel/geometry/work.h"

namespace lintel {
namespace {

constexpr Box3 kBounds = {{-9, -9, -9}, {9, 9, 9}};

Convex Block(const Vec3& low, const Vec3& high, FaceLabel label = 0) {
  Convex sides;
  for (const Vec3& axis : Matrix().axes) {
    sides.push_back(HalfSpace::Through(high, axis, label));
    sides.push_back(HalfSpace::Through(low, axis * -1, label));
  }
  return sides;
}

// It is half a metre high, with a square base of a metre.
Convex Pyramid(const Vec3& apex, double up) {
  Convex sides = {HalfSpace::Through(apex - Vec3{0, up / 2, 0}, {0, -up, 0})};
  for (const Vec3& out :
       {Vec3{1, up, 0}, Vec3{-1, up, 0}, Vec3{0, up, 1}, Vec3{0, up, -1}}) {
    sides.push_back(HalfSpace::Through(apex, out));
  }
  return sides;
}

// Also expects a closed surface, none of whose faces is folded over.
Measures MeasuresOf(const Csg& csg, const Solid& solid) {
  const Polyhedron surface = csg.Boundary(solid);
  for (const Polyhedron::Face& face : surface.faces) {
    const auto at = [&](uint32_t i) { return surface.points[face.corners[i]]; };
    for (const auto [a, b, c] : face.triangles) {
      EXPECT_GT(Dot(Cross(at(b) - at(a), at(c) - at(a)), face.normal), -1e-9);
    }
  }
  MeshBuilder mesh;
  surface.AddTo(mesh, [](FaceLabel) { return "side"; });
  const Measures measures = Measures::Of(std::move(mesh).Build());
  EXPECT_EQ(measures.Faults(/*solid=*/false), "");
  EXPECT_EQ(measures.open_edges, 0);
  return measures;
}

class CsgTest : public ::testing::Test {
 protected:
  double VolumeOf(const Solid& solid) { return MeasuresOf(csg_, solid).volume; }

  Csg csg_{kBounds};
  const Solid cube_ = csg_.Within(Block({}, {4, 4, 4}));
};

TEST_F(CsgTest, SolidsThatOnlyTouchCombineWithoutMoving) {
  const auto with = [&](const Convex& other) {
    return VolumeOf(csg_.Union(cube_, csg_.Within(other)));
  };
  EXPECT_DOUBLE_EQ(with(Block({4, 1, 1}, {5, 2, 2})), 65) << "on a face";
  EXPECT_DOUBLE_EQ(with(Block({4, 4, 1}, {5, 5, 3})), 66) << "along an edge";
  EXPECT_DOUBLE_EQ(with(Block({4, 4, -1}, {5, 5, 0})), 65) << "at a corner";
  EXPECT_NEAR(with(Pyramid({2, 4, 2}, -1)), 64 + 1.0 / 6, 1e-9);
  EXPECT_NEAR(
      VolumeOf(csg_.Difference(cube_, csg_.Within(Pyramid({2, 4, 2}, 1)))),
      64 - 1.0 / 6, 1e-9);
}

TEST_F(CsgTest, ASolidWithItself) {
  EXPECT_DOUBLE_EQ(VolumeOf(csg_.Union(cube_, cube_)), 64);
  EXPECT_DOUBLE_EQ(VolumeOf(csg_.Intersection(cube_, cube_)), 64);
  EXPECT_TRUE(csg_.Difference(cube_, cube_).empty());
}

TEST_F(CsgTest, SplitGivesBothPartsAndOverlapNeedsVolume) {
  const auto expect = [&](const Convex& convex, double shared) {
    const Solid other = csg_.Within(convex);
    const auto [inside, outside] = csg_.Split(cube_, other);
    EXPECT_NEAR(VolumeOf(inside), shared, 1e-9);
    EXPECT_NEAR(VolumeOf(outside), 64 - shared, 1e-9);
    EXPECT_EQ(csg_.Overlap(cube_, other), shared > 0);
    EXPECT_EQ(csg_.Overlap(other, cube_), shared > 0);
  };
  expect(Block({3, 0, 0}, {8, 4, 4}), 16);
  expect(Block({1, 1, 1}, {2, 2, 2}), 1);
  expect(Block({}, {4, 4, 4}), 64);
  expect(Pyramid({2, 4, 2}, 1), 1.0 / 6);
  expect(Block({4, 0, 0}, {5, 4, 4}), 0);
  expect(Block({6, 6, 6}, {7, 7, 7}), 0);
}

TEST_F(CsgTest, FlushFacesMergeAndKeepOnlyTrueCorners) {
  const Polyhedron longer = csg_.Boundary(
      csg_.Union(cube_, csg_.Within(Block({3, 0, 0}, {8, 4, 4}))));
  EXPECT_EQ(longer.faces.size(), 6);
  EXPECT_EQ(longer.points.size(), 8);
}

TEST_F(CsgTest, FacesThatNearlyCoincideLeaveNoFilm) {
  const Solid cutter = csg_.Within(Block({1, 1, 1}, {3, 3, 4 - 3e-6}));
  EXPECT_NEAR(MeasuresOf(csg_, csg_.Difference(cube_, cutter)).area, 96 + 24,
              1e-9);
}

TEST_F(CsgTest, ACutTakesTheCuttersLabel) {
  const Polyhedron notched = csg_.Boundary(
      csg_.Difference(cube_, csg_.Within(Block({3, 3, 3}, {4, 4, 4}, 7))));
  EXPECT_EQ(std::ranges::count(notched.faces, 7, &Polyhedron::Face::label), 3);
}

TEST_F(CsgTest, WhatIsUnboundedIsClippedAndWhatIsNotFiniteIsEmpty) {
  EXPECT_NEAR(VolumeOf(csg_.Within({{{1, 1, 0}, 0}})), 18 * 18 * 9, 0.1);
  EXPECT_TRUE(csg_.Within({{{0, 1, 0}, -1e300}}).empty());
  EXPECT_TRUE(csg_.Within({{{0, 0, 0}, 1}}).empty());
  EXPECT_TRUE(csg_.Within({{{0, 1, 0}, std::nan("")}}).empty());
}

Ring Star(int corners, double inner, double outer) {
  Ring ring;
  for (int i = 0; i < corners; ++i) {
    const double angle = 2 * std::numbers::pi * i / corners;
    ring.push_back(Vec2{std::cos(angle), std::sin(angle)} *
                   (i % 2 == 0 ? outer : inner));
  }
  return ring;
}

TEST_F(CsgTest, APrismMayBeConcaveHollowAndMirrored) {
  Shape plan = {Star(200, 4, 5), {Star(60, 2, 2)}};
  std::ranges::reverse(plan.holes[0]);
  const double area = SignedArea(plan.outline) + SignedArea(plan.holes[0]);
  const Matrix mirrored = Matrix::Of(
      {.rotation = Quaternion::Turn({0.3, 1, 0.2}), .scale = {1, -1, 1}});
  for (const Matrix& placement : {Matrix(), mirrored}) {
    const Measures prism =
        MeasuresOf(csg_, csg_.Prism({plan}, {1, 3}, 0, placement));
    EXPECT_NEAR(prism.volume, 2 * area, 1e-4);
    EXPECT_EQ(prism.euler, 0);
  }
}

std::vector<ConvexFace> TrianglesOf(const Polyhedron& surface) {
  std::vector<ConvexFace> triangles;
  for (const Polyhedron::Face& face : surface.faces) {
    for (const Triangle& triangle : face.triangles) {
      ConvexFace& added = triangles.emplace_back();
      for (const uint32_t corner : triangle) {
        added.corners.push_back(surface.points[face.corners[corner]]);
      }
    }
  }
  return triangles;
}

TEST_F(CsgTest, AnOpenSurfaceStillGivesAClosedSolid) {
  std::vector<ConvexFace> faces = TrianglesOf(csg_.Boundary(cube_));
  faces.pop_back();
  EXPECT_DOUBLE_EQ(VolumeOf(csg_.Enclosed(faces)), 64);
}

TEST(CsgStopTest, GivesNothingOnceStopped) {
  std::stop_source source;
  const Work::Bounds bounds = {source.get_token()};
  const Work work(bounds);
  Csg csg(kBounds);
  const Solid a = csg.Within(Block({}, {2, 2, 2}));
  const Solid b = csg.Within(Block({1, 1, 1}, {3, 3, 3}));
  EXPECT_FALSE(csg.Boundary(csg.Union(a, b)).faces.empty());
  source.request_stop();
  EXPECT_TRUE(csg.Union(a, b).empty());
  EXPECT_TRUE(csg.Prism({{Star(100, 1, 2)}}, {0, 1}, 0).empty());
  EXPECT_TRUE(csg.Boundary(a).faces.empty());
}

// Blocks on a coarse grid, bevelled by planes through grid points, so that most
// share planes, lines or corners. Some are then moved by a tiny amount.
class RandomBooleans {
 public:
  struct Step {
    Convex operand;
    int operation;
  };

  explicit RandomBooleans(int seed) : random_(seed) {}

  std::vector<Step> Steps() {
    const Matrix common = Matrix::Of(
        {.rotation = Quaternion::Turn(Point(-1, 1) * (Between(0, 1) * 0.4))});
    std::vector<Step> steps;
    for (int i = Between(2, 6); i > 0; --i) {
      const Vec3 low = Point(-2, 0);
      Convex convex = Block(low, low + Point(1, 3));
      for (int bevels = Between(0, 3); bevels > 0; --bevels) {
        const Vec3 normal = Point(-1, 1) + Vec3{0, 2, 0};
        convex.push_back(HalfSpace::Through(low + Point(1, 2), normal));
      }
      const Matrix slip = Matrix::Of({Tiny(), Quaternion::Turn(Tiny())});
      for (HalfSpace& half : convex) half = half.Placed(common * slip);
      steps.push_back({convex, steps.empty() ? 0 : Between(0, 6) / 3});
    }
    return steps;
  }

 private:
  int Between(int least, int most) {
    return least + static_cast<int>(random_() % (most - least + 1));
  }
  Vec3 Point(int least, int most) {
    return {1.0 * Between(least, most), 1.0 * Between(least, most),
            1.0 * Between(least, most)};
  }
  Vec3 Tiny() {
    constexpr double kSizes[] = {0, 0, 0, 0, 1e-15, 1e-9, 3e-6, 1e-5, 1e-4};
    const double size = kSizes[Between(0, 8)];
    return Point(-1, 1) * size;
  }

  std::mt19937 random_;
};

Solid Evaluate(absl::Span<const RandomBooleans::Step> steps, Csg& csg) {
  Solid solid;
  for (const auto& [convex, operation] : steps) {
    const Solid operand = csg.Within(convex);
    solid = operation == 0   ? csg.Union(solid, operand)
            : operation == 1 ? csg.Difference(solid, operand)
                             : csg.Intersection(solid, operand);
  }
  return solid;
}

// Each face may move by the tolerance.
double SlackOf(const Measures& measures) { return 1e-4 + 1e-5 * measures.area; }

TEST(CsgRandomTest, ResultsAreClosedAndEncloseThemselves) {
  for (int seed = 0; seed < 5000; ++seed) {
    SCOPED_TRACE(seed);
    Csg csg(kBounds);
    const Solid solid = Evaluate(RandomBooleans(seed).Steps(), csg);
    const Measures measures = MeasuresOf(csg, solid);
    Csg again(kBounds);
    const Solid copy = again.Enclosed(TrianglesOf(csg.Boundary(solid)));
    ASSERT_NEAR(MeasuresOf(again, copy).volume, measures.volume,
                SlackOf(measures));
  }
}

TEST(CsgRandomTest, VolumesAgreeWithCgal) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const auto steps = RandomBooleans(seed).Steps();
    OracleSolid expected;
    for (const auto& [convex, operation] : steps) {
      const OracleSolid operand = OracleSolid::Within(convex, kBounds);
      expected = operation == 0   ? expected | operand
                 : operation == 1 ? expected - operand
                                  : expected & operand;
    }
    Csg csg(kBounds);
    const Measures measures = MeasuresOf(csg, Evaluate(steps, csg));
    EXPECT_NEAR(measures.volume, expected.Volume(), SlackOf(measures));
  }
}

}  // namespace
}  // namespace lintel
