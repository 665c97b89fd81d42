#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <string>

#include "absl/strings/str_cat.h"
#include "analysis/answers.h"
#include "formats/files.h"
#include "systems/standard_engine.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"
#include "systems/wall/edits/plan_edits.h"

namespace lintel {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr char kRises[] = "thickness:0.2, top:'TOP_ROOF'";

auto Near(double value) { return DoubleNear(value, 2e-3); }

// Its roof is a gable of 8 by 6 at 45 degrees, with walls 0.1 thick. With its
// foot at y, its underside is y + 3.5 - |z|.
class UnderRoofTest : public ::testing::Test, public TestWorld {
 protected:
  // The volume of the roof's own walls: 0.1 x (2 x 8 x 0.5 + 2 x 12), less
  // 0.0005 at the corners.
  static constexpr double kOwnWalls = 3.1995;

  void AddRoof(double y, std::string_view level = "level") {
    Add("roof", level,
        absl::StrCat("roof:{}, transform:{position:{y:", y, "}}"));
    Add("gable", "roof", "roofSegment:{pitch:0.7853981633974483}");
  }
  void AddAttic() {
    Add("attic", "building", "level:{ordinal:1}");
    AddSlab("floor", {{-4, -3}, {4, 3}}, "elevation:0, thickness:0", "attic");
  }
  void AddWindow(std::string_view wall, Vec2 at, std::string_view more = "") {
    Add("window", wall,
        absl::StrCat("window:{width:1, height:1", more,
                     "}, transform:{position:{x:", at.x, ", y:", at.y, "}}"));
  }
  v1::Quantity QuantityOf(std::string_view id) {
    const auto found = Answer(
        Model::Capture(world()),
        FromJson<v1::ComputeQuantitiesRequest>("{groupBy:['GROUPING_NODE']}"));
    for (const v1::Quantity& row : found->rows()) {
      if (row.node() == id && row.volume() > 0 && row.kind() != "trim") {
        return row;
      }
    }
    return {};
  }
  // From left to right.
  std::vector<v1::Room> RoomsOf(std::string_view level) {
    std::vector<v1::Room> rooms;
    const auto found = Answer(Model::Capture(world()), v1::FindRoomsRequest());
    for (const v1::Node& node : found->rooms()) {
      if (node.parent() == level) rooms.push_back(node.room());
    }
    std::ranges::sort(rooms, {},
                      [](const v1::Room& room) { return room.centre().x(); });
    return rooms;
  }
  std::string Written(v1::Format format) {
    return WriteModel(Model::Capture(world()), format).value();
  }
};

TEST_F(UnderRoofTest, TopSaysWhetherAWallStopsRisesOrPasses) {
  AddRoof(0.5);
  AddWall("w", {0, -2.5}, {0, 2.5}, "thickness:0.2");
  const auto set = [&](std::string_view fields) {
    Edit(absl::StrCat("update:{node:{id:'w', wall:{", fields, "}}}"));
    return Measure("w");
  };
  EXPECT_THAT(Measure("w"), IsSolidOf(0.2 * (12.5 - 1)));
  EXPECT_THAT(set("height:3"), IsSolidOf(0.2 * 15));
  EXPECT_THAT(Warnings(), IsEmpty());
  EXPECT_THAT(set("top:'TOP_UNDER_ROOF'"), IsSolidOf(0.2 * (15 - 2.25)));
  EXPECT_THAT(set("top:'TOP_ROOF'"), IsSolidOf(0.2 * (20 - 6.25)));
  EXPECT_THAT(QuantityOf("w").gross_area(), Near(20 - 6.25));
  EXPECT_THAT(set("top:'TOP_THROUGH_ROOF'"), IsSolidOf(0.2 * 15));
  EXPECT_THAT(Warnings(), ElementsAre("wall-pierces-roof"));
  Edit("delete:{id:'roof'}");
  EXPECT_THAT(set("top:'TOP_ROOF'"), IsSolidOf(0.2 * 15));
}

TEST_F(UnderRoofTest, TheRoofMayBeOnAnotherLevel) {
  AddAttic();
  AddRoof(0, "attic");
  AddWall("tall", {0, -2}, {0, 2}, kRises);
  EXPECT_THAT(Measure("tall"), IsSolidOf(0.2 * 20));
  Edit("delete:{id:'roof'}");
  AddRoof(2.5);
  Add("low", "attic", "wall:{start:{x:2, z:-2}, end:{x:2, z:2}}");
  EXPECT_THAT(Measure("low"), IsSolidOf(0.1 * (10 - 1)));
}

TEST_F(UnderRoofTest, AWallAlongTheRidgeOrTheEavesIsBevelled) {
  AddRoof(2.5);
  AddWall("ridge", {-2, 0}, {2, 0}, kRises);
  AddWall("eaves", {-2, 2}, {2, 2}, kRises);
  EXPECT_THAT(Measure("ridge"), IsSolidOf(4 * 0.2 * 5.95));
  EXPECT_THAT(QuantityOf("ridge").gross_area(), Near(4 * 6));
  EXPECT_THAT(Measure("eaves"), IsSolidOf(4 * 0.2 * 4));
  EXPECT_THAT(Measure("eaves").max.y, Near(4.1));
}

TEST_F(UnderRoofTest, BeyondTheRoofAWallHasItsUsualHeight) {
  AddRoof(2.5);
  AddWall("w", {0, 2}, {6.35, 2}, kRises);
  EXPECT_THAT(Measure("w").Faults(true), "");
  const double edge = 4.05 + 0.3 * std::sqrt(0.5);
  EXPECT_THAT(Measure("w").volume,
              Near(0.2 * (4 * edge + 2.5 * (6.35 - edge))));
}

TEST_F(UnderRoofTest, AWallFollowsAValleyAsOneSolid) {
  AddRoof(2.5);
  Add("wing", "roof",
      "roofSegment:{pitch:0.7853981633974483}, "
      "transform:{rotation:{y:1, w:1}}");
  AddWall("w", {-2.5, 2}, {2.5, 2}, kRises);
  // The height is 6 - min(|x|, z), whose mean over z is that at 2, but for the
  // bevel at each valley.
  EXPECT_THAT(Measure("w"), IsSolidOf(0.2 * (24 + 0.01 / 3)));
  EXPECT_EQ(Measure("w").euler, 2);
}

TEST_F(UnderRoofTest, AWallTakesThePlaceOfTheRoofsGable) {
  AddRoof(2.5);
  const double whole = Measure("roof").volume;
  EXPECT_THAT(QuantityOf("@roof/walls").volume(), Near(kOwnWalls));
  EXPECT_THAT(QuantityOf("roof").volume(), Near(whole - kOwnWalls));
  AddWall("w", {4, -3.05}, {4, 3.05}, "top:'TOP_ROOF'");
  const double gable = 3.5 * 6.1 - 3.05 * 3.05;
  EXPECT_THAT(Measure("w"), IsSolidOf(0.1 * (2.5 * 6.1 + gable)));
  EXPECT_THAT(Measure("roof"), IsSolidOf(whole - 0.1 * gable));
  EXPECT_THAT(QuantityOf("@roof/walls").volume(),
              Near(kOwnWalls - 0.1 * gable));
  Edit("configure:{resources:{clashes:{}}}");
  EXPECT_THAT(Warnings(), IsEmpty());
}

TEST_F(UnderRoofTest, AnOpeningGoesThroughWhatIsLeftOfTheRoofsGable) {
  AddRoof(2.5);
  AddWall("w", {3.9, -3}, {3.9, 3}, kRises);
  const double before = Measure("roof").volume;
  AddWindow("w", {3, 4}, ", bare:true");
  EXPECT_THAT(Measure("roof"), IsSolidOf(before - 0.05));
  EXPECT_THAT(Warnings(), IsEmpty());
  Edit("update:{node:{id:'window', transform:{position:{x:1, y:3.5}}}}");
  EXPECT_THAT(Warnings(), ElementsAre("opening-off-wall"));
  EXPECT_THAT(Measure("w").Faults(true), "");
}

TEST_F(UnderRoofTest, ARoofThatRunsIntoAWallDoesNotCutIt) {
  AddWall("w", {4, -3}, {4, 3}, "thickness:0.2");
  Add("garage", "level", "roof:{}, transform:{position:{x:6, y:1}}");
  Add("low", "garage", "roofSegment:{width:4, depth:2, wallHeight:0.1}");
  EXPECT_THAT(Measure("w"), IsSolidOf(0.2 * 15)) << "the wall is larger";
  Add("upper", "building", "level:{ordinal:1}");
  AddRoof(2.5, "upper");
  Edit("update:{node:{id:'low', roofSegment:{depth:6}}}");
  EXPECT_THAT(Measure("w"), IsSolidOf(0.2 * 15)) << "it carries another roof";
}

TEST_F(UnderRoofTest, AWallThatRunsOnUnderALowerRoofStepsDownAtTheHouse) {
  Add("upper", "building", "level:{ordinal:1}");
  AddRoof(2.5, "upper");
  Add("garage", "level", "roof:{}, transform:{position:{x:6, y:1.5}}");
  Add("low", "garage", "roofSegment:{form:'FORM_FLAT', width:4}");
  AddWall("w", {-4, 0}, {8, 0}, "thickness:0.2");
  EXPECT_THAT(Measure("w"), IsSolidOf(0.2 * (8.05 * 2.5 + 3.95 * 2)));
}

TEST_F(UnderRoofTest, WallsThatCrossFillTheirUnionOnce) {
  AddRoof(2.5);
  AddWall("a", {-2, 1}, {2, 1}, "thickness:0.3");
  AddWall("b", {0, -2}, {0, 2}, kRises);
  EXPECT_THAT(Measure("b"), IsSolidOf(0.2 * 20));
  EXPECT_THAT(Measure("a"), IsSolidOf(0.3 * 3.8 * 2.5));
}

TEST_F(UnderRoofTest, ACrownFollowsTheSlopeAndOtherTrimsAreCut) {
  AddRoof(-1.5);
  AddWall("w", {0, -1.5}, {0, 1.5},
          "thickness:0.2, crown:{height:0.1, depth:0.05}, "
          "chairRail:{elevation:1, height:0.1, depth:0.02}");
  // The top is 2 - |z|, so the rail is on average 1.9 long.
  EXPECT_THAT(Measure("w"), IsSolidOf(0.2 * 3.75 + 2 * 3 * 0.1 * 0.05 +
                                      2 * 1.9 * 0.1 * 0.02));
}

TEST_F(UnderRoofTest, ClashesSeeTheWallAsItIsBuilt) {
  Edit("configure:{resources:{clashes:{}}}");
  AddAttic();
  AddRoof(2.5);
  Add("chest", "attic", "item:{}");
  AddWall("w", {0, -2}, {0, 2});
  EXPECT_THAT(Warnings(), IsEmpty());
  Edit("update:{node:{id:'w', wall:{top:'TOP_ROOF'}}}");
  EXPECT_THAT(Warnings(), ElementsAre("clash-item-wall"));
}

TEST_F(UnderRoofTest, ARoofsOwnWallsEncloseAnAttic) {
  AddRoof(2.5);
  Add("attic", "building", "level:{ordinal:1}");
  EXPECT_THAT(RoomsOf("attic"), IsEmpty()) << "a bare loft";
  AddSlab("floor", {{-4, -3}, {4, 3}}, "elevation:0, thickness:0", "attic");
  AddWindow("gable", {3.05, 1.5}, ", roofFace:'ROOF_FACE_LEFT'");
  v1::Room room = RoomsOf("attic").at(0);
  EXPECT_THAT(room.area(), Near(7.9 * 5.9));
  EXPECT_THAT(room.clear_height(), Near(3.5 - 2.95 / 2));
  EXPECT_THAT(room.usable_area(), Near(7.9 * 4));
  EXPECT_THAT(room.windows(), ElementsAre("window"));
  Edit("configure:{resources:{rooms:{usableHeight:2}}}");
  EXPECT_THAT(RoomsOf("attic").at(0).usable_area(), Near(7.9 * 3));

  Add("p", "attic", "wall:{start:{z:-3}, end:{z:3}, top:'TOP_ROOF'}");
  Add("knee", "attic", "wall:{start:{z:2.5}, end:{x:4, z:2.5}}");
  const std::vector<v1::Room> rooms = RoomsOf("attic");
  ASSERT_EQ(rooms.size(), 2) << "the space behind the knee wall is too low";
  EXPECT_THAT(rooms[0].area(), Near(3.9 * 5.9));
  EXPECT_THAT(rooms[1].area(), Near(3.9 * 5.4));
}

TEST_F(UnderRoofTest, AWallThatRisesFromBelowBoundsTheAttic) {
  AddAttic();
  AddRoof(2.5);
  AddWall("w", {4, -3}, {4, 3}, "thickness:0.3, top:'TOP_ROOF'");
  AddWindow("w", {3, 4});
  const v1::Room room = RoomsOf("attic").at(0);
  EXPECT_THAT(room.area(), Near(7.8 * 5.9));
  EXPECT_THAT(room.windows(), ElementsAre("window"));
  const std::string plans = Written(v1::FORMAT_SVG);
  const size_t attic = plans.find("\"attic\"");
  EXPECT_THAT(plans.substr(0, attic), Not(HasSubstr("\"window\"")));
  for (const char* id : {"\"w\"", "\"window\"", "\"roof\""}) {
    EXPECT_THAT(plans.substr(attic), HasSubstr(id));
  }
}

TEST_F(UnderRoofTest, ThePlanOfOneLevelHasWhatRisesIntoIt) {
  AddAttic();
  AddRoof(2.5);
  AddWall("w", {0, -2}, {0, 2}, kRises);
  Add("stack", "gable", "chimney:{foot:-2.5}, transform:{position:{x:2}}");
  const auto plan_of = [&](std::string_view scope) {
    Diagnostics warnings;
    return WriteModel(Model::Capture(world()), v1::FORMAT_SVG,
                      FromJson<v1::ExportOptions>(
                          absl::StrCat("{scope:{", scope, "}}")),
                      warnings)
        .value();
  };
  for (const char* id : {"\"w\"", "\"roof\"", "\"stack\""}) {
    EXPECT_THAT(plan_of("levels:['attic']"), HasSubstr(id));
  }
  EXPECT_THAT(plan_of("levels:['level']"), HasSubstr("\"stack\""));
  EXPECT_THAT(plan_of("levels:['attic'], omit:['roofs']"),
              Not(HasSubstr("\"roof\"")));
}

TEST_F(UnderRoofTest, ASlabGivesWayToAWallThatRisesThroughIt) {
  AddAttic();
  Edit("update:{node:{id:'floor', slab:{thickness:0.2}}}");
  AddRoof(2.5);
  AddWall("w", {0, -2}, {0, 2}, kRises);
  EXPECT_THAT(Measure("w"), IsSolidOf(0.2 * 20));
  EXPECT_THAT(Measure("floor"), IsSolidOf(0.2 * (48 - 4 * 0.2)));
  Edit("update:{node:{id:'w', wall:{top:'TOP_UNDER_ROOF'}}}");
  EXPECT_THAT(Measure("floor"), IsSolidOf(0.2 * 48));
}

TEST_F(UnderRoofTest, ACeilingEndsAtTheSlopes) {
  AddRoof(0);
  Add("ceiling", "level",
      absl::StrCat("ceiling:{outline:", PolygonJson({{-3, -3}, {3, 3}}), "}"));
  // It is drawn at 2.48, where the attic is 2.04 wide.
  EXPECT_THAT(Measure("ceiling").area, Near(6 * 2.04));
  Edit("update:{node:{id:'gable', roofSegment:{wallHeight:3}}}");
  EXPECT_THAT(Measure("ceiling").area, Near(36));
}

// Its walls are 0.3 thick and given by their outer faces, round 10 by 8.
class FollowingRoofTest : public UnderRoofTest {
 protected:
  FollowingRoofTest() {
    const Ring corners = {{0, 0}, {10, 0}, {10, 8}, {0, 8}};
    for (int i = 0; i < 4; ++i) {
      AddWall(absl::StrCat("w", i), corners[i], corners[(i + 1) % 4],
              "thickness:0.3, reference:'REFERENCE_BACK'");
    }
    Add("roof", "level", "roof:{}");
    Add("main", "roof",
        "roofSegment:{followsWalls:true, overhang:0, edges:[{wall:'w1', "
        "gable:true}, {wall:'w3', gable:true}]}");
  }

