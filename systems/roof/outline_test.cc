// Roofs that follow walls, edges that differ, and layers.

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numbers>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "kernel/geometry/csg/space.h"
#include "systems/common/display.h"
#include "systems/roof/skin.h"
#include "systems/roof/solid.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using std::numbers::sqrt2;
using std::numbers::sqrt3;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;
using ::testing::UnorderedElementsAre;

// A deck at 45 degrees, 0.1 thick and so `kRise` high, with no overhang.
constexpr char kDeck[] =
    "pitch:0.7853981633974483, overhang:0, shingleThickness:0, ";
constexpr double kRise = 0.1 * sqrt2;

// The tangent of this pitch is 2.
constexpr char kSteep[] = "pitch:1.1071487177940904";

const Ring kOblong = {{0, 0}, {8, 0}, {8, 6}, {0, 6}};
// Edges 1 and 4 are the ends of its wings, which are 6 and 4 wide.
const Ring kEll = {{0, 0}, {10, 0}, {10, 6}, {4, 6}, {4, 9}, {0, 9}};

auto Traced(std::string_view kind, double length) {
  return Pair(kind, DoubleNear(length, 1e-4));
}

std::string OutlineJson(const Ring& ring) {
  const auto point = [](std::string* out, Vec2 p) {
    absl::StrAppend(out, "{x:", p.x, ", z:", p.y, "}");
  };
  return "outline:{points:[" + absl::StrJoin(ring, ",", point) + "]}, ";
}

class RoofOutlineTest : public ::testing::Test {
 protected:
  RoofOutlineTest() { world_.Add("roof", "level", "roof:{}"); }

  void AddSegment(const std::string& fields) {
    if (world_.world().scene().Find("a")) world_.Edit("delete:{id:'a'}");
    world_.Add("a", "roof", "roofSegment:{" + fields + "}");
  }
  void Follow(const std::string& fields = "") {
    AddSegment(absl::StrCat(kDeck, fields, "followsWalls:true"));
  }
  // The walls are named `prefix` and the index of their edge.
  void AddWalls(const Ring& ring, const char* prefix = "w",
                const char* fields = "thickness:0.2") {
    for (size_t i = 0; i < ring.size(); ++i) {
      world_.AddWall(absl::StrCat(prefix, i), ring[i],
                     ring[(i + 1) % ring.size()], fields);
    }
  }

  template <typename T>
  const T& Get() {
    return *world_.world().derived().Get<T>(world_.Find("roof"));
  }
  std::map<std::string_view, double> Lines() {
    std::map<std::string_view, double> lengths;
    for (const auto& [kind, from, to] : Get<RoofSurface>().skin->lines) {
      lengths[NameOf(kind)] += Length(to - from);
    }
    return lengths;
  }
  double AreaInPlan() {
    double area = 0;
    for (const RoofSlope& slope : Get<RoofSurface>().skin->slopes) {
      area += slope.area * slope.frame.axes[2].y;
    }
    return area;
  }
  bool HasSolidAt(const Vec3& point) {
    std::vector<ConvexFace> faces;
    Get<RoofSolid>().ForEachTriangle({}, [&](const auto& corners, const auto&) {
      faces.push_back({{corners.begin(), corners.end()}});
    });
    return WindingNumber(faces, point) > 0.5;
  }
  // Returns each part's volume, or -1 for one that is not a closed solid.
  std::vector<double> Volumes() {
    std::vector<double> volumes;
    for (const Part& part : Get<Parts>().list) {
      const Measures measures = Measures::Of(*part.mesh);
      volumes.push_back(measures.Faults(true).empty() ? measures.volume : -1);
    }
    return volumes;
  }

  TestWorld world_;
};

auto About(double value) { return DoubleNear(value, 1e-4); }

TEST_F(RoofOutlineTest, TwoGablesOnARectangleMakeTheGableForm) {
  AddSegment("shingleThickness:0");
  const double volume = world_.Measure("roof").volume;
  AddSegment(OutlineJson(kOblong) +
             "shingleThickness:0, "
             "edges:[{index:1, gable:true}, {index:3, gable:true}]");
  EXPECT_THAT(world_.Measure("roof"), IsSolidOf(volume));
}

