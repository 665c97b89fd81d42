#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "systems/common/display.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::ElementsAre;
using ::testing::Pair;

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
  EXPECT_NEAR(world.Measure("stair").max.y, 2.55 + 0.92, 0.023);
  EXPECT_THAT(world.Measure("floor"), IsSolidOf(33 * 0.05));
  world.Edit("update:{node:{id:'stair', transform:{position:{x:6, z:1}}}}");
  EXPECT_NEAR(world.Measure("ceiling").area, 34.5, 1e-5);
  world.Edit("delete:{id:'stair'}");
  EXPECT_THAT(world.Measure("floor"), IsSolidOf(36 * 0.05));
}

TEST(OpeningTest, AGarageDoorRollsToTheSideThatALeafWouldSwingTo) {
  for (const char* type : {"SECTIONAL", "ROLLUP", "TILTUP"}) {
    TestWorld world;
    world.AddWall("wall", {0, 0}, {4, 0});
    world.Add("door", "wall",
              absl::StrCat("door:{open:0.9, type:'TYPE_GARAGE_", type, "'}"));
    const Measures inward = world.Measure("door");
    EXPECT_GT(inward.max.z, 0.25) << type;
    EXPECT_GT(inward.min.z, -0.1) << type;
    world.Edit("update:{node:{id:'door', door:{swingsBack:true}}}");
    EXPECT_NEAR(world.Measure("door").min.z, -inward.max.z, 1e-6) << type;
  }
}

// Floors at 0.1 and at 2.7, with a stair between them.
class TwoFloorsTest : public ::testing::Test, public TestWorld {
 protected:
  TwoFloorsTest() {
    Add("upper", "building", "level:{ordinal:1}");
    AddSlab("ground", {{-5, -5}, {5, 5}}, "elevation:0.1, thickness:0.1");
    AddSlab("floor", {{-5, -5}, {5, 5}}, "elevation:0.2, thickness:0.2",
            "upper");
  }

  // Returns the distinct heights of the treads above the ground floor, in mm.
  std::set<int64_t> Treads() {
    const Mesh& mesh = *MeshOf("stair");
    std::set<int64_t> heights;
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
      if (mesh.normals[i][1] == 1) {
        heights.insert(std::llround(1e3 * mesh.positions[i][1]));
      }
    }
    return heights;
  }
  static std::set<int64_t> EqualRisers() {
    std::set<int64_t> heights;
    for (int i = 1; i <= 13; ++i) heights.insert(200 * i);
    return heights;
  }
  double AreaOfWell() { return 100 - Measure("floor").volume / 0.2; }
};

TEST_F(TwoFloorsTest, FlightsOfUnequalStepsClimbInEqualRisers) {
  Add("stair", "level", "stair:{}");
  Add("lower", "stair", "stairSegment:{stepCount:4, length:1}");
  Add("landing", "stair", "stairSegment:{landing:true, length:1}");
  Add("higher", "stair", "stairSegment:{stepCount:9, length:2.25}");
  EXPECT_EQ(Treads(), EqualRisers());
  EXPECT_NEAR(Measure("stair").max.y, 2.7, 1e-6);
}

TEST_F(TwoFloorsTest, ArcsClimbInEqualRisersWhateverTheirThickness) {
  for (const char* form : {"CURVED", "SPIRAL"}) {
    Add("stair", "level",
        absl::StrCat("stair:{stepCount:13, stepSupports:false, form:'FORM_",
                     form, "'}"));
    EXPECT_EQ(Treads(), EqualRisers()) << form;
    Edit("delete:{id:'stair'}");
  }
}

TEST_F(TwoFloorsTest, TheWellLeavesHeadroomOverALandingAndNoGapAtTheHead) {
  Add("stair", "level", "stair:{well:{}}");
  Add("lower", "stair", "stairSegment:{stepCount:7, length:1.75}");
  Add("landing", "stair", "stairSegment:{landing:true, length:1}");
  Add("higher", "stair",
      "stairSegment:{stepCount:6, length:1.5, attachment:'ATTACHMENT_RIGHT'}");
  // The slab's underside is at 2.5. The nosings pass 0.5 at the second step.
  EXPECT_NEAR(AreaOfWell(), 1.5 + 1 + 1.5, 1e-4);
  Edit("update:{node:{id:'ground', slab:{elevation:0.2, thickness:0.2}}}");
  EXPECT_NEAR(AreaOfWell(), 1.75 + 1 + 1.5, 1e-4);
  Edit("delete:{id:'lower'}", "delete:{id:'landing'}",
       "update:{node:{id:'stair', stair:{well:{margin:0.1}}}}");
  EXPECT_NEAR(AreaOfWell(), 1.2 * 1.6, 1e-4);
}

TEST_F(TwoFloorsTest, TheWellOfACurveReachesBackAsFarAsHeadroomNeeds) {
  Add("stair", "level", "stair:{form:'FORM_CURVED', stepCount:13, well:{}}");
  const double sector = std::numbers::pi / 4 * (1.9 * 1.9 - 0.9 * 0.9);
  EXPECT_NEAR(AreaOfWell(), sector * 12 / 13, 0.01);
}

TEST(SlabTest, ItsUndersideHasASlotOfItsOwn) {
  TestWorld world;
  world.AddSlab("slab", {{0, 0}, {4, 3}});
  const Mesh& mesh = *world.MeshOf("slab");
  std::set<std::pair<std::string, float>> facings;
  for (const auto& [slot, first, count] : mesh.sections) {
    for (uint32_t i = first; i < first + count; ++i) {
      facings.emplace(slot, mesh.normals[mesh.indices[i]][1]);
    }
  }
  EXPECT_THAT(facings, ElementsAre(Pair("side", 0), Pair("surface", 1),
                                   Pair("underside", -1)));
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
