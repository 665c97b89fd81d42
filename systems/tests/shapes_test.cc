#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using std::numbers::pi;

class ShapesTest : public ::testing::Test, protected TestWorld {};

TEST_F(ShapesTest, SolidsAreClosedAndHaveTheirVolumes) {
  Add("box", "", "box:{size:{x:2, y:3, z:4}}");
  Add("cylinder", "", "cylinder:{radius:2, height:3, sides:6}");
  Add("sphere", "", "sphere:{radius:2, sides:255}");
  Add("frame", "",
      "extrusion:{height:2, outline:" + PolygonJson({{0, 0}, {3, 3}}) +
          ", holes:[" + PolygonJson({{1, 1}, {2, 2}}) + "]}");
  for (const char* id : {"box", "cylinder", "sphere", "frame"}) {
    EXPECT_EQ(Measure(id).Faults(/*solid=*/true), "") << id;
  }
  EXPECT_NEAR(Measure("box").volume, 24, 1e-5);
  EXPECT_NEAR(Measure("cylinder").volume, 18 * std::sqrt(3), 1e-5);
  EXPECT_NEAR(Measure("sphere").volume, 32 * pi / 3, 0.01);
  EXPECT_NEAR(Measure("frame").volume, 16, 1e-5);
}

TEST_F(ShapesTest, FlatShapesHaveTheirAreas) {
  Add("circle", "", "circle:{radius:2, sides:12}");
  Add("rectangle", "", "rectangle:{width:2, depth:5}");
  Add("polygon", "", "polygon:{outline:{points:[{}, {x:4}, {z:3}]}}");
  EXPECT_NEAR(Measure("circle").area, 12, 1e-5);
  EXPECT_THAT(Measure("rectangle").max, IsAt(1, 0, 2.5));
  EXPECT_NEAR(Measure("polygon").area, 6, 1e-5);
}

TEST_F(ShapesTest, ASuppliedMeshKeepsItsTrianglesFarFromTheOrigin) {
  Add("flat", "",
      "mesh:{positions:[4e6,0,0, 4000000.01,0,0, 4e6,1,0, 4e6,0,1],"
      "indices:[0,2,1, 0,1,3, 0,3,2, 1,2,3, 1,1,2]}");
  EXPECT_EQ(Measure("flat").Faults(/*solid=*/true), "");
  EXPECT_NEAR(Measures::Of(*MeshOf("flat")).volume, 0.01 / 6, 1e-6);
  Add("shaded", "",
      "mesh:{positions:[0,0,0, 1,0,0, 0,1,0], normals:[0,0,2, 0,0,1, 0,3,4],"
      "uvs:[0,0, 1,0, 0.5,7]}");
  EXPECT_EQ(MeshOf("shaded")->normals[2], (std::array{0.0F, 0.6F, 0.8F}));
  EXPECT_EQ(MeshOf("shaded")->uvs[2], (std::array{0.5F, 7.0F}));
}

TEST_F(ShapesTest, ListsThatDoNotFitAreRefusedByField) {
  const auto field = [&](std::string_view kind) {
    return Transaction(world().scene())
        .Stage(Edits(absl::StrCat("create:{id:'a', ", kind, "}")))
        ->field();
  };
  const std::string three = "mesh:{positions:[0,0,0, 1,0,0, 0,1,0";
  EXPECT_EQ(field(three + ", 1]}"), "mesh.positions");
  EXPECT_EQ(field(three + "], indices:[0,1]}"), "mesh.indices");
  EXPECT_EQ(field(three + "], indices:[0,1,3]}"), "mesh.indices[2]");
  EXPECT_EQ(field(three + "], normals:[0,0,1]}"), "mesh.normals");
  EXPECT_EQ(field(three + "], uvs:[0]}"), "mesh.uvs");
  EXPECT_EQ(field("camera:{near:5, far:5}"), "camera.far");
  EXPECT_EQ(field("array:{source:'b'}"), "array.pattern");
}

}  // namespace
}  // namespace lintel
