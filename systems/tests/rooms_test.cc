#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numbers>

#include "systems/common/display.h"
#include "systems/level/neighbours.h"
#include "systems/room/finder.h"
#include "systems/room/room.h"
#include "systems/slab/components.h"
#include "systems/standard_engine.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

auto Near(double value) { return DoubleNear(value, 1e-6); }

// A box of 6 by 4 between centrelines, whose walls are 0.2 thick and face in.
class BoxTest : public ::testing::Test, public TestWorld {
 protected:
  BoxTest() { AddLoop("w", {{0, 0}, {6, 0}, {6, 4}, {0, 4}}); }

  void AddLoop(std::string_view stem, const Ring& corners) {
    int i = 0;
    ForEachEdge(corners, [&](Vec2 a, Vec2 b) {
      AddWall(absl::StrCat(stem, i++), a, b, "thickness:0.2");
    });
  }
  void AddAt(std::string_view id, std::string_view parent, const Vec3& at,
             std::string_view fields) {
    Add(id, parent,
        absl::StrCat("transform:{position:{x:", at.x, ", y:", at.y,
                     ", z:", at.z, "}}, ", fields));
  }
};

class RoomsTest : public BoxTest {
 protected:
  RoomsTest() { Edit("configure:{resources:{rooms:{}}}"); }

  // From left to right.
  std::vector<v1::Node> Rooms() {
    std::vector<v1::Node> rooms;
    for (const Handle child : world().scene().DerivedChildren(Find("level"))) {
      if (world().scene().node(child)->has_room()) {
        rooms.push_back(*world().scene().node(child));
      }
    }
    std::ranges::sort(rooms, {}, [](const v1::Node& node) {
      return node.room().centre().x();
    });
    return rooms;
  }
  std::vector<double> Areas() {
    std::vector<double> areas;
    for (const v1::Node& node : Rooms()) areas.push_back(node.room().area());
    return areas;
  }
  const Layout& layout() {
    return *world().derived().Get<Layout>(Find("level"));
  }
};

TEST_F(RoomsTest, ABulkheadOverPeoplesHeadsDividesNoRoom) {
  AddWall("bulkhead", {3, 0}, {3, 4}, "height:0.4, support:{offset:2.1}");
  EXPECT_THAT(Areas(), ElementsAre(Near(5.8 * 3.8)));
  Edit("update:{node:{id:'bulkhead', wall:{support:{offset:1}}}}");
  EXPECT_EQ(Areas().size(), 2);
}

TEST_F(RoomsTest, AWallThatRisesThroughTheNextStoreyDividesItsRooms) {
  Add("upper", "building", "level:{ordinal:1}");
  ForEachEdge(Ring{{0, 0}, {6, 0}, {6, 4}, {0, 4}}, [&](Vec2 a, Vec2 b) {
    Add(absl::StrCat("u", a.x, a.y), "upper",
        absl::StrCat("wall:{start:{x:", a.x, ", z:", a.y, "}, end:{x:", b.x,
                     ", z:", b.y, "}}"));
  });
  const auto above = [&] {
    return world().scene().DerivedChildren(Find("upper")).size();
  };
  AddWall("tall", {3, 0}, {3, 4}, "height:5");
  EXPECT_EQ(Areas().size(), 2);
  EXPECT_EQ(above(), 2);
  Edit("update:{node:{id:'tall', wall:{height:3.3}}}");
  EXPECT_EQ(above(), 1);
  Edit("update:{node:{id:'tall', wall:{support:{offset:2.2}}}}");
  EXPECT_EQ(Areas().size(), 1);
  EXPECT_EQ(above(), 2);
}

TEST_F(RoomsTest, HasItsNetOutlineAndKeepsItsIdWhileDragged) {
  const v1::Node before = Rooms().at(0);
  EXPECT_THAT(before.room().area(), Near(5.8 * 3.8));
  EXPECT_THAT(before.room().perimeter(), Near(2 * (5.8 + 3.8)));
  EXPECT_EQ(before.room().outline().points_size(), 4);
  EXPECT_THAT(before.room().centre().x(), Near(3));
  EXPECT_THAT(
      layout().outside,
      ElementsAre(Layout::Face{"w0", false}, Layout::Face{"w1", false},
                  Layout::Face{"w2", false}, Layout::Face{"w3", false}));
  Edit("update:{node:{id:'w0', wall:{end:{x:7}}}}",
       "update:{node:{id:'w1', wall:{start:{x:7}, end:{x:7, z:4}}}}",
       "update:{node:{id:'w2', wall:{start:{x:7, z:4}}}}");
  AddWall("stub", {2, 0}, {2, 1.1}, "thickness:0.2");
  EXPECT_THAT(Areas(), ElementsAre(Near(6.8 * 3.8 - 0.2)));
  EXPECT_EQ(Rooms().at(0).id(), before.id());
  Edit("delete:{id:'w3'}");
  EXPECT_THAT(Areas(), IsEmpty());
}

