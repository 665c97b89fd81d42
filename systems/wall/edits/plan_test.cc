#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <numbers>
#include <string>
#include <vector>

#include "kernel/scene/inverter.h"
#include "systems/common/convert.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"
#include "systems/wall/edits/plan_edits.h"

namespace lintel {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class PlanTest : public ::testing::Test, protected TestWorld {
 protected:
  // Returns the new ids.
  std::vector<std::string> Do(std::string_view edit) {
    Transaction transaction(world().scene(), nullptr, ExpandPlanEdit);
    EXPECT_EQ(transaction.Stage(Edits(edit)).value_or(v1::EditError()).reason(),
              "");
    undo_ = Inverter(world().scene()).Invert(transaction.effects());
    world().Apply(transaction.effects());
    world().Update();
    return transaction.created();
  }

  std::string Refusal(std::string_view edit) {
    Transaction transaction(world().scene(), nullptr, ExpandPlanEdit);
    const v1::EditError error =
        transaction.Stage(Edits(edit)).value_or(v1::EditError());
    EXPECT_THAT(transaction.effects(), IsEmpty());
    return absl::StrCat(error.node(), " ", error.field(), " ", error.reason());
  }

  void AddAt(std::string_view id, std::string_view wall, double x,
             std::string_view kind) {
    Add(id, wall,
        absl::StrCat(kind, ", transform:{position:{x:", x, ", y:1.05}}"));
  }

  std::vector<double> EndsOf(std::string_view id) const {
    const v1::Wall& wall = Node(id).wall();
    return {wall.start().x(), wall.start().z(), wall.end().x(), wall.end().z()};
  }

  void ExpectStill(std::string_view id, const Matrix& before) {
    const Matrix now = MatrixOf(id);
    EXPECT_THAT(now.origin - before.origin, IsAt(0, 0, 0)) << id;
    EXPECT_THAT(now.axes[2] - before.axes[2], IsAt(0, 0, 0)) << id;
  }

