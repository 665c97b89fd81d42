#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numbers>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "kernel/geometry/csg/space.h"
#include "systems/roof/skin.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using std::numbers::pi;
using std::numbers::sqrt2;
using std::numbers::sqrt3;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;
using ::testing::UnorderedElementsAre;

using Lengths = std::map<std::string_view, double>;

// At 45 degrees, with its eaves and verges 0.05 beyond the walls' centrelines.
// The deck's underside is 0.5 high over those, and its top 0.141 more.
const std::string kPlain =
    "pitch:0.7853981633974483, overhang:0, shingleThickness:0, ";

auto Line(std::string_view kind, double length) {
  return Pair(kind, DoubleNear(length, 1e-4));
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

  // Adds a segment at a place, turned a quarter if `across`.
  void AddSegment(const char* id, const char* roof, const std::string& fields,
                  const Vec3& at, bool across = false) {
    world_.Add(id, roof,
               absl::StrFormat("roofSegment:{%s}, transform:{position:{x:%f, "
                               "y:%f, z:%f}, rotation:{y:%d, w:1}}",
                               fields, at.x, at.y, at.z, across));
  }

  const RoofSkin& SkinOf(const char* roof = "roof") {
    return *world_.world().derived().Get<RoofSurface>(world_.Find(roof))->skin;
  }

  double AreaOfSlopes(const char* roof = "roof") {
    double area = 0;
    for (const RoofSlope& slope : SkinOf(roof).slopes) area += slope.area;
    return area;
  }

  Lengths LengthsOfLines(std::initializer_list<const char*> roofs = {"roof"}) {
    Lengths lengths;
    for (const char* roof : roofs) {
      for (const auto& [kind, from, to] : SkinOf(roof).lines) {
        lengths[NameOf(kind)] += Length(to - from);
      }
    }
    return lengths;
  }

  // `point` is in the frame of the roof's mesh.
  bool IsSolidAt(const Vec3& point) {
    const Mesh& mesh = *world_.MeshOf("roof");
    std::vector<ConvexFace> faces(mesh.indices.size() / 3);
    for (size_t i = 0; i < mesh.indices.size(); ++i) {
      const auto [x, y, z] = mesh.positions[mesh.indices[i]];
      faces[i / 3].corners.push_back({x, y, z});
    }
    return WindingNumber(faces, point) > 0.5;
  }

  TestWorld world_;
};

TEST_F(RoofTest, AFlatRoofIsItsDeckAndItsWalls) {
  EXPECT_THAT(With("form:'FORM_FLAT'"),
              IsSolidOf(8.7 * 6.7 * 0.15 + 28 * 0.1 * 0.5));
}