TEST_F(RoomsTest, APartitionDividesItIfItReachesIntoTheWalls) {
  for (const double gap : {0.0, 0.0007, 0.06, 0.1, -0.5}) {
    AddWall("p", {2, gap}, {2, 4 - gap}, "thickness:0.1");
    EXPECT_THAT(Areas(), ElementsAre(Near(1.85 * 3.8), Near(3.85 * 3.8)))
        << gap;
    Edit("delete:{id:'p'}");
  }
  AddWall("p", {2, 0}, {2, 3.8}, "thickness:0.1");
  EXPECT_THAT(Areas(), ElementsAre(Near(5.8 * 3.8 - 0.37)));
}

TEST_F(RoomsTest, ASlantedPartitionDividesItAndNotTheRoomBeyond) {
  Edit("update:{node:{id:'w0', wall:{end:{x:6, z:-1}}}}",
       "update:{node:{id:'w1', wall:{start:{x:6, z:-1}}}}");
  AddWall("beyond", {0, 0}, {6, -1}, "bulge:2");
  const std::vector<v1::Node> before = Rooms();
  const v1::Node beyond = *std::ranges::find(
      before, 2, [](const v1::Node& node) { return node.room().faces_size(); });
  for (int i = 1; i < 20; ++i) {
    const double x = 1 + i / 7.0;
    AddWall("p", {x, -x / 6 - i % 2 * 0.03}, {3, 4});
    EXPECT_EQ(Rooms().size(), 3) << i;
    EXPECT_EQ(Node(beyond.id()).room().faces_size(), 2) << i;
    Edit("delete:{id:'p'}");
  }
}

TEST_F(RoomsTest, AnIslandIsAHoleAndMayBeARoom) {
  const std::string id = Rooms().at(0).id();
  AddLoop("i", {{4, 1}, {5, 1}, {5, 3}, {4, 3}});
  EXPECT_THAT(Areas(),
              ElementsAre(Near(5.8 * 3.8 - 1.2 * 2.2), Near(0.8 * 1.8)));
  const v1::Node outer = Rooms().at(0);
  EXPECT_EQ(outer.id(), id);
  EXPECT_EQ(outer.room().holes_size(), 1);
  EXPECT_EQ(outer.room().faces_size(), 8);
  EXPECT_THAT(outer.room().perimeter(), Near(2 * (5.8 + 3.8 + 1.2 + 2.2)));
}

TEST_F(RoomsTest, FollowsCurvedWalls) {
  Edit("delete:{id:'w0'}", "delete:{id:'w1'}", "delete:{id:'w2'}",
       "delete:{id:'w3'}");
  AddWall("a", {0, 0}, {6, 0}, "thickness:0.2, bulge:3");
  AddWall("b", {6, 0}, {0, 0}, "thickness:0.2, bulge:3");
  const int sides = 2 * WallAxis::kFacets;
  EXPECT_THAT(Areas(),
              ElementsAre(DoubleNear(sides / 2.0 * 2.9 * 2.9 *
                                         std::sin(2 * std::numbers::pi / sides),
                                     1e-4)));
}