TEST_F(RoofOutlineTest, AnEllWithTwoGableEndsFollowsItsWalls) {
  AddWalls(kEll);
  world_.AddWall("partition", {4, 0}, {4, 6});
  Follow("edges:[{wall:'w1', gable:true}, {wall:'w4', gable:true}], ");
  for (const double length : {10.0, 14.0, 4.5}) {
    const std::string near = absl::StrCat("{x:", length, "}");
    const std::string far = absl::StrCat("{x:", length, ", z:6}");
    world_.Edit("update:{node:{id:'w0', wall:{end:" + near + "}}}",
                absl::StrCat("update:{node:{id:'w1', wall:{start:", near,
                             ", end:", far, "}}}"),
                "update:{node:{id:'w2', wall:{start:" + far + "}}}");
    EXPECT_THAT(world_.Warnings(), IsEmpty());
    const double plan = (length + 0.2) * 6.2 + 4.2 * 3;
    const double knee_walls = 2 * (length + 9) * 0.2 * 0.5;
    const double gables = (3 * 3 + 2 * 2) * 0.2;
    // The walls' mitres under the hip and under the valley cancel out, and each
    // gable's wall is a prism between its neighbours' slopes.
    EXPECT_NEAR(world_.Measure("roof").volume,
                plan * kRise + knee_walls + gables, 0.005);
    EXPECT_EQ(world_.Measure("roof").Faults(true), "");
    EXPECT_NEAR(world_.Measure("roof").max.y, 2.5 + 0.5 + 3 + kRise, 1e-5);
    EXPECT_NEAR(AreaInPlan(), plan, 1e-4);
    EXPECT_THAT(
        Lines(),
        UnorderedElementsAre(
            Traced("ridge", length - 2.9 + 5.1),
            Traced("hip", (3.1 + 1) * sqrt3), Traced("valley", 2.1 * sqrt3),
            Traced("eave", length + 0.2 + 9.2 + length - 4 + 3),
            Traced("verge", (6.2 + 4.2) * sqrt2)));
  }
}

TEST_F(RoofOutlineTest, UnequalPitchesMeetInAHipAndAValley) {
  AddSegment(absl::StrCat(
      kDeck, OutlineJson(kEll), "wallThickness:0, deckThickness:0.001, ",
      "edges:[{index:1, gable:true}, {index:4, gable:true}, {index:3, ", kSteep,
      "}, {index:5, ", kSteep, "}]"));
  // The narrow wing's ridge is 4 high, and the wide one's 3.
  EXPECT_NEAR(world_.Measure("roof").max.y, 4.5 + 0.001 * std::sqrt(5), 1e-5);
  EXPECT_NEAR(AreaInPlan(), 72, 1e-4);
  EXPECT_NEAR(Lines()["valley"], 3 * 1.5, 0.002);
  EXPECT_NEAR(Lines()["hip"], (4 + 1) * 1.5, 0.002);
  EXPECT_NEAR(Lines()["ridge"], 7.5 + 5, 0.002);
  EXPECT_EQ(Lines()["abutment"], 0);
}

TEST_F(RoofOutlineTest, AnOverhangIsAlongTheSlopeOrLevelAtAGable) {
  AddSegment(absl::StrCat(kDeck, OutlineJson(kOblong),
                          "edges:[{index:0, overhang:1}, "
                          "{index:1, gable:true}, {index:1, overhang:1}]"));
  const Measures roof = world_.Measure("roof");
  EXPECT_THAT(roof.min, IsAt(-0.05, 0.45 - 1 / sqrt2, -0.05 - 1 / sqrt2));
  EXPECT_THAT(roof.max, IsAt(9.05, 3.5 + kRise, 6.05));
}

TEST_F(RoofOutlineTest, AGableInAStraightWallGetsARoofAcross) {
  AddSegment(absl::StrCat(
      kDeck, OutlineJson({{0, 0}, {5, 0}, {9, 0}, {14, 0}, {14, 6}, {0, 6}}),
      "wallThickness:0, edges:[{index:1, gable:true}]"));
  EXPECT_THAT(Lines(),
              UnorderedElementsAre(Traced("ridge", 8 + 2), Traced("eave", 36),
                                   Traced("hip", 4 * 3 * sqrt3),
                                   Traced("valley", 2 * 2 * sqrt3),
                                   Traced("verge", 4 * sqrt2)));
}

TEST_F(RoofOutlineTest, AGableOverALowerWingHasAWallAndAVerge) {
  AddSegment(absl::StrCat(
      kDeck, OutlineJson({{0, 0}, {8, 0}, {8, 2}, {14, 2}, {14, 6}, {0, 6}}),
      "edges:[{index:1, gable:true, overhang:0.5}]"));
  EXPECT_EQ(world_.Measure("roof").Faults(true), "");
  EXPECT_TRUE(HasSolidAt({8, 2.5, 2.5})) << "the wall, over the lower roof";
  EXPECT_FALSE(HasSolidAt({8, 1, 4})) << "the way from attic to attic";
  EXPECT_TRUE(HasSolidAt({8.4, 3.05, 2.5})) << "the verge";
  EXPECT_FALSE(HasSolidAt({8.4, 2, 2.5}));
  EXPECT_TRUE(HasSolidAt({8.4, 1.05, 2.5})) << "the lower roof, under it";
}

