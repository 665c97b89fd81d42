#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "systems/common/display.h"
#include "systems/standard_engine.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class ProceduralTest : public ::testing::Test, protected TestWorld {
 protected:
  size_t derived_count() { return world().scene().derived_count(); }
  Vec3 GazeOf(std::string_view id) {
    return Normalized(MatrixOf(id).ApplyLinear({0, 0, -1}));
  }
};

TEST_F(ProceduralTest, PatternsPlaceTheirCopies) {
  Add("box", "",
      "box:{}, hidden:true, transform:{position:{x:99}, scale:{y:2}}");
  Add("row", "",
      "array:{source:'box', line:{count:3, step:{x:2}}}, "
      "transform:{position:{z:5}}");
  Add("grid", "", "array:{source:'box', grid:{x:2, z:3, spacing:{x:4}}}");
  Add("ring", "", "array:{source:'box', circle:{count:4, radius:3}}");
  EXPECT_EQ(derived_count(), 13);
  EXPECT_THAT(PositionOf("@row/2"), IsAt(4, 0, 5));
  EXPECT_NEAR(Measure("@row/2").volume, 2, 1e-6);
  EXPECT_THAT(PositionOf("@grid/1,0,2"), IsAt(4, 0, 2));
  EXPECT_THAT(PositionOf("@ring/1"), IsAt(0, 0, -3));
  EXPECT_THAT(MatrixOf("@ring/1").axes[0], IsAt(0, 0, -1));
  EXPECT_FALSE(world().derived().Get<AppearanceSource>(Find("@row/0"))->hidden);
}

TEST_F(ProceduralTest, CopiesFollowASubtreeAndNeitherMitreNorCut) {
  AddWall("w", {0, 0}, {4, 0});
  AddWall("other", {8, 0}, {8, 4});
  const uint64_t alone = MeshOf("other")->id;
  Add("row", "level", "array:{source:'w', line:{step:{x:4}}}");
  Add("door", "w", "door:{}, transform:{position:{x:1, y:1}}");
  EXPECT_EQ(MeshOf("other")->id, alone);
  EXPECT_EQ(MeshOf("@row/1"), MeshOf("w"));
  EXPECT_EQ(MeshOf("@row/1/door"), MeshOf("door"));
  EXPECT_THAT(PositionOf("@row/1/door"), IsAt(5, 1, 0));
  Edit("update:{node:{id:'door', disabled:true}}");
  EXPECT_EQ(derived_count(), 2);
  Edit("delete:{id:'w'}");
  EXPECT_EQ(derived_count(), 0);
  EXPECT_THAT(Warnings(), ElementsAre("source-missing"));
}

TEST_F(ProceduralTest, ArraysNestButDoNotCopyThemselves) {
  Add("box", "", "box:{}");
  Add("row", "", "array:{source:'box', line:{count:3, step:{x:1}}}");
  Add("rows", "", "array:{source:'row', line:{count:2, step:{z:7}}}");
  EXPECT_THAT(Measure("@rows/1/@2").min, IsAt(1.5, -0.5, 6.5));
  Edit("move:{id:'rows', parent:'box'}");
  EXPECT_EQ(derived_count(), 0);
  EXPECT_THAT(Warnings(),
              ElementsAre("array-copies-itself", "array-copies-itself"));
}

TEST_F(ProceduralTest, AnArrayThatWouldPassTheLimitMakesNothing) {
  Add("row", "", "array:{source:'building', line:{count:500000, step:{}}}");
  EXPECT_EQ(derived_count(), 0);
  EXPECT_THAT(Warnings(), ElementsAre("too-many-nodes"));
}