TEST_F(RoomsTest, KnowsItsOpeningsAndItsName) {
  AddWall("p", {2, 0}, {2, 4});
  AddAt("inner", "p", {2, 1.05, 0}, "door:{}");
  AddAt("front", "w0", {1, 1.05, 0}, "door:{}");
  AddAt("light", "w0", {4, 1.5, 0}, "window:{}");
  Add("flat", "level",
      "name:'Flat', zone:{outline:" + PolygonJson({{0, 0}, {6, 4}}) + "}");
  Add("hall", "level",
      "name:'Hall', zone:{outline:" + PolygonJson({{0, 0}, {2, 4}}) + "}");
  const std::vector<v1::Node> rooms = Rooms();
  ASSERT_EQ(rooms.size(), 2);
  EXPECT_EQ(rooms[0].name(), "Hall");
  EXPECT_EQ(rooms[1].name(), "Flat");
  EXPECT_THAT(rooms[0].room().doors(), ElementsAre("front", "inner"));
  EXPECT_THAT(rooms[0].room().windows(), IsEmpty());
  EXPECT_THAT(rooms[1].room().windows(), ElementsAre("light"));
  const std::vector<Layout::Door>& doors = layout().doors;
  ASSERT_EQ(doors.size(), 2);
  EXPECT_EQ(RoomId("level", doors[0].front), rooms[0].id());
  EXPECT_EQ(doors[0].back, 0);
  EXPECT_EQ(RoomId("level", doors[1].front), rooms[0].id());
  EXPECT_EQ(RoomId("level", doors[1].back), rooms[1].id());
}

TEST_F(RoomsTest, FloorsAndCeilingsFollowEvenWithRoomsSwitchedOff) {
  Edit("configure:{mask:'rooms'}");
  EXPECT_THAT(Rooms(), IsEmpty());
  Edit(
      "update:{node:{id:'level', level:{roomFloors:true, roomCeilings:true}}}");
  const std::string key =
      Rooms().at(0).id().substr(std::string_view("@level/room").size());
  EXPECT_THAT(Measure("@level/floor" + key), IsSolidOf(6.2 * 4.2 * 0.05));
  EXPECT_NEAR(Measure("@level/ceiling" + key).area, 5.8 * 3.8, 1e-4);
  EXPECT_THAT(PositionOf("w0"), IsAt(0, 0.05, 0));
}

TEST_F(RoomsTest, AColumnClosesAGapAndIsTakenOffTheArea) {
  const std::string square =
      "column:{section:'SECTION_SQUARE', width:0.5, shaftFootScale:1, "
      "shaftTopScale:1}";
  AddWall("north", {2, 0}, {2, 1.75});
  AddWall("south", {2, 2.25}, {2, 4});
  AddAt("pier", "level", {2, 0, 2}, square);
  AddAt("free", "level", {4, 0, 2}, square);
  EXPECT_THAT(Areas(), ElementsAre(Near(1.85 * 3.8 - 0.1),
                                   Near(3.85 * 3.8 - 0.1 - 0.25)));
}

TEST_F(RoomsTest, ASpaceWithNoFloorIsOutsideUnlessSomethingIsOverIt) {
  AddWall("p", {2, 0}, {2, 4});
  AddAt("door", "p", {2, 1.05, 0}, "door:{}");
  EXPECT_EQ(Rooms().size(), 2) << "no space has a floor";
  AddSlab("floor", {{0, 0}, {2, 4}});
  EXPECT_THAT(Areas(), ElementsAre(Near(1.85 * 3.8)));
  EXPECT_EQ(layout().doors.at(0).back, 0);
  EXPECT_THAT(layout().outside, ::testing::Contains(Layout::Face{"p", false}));
  Add("first", "building", "level:{ordinal:1}");
  Add("second", "building", "level:{ordinal:2}");
  AddAt("roof", "second", {3, 0, 2}, "roof:{}");
  Add("gable", "roof", "roofSegment:{}");
  EXPECT_EQ(Rooms().size(), 2) << "an atrium";
}

TEST_F(RoomsTest, ZonesThatTileItAreItsRoomsAndOneAloneDoesNotNameIt) {
  const auto add_zone = [&](const char* name, const Box& plan) {
    Add(name, "level",
        absl::StrCat("name:'", name, "', zone:{outline:", PolygonJson(plan),
                     "}"));
  };
  AddAt("light", "w0", {5, 1.5, 0}, "window:{width:1}");
  add_zone("Living", {{0, 0}, {4, 4}});
  EXPECT_EQ(Rooms().at(0).name(), "");
  add_zone("Nook", {{0, 0}, {1, 1}});
  add_zone("Kitchen", {{4, 0.1}, {5.9, 3.9}});
  EXPECT_THAT(Areas(), ElementsAre(Near(3.9 * 3.8), Near(1.9 * 3.8)));
  const std::vector<v1::Node> rooms = Rooms();
  EXPECT_EQ(rooms.at(0).name(), "Living");
  EXPECT_THAT(rooms.at(0).room().windows(), IsEmpty());
  EXPECT_THAT(rooms.at(1).room().windows(), ElementsAre("light"));
  EXPECT_EQ(rooms.at(1).room().faces_size(), 3);
}