TEST_F(RoofOutlineTest, ACourtyardsEdgeIsNamedByItsHole) {
  AddSegment(absl::StrCat(
      kDeck, "wallThickness:0, outline:", PolygonJson({{0, 0}, {16, 16}}),
      ", holes:[", PolygonJson({{4, 4}, {12, 12}}),
      "], edges:[{hole:0, index:0, ", kSteep, "}]"));
  EXPECT_THAT(world_.Warnings(), IsEmpty());
  EXPECT_NEAR(AreaInPlan(), 16 * 16 - 8 * 8, 1e-4);
  EXPECT_NEAR(world_.Measure("roof").max.y,
              0.5 + 8.0 / 3 + (2 * kRise + 0.1 * std::sqrt(5)) / 3, 1e-5);
}

TEST_F(RoofOutlineTest, AnEdgeThatDoesNotExistIsNamed) {
  AddWalls(kOblong);
  world_.AddWall("partition", {4, 0}, {4, 6});
  for (const std::string& fields :
       {OutlineJson(kOblong) + "edges:[{index:4}]",
        OutlineJson(kOblong) + "edges:[{wall:'w0'}]",
        std::string("followsWalls:true, edges:[{wall:'partition'}]"),
        std::string("followsWalls:true, edges:[{index:0}]"),
        std::string("edges:[{index:0}]")}) {
    AddSegment(fields);
    EXPECT_THAT(world_.Warnings(), ElementsAre("edge-not-found")) << fields;
  }
}

TEST_F(RoofOutlineTest, RisesWithTheStoreyAndIsFlushWithItsWalls) {
  AddWalls(kOblong);
  Follow();
  EXPECT_THAT(world_.Measure("roof").min, IsAt(-0.1, 2.5, -0.1));
  world_.Edit("update:{node:{id:'level', level:{height:3}}}");
  EXPECT_THAT(world_.Measure("roof").min, IsAt(-0.1, 3, -0.1));
  EXPECT_THAT(world_.Measure("roof").max, IsAt(8.1, 6.5 + kRise, 6.1));
}

TEST_F(RoofOutlineTest, StandsOnTheEavesWallsAndReachesDownToLowerOnes) {
  AddWalls(kOblong);
  world_.Edit("update:{node:{id:'w0', wall:{height:1}}}",
              "update:{node:{id:'w2', wall:{height:0.6}}}");
  Follow("edges:[{wall:'w1', gable:true}, {wall:'w3', gable:true}], ");
  EXPECT_NEAR(world_.Measure("roof").max.y, 1 + 3.5 + kRise, 1e-5);
  EXPECT_NEAR(world_.Measure("roof").min.y, 0.6, 1e-5);
  EXPECT_TRUE(HasSolidAt({4, 0.8, 6}));
  EXPECT_FALSE(HasSolidAt({4, 0.8, 0}));
}

TEST_F(RoofOutlineTest, CentrelinesThatCrossOrStopShortMakeOneCorner) {
  world_.AddWall("w0", {0.1, 0}, {7.9, 0}, "thickness:0.2");
  world_.AddWall("w1", {8, 0.1}, {8, 6.1}, "thickness:0.2");
  world_.AddWall("w2", {8.1, 6}, {-0.1, 6}, "thickness:0.2");
  world_.AddWall("w3", {0, 5.9}, {0, 0.1}, "thickness:0.2");
  Follow();
  EXPECT_THAT(Lines(),
              UnorderedElementsAre(Traced("ridge", 2), Traced("eave", 28.8),
                                   Traced("hip", 4 * 3.1 * sqrt3)));
}

TEST_F(RoofOutlineTest, WallsThatAreFlushOutsideHaveOneStraightEave) {
  world_.AddWall("thick", {0, 0}, {4, 0}, "thickness:0.2");
  world_.AddWall("thin", {4, -0.05}, {8, -0.05}, "thickness:0.1");
  for (int i = 1; i < 4; ++i) {
    world_.AddWall(absl::StrCat("w", i), kOblong[i], kOblong[(i + 1) % 4],
                   "thickness:0.2");
  }
  Follow("edges:[{wall:'w1', gable:true}, {wall:'w3', gable:true}], ");
  EXPECT_THAT(Lines(),
              UnorderedElementsAre(Traced("ridge", 8.2), Traced("eave", 16.4),
                                   Traced("verge", 2 * 6.2 * sqrt2)));
}