  // Returns true if the edit is accepted.
  bool EditPlan(std::string_view edit) {
    Transaction transaction(world().scene(), nullptr, ExpandPlanEdit);
    if (transaction.Stage(Edits(edit))) return false;
    world().Apply(transaction.effects());
    world().Update();
    return true;
  }
};

TEST_F(FollowingRoofTest, WallsAreMeasuredAlongTheirCentrelines) {
  const v1::Quantity wall = QuantityOf("w0");
  EXPECT_THAT(wall.length(), Near(9.7));
  EXPECT_THAT(wall.gross_area(), Near(9.7 * 2.5));
  EXPECT_THAT(wall.volume(), Near(9.7 * 2.5 * 0.3));
}

TEST_F(FollowingRoofTest, StandsOnTheSlabThatItsWallsCarry) {
  Add("attic", "building", "level:{ordinal:1}");
  AddSlab("floor", {{0, 0}, {10, 8}}, "elevation:0.05, thickness:0.25",
          "attic");
  EXPECT_THAT(Measure("w0").max.y, Near(2.3));
  EXPECT_THAT(Measure("roof").min.y, Near(2.55));
}

TEST_F(FollowingRoofTest, StaysAsItIsWhenAGableWallIsSplitAndMerged) {
  const double volume = Measure("roof").volume;
  ASSERT_TRUE(EditPlan("splitWall:{wall:'w1', at:{x:10, z:3}, newId:'half'}"));
  EXPECT_THAT(Measure("roof"), IsSolidOf(volume));
  ASSERT_TRUE(EditPlan("mergeWalls:{wall:'half', other:'w1'}"));
  EXPECT_THAT(Measure("roof"), IsSolidOf(volume));
  EXPECT_EQ(Node("main").roof_segment().edges_size(), 2);
  EXPECT_THAT(Warnings(), IsEmpty());

  ASSERT_TRUE(EditPlan("splitWall:{wall:'w0', at:{x:4}, newId:'rest'}"));
  Edit(
      "update:{node:{id:'main', roofSegment:{edges:[{wall:'rest', "
      "gable:true}]}}}");
  EXPECT_FALSE(EditPlan("mergeWalls:{wall:'w0', other:'rest'}"));
}

TEST_F(FollowingRoofTest, IsExportedOnItsOutsideWallsAndNotOnAPartition) {
  AddWall("partition", {1, 4}, {9, 4});
  for (const char* id : {"w0", "w1", "w2", "w3"}) {
    Edit(absl::StrCat("update:{node:{id:'", id, "', wall:{height:1}}}"));
  }
  Diagnostics warnings;
  const TestWorld read(
      ReadScene(StandardEngine(), Written(v1::FORMAT_PASCAL_JSON), warnings)
          .value());
  EXPECT_EQ(read.Node("rseg_main").transform().position().y(), 1);
}

TEST_F(UnderRoofTest, ARoofsOwnWallsAreCountedAndExportedAsWalls) {
  AddRoof(2.5);
  AddWindow("gable", {3.05, 1.5}, ", bare:true, roofFace:'ROOF_FACE_LEFT'");
  const v1::Quantity walls = QuantityOf("@roof/walls");
  EXPECT_EQ(walls.kind(), "wall");
  EXPECT_THAT(walls.length(), Near(28));
  EXPECT_THAT(walls.gross_area(), DoubleNear(32, 0.02));
  EXPECT_THAT(walls.net_area(), DoubleNear(31, 0.02));
  EXPECT_THAT(walls.volume(), Near(kOwnWalls - 0.1));
  EXPECT_THAT(Written(v1::FORMAT_IFC), HasSubstr("IFCWALL("));
}

TEST_F(UnderRoofTest, TheEditorsFilesKeepTheirLook) {
  AddRoof(0.5);
  AddWall("w", {0, -2.5}, {0, 2.5});
  Diagnostics warnings;
  const std::string file =
      WriteModel(Model::Capture(world()), v1::FORMAT_PASCAL_JSON, {}, warnings)
          .value();
  EXPECT_THAT(warnings.front().message, HasSubstr("w: a Pascal Editor file"));
  TestWorld imported(ReadScene(StandardEngine(), file, warnings).value());
  EXPECT_THAT(imported.Measure("wall_w"), IsSolidOf(0.1 * 12.5));
  EXPECT_THAT(imported.Warnings(), ElementsAre("wall-pierces-roof"));
}

TEST_F(UnderRoofTest, RandomWallsUnderRandomRoofsAreClosed) {
  std::mt19937 random(1);
  const auto pick = [&](int count) {
    return static_cast<int>(random() % count);
  };
  const auto point = [&] {
    return Vec2{pick(21) * 0.5 - 5, pick(17) * 0.5 - 4};
  };
  for (int round = 0; round < 100; ++round) {
    SCOPED_TRACE(round);
    AddRoof(pick(6) * 0.5);
    Edit(absl::StrCat("update:{node:{id:'gable', roofSegment:{form:",
                      1 + pick(8), ", pitch:", 0.3 + 0.2 * pick(4), "}}}"));
    Add("wing", "roof",
        absl::StrCat("roofSegment:{depth:4, form:", 1 + pick(2),
                     "}, transform:{position:{z:3}, rotation:{w:1, y:",
                     pick(3) * 0.5, "}}"));
    const Vec2 start = point();
    AddWall("w", start, point(),
            absl::StrCat("thickness:0.3, crown:{}, skirting:{}, top:", pick(3),
                         ", bulge:", pick(4) == 0 ? 0.5 : 0,
                         pick(2) == 0 ? ", bandHeights:[0.9]" : ""));
    AddWindow("w", {1, 1 + pick(3) * 0.5});
    if (MeshOf("w") != nullptr) {
      EXPECT_EQ(Measure("w").Faults(true), "");
      EXPECT_LE(Measure("w").max.y, std::max(Measure("roof").max.y, 2.5));
    }
    EXPECT_EQ(Measure("roof").Faults(true), "");
    EXPECT_THAT(
        QuantityOf("roof").volume() + QuantityOf("@roof/walls").volume(),
        Near(Measure("roof").volume));
    Edit("delete:{id:'w'}", "delete:{id:'roof'}");
  }
}

}  // namespace
}  // namespace lintel