  Batch undo_;
};

TEST_F(PlanTest, NoEditMovesABoundFieldOrLosesABinding) {
  Do("configure:{resources:{parameters:{width:{value:6}}}}");
  Do("create:{id:'floor', level:{}}");
  Do("insertWall:{id:'south', parent:'floor', wall:{start:{}, end:{}}, "
     "bindings:{'wall.end.x':'width'}}");
  Do("insertWall:{id:'east', parent:'floor', wall:{start:{}, end:{z:4}}, "
     "bindings:{'wall.start.x':'width', 'wall.end.x':'width'}}");
  EXPECT_THAT(Refusal("moveJunction:{wall:'south', end:'END_END', to:{x:7}}"),
              HasSubstr(".x is bound to \"width\""));
  EXPECT_THAT(Refusal("splitWall:{wall:'south', at:{x:2}}"),
              HasSubstr("south wall.end.x is bound to \"width\""));
  Do("moveJunction:{wall:'south', end:'END_END', to:{x:6, z:-1}}");
  Do("splitWall:{wall:'east', at:{x:6, z:2}, newId:'rest'}");
  Do("setParameters:{values:{width:8}}");
  EXPECT_THAT(EndsOf("east"), ElementsAre(8, -1, 8, 2));
  EXPECT_THAT(EndsOf("rest"), ElementsAre(8, 2, 8, 4));
  Do("update:{node:{id:'rest', bindings:{'wall.end.z':'width / 2'}}}");
  EXPECT_THAT(Refusal("mergeWalls:{wall:'east', other:'rest'}"),
              HasSubstr("rest wall.end.z is bound to \"width / 2\""));
  Do("mergeWalls:{wall:'rest', other:'east'}");
  Do("setParameters:{values:{width:10}}");
  EXPECT_THAT(EndsOf("rest"), ElementsAre(10, -1, 10, 5));
}

TEST_F(PlanTest, AJunctionTakesItsWallsStemsAndFloorAndLeavesOpeningsInPlace) {
  Do("makeRoom:{id:'r', parent:'level', outline:" +
     PolygonJson({{0, 0}, {8, 4}}) + "}");
  AddWall("stem", {4, 0}, {4, 4});
  AddWall("twig", {4, 2}, {8, 2});
  AddAt("door", "r_wall_1", 6, "door:{}");
  const Matrix door = MatrixOf("door");
  Do("moveJunction:{wall:'r_wall_1', end:'END_START', to:{x:-2}}");
  EXPECT_THAT(EndsOf("r_wall_4"), ElementsAre(0, 4, -2, 0));
  EXPECT_THAT(EndsOf("stem"), ElementsAre(4, 0, 4, 4));
  EXPECT_EQ(Node("r_floor").slab().outline().points(0).x(), -2);
  ExpectStill("door", door);
  Apply(undo_);
  Do("moveJunction:{wall:'r_wall_2', end:'END_START', to:{x:10, z:-2}}");
  EXPECT_THAT(EndsOf("r_wall_1"), ElementsAre(0, 0, 10, -2));
  EXPECT_THAT(EndsOf("stem"), ElementsAre(4, -0.8, 4, 4));
  EXPECT_THAT(EndsOf("twig"), ElementsAre(4, 2, 8.666666667, 2));
  EXPECT_THAT(Warnings(), IsEmpty());
}

TEST_F(PlanTest, AFloorKeepsToItsWallsWhateverCornersItHas) {
  Do("makeRoom:{id:'r', parent:'level', outline:{points:[{}, {x:4}, {x:4, "
     "z:3}, {x:1, z:3}, {z:3}]}}");
  Do("splitWall:{wall:'r_wall_1', at:{x:2}}");
  Do("moveJunction:{wall:'r_wall_1', end:'END_END', to:{x:2, z:-1}}");
  const auto area = [&] {
    return SignedArea(ToRing(Node("r_floor").slab().outline()));
  };
  EXPECT_NEAR(area(), 12 + 2, 1e-6);
  Do("mergeWalls:{wall:'r_wall_3', other:'r_wall_4'}");
  Do("moveJunction:{wall:'r_wall_3', end:'END_START', to:{x:4, z:5}}");
  EXPECT_NEAR(area(), 14 + 4, 1e-6);
}

TEST_F(PlanTest, SplittingAndMergingLeaveAllWhereItIs) {
  for (const char* bulge : {"", "bulge:1.5", "bulge:-4"}) {
    SCOPED_TRACE(bulge);
    AddWall("w", {1, 1}, {9, 1}, bulge);
    AddAt("door", "w", 1, "door:{}");
    AddAt("window", "w", 6.5, "window:{}");
    AddAt("lamp", "w", 5, "item:{mount:'MOUNT_WALL_BACK'}");
    AddAt("sign", "w", 7, "box:{}");
    std::vector<std::pair<const char*, Matrix>> places;
    for (const char* id : {"door", "window", "lamp", "sign"}) {
      places.emplace_back(id, MatrixOf(id));
    }
    const double volume = Measure("w").volume;
    EXPECT_THAT(Do("splitWall:{wall:'w', at:{x:4.5, z:2.2}, newId:'rest'}"),
                ElementsAre("rest"));
    EXPECT_EQ(Node("window").parent(), "rest");
    EXPECT_NEAR(Measure("w").volume + Measure("rest").volume, volume,
                volume * 0.005);
    for (const auto& [id, place] : places) ExpectStill(id, place);
    Do("mergeWalls:{wall:'rest', other:'w'}");
    EXPECT_THAT(EndsOf("rest"), ElementsAre(1, 1, 9, 1));
    EXPECT_NEAR(Measure("rest").volume, volume, 1e-4);
    for (const auto& [id, place] : places) ExpectStill(id, place);
    Edit("delete:{id:'rest'}");
  }
}

TEST_F(PlanTest, MergingAWallThatRunsTheOtherWayTurnsWhatItHolds) {
  AddWall("a", {0, 0}, {3, 0});
  AddWall("b", {7, 0}, {3, 0});
  AddAt("door", "b", 1, "door:{}");
  AddAt("lamp", "b", 3, "item:{mount:'MOUNT_WALL_FRONT'}");
  const Matrix door = MatrixOf("door");
  const Matrix lamp = MatrixOf("lamp");
  Do("mergeWalls:{wall:'a', other:'b'}");
  ExpectStill("door", door);
  ExpectStill("lamp", lamp);
}

TEST_F(PlanTest, AnInsertedWallSplitsOnlyWhatItCrosses) {
  AddWall("a", {2, -2}, {2, 2});
  AddWall("arc", {4, 1}, {8, 1}, "bulge:2");
  AddWall("end", {10, -2}, {10, 2});
  const auto made =
      Do("insertWall:{id:'new', parent:'level', wall:{start:{}, end:{x:10}}}");
  EXPECT_EQ(made.size(), 1 + 1 + 2 + 3);
  EXPECT_THAT(EndsOf("new"), ElementsAre(0, 0, 2, 0));
  EXPECT_THAT(EndsOf("a"), ElementsAre(2, -2, 2, 0));
  EXPECT_NEAR(EndsOf("arc")[2], 6 - std::numbers::sqrt3, 1e-8);
  EXPECT_THAT(EndsOf("end"), ElementsAre(10, -2, 10, 2));
  EXPECT_THAT(Warnings(), IsEmpty());
  Apply(undo_);
  EXPECT_EQ(world().scene().size(), 5);
  EXPECT_THAT(EndsOf("a"), ElementsAre(2, -2, 2, 2));
}

TEST_F(PlanTest, RoomsShareWallsAndFaceInward) {
  EXPECT_THAT(Do("makeRoom:{id:'a', parent:'level', name:'Hall', ceiling:true, "
                 "wall:{thickness:0.2},"
                 "outline:{points:[{}, {z:3}, {x:4, z:3}, {x:4}]}}"),
              ElementsAre("a_wall_1", "a_wall_2", "a_wall_3", "a_wall_4",
                          "a_floor", "a_ceiling", "a_zone"));
  EXPECT_THAT(MatrixOf("a_wall_1").axes[2], IsAt(1, 0, 0));
  const auto made = Do("makeRoom:{parent:'level', noFloor:true, outline:" +
                       PolygonJson({{4, 0}, {6, 5}}) + "}");
  ASSERT_EQ(made.size(), 4);
  EXPECT_THAT(EndsOf(made[3]), ElementsAre(4, 5, 4, 3));
  EXPECT_EQ(Node("a_wall_3").wall().back(), v1::Wall::SIDE_INTERIOR);
  EXPECT_THAT(Warnings(), IsEmpty());
}

TEST_F(PlanTest, RefusalsNameTheirCause) {
  AddWall("w", {0, 0}, {4, 0});
  AddWall("corner", {4, 0}, {4, 4});
  AddWall("thick", {0, 0}, {-4, 0}, "thickness:0.3");
  AddWall("back", {4, 0}, {2, 0});
  AddAt("door", "w", 1, "door:{}");
  EXPECT_THAT(Refusal("splitWall:{wall:'w', at:{x:1.3}}"),
              HasSubstr("w at would split the opening \"door\""));
  EXPECT_THAT(Refusal("insertWall:{parent:'level', wall:{start:{x:1, z:-1}, "
                      "end:{x:1, z:1}}}"),
              HasSubstr("the opening \"door\""));
  EXPECT_THAT(Refusal("splitWall:{wall:'w', at:{x:9}}"), HasSubstr("10 mm"));
  EXPECT_THAT(Refusal("moveJunction:{wall:'w', end:1, to:{x:4}}"),
              HasSubstr("back to would leave this wall under 10 mm"));
  EXPECT_THAT(Refusal("splitWall:{wall:'door', at:{}}"),
              HasSubstr("must name a wall"));
  EXPECT_THAT(Refusal("mergeWalls:{wall:'w', other:'corner'}"),
              HasSubstr("same line"));
  EXPECT_THAT(Refusal("mergeWalls:{wall:'w', other:'back'}"),
              HasSubstr("same line"));
  EXPECT_THAT(Refusal("mergeWalls:{wall:'w', other:'thick'}"),
              HasSubstr("thickness"));
  EXPECT_THAT(Refusal("mergeWalls:{wall:'w', other:'none'}"),
              HasSubstr("other names no node"));
  EXPECT_THAT(Refusal("moveJunction:{wall:'w', end:1, to:{x:'NaN'}}"),
              HasSubstr("to must be finite"));
  EXPECT_THAT(
      Refusal("makeRoom:{parent:'level', outline:{points:[{}, {x:1}, {x:2}]}}"),
      HasSubstr("outline must"));
}

TEST_F(PlanTest, AnchoredOpeningsStayThroughSplitsAndMergesAndFollowDrags) {
  for (const char* bulge : {"0", "1.5"}) {
    AddWall("w", {0, 0}, {8, 0},
            absl::StrCat("reference:'REFERENCE_BACK', thickness:0.3, bulge:",
                         bulge));
    AddAt("middle", "w", -2, "window:{anchor:'ANCHOR_MIDDLE'}");
    AddAt("end", "w", -1, "door:{anchor:'ANCHOR_END'}");
    AddAt("box", "w", 6, "box:{}");
    const std::array ids = {"middle", "end", "box"};
    const std::array before = {MatrixOf("middle"), MatrixOf("end"),
                               MatrixOf("box")};
    for (const char* edit : {"splitWall:{wall:'w', at:{x:4}, newId:'v'}",
                             "mergeWalls:{wall:'w', other:'v'}"}) {
      Do(edit);
      for (size_t i = 0; i < ids.size(); ++i) ExpectStill(ids[i], before[i]);
    }
    EXPECT_NEAR(Node("end").transform().position().x(), -1, 1e-6);
    Do("moveJunction:{wall:'w', end:'END_START', to:{x:-2}}");
    EXPECT_NEAR(Node("middle").transform().position().x(), -2, 1e-6);
    EXPECT_NEAR(Node("end").transform().position().x(), -1, 1e-6);
    Do("delete:{id:'w'}");
  }
}

TEST_F(PlanTest, WallsMergeOnlyIfTheirFacesAndLayersAreInLine) {
  AddWall(
      "a", {0, 0}, {4, 0},
      "reference:'REFERENCE_BACK', layers:[{thickness:0.1}, {thickness:0.2}]");
  AddWall(
      "b", {8, 0}, {4, 0},
      "reference:'REFERENCE_BACK', layers:[{thickness:0.2}, {thickness:0.1}]");
  AddAt("door", "b", 1, "door:{anchor:'ANCHOR_START'}");
  EXPECT_THAT(Refusal("mergeWalls:{wall:'a', other:'b'}"),
              HasSubstr("reference line"));
  Edit("update:{node:{id:'b', wall:{reference:'REFERENCE_FRONT'}}}");
  const Matrix door = MatrixOf("door");
  Do("mergeWalls:{wall:'a', other:'b'}");
  ExpectStill("door", door);
  EXPECT_EQ(Node("door").door().anchor(), v1::ANCHOR_END);
}

TEST_F(PlanTest, StemsFollowAWallThatIsGivenByAFace) {
  AddWall("w", {0, 0}, {8, 0}, "reference:'REFERENCE_BACK', thickness:0.4");
  AddWall("to_face", {2, 0}, {2, 9});
  AddWall("to_centre", {4, 0.2}, {4, 9});
  Do("moveJunction:{wall:'w', end:'END_END', to:{x:8, z:6}}");
  EXPECT_THAT(EndsOf("to_face"), ElementsAre(2, 1.5, 2, 9));
  EXPECT_THAT(EndsOf("to_centre"), ElementsAre(4, 3.25, 4, 9));
}

}  // namespace
}  // namespace lintel