TEST_F(RoofOutlineTest, CoversEachBuildingAndNoWallThatStandsFree) {
  AddWalls(kOblong);
  AddWalls({{12, 0}, {16, 0}, {16, 3}, {12, 3}}, "shed");
  world_.AddWall("between", {8, 1}, {12, 1});
  world_.AddWall("dangling", {4, 6}, {4, 12});
  world_.AddWall("free", {-5, 0}, {-5, 6});
  Follow();
  EXPECT_THAT(world_.Warnings(), IsEmpty());
  EXPECT_NEAR(AreaInPlan(), 8.2 * 6.2 + 4.2 * 3.2, 1e-4);
}

TEST_F(RoofOutlineTest, FollowsACurvedWallEitherWay) {
  AddWalls(kOblong);
  for (const int bulge : {1, -1}) {
    world_.Edit(
        absl::StrCat("update:{node:{id:'w1', wall:{bulge:", bulge, "}}}"));
    for (const char* gable : {"w1", "w3"}) {
      Follow(absl::StrCat("wallThickness:0, edges:[{wall:'", gable,
                          "', gable:true}], "));
      EXPECT_THAT(world_.Warnings(), IsEmpty());
      EXPECT_EQ(world_.Measure("roof").Faults(true), "");
      // The arc has a radius of 5, and 24 facets.
      const double arc = 12.5 * 24 * std::sin(std::asin(0.6) / 12) - 12;
      EXPECT_NEAR(AreaInPlan(), 48 + bulge * arc, 1e-3) << gable << bulge;
    }
  }
}

TEST_F(RoofOutlineTest, ASpaceWithNoFloorAmidFloorsIsACourtyard) {
  AddWalls(Rectangle({8, 8}, {16, 16}));
  AddWalls(Rectangle({8, 8}, {8, 8}), "yard");
  Follow();
  EXPECT_NEAR(AreaInPlan(), 16.2 * 16.2, 1e-3);
  const std::string hole = "holes:[" + PolygonJson({{4, 4}, {12, 12}}) + "]";
  world_.AddSlab("floor", {{0, 0}, {16, 16}}, hole);
  EXPECT_NEAR(AreaInPlan(), 16.2 * 16.2 - 7.8 * 7.8, 1e-3);
  world_.AddSlab("paving", {{4, 4}, {12, 12}});
  EXPECT_NEAR(AreaInPlan(), 16.2 * 16.2, 1e-3);
  Follow(hole + ", ");
  EXPECT_NEAR(AreaInPlan(), 16.2 * 16.2 - 7.8 * 7.8, 1e-3);
}

TEST_F(RoofOutlineTest, WallsThatEncloseNothingAreSpanned) {
  Follow();
  EXPECT_THAT(world_.Warnings(), ElementsAre("walls-enclose-nothing"));
  AddWalls(kOblong);
  EXPECT_THAT(world_.Warnings(), IsEmpty());
  world_.Edit("delete:{id:'w2'}");
  EXPECT_THAT(world_.Warnings(), ElementsAre("walls-enclose-nothing"));
  EXPECT_NEAR(AreaInPlan(), 8.2 * 6.2, 1e-4);
}

constexpr char kLayers[] =
    "pitch:0.7853981633974483, overhang:0, "
    "layers:[{thickness:0.02}, {thickness:0.2}, {thickness:0.05}], ";

TEST_F(RoofOutlineTest, EachLayerIsASolidBesideTheWalls) {
  AddSegment(
      absl::StrCat(kLayers, OutlineJson(kEll),
                   "edges:[{index:1, gable:true}, {index:4, gable:true}]"));
  const double area = (10.1 * 6.1 + 4.1 * 3) * sqrt2;
  EXPECT_THAT(
      Volumes(),
      ElementsAre(DoubleNear(38 * 0.1 * 0.5 + 13 * 0.1, 1e-3),
                  About(0.02 * area), About(0.2 * area), About(0.05 * area)));
  EXPECT_EQ(Get<Parts>().list[2].layer, (Part::Layer{1, 0.2}));
}

TEST_F(RoofOutlineTest, LikeLayersOfTwoSegmentsAreMitredIntoOne) {
  AddSegment(absl::StrCat(kLayers, "wallThickness:0"));
  world_.Add("wing", "roof",
             absl::StrCat("roofSegment:{", kLayers,
                          "wallThickness:0, width:6, depth:4}, "
                          "transform:{position:{z:3}, rotation:{y:1, w:1}}"));
  const double area = (8 * 6 + 4 * 3) * sqrt2;
  // A form's covering ends square to the slope at each of 18 m of eaves.
  EXPECT_THAT(
      Volumes(),
      ElementsAre(About(0.02 * area), About(0.2 * area),
                  DoubleNear(0.05 * area + 18 * 0.05 * 0.05 / 2, 1e-3)));
}

}  // namespace
}  // namespace lintel
