#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "systems/common/display.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<MeshPtr> MeshesOf(TestWorld& world, const char* id) {
  std::vector<MeshPtr> meshes;
  for (const Part& part :
       world.world().derived().Get<Parts>(world.Find(id))->list) {
    meshes.push_back(part.mesh);
  }
  return meshes;
}

TEST(OpeningTest, EveryTypeAndShapeIsSolidAndOpensWithoutANewMesh) {
  for (const char* kind : {"door", "window"}) {
    for (int variant = 0; variant < 30; ++variant) {
      const std::string fields = absl::StrCat(kind, ":{type:", 1 + variant / 3,
                                              ", shape:", 1 + variant % 3, "}");
      SCOPED_TRACE(fields);
      TestWorld world;
      world.AddWall("wall", {0, 0}, {4, 0});
      world.Add("a", "wall", fields);
      world.Add("twin", "wall", fields);
      const std::vector<MeshPtr> shut = MeshesOf(world, "a");
      for (const MeshPtr& mesh : shut) {
        EXPECT_EQ(Measures::Of(*mesh).Faults(true), "");
      }
      EXPECT_EQ(MeshesOf(world, "twin"), shut);
      for (const double open : {0.4, 1.0}) {
        world.Edit(absl::StrCat("update:{node:{id:'a', ", kind, ":{open:", open,
                                "}}}"));
        EXPECT_EQ(MeshesOf(world, "a"), shut);
      }
    }
  }
}

TEST(OpeningTest, ALeafSwingsAboutItsHinge) {
  TestWorld world;
  world.AddWall("wall", {0, 0}, {4, 0});
  world.Add("door", "wall", "door:{open:1}");
  EXPECT_THAT(world.Measure("door").min, IsAt(-0.4625, -1.05, -0.035));
  EXPECT_THAT(world.Measure("door").max, IsAt(0.45, 1.05, 0.8));
  world.Edit("update:{node:{id:'door', door:{bare:true}}}");
  EXPECT_EQ(world.MeshOf("door"), nullptr);
}

class RoofTest : public ::testing::Test {
 protected:
  RoofTest() { world_.Add("roof", "level", "roof:{}"); }

  Measures With(const std::string& fields) {
    if (world_.world().scene().Find("a")) world_.Edit("delete:{id:'a'}");
    world_.Add("a", "roof", "roofSegment:{" + fields + "}");
    EXPECT_THAT(world_.Warnings(), IsEmpty()) << fields;
    return world_.Measure("roof");
  }

  TestWorld world_;
};

TEST_F(RoofTest, AFlatRoofIsItsDeckAndItsWalls) {
  EXPECT_THAT(With("form:'FORM_FLAT'"),
              IsSolidOf(8.7 * 6.7 * 0.15 + 28 * 0.1 * 0.5));
}

TEST_F(RoofTest, EveryFormIsSolidAtAwkwardSizes) {
  for (int form = 1; form <= 7; ++form) {
    for (const char* fields :
         {"width:6", "width:3, pitch:1.2", "overhang:0, wallHeight:0",
          "pitch:0.05, shingleThickness:0",
          "breakInsetRatio:0.4, breakHeightRatio:0.2"}) {
      EXPECT_EQ(With(absl::StrCat("form:", form, ", ", fields)).Faults(true),
                "")
          << form << fields;
    }
  }
}

TEST_F(RoofTest, TrimsCutStraightDown) {
  const Measures trimmed = With(
      "form:'FORM_FLAT', wallHeight:0, trim:{left:1, frontRight:{x:1, z:1}}");
  EXPECT_NEAR(trimmed.min.x, -3, 1e-6);
  EXPECT_THAT(trimmed, IsSolidOf((7.35 * 6.7 - 1.7 * 1.7 / 2) * 0.15));
}

TEST_F(RoofTest, AWindowCutsTheGableWall) {
  const double whole = With("").volume;
  world_.Add("window", "a",
             "window:{roofFace:'ROOF_FACE_LEFT', width:1, height:1}, "
             "transform:{position:{x:3, y:1.2}}");
  EXPECT_THAT(world_.Measure("roof"), IsSolidOf(whole - 0.1));
}

TEST_F(RoofTest, ASmallerRoofLosesWhatIsInsideItsSibling) {
  With("form:'FORM_FLAT', wallHeight:2");
  world_.Add("wing", "level", "roof:{}, transform:{position:{x:3.95}}");
  world_.Add("b", "wing", "roofSegment:{form:'FORM_FLAT', width:2, depth:2}");
  EXPECT_THAT(world_.Measure("wing"),
              IsSolidOf((2.7 * 2.7 * 0.15 + 8 * 0.1 * 0.5) / 2));
}

TEST_F(RoofTest, AHipOverARectangleIsTheSameByEitherMethod) {
  const double by_planes = With("form:'FORM_HIP', shingleThickness:0").volume;
  EXPECT_THAT(
      With("shingleThickness:0, outline:" + PolygonJson({{-4, -3}, {4, 3}})),
      IsSolidOf(by_planes));
}

TEST_F(RoofTest, AHipCoversAnyPolygon) {
  // Two wings 4 wide, so the ridge is 2 above the walls.
  const Measures ell = With(
      "pitch:0.7853981633974483, overhang:0, wallThickness:0, "
      "shingleThickness:0, outline:{points:["
      "{}, {z:9}, {x:4, z:9}, {x:4, z:4}, {x:10, z:4}, {x:10}]}");
  EXPECT_NEAR(ell.max.y, 0.5 + 2 + 0.1 * std::numbers::sqrt2, 1e-5);
  EXPECT_THAT(ell, IsSolidOf(60 * 0.1 * std::numbers::sqrt2));
  for (int sides = 3; sides <= 12; ++sides) {
    std::string points;
    for (int i = 0; i < sides; ++i) {
      const double radius = sides > 8 && i % 2 == 1 ? 3 : 5;
      const double angle = 2 * std::numbers::pi * i / sides;
      absl::StrAppend(&points, i ? "," : "", "{x:", radius * std::cos(angle),
                      ", z:", radius * std::sin(angle), "}");
    }
    EXPECT_EQ(With("outline:{points:[" + points + "]}").Faults(true), "")
        << sides;
  }
}