TEST_F(RoomsTest, ASmallZoneAtTheEndOfANarrowSpaceIsARoom) {
  AddWall("p", {0, 1}, {6, 1}, "thickness:0.2");
  Add("hall", "level",
      "name:'Hall', zone:{outline:" + PolygonJson({{0, 0}, {4.7, 1}}) + "}");
  EXPECT_EQ(Rooms().at(0).name() + Rooms().at(1).name(), "");
  Add("store", "level",
      "name:'Store', zone:{outline:" + PolygonJson({{4.7, 0}, {6, 1}}) + "}");
  EXPECT_THAT(Areas(), UnorderedElementsAre(Near(4.6 * 0.8), Near(1.2 * 0.8),
                                            Near(5.8 * 2.8)));
}

TEST_F(RoomsTest, ItsHeightIsFromItsFloorToWhatIsOverIt) {
  const auto height = [&] { return Rooms().at(0).room().clear_height(); };
  AddSlab("floor", {{0, 0}, {6, 4}}, "elevation:0.1, thickness:0.1");
  EXPECT_THAT(height(), Near(2.4));
  AddAt("roof", "level", {3, 2.5, 2}, "roof:{}");
  Add("gable", "roof",
      "roofSegment:{width:6, depth:4, pitch:0.7853981633974483}");
  EXPECT_THAT(height(), Near(2.9 + 2 - 1.9 / 2));
  Add("upper", "building", "level:{ordinal:1}");
  AddSlab("above", {{0, 0}, {6, 4}}, "elevation:0, thickness:0.2", "upper");
  EXPECT_THAT(height(), Near(2.2));
  Add("low", "level",
      "ceiling:{height:2.1, outline:" + PolygonJson({{0, 0}, {3, 4}}) + "}");
  EXPECT_THAT(Rooms().at(0).room().volume(), Near(5.8 * 3.8 * 2.1));
}

TEST_F(RoomsTest, ASlabOverheadIsItsFloorOnlyIfItsWallsStandThere) {
  const auto room = [&] { return Rooms().at(0).room(); };
  for (const char* wall : {"w0", "w1", "w2", "w3"}) {
    Edit(absl::StrCat("update:{node:{id:'", wall, "', wall:{height:2.6}}}"));
  }
  AddSlab("gallery", {{1, 1}, {5, 3}}, "elevation:2.2, thickness:0.2");
  EXPECT_THAT(room().floor_elevation(), Near(0));
  Edit("delete:{id:'gallery'}");
  AddSlab("floor", {{0, 0}, {6, 4}}, "elevation:3.1, thickness:0.2");
  EXPECT_THAT(room().floor_elevation(), Near(3.1));
  EXPECT_THAT(room().clear_height(), Near(2.6));
}

// Warns, on each column, of the slabs that are at its place on other levels.
struct OverlookSystem {
  static constexpr std::string_view kName = "test.overlook";
  using Query = List<v1::Column>;
  using Reads =
      List<OfParent<Storey>, Named<Storey>, OfParent<Stack>, Nearby<SlabPlan>>;
  using Writes = List<>;

  void Update(Context<OverlookSystem>& ctx) noexcept {
    ctx.ForEach([](NodeContext<OverlookSystem>& node) {
      for (const auto& [slab, lift] :
           GetNearbyInBuilding<SlabPlan>(node, {{1, 1}, {1, 1}}, {-1, 1})) {
        node.Warn("found", absl::StrCat(slab.id, " ", lift));
      }
    });
  }
};

TEST(NeighboursTest, AreFoundOnTheLevelsThatANodeReaches) {
  std::vector<Plugin> plugins = StandardPlugins();
  plugins.emplace_back("test").AddSystem<OverlookSystem>();
  const auto engine = Engine::Create(plugins).value();
  World world(*engine, Scene(engine->schema));
  Transaction transaction(world.scene());
  for (int i = 0; i < 5; ++i) {
    ASSERT_FALSE(transaction.Stage(Edits(
        absl::StrCat("create:{id:'l", i, "', level:{ordinal:", i,
                     ", height:", 2 + i, "}}"),
        absl::StrCat("create:{id:'s", i, "', parent:'l", i, "', slab:{outline:",
                     PolygonJson({{0, 0}, {2, 2}}), "}}"))));
  }
  ASSERT_FALSE(
      transaction.Stage(Edits("create:{id:'post', parent:'l2', column:{}}")));
  world.Apply(transaction.effects());
  world.Update();
  std::vector<std::string> found;
  for (const Diagnostic& each :
       world.DiagnosticsOf(*world.scene().Find("post"))) {
    found.push_back(each.message);
  }
  EXPECT_THAT(found, ElementsAre("post: s1 -3", "post: s3 4"));
}