TEST_F(ProceduralTest, ALookAtFollowsItsTargetThroughAnyFrames) {
  Add("rig", "",
      "group:{}, transform:{position:{x:1}, rotation:{y:1, w:2}, scale:{z:3}}");
  Add("turret", "rig", "lookAt:{point:{x:-5, y:2}}");
  Add("eye", "turret",
      "lookAt:{target:'ball', point:{y:1}}, transform:{position:{x:2}}");
  EXPECT_THAT(Warnings(), ElementsAre("target-missing"));
  Add("ball", "level", "sphere:{}, motion:{velocity:{z:3}}");
  world().Step(60);
  for (const auto& [id, target] :
       {std::pair("turret", Vec3{-5, 2, 0}), {"eye", {0, 1, 3}}}) {
    const Vec3 way = Normalized(target - PositionOf(id));
    EXPECT_THAT(GazeOf(id), IsAt(way.x, way.y, way.z));
  }
  EXPECT_THAT(Warnings(), IsEmpty());
}

TEST_F(ProceduralTest, MuchTextMakesACopyCountAsSeveral) {
  Add("sign", "", "label:{text:'" + std::string(100'000, 'x') + "'}");
  Add("row", "", "array:{source:'sign', line:{count:20000, step:{}}}");
  EXPECT_THAT(Warnings(), ElementsAre("too-many-nodes"));
}

TEST_F(ProceduralTest, ParticlesAndTheirCopiesLastAsLongAsTheyShould) {
  Add("jet", "", "emitter:{rate:60}");
  Add("row", "", "array:{source:'jet', line:{count:1, step:{}}}");
  world().Step(200);
  const size_t count = derived_count();
  Edit("update:{node:{id:'jet', disabled:true}}",
       "update:{node:{id:'jet', disabled:false}}");
  EXPECT_EQ(derived_count(), count);
  world().Step();
  EXPECT_LE(world().Update().removed.size(), 4);
  Edit("update:{node:{id:'jet', disabled:true}}");
  EXPECT_EQ(derived_count(), 0);
  Edit("update:{node:{id:'jet', disabled:false}}");
  EXPECT_NEAR(derived_count(), count, 2);
}

TEST(BudgetTest, AnEmitterGetsTheRoomThatAnArrayIsGivingUp) {
  World world(StandardEngine(), Scene(StandardEngine().schema),
              World::kParallelThreshold, Limits(kMaxNodes, 20));
  const auto apply = [&](const Batch& batch) {
    Transaction transaction(world.scene());
    ASSERT_FALSE(transaction.Stage(batch));
    world.Apply(transaction.effects());
    world.Update();
  };
  apply(Edits(
      "create:{id:'big', group:{}}", "create:{id:'a', parent:'big', box:{}}",
      "create:{id:'b', parent:'big', box:{}}",
      "create:{id:'c', parent:'big', box:{}}",
      "create:{id:'row', array:{source:'big', line:{count:3, step:{}}}}"));
  world.Step(120);
  apply(Edits("update:{node:{id:'row', array:{source:'a'}}}",
              "create:{id:'jet', emitter:{rate:5}}"));
  EXPECT_EQ(world.scene().derived_count(), 3 + 10);
}

TEST_F(ProceduralTest, ParticlesFlyByTheirFormulaWithinTheirCone) {
  Add("jet", "",
      "emitter:{rate:10, lifetime:1, speed:3, spread:0, acceleration:{x:2}}");
  Add("a", "", "emitter:{seed:1, spread:0.5}");
  Add("b", "", "emitter:{seed:2, spread:0.5}");
  Add("c", "", "emitter:{seed:1, spread:0.5}");
  world().Step(93);
  EXPECT_FALSE(world().scene().Find("@jet/5"));
  EXPECT_FALSE(world().scene().Find("@jet/16"));
  EXPECT_THAT(PositionOf("@jet/6"), IsAt(0.95 * 0.95, 3 * 0.95, 0));
  EXPECT_EQ(MeshOf("@a/3"), MeshOf("@b/4"));
  for (int i = 0; i < 30; ++i) {
    const Vec3 at = PositionOf(absl::StrCat("@a/", i));
    EXPECT_GE(Normalized(at).y, std::cos(0.5));
    EXPECT_NE(at, PositionOf(absl::StrCat("@b/", i)));
    EXPECT_EQ(at, PositionOf(absl::StrCat("@c/", i)));
  }
  world().Rewind();
  EXPECT_EQ(derived_count(), 4);
}

}  // namespace
}  // namespace lintel
