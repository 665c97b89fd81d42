#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "absl/strings/str_cat.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST(WallTest, AStemStopsAtTheFaceAndFollowsIt) {
  TestWorld world;
  world.AddWall("through", {0, 0}, {4, 0});
  world.AddWall("stem", {2, 0}, {2, 3});
  EXPECT_THAT(world.Measure("stem"), IsSolidOf(2.95 * 0.25));
  world.Edit("update:{node:{id:'through', wall:{thickness:0.4}}}");
  EXPECT_THAT(world.Measure("stem").min, IsAt(1.95, 0, 0.2));
}

TEST(WallTest, AStemMeetsACurvedWallOnItsArcAndNotItsChord) {
  TestWorld world;
  world.AddWall("arc", {0, 0}, {4, 0}, "bulge:1, thickness:0.2");
  world.AddWall("outside", {2, -1}, {2, -3});
  world.AddWall("on_chord", {1, 0}, {1, 3});
  EXPECT_NEAR(world.Measure("outside").max.z, -1.1, 0.003);
  EXPECT_THAT(world.Measure("on_chord"), IsSolidOf(0.75));
}

TEST(WallTest, ACurvedStemAtAnyAngleStaysASolid) {
  for (int step = -40; step <= 40; ++step) {
    TestWorld world;
    world.AddWall("through", {-5, 0}, {10, 0}, "thickness:0.2");
    world.AddWall("stem", {0, 0}, {4, 4},
                  absl::StrCat("thickness:0.2, bulge:", step * 0.05));
    EXPECT_EQ(world.Measure("stem").Faults(true), "") << step;
  }
}

TEST(WallTest, TooManyEndsInOneJunctionStaySquare) {
  TestWorld world;
  Batch batch;
  for (int i = 0; i < 300; ++i) {
    batch.MergeFrom(Edits(absl::StrCat(
        "create:{id:'", i, "', parent:'level', wall:{start:{}, end:{x:",
        90 * std::cos(i / 50.0), ", z:", 90 * std::sin(i / 50.0), "}}}")));
  }
  world.Apply(batch);
  EXPECT_THAT(world.Warnings(), ::testing::Contains("junction-too-large"));
  EXPECT_THAT(world.Measure("0"), IsSolidOf(22.5));
}

TEST(WallTest, EndsMeetInAChainAndTheToleranceIsAnOption) {
  TestWorld world;
  world.AddWall("a", {-4, 0}, {0, 0});
  world.AddWall("b", {0.0016, 0}, {0.0016, 3});
  EXPECT_THAT(world.Warnings(),
              ElementsAre("junction-near-miss", "junction-near-miss"));
  world.AddWall("link", {0.0008, 0}, {0.0008, -3});
  EXPECT_THAT(world.Warnings(), IsEmpty());
  world.Edit("delete:{id:'link'}",
             "configure:{resources:{options:{junctionTolerance:0.002}}}");
  EXPECT_THAT(world.Measure("a").max, IsAt(0.0516, 2.5, 0.05));
}

TEST(WallTest, AHiddenWallStillMitresAndADisabledOneDoesNot) {
  TestWorld world;
  world.AddWall("a", {0, 0}, {4, 0});
  world.AddWall("b", {4, 0}, {4, 3});
  world.Edit("update:{node:{id:'b', hidden:true}}");
  EXPECT_NEAR(world.Measure("a").max.x, 4.05, 1e-6);
  world.Edit("update:{node:{id:'b', disabled:true}}");
  EXPECT_NEAR(world.Measure("a").max.x, 4, 1e-6);
  EXPECT_EQ(world.MeshOf("b"), nullptr);
}

TEST(WallTest, StandsOnTheSlabBelowAndStopsUnderTheSlabAbove) {
  TestWorld world;
  world.Add("upper", "building", "level:{ordinal:1}");
  world.AddWall("wall", {0, 0}, {4, 0});
  world.AddSlab("floor", {{0, 0}, {4, 4}});
  world.AddSlab("above", {{0, 0}, {4, 4}}, "thickness:0.35", "upper");
  EXPECT_THAT(world.Measure("wall").min, IsAt(0, 0.05, -0.05));
  EXPECT_THAT(world.Measure("wall").max, IsAt(4, 2.2, 0.05));
  world.Edit(
      "update:{node:{id:'wall', wall:{support:{ground:true, offset:1}}}}");
  EXPECT_THAT(world.PositionOf("wall"), IsAt(0, 1, 0));
  world.Edit("update:{node:{id:'above', slab:{thickness:2}}}");
  EXPECT_EQ(world.MeshOf("wall"), nullptr);
  EXPECT_THAT(world.Warnings(), ElementsAre("wall-has-no-height"));
}

TEST(WallTest, OpeningsOfEachShapeTakeTheirVolume) {
  const std::pair<const char*, double> cases[] = {
      {"door:{}", 0.8110},
      {"door:{shape:'OPENING_SHAPE_ARCH'}", 0.8199},
      {"door:{shape:'OPENING_SHAPE_ROUNDED'}", 0.7994},
      {"window:{}", 0.7750},
      {"window:{shape:'OPENING_SHAPE_ARCH'}", 0.7865},
      {"window:{shape:'OPENING_SHAPE_ROUNDED'}", 0.7624},
  };
  for (const auto& [opening, volume] : cases) {
    TestWorld world;
    world.AddWall("wall", {0, 0}, {4, 0});
    world.Add("hole", "wall",
              absl::StrCat("transform:{position:{x:2, y:1.05}}, ", opening));
    EXPECT_THAT(world.Measure("wall"), IsSolidOf(volume)) << opening;
  }
}

TEST(WallTest, AnOpeningFollowsTheArc) {
  TestWorld world;
  world.AddWall("wall", {0, 0}, {4, 0}, "bulge:2");
  world.Add("window", "wall", "transform:{position:{x:1, y:1.3}}, window:{}");
  const double leg = std::numbers::sqrt2;
  EXPECT_THAT(world.PositionOf("window"), IsAt(2 - leg, 1.3, -leg));
  EXPECT_THAT(world.MatrixOf("window").axes[0], IsAt(leg / 2, 0, -leg / 2));
  EXPECT_EQ(world.Measure("wall").euler, 0);
}

TEST(WallTest, TextureRunsUnbrokenAtTrueLengthRoundACurve) {
  TestWorld world;
  world.AddWall("wall", {0, 0}, {4, 0}, "bulge:2, thickness:0.2");
  const Mesh& mesh = *world.MeshOf("wall");
  const Mesh::Section& outside = mesh.sections.front();
  ASSERT_EQ(outside.slot, "exterior");
  Box texture;
  for (uint32_t i = 0; i < outside.index_count; ++i) {
    const auto [u, v] = mesh.uvs[mesh.indices[outside.first_index + i]];
    texture.Add({u, v});
  }
  EXPECT_NEAR(texture.size().x, 48 * 2.1 * std::sin(std::numbers::pi / 48),
              1e-5);
  EXPECT_NEAR(texture.size().y, 2.5, 1e-6);
}

}  // namespace
}  // namespace lintel
