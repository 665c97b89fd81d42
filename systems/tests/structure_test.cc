// Elevators, lean-tos, shaped sheds, trim profiles and fills.

#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST(ElevatorTest, ItMakesHolesBetweenTheLevelsThatItServes) {
  TestWorld world;
  world.Add("first", "building", "level:{ordinal:1}");
  world.Add("second", "building", "level:{ordinal:2}");
  for (const std::string level : {"level", "first", "second"}) {
    world.AddSlab("in-" + level, {{-3, -3}, {3, 3}}, "thickness:0.1", level);
  }
  const double whole = 3.6, pierced = whole - 2.18 * 2.18 * 0.1;
  world.Add("lift", "building", "elevator:{}");
  EXPECT_THAT(world.Measure("in-level"), IsSolidOf(whole));
  EXPECT_THAT(world.Measure("in-first"), IsSolidOf(pierced));
  EXPECT_THAT(world.Measure("in-second"), IsSolidOf(whole));
  world.Edit(
      "update:{node:{id:'lift', elevator:{fromLevel:'first', "
      "toLevel:'second'}}}");
  EXPECT_THAT(world.Measure("in-first"), IsSolidOf(whole));
  EXPECT_THAT(world.Measure("in-second"), IsSolidOf(pierced));
  EXPECT_THAT(world.Warnings(), IsEmpty());
  world.Edit("delete:{id:'second'}");
  EXPECT_THAT(world.Warnings(), ElementsAre("level-missing"));
}

TEST(LeanToTest, ItDrawsItsOwnRoofAndPostsAndFollowsItsWall) {
  TestWorld world;
  world.AddWall("wall", {0, 0}, {6, 0});
  world.Add("porch", "wall", "leanTo:{}, transform:{position:{x:3, z:0.05}}");
  const Measures porch = world.Measure("porch");
  EXPECT_EQ(porch.Faults(/*solid=*/true), "");
  EXPECT_NEAR(porch.max.x, 5.15, 1e-4);
  EXPECT_NEAR(porch.max.z, 2.8, 0.03);
  EXPECT_NEAR(porch.min.y, 0, 0.03);
  world.Edit("update:{node:{id:'wall', wall:{end:{x:0, z:6}}}}");
  EXPECT_THAT(world.PositionOf("porch"), IsAt(-0.05, 0, 3));
}

TEST(ShedTest, ItsSlopeCoversOnlyItsPiecesOrIsBent) {
  TestWorld world;
  world.Add("roof", "level", "roof:{}");
  world.Add(
      "shed", "roof",
      "roofSegment:{form:'FORM_SHED', width:4, depth:2, pitch:0.174532925, "
      "wallHeight:0, shingleThickness:0.025, leftSide:{open:true}, "
      "rightSide:{open:true}, pieces:[{points:[{x:-2,z:-1}, {x:2,z:-1}, "
      "{x:1,z:1}, {x:-2,z:1}]}]}");
  EXPECT_THAT(world.Measure("roof"),
              IsSolidOf(7 * 0.125 / std::cos(0.174532925)));
  world.Edit(
      "update:{node:{id:'shed', roofSegment:{bend:{centre:{z:-5}, radius:5}}}, "
      "mask:'roofSegment.bend,roofSegment.pieces'}");
  EXPECT_EQ(world.Measure("roof").Faults(/*solid=*/true), "");
  EXPECT_NEAR(world.Measure("roof").max.x, 2.33651, 1e-3);
  EXPECT_NEAR(world.Measure("roof").min.z, -1.31576, 1e-3);
}

TEST(TrimTest, AProfileIsMouldedInSteps) {
  TestWorld world;
  world.AddWall("wall", {0, 0}, {4, 0},
                "height:2, thickness:0.1, skirting:{height:0.12, depth:0.02, "
                "profile:[1, 0.5, 0.25]}");
  EXPECT_THAT(world.Measure("wall"),
              IsSolidOf(0.8 + 2 * 4 * 0.04 * 0.02 * 1.75));
}

TEST(FillTest, ASlabAndAWallReachDownToTheGround) {
  TestWorld world;
  world.AddSlab("deck", {{0, 0}, {4, 4}},
                "elevation:1, thickness:0.2, fillsToGround:true");
  EXPECT_THAT(world.Measure("deck"), IsSolidOf(16));
  world.AddWall(
      "wall", {0, 6}, {4, 6},
      "height:2, thickness:0.1, support:{offset:0.5}, fillsToGround:true");
  EXPECT_THAT(world.Measure("wall"), IsSolidOf(0.8));
  world.Add("site", "",
            "site:{terrain:{spacing:10, columns:2, heights:[-1, -1, -1, -1]}}");
  world.Edit("move:{id:'building', parent:'site'}");
  EXPECT_NEAR(world.Measure("deck").min.y, -1, 1e-4);
  EXPECT_NEAR(world.Measure("wall").min.y, -1, 1e-4);
}

}  // namespace
}  // namespace lintel