TEST_F(RoofTest, SharpCornersAndTinyJogsGiveNoSpikeAndNoFailure) {
  EXPECT_LT(With("outline:{points:[{}, {x:20}, {z:0.5}]}").max.x, 21);
  EXPECT_EQ(With("outline:{points:[{}, {x:5}, {x:5, z:0.00005}, {x:10, "
                 "z:0.00005}, {x:10, z:6}, {z:6}]}")
                .Faults(true),
            "");
}

TEST_F(RoofTest, WingsJoinAtAnyAngle) {
  for (const int form : {1, 2, 4, 5}) {
    With(absl::StrCat("width:10, form:", form));
    for (const double turn : {1.0, 1.0000037, 0.3}) {
      world_.Add(
          "wing", "roof",
          absl::StrCat("roofSegment:{width:9, form:", form,
                       "}, transform:{position:{x:2, z:1.5}, rotation:{y:",
                       absl::StrFormat("%.9f", turn), ", w:1}}"));
      EXPECT_EQ(world_.Measure("roof").Faults(true), "") << form << " " << turn;
      EXPECT_THAT(world_.Warnings(), IsEmpty());
      world_.Edit("delete:{id:'wing'}");
    }
  }
}

TEST(StairTest, ItsWellFollowsItThroughCeilingAndSlab) {
  TestWorld world;
  world.Add("upper", "building", "level:{ordinal:1}");
  world.AddSlab("floor", {{0, 0}, {6, 6}}, "", "upper");
  world.Add("ceiling", "level",
            "ceiling:{outline:" + PolygonJson({{0, 0}, {6, 6}}) + "}");
  world.Add("stair", "level",
            "stair:{well:{}, railing:'RAILING_BOTH'}, "
            "transform:{position:{x:2, z:1}}");
  world.Add("flight", "stair", "stairSegment:{}");
  EXPECT_EQ(world.Measure("stair").Faults(true), "");
  EXPECT_NEAR(world.Measure("stair").max.y, 2.5 + 0.92, 0.023);
  EXPECT_THAT(world.Measure("floor"), IsSolidOf(33 * 0.05));
  world.Edit("update:{node:{id:'stair', transform:{position:{x:6, z:1}}}}");
  EXPECT_NEAR(world.Measure("ceiling").area, 34.5, 1e-5);
  world.Edit("delete:{id:'stair'}");
  EXPECT_THAT(world.Measure("floor"), IsSolidOf(36 * 0.05));
}

TEST(ColumnTest, ATaperedShaftIsAFrustum) {
  TestWorld world;
  world.Add("column", "level",
            "column:{section:'SECTION_SQUARE', width:1, height:3, "
            "base:'BASE_NONE', capital:'CAPITAL_NONE', "
            "shaftFootScale:1, shaftTopScale:1, taper:0.5}");
  EXPECT_THAT(world.Measure("column"), IsSolidOf(1 + 0.5 + 0.25));
}

TEST(FenceTest, EveryStyleFollowsAnArcAndAPath) {
  for (int style = 1; style <= 4; ++style) {
    for (const char* line :
         {"start:{}, end:{x:8}, bulge:-2",
          "path:[{point:{}}, {point:{x:4, z:2}}, {point:{x:8}}]"}) {
      TestWorld world;
      world.Add("fence", "level",
                absl::StrCat("fence:{style:", style, ", ", line, "}"));
      EXPECT_EQ(world.Measure("fence").Faults(true), "") << style << line;
      EXPECT_NEAR(world.Measure("fence").max.z, 2.05, 0.03) << style << line;
    }
  }
}

TEST(TerrainTest, CarriesWhatStandsOnALevelAtItsHeight) {
  TestWorld world;
  world.Add("site", "",
            "site:{terrain:{spacing:10, columns:2, heights:[0, 1, 2, 5]}}");
  world.Edit("move:{id:'building', parent:'site'}",
             "update:{node:{id:'building', transform:{position:{x:2}}}}");
  world.AddWall("wall", {0, 3}, {4, 3});
  world.Add("near", "level", "item:{}, transform:{position:{x:6, z:8}}");
  world.Add("beyond", "level", "column:{}, transform:{position:{x:50, z:5}}");
  EXPECT_THAT(world.PositionOf("wall"), IsAt(2, 0.8, 3));
  EXPECT_THAT(world.PositionOf("near"), IsAt(8, 5 - 0.6 - 0.8, 8));
  EXPECT_THAT(world.PositionOf("beyond"), IsAt(52, 3, 5));
  EXPECT_THAT(world.Measure("site").max, IsAt(10, 5, 10));
  world.Edit("update:{node:{id:'level', level:{offset:1}}}");
  EXPECT_THAT(world.PositionOf("wall"), IsAt(2, 1, 3));
}

TEST(UnitsTest, APlanInInchesGetsOneWarning) {
  TestWorld world;
  for (int i = 0; i < 4; ++i) {
    world.AddWall(absl::StrCat(i), {0, 100.0 * i}, {340, 100.0 * i},
                  "thickness:9");
  }
  EXPECT_THAT(world.Warnings(), ElementsAre("not-in-metres"));
}

}  // namespace
}  // namespace lintel
