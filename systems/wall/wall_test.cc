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

double VolumeOf(TestWorld& world, std::initializer_list<const char*> ids) {
  double volume = 0;
  for (const char* id : ids) {
    EXPECT_EQ(world.Measure(id).Faults(true), "") << id;
    volume += world.Measure(id).volume;
  }
  return volume;
}

TEST(WallTest, ACornerThatEitherWallOvershootsIsAPlainCorner) {
  for (const auto [a, b] : {Vec2{0.02, 0}, Vec2{0, 0.14}, Vec2{0.03, 0.08}}) {
    TestWorld world;
    world.AddWall("a", {-4, 0}, {a, 0}, "thickness:0.3");
    world.AddWall("b", {0, 3}, {0, -b}, "thickness:0.2");
    EXPECT_NEAR(VolumeOf(world, {"a", "b"}), (4 * 0.3 + 3 * 0.2) * 2.5, 1e-5)
        << a << " " << b;
    EXPECT_THAT(world.Measure("a").max, IsAt(0.1, 2.5, 0.15));
    EXPECT_THAT(world.Warnings(), IsEmpty());
  }
}

TEST(WallTest, AStemThatOvershootsTwoWallsInLineLeavesNoNotch) {
  TestWorld world;
  world.AddWall("left", {-4, 0}, {0, 0}, "thickness:0.4");
  world.AddWall("right", {0, 0}, {4, 0}, "thickness:0.4");
  world.AddWall("stem", {0, -0.02}, {0, 3}, "thickness:0.2");
  EXPECT_NEAR(VolumeOf(world, {"left", "right", "stem"}),
              (8 * 0.4 + 2.8 * 0.2) * 2.5, 1e-5);
}

TEST(WallTest, ACornerWithASliverInItIsFilled) {
  for (const Vec2 off :
       {Vec2{0.004, 0.004}, Vec2{-0.01, 0}, Vec2{0.02, -0.03}}) {
    TestWorld world;
    world.AddWall("a", {-4, 0}, {0, 0}, "thickness:0.3");
    world.AddWall("sliver", {0, 0}, off, "thickness:0.1");
    world.AddWall("b", off, {off.x, 3}, "thickness:0.3");
    EXPECT_NEAR(VolumeOf(world, {"a", "b"}), (7 + off.x) * 0.3 * 2.5, 1e-5);
    EXPECT_THAT(world.Measure("b").min, IsAt(off.x - 0.15, 0, -0.15));
  }
}

TEST(WallTest, WallsThatCrossFillTheirUnionOnceWhateverTheirHeights) {
  TestWorld world;
  world.AddWall("a", {-3, 0}, {3, 0}, "thickness:0.2, height:1");
  world.AddWall("b", {-2, -2}, {2, 2}, "thickness:0.1");
  const double shared = 0.02 * std::numbers::sqrt2;
  const double b = 0.4 * std::numbers::sqrt2;
  EXPECT_THAT(world.Measure("a"), IsSolidOf(1.2 - shared));
  EXPECT_THAT(world.Measure("b"), IsSolidOf(b * 2.5));
  world.Edit("update:{node:{id:'b', wall:{support:{offset:0.75}}}}");
  EXPECT_THAT(world.Measure("a"), IsSolidOf(1.2 - shared / 4));
  world.Edit("delete:{id:'b'}");
  EXPECT_THAT(world.Measure("a"), IsSolidOf(1.2));
}

TEST(WallTest, AWallThatCrossesAnotherInItsDoorwayGetsNoGap) {
  TestWorld world;
  world.AddWall("thick", {0, 0}, {6, 0}, "thickness:0.3");
  world.Add("door", "thick", "door:{}, transform:{position:{x:3, y:1.05}}");
  world.AddWall("thin", {3, -2}, {3, 2});
  EXPECT_THAT(world.Measure("thin"), IsSolidOf(1));
  world.Edit("update:{node:{id:'door', transform:{position:{x:1, y:1.05}}}}");
  EXPECT_THAT(world.Measure("thin"), IsSolidOf(3.7 * 0.25));
}

TEST(WallTest, ACurvedWallGivesWayToOneThatItCrosses) {
  TestWorld world;
  world.AddWall("arc", {-2, 0}, {2, 0}, "bulge:2");
  const double whole = world.Measure("arc").volume;
  world.AddWall("thick", {0, -4}, {0, 1}, "thickness:0.2");
  EXPECT_NEAR(VolumeOf(world, {"arc"}), whole - 0.02 * 2.5, 2e-4);
}

TEST(WallTest, WallsThatPartAtASharpAngleFillTheirUnionOnce) {
  const double angle = 0.05;
  TestWorld world;
  world.AddWall("a", {0, 0}, {6, 0});
  world.AddWall("b", {0, 0}, {6 * std::cos(angle), 6 * std::sin(angle)});
  // They share a triangle whose base is their thickness, up to where their
  // inner faces cross.
  const double shared = 0.1 * (0.05 / std::tan(angle / 2)) / 2;
  EXPECT_NEAR(VolumeOf(world, {"a", "b"}), (1.2 - shared) * 2.5, 2e-3);
}

TEST(WallTest, ASlabLowersOnlyTheStretchThatItLiesOver) {
  TestWorld world;
  world.Add("upper", "building", "level:{ordinal:1}");
  world.AddWall("wall", {0, 0}, {8, 0},
                "crown:{side:'SIDE_INTERIOR', height:0.1, depth:0.1}");
  world.AddSlab("balcony", {{3, -1}, {5, 1}}, "elevation:0, thickness:0.3",
                "upper");
  EXPECT_THAT(Measures::Of(*world.MeshOf("wall")),
              IsSolidOf((8 * 2.5 - 2 * 0.3) * 0.1));
  EXPECT_NEAR(world.Measure("wall").volume, (8 * 2.5 - 2 * 0.3) * 0.1 + 0.08,
              1e-5)
      << "the crown steps down";
  world.Edit("update:{node:{id:'balcony', slab:{outline:" +
             PolygonJson({{0.1, 0.05}, {7.9, 4}}) + "}}}");
  EXPECT_NEAR(world.Measure("wall").max.y, 2.2, 1e-6)
      << "a floor drawn to the faces of its walls";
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
