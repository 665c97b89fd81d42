#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

TEST(TransformTest, GroupsPassOnPositionRotationAndScale) {
  TestWorld world;
  world.Add(
      "group", "level",
      "group:{}, transform:{position:{x:1}, rotation:{y:1, w:1}, scale:{x:2}}");
  world.Add("item", "group", "item:{}, transform:{position:{x:3, y:1}}");
  EXPECT_THAT(world.PositionOf("item"), IsAt(1, 1, -6));
  EXPECT_THAT(world.Measure("item"), IsSolidOf(2));
}

TEST(TransformTest, WorldMatricesAreRedoneOnlyWhenAskedForAndStale) {
  TestWorld world;
  world.Add("a", "level", "group:{}");
  world.Add("b", "level", "group:{}");
  const auto computed_for = [&](const char* id) {
    const uint64_t before = world.matrices().computed();
    world.MatrixOf(id);
    return world.matrices().computed() - before;
  };
  EXPECT_EQ(computed_for("a"), 3);
  EXPECT_EQ(computed_for("b"), 1);
  EXPECT_EQ(computed_for("a"), 0);
  EXPECT_EQ(
      world.Edit("update:{node:{id:'building', transform:{position:{z:5}}}}")
          .changed.size(),
      1);
  EXPECT_EQ(computed_for("a"), 3);
  EXPECT_THAT(world.PositionOf("a"), IsAt(0, 0, 5));
  world.Edit("move:{id:'a', parent:''}");
  EXPECT_THAT(world.PositionOf("a"), IsAt(0, 0, 0));
}

TEST(LevelTest, RaisingALevelMovesThoseAboveAndRebuildsNothingOnThem) {
  TestWorld world;
  world.Add("cellar", "building", "level:{ordinal:-1, height:2, offset:-2}");
  world.AddWall("wall", {0, 0}, {4, 0});
  EXPECT_THAT(world.PositionOf("level"), IsAt(0, 0, 0));
  EXPECT_EQ(world.Edit("update:{node:{id:'cellar', level:{height:3}}}")
                .changed.size(),
            3)
      << "the building's stack, and the two levels";
  EXPECT_THAT(world.PositionOf("wall"), IsAt(0, 1, 0));
}

TEST(SlabTest, FloorsMeetUnderAWallAsTheirHeightsDecide) {
  TestWorld world;
  world.AddWall("wall", {4, 0}, {4, 3}, "thickness:0.2");
  world.AddSlab("west", {{0, 0}, {4, 3}});
  EXPECT_NEAR(world.Measure("west").max.x, 4.1, 1e-6);
  world.AddSlab("east", {{4.1, 0}, {8, 3}});
  EXPECT_NEAR(world.Measure("west").max.x, 4, 1e-6);
  EXPECT_NEAR(world.Measure("east").min.x, 4, 1e-6);
  world.Edit("update:{node:{id:'east', slab:{elevation:0.3, thickness:0.3}}}");
  EXPECT_NEAR(world.Measure("west").max.x, 3.9, 1e-6);
  EXPECT_NEAR(world.Measure("east").min.x, 3.9, 1e-6);
}

TEST(CeilingTest, FollowsTheSlabAboveAndCarriesItsItems) {
  TestWorld world;
  world.Add("ceiling", "level",
            "ceiling:{outline:" + PolygonJson({{0, 0}, {4, 4}}) + "}");
  world.Add("lamp", "ceiling",
            "item:{mount:'MOUNT_IN_CEILING'}, transform:{position:{x:2, z:2}}");
  EXPECT_THAT(world.PositionOf("lamp"), IsAt(2, 2.48, 2));
  EXPECT_NEAR(world.Measure("ceiling").area, 16 - 0.82 * 0.82, 1e-5);
  world.Add("upper", "building", "level:{ordinal:1}");
  world.AddSlab("above", {{1, 1}, {3, 3}}, "thickness:0.25", "upper");
  EXPECT_THAT(world.PositionOf("lamp"), IsAt(2, 2.28, 2));
}

TEST(ZoneTest, IsAFillAndABorder) {
  TestWorld world;
  world.Add("zone", "level",
            "zone:{outline:" + PolygonJson({{0, 0}, {4, 3}}) + "}");
  EXPECT_NEAR(world.Measure("zone").area, 12 + 14 * 2.3, 1e-4);
}

TEST(ItemTest, StandsOnTheHighestSlabUnlessItNamesOne) {
  TestWorld world;
  world.Add("table", "level", "item:{}, transform:{position:{x:2, z:2}}");
  world.Add("vase", "table", "item:{}, transform:{position:{y:1}}");
  world.AddSlab("floor", {{0, 0}, {4, 4}});
  world.AddSlab("deck", {{2.4, 0}, {6, 4}}, "elevation:1");
  EXPECT_THAT(world.PositionOf("vase"), IsAt(2, 2, 2));
  world.Edit("update:{node:{id:'table', item:{support:{slab:'floor'}}}}");
  EXPECT_THAT(world.PositionOf("vase"), IsAt(2, 1.05, 2));
  EXPECT_EQ(world.MeshOf("vase"), world.MeshOf("table"))
      << "equal boxes are one mesh";
}

TEST(ItemTest, StandsOutFromEitherFaceOfAWall) {
  TestWorld world;
  world.AddWall("wall", {0, 0}, {4, 0}, "thickness:0.2");
  for (const char* side : {"FRONT", "BACK"}) {
    world.Add(side, "wall",
              absl::StrCat("item:{mount:'MOUNT_WALL_", side,
                           "', size:{z:0.3}}, transform:{position:{x:3}}"));
  }
  EXPECT_THAT(world.Measure("FRONT").min, IsAt(2.5, 0, 0.1));
  EXPECT_THAT(world.Measure("BACK").max, IsAt(3.5, 1, -0.1));
}

TEST(OpeningTest, SitsInARoofSegmentsWall) {
  TestWorld world;
  world.Add("roof", "level", "roof:{}");
  world.Add("segment", "roof", "roofSegment:{}");
  world.Add(
      "window", "segment",
      "window:{roofFace:'ROOF_FACE_RIGHT'}, transform:{position:{x:1, y:2}}");
  EXPECT_THAT(world.PositionOf("window"), IsAt(4, 2, 2.05));
  EXPECT_THAT(world.MatrixOf("window").axes[2], IsAt(1, 0, 0));
}

TEST(StairTest, FlightsShareTheRiseToTheNextLevelOrADeck) {
  TestWorld world;
  world.Add("stair", "level", "stair:{}");
  world.Add("lower", "stair", "stairSegment:{}");
  world.Add("landing", "stair", "stairSegment:{landing:true, length:1}");
  world.Add("upper", "stair", "stairSegment:{attachment:'ATTACHMENT_LEFT'}");
  EXPECT_THAT(world.PositionOf("upper"), IsAt(0.5, 1.25, 3.5));
  world.Edit("update:{node:{id:'stair', stair:{deckSlab:'deck'}}}");
  world.AddSlab("deck", {{10, 0}, {14, 4}}, "elevation:1");
  EXPECT_THAT(world.PositionOf("upper"), IsAt(0.5, 0.5, 3.5));
}

}  // namespace
}  // namespace lintel