class ClashTest : public BoxTest {
 protected:
  ClashTest() { Edit("configure:{resources:{clashes:{}}}"); }

  void Move(std::string_view id, double x, double z) {
    Edit(absl::StrCat("update:{node:{id:'", id, "', transform:{position:{x:", x,
                      ", z:", z, "}}}}"));
  }
};

TEST_F(ClashTest, TouchingIsNoneAndEachClearsWithItsCause) {
  AddAt("a", "level", {0.6, 0, 0.6}, "item:{}");
  AddAt("b", "level", {1.6, 0, 0.6}, "item:{}");
  AddAt("rug", "level", {2, 0, 1}, "item:{size:{x:3, y:0.02}}");
  AddAt("lamp", "a", {0, 0.9, 0}, "item:{size:{x:0.2, y:0.4, z:0.2}}");
  EXPECT_THAT(Warnings(), IsEmpty());
  Move("b", 1.58, 0.6);
  EXPECT_THAT(Warnings(), ElementsAre("clash-item-item"));
  Move("b", 3, 0.58);
  EXPECT_THAT(world().DiagnosticsOf(Find("b")).at(0).nodes,
              ElementsAre("b", "w0"));
  EXPECT_THAT(Warnings(), ElementsAre("clash-item-wall"));
  Edit("configure:{mask:'clashes'}");
  EXPECT_THAT(Warnings(), IsEmpty());
  Edit("configure:{resources:{clashes:{}}}");
  EXPECT_THAT(Warnings(), ElementsAre("clash-item-wall"));
  AddAt("gap", "w0", {3, 1.05, 0}, "door:{bare:true, width:1.2}");
  EXPECT_THAT(Warnings(), IsEmpty());
}

TEST_F(ClashTest, ATurnedBoxIsNotItsBounds) {
  AddAt("a", "level", {2, 0, 2}, "item:{}");
  Add("b", "level",
      "item:{}, transform:{position:{x:2.9, z:2.9}, rotation:{y:0.41421356, "
      "w:1}}");
  EXPECT_THAT(Warnings(), IsEmpty());
  Edit("update:{node:{id:'b', transform:{position:{x:2.8, z:2.8}}}}");
  EXPECT_THAT(Warnings(), ElementsAre("clash-item-item"));
}

TEST_F(ClashTest, FindsWhatIsOnWallsInGroupsAndCopied) {
  AddAt("shelf", "w0", {3, 1.5, 0},
        "item:{mount:'MOUNT_WALL_FRONT', size:{y:0.3, z:0.3}}");
  AddAt("group", "level", {3, 0, 0}, "group:{}");
  AddAt("low", "group", {0, 0, 0.6}, "item:{}");
  EXPECT_THAT(Warnings(), IsEmpty());
  Edit("update:{node:{id:'low', item:{size:{y:2}}}}");
  EXPECT_THAT(Warnings(), ElementsAre("clash-item-item"));
  Edit("delete:{id:'shelf'}");
  AddAt("row", "level", {4.5, 0, 2},
        "array:{source:'low', line:{count:2, step:{x:1.5}}}");
  EXPECT_THAT(Warnings(), ElementsAre("clash-item-wall"));
}

TEST_F(ClashTest, ADoorNeedsOnlyItsQuarterCircle) {
  AddAt("door", "w0", {0.55, 1.05, 0}, "door:{}");
  AddAt("bin", "level", {0.95, 0, 0.8}, "item:{size:{x:0.2, z:0.2}}");
  EXPECT_THAT(Warnings(), IsEmpty());
  Move("bin", 0.5, 0.5);
  EXPECT_THAT(Warnings(), ElementsAre("clash-door-swing"));
  Edit("update:{node:{id:'door', door:{swingsBack:true}}}");
  EXPECT_THAT(Warnings(), IsEmpty());
  AddWall("screen", {-1, -0.5}, {2, -0.5});
  EXPECT_THAT(Warnings(), ElementsAre("clash-door-swing"));
}

