#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "kernel/schedule/workers.h"
#include "systems/common/display.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

using std::numbers::pi;
using ::testing::HasSubstr;

class MotionTest : public ::testing::Test, protected TestWorld {
 protected:
  void RunUntil(double seconds) {
    world().Step(std::lround(seconds * kStepsPerSecond) - world().step());
  }
  Vec3 XAxisOf(std::string_view id) { return MatrixOf(id).axes[0]; }
  v1::EditError Refusal(std::string_view edit) {
    return Transaction(world().scene())
        .Stage(Edits(edit))
        .value_or(v1::EditError());
  }
};

TEST_F(MotionTest, VelocitiesMatchTheirFormulas) {
  Add("a", "",
      "box:{}, transform:{position:{y:1}, rotation:{y:1, w:1}, scale:{x:5}},"
      "motion:{velocity:{x:2}, startTime:1}");
  Add("b", "", "group:{}, motion:{angularVelocity:{z:0.7}}");
  for (const double t : {0.5, 1.0, 2.5, 600.0}) {
    RunUntil(t);
    EXPECT_THAT(PositionOf("a"), IsAt(0, 1, -2 * std::max(t - 1, 0.0)));
    EXPECT_THAT(XAxisOf("b"), IsAt(std::cos(0.7 * t), std::sin(0.7 * t), 0));
  }
}

TEST_F(MotionTest, AnOrbitMatchesItsFormula) {
  Add("a", "",
      "group:{}, motion:{orbit:{centre:{x:-3}, angularVelocity:{y:2}}}");
  Add("b", "",
      "group:{}, motion:{orbit:{centre:{x:-3}, angularVelocity:{y:2}, "
      "turn:true}}");
  for (const double t : {0.0, 0.25, 7.0}) {
    RunUntil(t);
    EXPECT_THAT(PositionOf("a"),
                IsAt(3 * std::cos(2 * t) - 3, 0, -3 * std::sin(2 * t)));
    EXPECT_THAT(XAxisOf("a"), IsAt(1, 0, 0));
    EXPECT_THAT(XAxisOf("b"), IsAt(std::cos(2 * t), 0, -std::sin(2 * t)));
  }
}

TEST_F(MotionTest, KeyframesBlendEachValueByItselfAndThenRest) {
  Add("a", "",
      "group:{}, motion:{keyframes:[{position:{}, rotation:{w:1}, scale:{}},"
      "{time:1, position:{x:8}, easing:'EASING_SMOOTH'},"
      "{time:2, rotation:{y:-1, w:-1}},"
      "{time:3, scale:{y:4}, easing:'EASING_STEP'}]}");
  RunUntil(0.25);
  EXPECT_THAT(PositionOf("a"), IsAt(1.25, 0, 0));
  EXPECT_THAT(XAxisOf("a"), IsAt(std::cos(pi / 16), 0, -std::sin(pi / 16)));
  RunUntil(2.95);
  EXPECT_THAT(MatrixOf("a").axes[1], IsAt(0, 1, 0));
  EXPECT_FALSE(world().at_rest());
  RunUntil(3);
  EXPECT_THAT(MatrixOf("a").axes[1], IsAt(0, 4, 0));
  EXPECT_TRUE(world().at_rest());
}

TEST_F(MotionTest, KeyframesLoopAndBounce) {
  for (const char* repeat : {"REPEAT_LOOP", "REPEAT_BOUNCE"}) {
    Add(repeat, "",
        absl::StrCat(
            "group:{}, motion:{repeat:'", repeat,
            "', keyframes:[{position:{}}, {time:2, position:{x:4}}]}"));
  }
  RunUntil(6.5);
  EXPECT_THAT(PositionOf("REPEAT_LOOP"), IsAt(1, 0, 0));
  EXPECT_THAT(PositionOf("REPEAT_BOUNCE"), IsAt(3, 0, 0));
}

