#include <gtest/gtest.h>

#include <string>

#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// Adds a run with two modules, each 0.6 m wide, whose ids end in 1 and 2.
void AddRun(TestWorld& world, const std::string& id,
            const std::string& pose = "") {
  world.Add(id, "level", "cabinet:{}, transform:{" + pose + "}");
  world.Add(id + "1", id,
            "cabinetModule:{width:0.6}, transform:{position:{x:-0.3, y:0.1}}");
  world.Add(id + "2", id,
            "cabinetModule:{width:0.6}, transform:{position:{x:0.3, y:0.1}}");
}

TEST(CabinetTest, ARunHasOnePlinthAndOneCountertopThatFollowItsModules) {
  TestWorld world;
  AddRun(world, "run");
  const double plinth = 1.2 * 0.425 * 0.1;
  EXPECT_THAT(world.Measure("run"), IsSolidOf(plinth + 1.24 * 0.52 * 0.02));
  EXPECT_THAT(world.Measure("run").max, IsAt(0.62, 0.84, 0.27));
  world.Edit(
      "update:{node:{id:'run2', cabinetModule:{tall:true, height:2.07}}}");
  EXPECT_THAT(world.Measure("run"), IsSolidOf(plinth + 0.62 * 0.52 * 0.02));
  world.Edit("delete:{id:'run2'}");
  EXPECT_THAT(world.Measure("run").max, IsAt(0.02, 0.84, 0.27));
}

TEST(CabinetTest, AnIslandHasABackWaterfallEndsAndABar) {
  TestWorld world;
  AddRun(world, "run");
  world.Edit(
      "update:{node:{id:'run', cabinet:{finishedBack:true, waterfall:true, "
      "bar:{}}}}");
  EXPECT_THAT(world.Measure("run").min, IsAt(-0.62, 0, -0.618));
  EXPECT_THAT(world.Measure("run").max, IsAt(0.62, 1.06, 0.27));
}

TEST(CabinetTest, EqualCabinetsShareTheirMeshesOpenOrShut) {
  TestWorld world;
  AddRun(world, "a");
  AddRun(world, "b", "position:{x:3}, rotation:{y:1, w:1}");
  world.Edit("update:{node:{id:'b2', cabinetModule:{open:1}}}");
  EXPECT_EQ(world.MeshOf("a"), world.MeshOf("b"));
  EXPECT_EQ(world.MeshOf("a1"), world.MeshOf("a2"));
  EXPECT_EQ(world.MeshOf("a1"), world.MeshOf("b2"));
  EXPECT_GT(world.Measure("b2").max.x, world.Measure("b1").max.x + 0.2);
}

TEST(CabinetTest, ARunStandsOnTheSlabUnderItsModules) {
  TestWorld world;
  AddRun(world, "run");
  world.AddSlab("floor", {{-2, -2}, {2, 2}}, "elevation:0.3");
  EXPECT_THAT(world.PositionOf("run1"), IsAt(-0.3, 0.4, 0));
  EXPECT_THAT(world.Warnings(), IsEmpty());
}

TEST(ShelfTest, ACubbyIsItsBoards) {
  TestWorld world;
  world.Add("shelf", "level",
            "shelf:{style:'STYLE_CUBBY', width:1, depth:0.5, thickness:0.05, "
            "height:1.8, rows:3, columns:2}");
  EXPECT_EQ(world.Measure("shelf").Faults(/*solid=*/true), "");
  EXPECT_THAT(world.Measure("shelf").max, IsAt(0.5, 1.85, 0.25));
}

// A prism, 1 m long in Z, whose section is an L with a concave corner.
constexpr char kStep[] =
    "block:{vertices:[{}, {x:2}, {x:2,y:1}, {x:1,y:1}, {x:1,y:2}, {y:2}, "
    "{z:1}, {x:2,z:1}, {x:2,y:1,z:1}, {x:1,y:1,z:1}, {x:1,y:2,z:1}, "
    "{y:2,z:1}], "
    "faces:[{corners:[5,4,3,2,1,0]}, {corners:[6,7,8,9,10,11]}, "
    "{corners:[0,1,7,6]}, "
    "{id:'end', corners:[1,2,8,7]}, {corners:[2,3,9,8]}, {corners:[3,4,10,9]}, "
    "{corners:[4,5,11,10]}, {corners:[5,0,6,11]}]}";

TEST(BlockTest, ItsFacesMayBeConcave) {
  TestWorld world;
  world.Add("block", "level", kStep);
  EXPECT_THAT(world.Measure("block"), IsSolidOf(3));
}

TEST(BlockTest, AnItemOnAFaceIsPlacedFromItsMiddle) {
  TestWorld world;
  world.Add("block", "level", kStep);
  world.Add("lamp", "block",
            "item:{blockFace:'end'}, transform:{position:{z:0.1}}");
  EXPECT_THAT(world.PositionOf("lamp"), IsAt(2.1, 0.5, 0.5));
  world.Edit("update:{node:{id:'lamp', item:{blockFace:'gone'}}}");
  EXPECT_THAT(world.Warnings(), ElementsAre("face-missing"));
}

}  // namespace
}  // namespace lintel