TEST_F(ClashTest, WallsClashOnlyIfEachComesOutBeyondTheOther) {
  AddWall("stem", {2, 0}, {2, 2});
  AddWall("deep", {4, -0.1}, {4, 2});
  EXPECT_THAT(Warnings(), IsEmpty());
  AddWall("across", {1, 1}, {5, 1}, "bulge:0.3");
  EXPECT_THAT(Warnings(),
              UnorderedElementsAre("clash-walls-cross", "clash-walls-cross"));
}

TEST_F(ClashTest, AColumnInAWallOrADoorway) {
  AddAt("post", "level", {3, 0, 2}, "column:{}");
  EXPECT_THAT(Warnings(), IsEmpty());
  Move("post", 3, 0);
  EXPECT_THAT(Warnings(), ElementsAre("clash-column-wall"));
  AddAt("gap", "w0", {3, 1.25, 0}, "door:{bare:true, width:1.2, height:2.5}");
  EXPECT_THAT(Warnings(), ElementsAre("clash-opening"));
}

TEST_F(ClashTest, APartitionThatEndsInAWindow) {
  AddAt("light", "w0", {3, 1.5, 0}, "window:{width:1}");
  AddWall("p", {2.4, 0}, {2.4, 2});
  EXPECT_THAT(Warnings(), IsEmpty());
  AddWall("q", {3, 0}, {3, 2});
  EXPECT_THAT(Warnings(), ElementsAre("clash-opening"));
}

TEST_F(ClashTest, ASofaInAStairButNotUnderAnOpenOne) {
  AddAt("stair", "level", {3, 0, 0.5}, "stair:{}");
  Add("flight", "stair", "stairSegment:{}");
  AddAt("sofa", "level", {3, 0, 3}, "item:{size:{y:0.8}}");
  EXPECT_THAT(Warnings(), ElementsAre("clash-item-stair"));
  Edit("update:{node:{id:'flight', stairSegment:{filled:false}}}");
  EXPECT_THAT(Warnings(), IsEmpty());
}

TEST_F(ClashTest, WhatPassesThroughARoofOrTheFloorAbove) {
  AddAt("roof", "level", {3, 2.5, 2}, "roof:{}");
  Add("gable", "roof", "roofSegment:{width:6, depth:4, wallHeight:0}");
  EXPECT_THAT(Warnings(), IsEmpty()) << "the walls only carry it";
  Add("attic", "building", "level:{ordinal:1}");
  Add("p", "attic", "wall:{start:{x:3}, end:{x:3, z:4}, height:1.5}");
  EXPECT_THAT(Warnings(), ElementsAre("clash-wall-roof"));
  Edit("delete:{id:'p'}");
  AddAt("stair", "level", {3, 0, 0.5}, "stair:{}");
  Add("flight", "stair", "stairSegment:{stepCount:16}");
  AddSlab("floor", {{0, 0}, {6, 4}}, "elevation:0.05, thickness:0.25", "attic");
  EXPECT_THAT(Warnings(), ElementsAre("clash-stair-slab"));
  Edit("update:{node:{id:'stair', stair:{well:{}}}}");
  EXPECT_THAT(Warnings(), IsEmpty());
  Edit("update:{node:{id:'floor', slab:{elevation:1, thickness:1}}}");
  EXPECT_THAT(Warnings(), ElementsAre("clash-stair-roof"));
}

TEST_F(ClashTest, ItemsOnDifferentLevels) {
  Add("upper", "building", "level:{ordinal:1}");
  AddAt("chest", "upper", {3, 0, 2}, "item:{}");
  AddAt("palm", "level", {3, 0, 2}, "item:{size:{y:2.5}}");
  EXPECT_THAT(Warnings(), IsEmpty());
  Edit("update:{node:{id:'palm', item:{size:{y:2.7}}}}");
  EXPECT_THAT(Warnings(), ElementsAre("clash-item-item"));
}

