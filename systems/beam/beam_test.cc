#include <gtest/gtest.h>

#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST(BeamTest, ALevelBeamLiesOnTheLineThatItsReferenceNames) {
  TestWorld world;
  world.Add("beam", "level", "beam:{start:{y:2}, end:{y:2, z:4}}");
  EXPECT_THAT(world.Measure("beam"), IsSolidOf(4 * 0.15 * 0.25));
  EXPECT_THAT(world.Measure("beam").min, IsAt(-0.075, 2, 0));
  EXPECT_THAT(world.Measure("beam").max, IsAt(0.075, 2.25, 4));
  world.Edit("update:{node:{id:'beam', beam:{reference:'REFERENCE_TOP'}}}");
  EXPECT_THAT(world.Measure("beam").max, IsAt(0.075, 2, 4));
}

TEST(BeamTest, ASlopedBeamHasSquareEnds) {
  TestWorld world;
  world.Add("beam", "level", "beam:{start:{}, end:{x:-4, y:3}}");
  EXPECT_THAT(world.Measure("beam"), IsSolidOf(5 * 0.15 * 0.25));
  EXPECT_THAT(world.Measure("beam").min, IsAt(-4, 0, -0.075));
  EXPECT_THAT(world.Measure("beam").max,
              IsAt(0.25 * 0.6, 3 + 0.25 * 0.8, 0.075));
  world.Edit("update:{node:{id:'beam', beam:{end:{y:3}}}}");
  EXPECT_THAT(world.Measure("beam"), IsSolidOf(3 * 0.15 * 0.25));
  world.Edit("update:{node:{id:'beam', beam:{end:{}}}}");
  EXPECT_THAT(world.Warnings(), ElementsAre("nothing-left"));
}

TEST(BeamTest, ItBearsOnColumnsAndWallsButClashesWithWhatReachesIt) {
  TestWorld world;
  world.Edit("configure:{resources:{clashes:{}}}");
  world.Add("post", "level", "column:{height:1.2}");
  world.AddWall("wall", {4, -1}, {4, 1});
  world.Add("beam", "level", "beam:{start:{y:1}, end:{x:4, y:2}}");
  world.Add("cross", "level",
            "beam:{start:{x:3, y:1.8}, end:{x:3, y:1.8, z:2}}");
  // The beam's underside is 1.375 m high at the cupboard's near side.
  world.Add("cupboard", "level",
            "transform:{position:{x:2}}, item:{size:{y:1.37}}");
  EXPECT_THAT(world.Warnings(), IsEmpty());
  world.Edit("update:{node:{id:'cupboard', item:{size:{y:1.45}}}}");
  EXPECT_THAT(world.Warnings(), ElementsAre("clash-item-beam"));
}

}  // namespace
}  // namespace lintel