TEST_F(MotionTest, AnAnimatedOpeningIsAsAnAuthoredOneThatIsAsFarOpen) {
  AddWall("w", {0, 0}, {9, 0});
  for (const std::string kind : {"door", "window"}) {
    Add(kind, "w",
        kind + ":{type:3}, motion:{keyframes:[{open:0}, {time:2, open:1}]}");
    Add(kind + "2", "w", kind + ":{type:3, open:0.25}");
  }
  const auto parts = [&](const std::string& id) {
    return *world().derived().Get<Parts>(Find(id));
  };
  for (const std::string kind : {"door", "window"}) {
    EXPECT_NE(parts(kind), parts(kind + "2"));
  }
  RunUntil(0.5);
  for (const std::string kind : {"door", "window"}) {
    EXPECT_EQ(parts(kind), parts(kind + "2"));
  }
  EXPECT_FALSE(Node("door").door().has_open());
}

TEST_F(MotionTest, AnEditBehindTheOwnersBackIsRefusedByName) {
  AddWall("w", {0, 0}, {4, 0});
  Add("a", "", "box:{}, motion:{velocity:{x:1}}");
  Add("d", "w", "door:{}, motion:{keyframes:[{open:1}]}");
  Add("row", "", "array:{source:'a', line:{step:{}}}");
  const auto placing = [](std::string_view id, std::string_view more = "") {
    return absl::StrCat("update:{node:{id:'", id,
                        "', transform:{position:{x:1}}", more, "}}");
  };
  EXPECT_EQ(Refusal(placing("a")).code(), v1::EditError::CODE_NOT_OWNER);
  EXPECT_THAT(Refusal(placing("a")).reason(),
              HasSubstr("owned by the node's motion"));
  EXPECT_THAT(Refusal(placing("w")).reason(),
              HasSubstr("the system wall.span owns"));
  EXPECT_EQ(Refusal("attach:{id:'level', motion:{velocity:{}}}").field(),
            "motion");
  EXPECT_EQ(Refusal(placing("@row/0")).code(), v1::EditError::CODE_NOT_OWNER);
  EXPECT_EQ(Refusal("create:{id:'c', copy:{}}").code(),
            v1::EditError::CODE_NOT_OWNER);
  EXPECT_EQ(Refusal(placing("a", ", motion:{startTime:4}")).reason(), "");
  EXPECT_EQ(Refusal(placing("d")).reason(), "");
  EXPECT_EQ(Refusal("attach:{id:'a', motion:{keyframes:[{time:1}, {time:1}]}}")
                .field(),
            "motion.keyframes[1].time");
}

// The ids and poses of all nodes, after `steps` in batches of `batch`.
std::vector<std::pair<std::string, Transform>> PosesAfter(int steps, int batch,
                                                          int threads) {
  std::vector<std::pair<std::string, Transform>> poses;
  Workers(threads).Run([&] {
    TestWorld test;
    for (int i = 0; i < 100; ++i) {
      test.Add(absl::StrCat(i), "",
               absl::StrCat("box:{}, motion:{velocity:{x:", i,
                            "}, angularVelocity:{y:0.", i,
                            "}, orbit:{centre:{z:2}, angularVelocity:{x:1}}}"));
    }
    test.Add("spray", "7", "emitter:{rate:200, lifetime:0.4}");
    test.Add("eye", "", "lookAt:{target:'9'}");
    test.Add("ring", "", "array:{source:'7', circle:{count:3}}");
    for (int done = 0; done < steps; done += batch) {
      test.world().Step(batch);
      test.world().Update();
    }
    for (const auto& [id, local] :
         test.world().observer().View<LocalTransform>()) {
      poses.emplace_back(id, local.value);
    }
  });
  return poses;
}

TEST(ClockTest, TheSameStepsGiveTheSamePosesOnAnyThreadsAndInAnyBatches) {
  const auto expected = PosesAfter(60, 1, 1);
  EXPECT_GT(expected.size(), 400);
  for (const auto& [batch, threads] :
       {std::pair(60, 1), {1, 8}, {12, 2}, {20, 8}}) {
    EXPECT_TRUE(PosesAfter(60, batch, threads) == expected)
        << batch << ", " << threads;
  }
}

}  // namespace
}  // namespace lintel