TEST_F(ClashTest, AChairGoesUnderATableAsFarAsItsBack) {
  AddAt("a", "level", {3, 0, 2},
        "item:{asset:{id:'diningTable'}, size:{x:2, y:0.75}}");
  AddAt("b", "level", {3, 0, 2.5},
        "name:'Desk chair', item:{size:{x:0.5, y:0.9, z:0.5}}");
  EXPECT_THAT(Warnings(), IsEmpty());
  Move("b", 3, 2);
  EXPECT_THAT(Warnings(), ElementsAre("clash-item-item"));
  Edit(
      "update:{node:{id:'b', name:'Stool', item:{size:{x:0.4, y:0.45, "
      "z:0.4}}}}");
  EXPECT_THAT(Warnings(), IsEmpty());
}

TEST_F(ClashTest, APileHasOneWarningForEachItem) {
  Batch batch;
  for (int i = 0; i < 500; ++i) {
    batch.MergeFrom(
        Edits(absl::StrCat("create:{id:'", i, "', parent:'level', item:{}}")));
  }
  Apply(batch);
  EXPECT_EQ(Warnings(), std::vector<std::string>(500, "clash-pile"));
}

class FinishesTest : public BoxTest {
 protected:
  const Parts& PartsOf(std::string_view id) {
    return *world().derived().Get<Parts>(Find(id));
  }
  Measures TrimsOf(std::string_view id) {
    return Measures::Of(*PartsOf(id).list.at(1).mesh);
  }
  void Give(std::string_view id, std::string_view fields) {
    Edit(absl::StrCat("update:{node:{id:'", id, "', wall:{", fields, "}}}"));
  }
};

TEST_F(FinishesTest, TrimsMitreWithTheirLikeAndButtAgainstBareWalls) {
  Give("w0", "skirting:{side:'SIDE_INTERIOR'}");
  EXPECT_THAT(TrimsOf("w0"), IsSolidOf(5.8 * 0.02 * 0.12));
  Give("w1", "skirting:{side:'SIDE_EXTERIOR'}");
  EXPECT_THAT(TrimsOf("w0"), IsSolidOf(5.8 * 0.02 * 0.12));
  double volume = 0;
  for (const char* id : {"w0", "w1", "w2", "w3"}) {
    Give(id, "skirting:{height:1, depth:0.1}");
  }
  for (const char* id : {"w0", "w1", "w2", "w3"}) volume += TrimsOf(id).volume;
  EXPECT_NEAR(volume, (6.4 * 4.4 - 6.2 * 4.2) + (5.8 * 3.8 - 5.6 * 3.6), 1e-4);
}

TEST_F(FinishesTest, TrimsStopAtTheOpeningsThatReachThem) {
  Give("w0",
       "chairRail:{side:'SIDE_INTERIOR', height:0.1, depth:0.1}, "
       "crown:{side:'SIDE_INTERIOR', height:0.1, depth:0.1}");
  EXPECT_NEAR(TrimsOf("w0").min.y, 0.9, 1e-6);
  EXPECT_NEAR(TrimsOf("w0").max.y, 2.5, 1e-6);
  AddAt("door", "w0", {1, 1.05, 0}, "door:{}");
  AddAt("low", "w0", {3, 1.45, 0}, "window:{width:1, height:1}");
  AddAt("high", "w0", {5, 1.5, 0}, "window:{width:1, height:1}");
  EXPECT_THAT(TrimsOf("w0"), IsSolidOf((5.8 + 5.8 - 0.9 - 1) * 0.01));
}

TEST_F(FinishesTest, BandsDivideTheFacesOfTheSameSolid) {
  AddAt("arch", "w0", {3, 1.2, 0}, "window:{shape:'OPENING_SHAPE_ARCH'}");
  const double volume = Measure("w0").volume;
  Give("w0", "bandHeights:[0.45, 1.3, 9]");
  EXPECT_THAT(Measure("w0"), IsSolidOf(volume));
  const Mesh& mesh = *MeshOf("w0");
  std::vector<std::string> bands;
  for (const auto& [slot, first, count] : mesh.sections) {
    Box heights;
    for (uint32_t i = first; i < first + count; ++i) {
      heights.Add({0, mesh.positions[mesh.indices[i]][1]});
    }
    if (slot.ends_with("Interior")) {
      bands.push_back(
          absl::StrCat(slot, " ", heights.min.y, " ", heights.max.y));
    }
  }
  EXPECT_THAT(bands, UnorderedElementsAre("lowerInterior 0 0.45",
                                          "middleInterior 0.45 1.75",
                                          "upperInterior 1.75 2.5"));
}

}  // namespace
}  // namespace lintel
