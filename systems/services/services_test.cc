#include <gtest/gtest.h>

#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::IsEmpty;

TEST(DuctTest, ARunFillsTheOutsideOfItsBends) {
  TestWorld world;
  world.Add("duct", "level",
            "duct:{shape:'DUCT_SHAPE_RECT', width:0.4, height:0.2, "
            "path:[{y:2}, {x:3, y:2}, {x:3, y:2, z:4}]}");
  EXPECT_EQ(world.Measure("duct").Faults(/*solid=*/true), "");
  EXPECT_THAT(world.Measure("duct").min, IsAt(0, 1.9, -0.2));
  EXPECT_THAT(world.Measure("duct").max, IsAt(3.2, 2.1, 4));
}

TEST(DuctTest, APathThatRepeatsOrTurnsBackIsStillSolid) {
  TestWorld world;
  world.Add("duct", "level", "duct:{path:[{}, {}, {x:2}, {x:1}, {x:1, y:1}]}");
  EXPECT_EQ(world.Measure("duct").Faults(/*solid=*/true), "");
  EXPECT_NEAR(world.Measure("duct").max.y, 1, 1e-6);
}

TEST(EquipmentTest, ASlabLiftsUnitsAndFloorRegistersButNoPipe) {
  TestWorld world;
  world.Add("unit", "level", "hvacEquipment:{}");
  world.Add("register", "level", "ductTerminal:{}, transform:{position:{x:1}}");
  world.Add(
      "grille", "level",
      "ductTerminal:{mount:'MOUNT_WALL'}, transform:{position:{x:-1, y:1}}");
  world.Add("pipe", "level", "pipe:{path:[{z:1}, {x:1, z:1}]}");
  world.AddSlab("floor", {{-2, -2}, {2, 2}}, "elevation:0.3");
  EXPECT_THAT(world.PositionOf("unit"), IsAt(0, 0.3, 0));
  EXPECT_THAT(world.PositionOf("register"), IsAt(1, 0.3, 0));
  EXPECT_THAT(world.PositionOf("grille"), IsAt(-1, 1, 0));
  EXPECT_THAT(world.PositionOf("pipe"), IsAt(0, 0, 0));
  EXPECT_THAT(world.Warnings(), IsEmpty());
}

}  // namespace
}  // namespace lintel
