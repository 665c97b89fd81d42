#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numbers>

#include "kernel/geometry/centreline.h"
#include "kernel/geometry/polygon.h"
#include "kernel/geometry/transform.h"

namespace lintel {
namespace {

using std::numbers::pi;
using ::testing::ElementsAre;

TEST(QuaternionTest, QuarterYawTakesXToMinusZ) {
  EXPECT_LT(Length(Quaternion::Yaw(pi / 2).Rotate({1, 0, 0}) - Vec3{0, 0, -1}),
            1e-15);
}

TEST(QuaternionTest, EulerTurnsAboutZFirst) {
  const Vec3 turned = Quaternion::Euler({pi / 2, 0, pi / 2}).Rotate({1, 0, 0});
  EXPECT_LT(Length(turned - Vec3{0, 0, 1}), 1e-15);
}

TEST(QuaternionTest, NormalizesTinyValues) {
  EXPECT_EQ(Quaternion::Normalized(0, 1e-300, 0, 0), (Quaternion{0, 1, 0, 0}));
}

TEST(QuaternionTest, IgnoresTheSignOfZero) {
  EXPECT_EQ(Quaternion::Toward({-1, 0.0}), Quaternion::Toward({-1, -0.0}));
}

TEST(CentrelineTest, ArcPassesThroughItsEndsAndItsBulge) {
  for (const double bulge : {1.0, -1.0}) {
    const Centreline arc({1, 1}, {1, 5}, bulge);
    EXPECT_NEAR(arc.radius(), 2.5 * bulge, 1e-12);
    EXPECT_EQ(arc.At(arc.length()).point, (Vec2{4, 0}));
    const Vec2 apex = arc.ToPlan(arc.At(arc.length() / 2).point);
    EXPECT_LT(Distance(apex, {1 + bulge, 3}), 1e-12);
    EXPECT_TRUE(arc.Bounds().Grown(1e-12).Touches({apex, apex}));
    EXPECT_NEAR(arc.StationNear(arc.At(1.25).Offset(0.3)), 1.25, 1e-12);
  }
}

TEST(CentrelineTest, BulgesNoFartherThanASemicircle) {
  EXPECT_NEAR(Centreline({0, 0}, {4, 0}, 99).length(), 2 * pi, 1e-12);
}

TEST(PolygonTest, TellsConvexRings) {
  EXPECT_TRUE(IsConvex({{0, 0}, {0, 1}, {1, 1}, {1, 0}}));
  EXPECT_FALSE(IsConvex({{0, 0}, {1, 1}, {1, 0}, {0, 1}}));
  EXPECT_FALSE(IsConvex({{0, 3}, {-2, -3}, {3, 1}, {-3, 1}, {2, -3}}))
      << "a star";
}

TEST(PolygonTest, CoverSkipsHolesAndIncludesBoundaries) {
  const Shape shape = {Rectangle({4, 0}, {4, 2}), {Rectangle({4, 0}, {2, 1})}};
  EXPECT_THAT(CoveredFractions(shape, {0, 0}, {8, 0}, 1e-4),
              ElementsAre(Interval{0.25, 0.375}, Interval{0.625, 0.75}));
  for (const double y : {0.5, 1.0, 1.00005}) {
    EXPECT_THAT(CoveredFractions(shape, {0, y}, {8, y}, 1e-4),
                ElementsAre(Interval{0.25, 0.75}));
  }
}

}  // namespace
}  // namespace lintel