TEST_F(RoofTest, EveryFormIsSolidAtAwkwardSizes) {
  for (int form = 1; form <= 8; ++form) {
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

TEST_F(RoofTest, AHipLeavesACourtyardOpen) {
  With(kPlain + "outline:" + PolygonJson({{0, 0}, {16, 16}}) + ", holes:[" +
       PolygonJson({{4, 4}, {12, 12}}) + "]");
  EXPECT_NEAR(AreaOfSlopes(), (16.1 * 16.1 - 7.9 * 7.9) * sqrt2, 1e-4);
  EXPECT_THAT(LengthsOfLines(),
              UnorderedElementsAre(Line("ridge", 48), Line("eave", 96),
                                   Line("hip", 4 * 2.05 * sqrt3),
                                   Line("valley", 4 * 2.05 * sqrt3)));
}

TEST_F(RoofTest, AValleyStopsAtTheFarSideOfItsOwnWing) {
  // A narrow notch in a thin wing points across a yard at a wide one.
  With(kPlain +
       "outline:{points:[{}, {x:9.7}, {x:10, z:1}, {x:10.3}, {x:20}, "
       "{x:20, z:23}, {z:23}, {z:3}, {x:18, z:3}, {x:18, z:2}, {z:2}]}");
  EXPECT_NEAR(world_.Measure("roof").max.y, 10.5 + 0.1 * sqrt2, 1e-4);
  EXPECT_TRUE(IsSolidAt({10, 8.55, 11}));
}

TEST_F(RoofTest, AnOutlineThatCrossesItselfIsBuiltWithAWarning) {
  world_.Add("a", "roof",
             "roofSegment:{outline:{points:[{}, {x:8, z:6}, {x:8}, {z:6}]}}");
  EXPECT_THAT(world_.Warnings(), ElementsAre("outline-crosses-itself"));
  EXPECT_EQ(world_.Measure("roof").Faults(true), "");
}

TEST_F(RoofTest, AConeHasItsCornersOnTheCircleAndNoHips) {
  const Measures cone = With(kPlain + "form:'FORM_CONICAL', width:4");
  EXPECT_THAT(cone.max, IsAt(2.05, 2.5 + 0.1 * sqrt2, 2.05));
  EXPECT_THAT(LengthsOfLines(),
              ElementsAre(Line("eave", 48 * 4.1 * std::sin(pi / 48))));
}

TEST_F(RoofTest, APartOfAConeTurnsFromXTowardZ) {
  const auto part = [&](double start, double sweep) {
    return With(absl::StrFormat(
        "form:'FORM_CONICAL', startAngle:%.17g, sweep:%.17g", start, sweep));
  };
  const double whole = With("form:'FORM_CONICAL'").volume;
  const Measures quarter = part(0, pi / 2);
  EXPECT_THAT(quarter, IsSolidOf(whole / 4));
  EXPECT_THAT(quarter.min, IsAt(0, 0, 0));
  EXPECT_NEAR(part(pi, -pi).min.z, 0, 1e-5);
  EXPECT_THAT(part(0, -1.5 * pi), IsSolidOf(0.75 * whole));
  EXPECT_THAT(part(1, 2 * pi), IsSolidOf(whole));
}

TEST_F(RoofTest, EachFormPublishesItsLines) {
  With(kPlain);
  EXPECT_THAT(LengthsOfLines(),
              UnorderedElementsAre(Line("ridge", 8.1), Line("eave", 16.2),
                                   Line("verge", 4 * 3.05 * sqrt2)));
  With(kPlain + "form:'FORM_HIP'");
  EXPECT_THAT(LengthsOfLines(),
              UnorderedElementsAre(Line("ridge", 2), Line("eave", 28.4),
                                   Line("hip", 4 * 3.05 * sqrt3)));
  With(kPlain + "form:'FORM_SHED'");
  EXPECT_THAT(LengthsOfLines(),
              UnorderedElementsAre(Line("eave", 8.1),
                                   Line("verge", 8.1 + 2 * 6.1 * sqrt2)));
  With(kPlain + "form:'FORM_FLAT'");
  EXPECT_THAT(LengthsOfLines(), ElementsAre(Line("eave", 28.4)));
  With(kPlain + "form:'FORM_GAMBREL'");
  EXPECT_NEAR(LengthsOfLines()["break"], 16.2, 1e-4);
}

TEST_F(RoofTest, ASlopeIsTrueToSizeInItsFrame) {
  AddSegment("a", "roof", kPlain + "form:'FORM_SHED'", {100, 0, 0});
  ASSERT_EQ(SkinOf().slopes.size(), 1);
  const auto& [frame, shape, area] = SkinOf().slopes[0];
  EXPECT_NEAR(area, 8.1 * 6.1 * sqrt2, 1e-4);
  EXPECT_THAT(frame.axes[2], IsAt(0, sqrt2 / 2, sqrt2 / 2));
  const Vec2 top_right = BoundsOf(shape.outline).max;
  EXPECT_THAT(frame.Apply({top_right.x, top_right.y, 0}),
              IsAt(104.05, 6.55 + 0.1 * sqrt2, -3.05));
}

TEST_F(RoofTest, AWingOpensIntoTheAtticAndLeavesNoShingleIndoors) {
  With(kPlain);
  AddSegment("wing", "roof", kPlain + "width:6, depth:4", {0, 0, 3}, true);
  EXPECT_FALSE(IsSolidAt({0, 0.25, 3})) << "the main roof's wall";
  EXPECT_FALSE(IsSolidAt({0, 1.55, 2})) << "its deck";
  EXPECT_FALSE(IsSolidAt({0, 1, 0})) << "the wing's inner gable";
  EXPECT_NEAR(AreaOfSlopes(), (8.1 * 6.1 + 4.1 * 3) * sqrt2, 1e-4);
  EXPECT_NEAR(LengthsOfLines()["valley"], 2 * 2.05 * sqrt3, 1e-4);
}

TEST_F(RoofTest, ADormerOpensTheSlopeThatItStandsOn) {
  With(kPlain);
  AddSegment("dormer", "roof", kPlain + "width:2, depth:1", {0, 1.3, 1.2},
             true);
  EXPECT_FALSE(IsSolidAt({0, 1.55, 2}));
  EXPECT_TRUE(IsSolidAt({1, 1.55, 2}));
  // Across its front, and up each cheek until the eave meets the slope.
  EXPECT_NEAR(LengthsOfLines()["abutment"], 1.1 + 2 * 0.5 * sqrt2, 1e-4);
}

TEST_F(RoofTest, ACanopyMakesNoHoleInTheRoofBeneath) {
  const double beneath = With(kPlain).volume;
  const double canopy = With(kPlain + "width:2, depth:1").volume;
  With(kPlain);
  AddSegment("canopy", "roof", kPlain + "width:2, depth:1", {0, 2.5, 2});
  EXPECT_THAT(world_.Measure("roof"), IsSolidOf(beneath + canopy));
}

TEST_F(RoofTest, ADormerThatProjectsLeavesTheWallBeneathIt) {
  With(kPlain + "wallHeight:2.5");
  AddSegment("dormer", "roof", kPlain + "width:3, depth:2", {0, 2.4, 1.8},
             true);
  EXPECT_TRUE(IsSolidAt({0, 1, 3}));
  EXPECT_FALSE(IsSolidAt({0, 3.55, 2})) << "the deck, indoors";
}

TEST_F(RoofTest, ACupolaCutsOnlyTheRidgeAboveItsFoot) {
  With(kPlain);
  AddSegment("cupola", "roof", kPlain + "form:'FORM_HIP', width:2, depth:2",
             {0, 3.3, 0});
  EXPECT_FALSE(IsSolidAt({0, 3.55, 0}));
  EXPECT_TRUE(IsSolidAt({0, 2.85, 0.7}));
}

TEST_F(RoofTest, ADormerOnACanopyLeavesTheRoofUnderBoth) {
  With("form:'FORM_FLAT', width:20, depth:20");
  AddSegment("canopy", "roof", kPlain, {0, 3, 0});
  AddSegment("dormer", "roof", kPlain + "width:2, depth:1", {0, 4.3, 1.2},
             true);
  EXPECT_TRUE(IsSolidAt({0, 0.55, 1.5}));
  EXPECT_FALSE(IsSolidAt({0, 4.55, 2}));
}

TEST_F(RoofTest, AnEaveThatDipsIntoAWingIsCutAway) {
  With("pitch:0.7853981633974483, wallHeight:0, overhang:1");
  AddSegment("wing", "roof", kPlain + "width:6, depth:4", {0, 0, 3}, true);
  EXPECT_FALSE(IsSolidAt({0, -0.45, 3.5}));
  EXPECT_TRUE(IsSolidAt({3, -0.45, 3.5}));
}

TEST_F(RoofTest, APorchLosesWhatRunsInUnderAHigherRoof) {
  AddSegment("main", "roof", kPlain, {0, 3, 0});
  AddSegment("porch", "roof", "form:'FORM_FLAT', width:2, depth:2", {0, 0, 3});
  EXPECT_FALSE(IsSolidAt({0, 0.55, 2.5}));
  EXPECT_TRUE(IsSolidAt({0, 0.55, 3.5}));
}

TEST_F(RoofTest, RoofsSideBySideKeepTheWallBetweenThem) {
  With("wallHeight:2");
  AddSegment("low", "roof", "", {8, 0, 0});
  EXPECT_TRUE(IsSolidAt({4, 1, 0})) << "under both";
  EXPECT_TRUE(IsSolidAt({4, 4, 0})) << "above the lower";
  EXPECT_FALSE(IsSolidAt({3.85, 3.08, 0})) << "the lower's verge, indoors";
}

TEST_F(RoofTest, SiblingsShareOutWhatOneRoofWouldBe) {
  With("");
  AddSegment("wing", "roof", "width:6, depth:4", {1, 0, 3}, true);
  const double volume = world_.Measure("roof").volume;
  const double area = AreaOfSlopes();
  const Lengths lengths = LengthsOfLines();
  world_.Add("other", "level", "roof:{}");
  world_.Edit("move:{id:'wing', parent:'other'}");
  EXPECT_THAT(world_.Measure("other"),
              IsSolidOf(volume - world_.Measure("roof").volume));
  EXPECT_FALSE(IsSolidAt({1, 0.25, 3}));
  EXPECT_NEAR(AreaOfSlopes() + AreaOfSlopes("other"), area, 1e-4);
  for (const auto& [kind, length] : LengthsOfLines({"roof", "other"})) {
    EXPECT_NEAR(length, lengths.at(kind), 1e-4) << kind;
  }
}

TEST_F(RoofTest, EqualRoofsAreBuiltOnce) {
  With("");
  world_.Add("twin", "level", "roof:{}, transform:{position:{x:20}}");
  AddSegment("b", "twin", "", {});
  EXPECT_EQ(&SkinOf("twin"), &SkinOf());
  EXPECT_EQ(world_.MeshOf("twin"), world_.MeshOf("roof"));
}

}  // namespace
}  // namespace lintel
