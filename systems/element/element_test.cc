#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

// Returns the `shells` of a box between two corners.
std::string BoxShells(const Vec3& low, const Vec3& high) {
  std::string positions;
  for (int i = 0; i < 8; ++i) {
    absl::StrAppend(&positions, i > 0 ? "," : "", (i & 1) != 0 ? high.x : low.x,
                    ",", (i & 2) != 0 ? high.y : low.y, ",",
                    (i & 4) != 0 ? high.z : low.z);
  }
  return absl::StrCat("shells:[{positions:[", positions,
                      "], indices:[0,2,3, 0,3,1, 4,5,7, 4,7,6, 0,1,5, 0,5,4, "
                      "2,6,7, 2,7,3, 0,4,6, 0,6,2, 1,3,7, 1,7,5]}]");
}

void AddElement(TestWorld& world, std::string_view id, std::string_view entity,
                const Vec3& low, const Vec3& high) {
  world.Add(id, "level",
            absl::StrCat("element:{", BoxShells(low, high), "}, ifc:{entity:'",
                         entity, "'}"));
}

TEST(ElementTest, ABoxIsShadedFlat) {
  TestWorld world;
  AddElement(world, "box", "IfcFooting", {}, {0.1, 0.2, 0.3});
  EXPECT_THAT(world.Measure("box"), IsSolidOf(0.006));
  EXPECT_EQ(world.MeshOf("box")->positions.size(), 24);
}

TEST(ElementTest, InstancesFollowTheirSharedShape) {
  TestWorld world;
  world.Add("chair", "level",
            "element:{instances:[{shape:'shape', transform:{scale:{x:2}}}]}");
  EXPECT_THAT(world.Warnings(), ElementsAre("shape-missing"));
  world.Add("shape", "building",
            absl::StrCat("sharedShape:{", BoxShells({}, {1, 1, 1}), "}"));
  EXPECT_THAT(world.Warnings(), IsEmpty());
  EXPECT_THAT(world.Measure("chair"), IsSolidOf(2));
  EXPECT_EQ(world.MeshOf("shape"), nullptr);
}

TEST(ElementTest, MeshesAloneEncloseARoom) {
  TestWorld world;
  world.Edit("configure:{resources:{rooms:{}}}");
  AddElement(world, "south", "IfcWall", {-0.2, 0, 3}, {5.2, 2.5, 3.2});
  AddElement(world, "north", "IfcCurtainWall", {-0.2, 0, -0.2}, {5.2, 2.5, 0});
  AddElement(world, "west", "IfcWall", {-0.2, 0, 0}, {0, 2.5, 3});
  AddElement(world, "east", "IfcWall", {5, 0, 0}, {5.2, 2.5, 3});
  AddElement(world, "floor", "IfcSlab", {0, 0, 0}, {5, 0.125, 3});
  AddElement(world, "ceiling", "IfcCovering", {0, 2.25, 0}, {5, 2.3, 3});
  const Scene& scene = world.world().scene();
  const auto rooms = scene.DerivedChildren(world.Find("level"));
  ASSERT_EQ(rooms.size(), 1);
  const v1::Room& room = scene.node(rooms.front())->room();
  EXPECT_THAT(room.area(), DoubleNear(15, 1e-4));
  EXPECT_EQ(room.floor_elevation(), 0.125);
  EXPECT_THAT(room.clear_height(), DoubleNear(2.125, 1e-6));
}

}  // namespace
}  // namespace lintel
