#include <gtest/gtest.h>

#include <numbers>

#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// The roof is 8 by 6 m at 45 degrees, and 3 m up. The underside of its ridge is
// 3.5 m above that, and its outer surface 0.15 * sqrt(2) higher.
class AccessoryTest : public ::testing::Test {
 protected:
  static constexpr double kRidge = 6.5 + 0.15 * std::numbers::sqrt2;

  AccessoryTest() {
    world_.Add("roof", "level", "roof:{}, transform:{position:{y:3}}");
    world_.Add("s", "roof", "roofSegment:{pitch:0.7853981633974483}");
  }

  TestWorld world_;
};

TEST_F(AccessoryTest, AVentSitsOnTheSlopeAndFollowsIt) {
  world_.Add("vent", "s", "boxVent:{}, transform:{position:{x:1, z:-2}}");
  EXPECT_THAT(world_.PositionOf("vent"), IsAt(1, kRidge - 2, -2));
  world_.Edit("update:{node:{id:'s', roofSegment:{wallHeight:1.5}}}");
  EXPECT_THAT(world_.PositionOf("vent"), IsAt(1, kRidge - 1, -2));
}

TEST_F(AccessoryTest, SolarModulesLieClearOfTheSlope) {
  world_.Add("panel", "s", "solarPanel:{}, transform:{position:{x:1, z:1.5}}");
  // Two rows are 3.32 m long, and their top is 0.09 m off the slope.
  const double reach = (1.66 + 0.09) / std::numbers::sqrt2;
  EXPECT_NEAR(world_.Measure("panel").max.x, 1 + 1.52, 1e-4);
  EXPECT_NEAR(world_.Measure("panel").max.y, kRidge - 1.5 + reach, 1e-4);
  EXPECT_NEAR(world_.Measure("panel").max.z, 1.5 + reach, 1e-4);
}

TEST_F(AccessoryTest, ACupolaIsUprightAndReachesDownToTheRoof) {
  world_.Add("cupola", "s", "cupola:{}");
  const Measures cupola = world_.Measure("cupola");
  EXPECT_EQ(cupola.Faults(/*solid=*/true), "");
  EXPECT_NEAR(cupola.min.z, -cupola.max.z, 1e-6);
  EXPECT_LT(cupola.min.y, kRidge - 0.4);
}

TEST_F(AccessoryTest, ARidgeVentLiesOnBothSlopes) {
  world_.Add("vent", "s", "ridgeVent:{}");
  EXPECT_EQ(world_.Measure("vent").Faults(/*solid=*/true), "");
  EXPECT_THAT(world_.Measure("vent").min, IsAt(-1, kRidge - 0.15, -0.15));
}

TEST_F(AccessoryTest, GuttersThatMeetAreMitred) {
  world_.Add("front", "s",
             "gutter:{profile:'PROFILE_BOX', length:8, hangers:false}, "
             "transform:{position:{z:3}}");
  EXPECT_NEAR(world_.Measure("front").max.x, 4, 1e-4);
  world_.Add("side", "s",
             "gutter:{profile:'PROFILE_BOX', length:6, hangers:false}, "
             "transform:{position:{x:4}, rotation:{y:1, w:1}}");
  EXPECT_NEAR(world_.Measure("front").max.x, 4.13, 1e-4);
  EXPECT_NEAR(world_.Measure("side").max.z, 3.13, 1e-4);
  world_.Edit("delete:{id:'side'}");
  EXPECT_NEAR(world_.Measure("front").max.x, 4, 1e-4);
}

TEST_F(AccessoryTest, ADownspoutRunsFromItsOutletToTheGround) {
  world_.Add(
      "gutter", "s",
      "gutter:{outlets:[{id:'o', offset:0.5}]}, transform:{position:{z:3.26}}");
  world_.Add("pipe", "s",
             "downspout:{gutter:'gutter', terminal:'TERMINAL_STRAIGHT'}");
  EXPECT_NEAR(world_.Measure("pipe").min.y, 0, 1e-4);
  EXPECT_NEAR(world_.PositionOf("pipe").x, 0.5, 1e-4);
  world_.Edit("update:{node:{id:'roof', transform:{position:{x:1, y:5}}}}");
  EXPECT_NEAR(world_.Measure("pipe").min.y, 0, 1e-4);
  EXPECT_NEAR(world_.PositionOf("pipe").x, 1.5, 1e-4);
  EXPECT_THAT(world_.Warnings(), IsEmpty());
  world_.Edit("delete:{id:'gutter'}");
  EXPECT_THAT(world_.Warnings(), ElementsAre("outlet-missing"));
}

}  // namespace
}  // namespace lintel
