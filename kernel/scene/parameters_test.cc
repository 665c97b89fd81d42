#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "google/protobuf/util/message_differencer.h"
#include "kernel/scene/expression.h"
#include "kernel/scene/inverter.h"
#include "kernel/scene/load.h"
#include "kernel/scene/test_json.h"

namespace lintel {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::StartsWith;

const Schema& PlainSchema() {
  static const Schema schema = *Schema::Create({});
  return schema;
}

absl::StatusOr<double> Calculate(std::string_view expression) {
  return Evaluate(expression, FromJson<v1::Parameters>(
                                  "{byName:{w:{value:6}, floor:{value:2}}}"));
}

TEST(ExpressionTest, FollowsTheRulesOfArithmetic) {
  const std::pair<const char*, double> cases[] = {
      {"w", 6},
      {" 1 + w * 2 ", 13},
      {"w - 2 - 1", 3},
      {"-w^2", -36},
      {"2^3^2", 512},
      {"w * -.5e1", -30},
      {"w > 5 && !(w == 7) ? 1 : 2", 1},
      {"0.5 && 0.5", 1},
      {"false || w != 6", 0},
      {"min(w, 4, 5) + max(1, w)", 10},
      {"clamp(w, 0, 4)", 4},
      {"floor(0.6 / 0.2) + ceil(2.1 / 0.7)", 6},
      {"floor (2.5) * floor", 4},
      {"mod(-1, w) + round(2.5)", 8},
      {"hypot(w, 8) + sqrt(abs(-4))", 12},
      {"radians(180)", std::numbers::pi},
      {"degrees(atan2(w, w))", 45}};
  for (const auto& [expression, value] : cases) {
    EXPECT_EQ(Calculate(expression).value_or(NAN), value) << expression;
  }
  EXPECT_TRUE(std::isnan(*Calculate("max(1, sqrt(-1))")));
}

TEST(ExpressionTest, HasNoStateAndOneValue) {
  for (const char* expression :
       {"w = 3", "rnd()", "1,5", "\"a\"", "w +", "2w", "(w", "w ? 1", "min()",
        " ", "w; w", "1e999", "sin(1, 2)"}) {
    EXPECT_TRUE(absl::IsInvalidArgument(Calculate(expression).status()))
        << expression;
  }
  EXPECT_EQ(Calculate("0 ? h : 1").status(), absl::NotFoundError("h"));
}

TEST(ExpressionTest, IsBoundedInLength) {
  const std::string nested = std::string(99, '(') + "w" + std::string(99, ')');
  EXPECT_EQ(*Calculate(nested + std::string(1024 - nested.size(), ' ')), 6);
  EXPECT_THAT(Calculate("w" + std::string(1024, ' ')).status().message(),
              HasSubstr("over 1024 bytes"));
}

class BindingTest : public ::testing::Test {
 protected:
  BindingTest() {
    Apply(
        "configure:{resources:{materials:{oak:{}}, parameters:{"
        "width:{value:6, min:1, max:14, step:0.5, unit:'m'}, other:{value:1}, "
        "half:{expression:'width / 2'}}}}",
        "create:{id:'w', wall:{start:{}, end:{z:2}}, "
        "bindings:{'wall.end.x':'width + 1'}}",
        "create:{id:'b', box:{}, bindings:{'box.size.x':'half'}}",
        "create:{id:'c', box:{}, bindings:{'box.size.x':'other'}}");
  }

  // Returns the inverse.
  Batch ApplyBatch(const Batch& batch) {
    scene_.ClearChanges();
    Transaction transaction(scene_);
    EXPECT_EQ(transaction.Stage(batch).value_or(v1::EditError()).reason(), "");
    effects_ = transaction.effects();
    Batch inverse = Inverter(scene_).Invert(effects_);
    for (const Effect& effect : effects_) scene_.Apply(effect);
    return inverse;
  }
  template <typename... Json>
  Batch Apply(const Json&... edits) {
    return ApplyBatch(Edits(edits...));
  }

  // Returns a text such as "INVALID_VALUE w: wall.height must be above 0".
  template <typename... Json>
  std::string Refusal(const Json&... edits) {
    Transaction transaction(scene_);
    const auto error = transaction.Stage(Edits(edits...));
    if (!error) return "accepted";
    EXPECT_THAT(transaction.effects(), IsEmpty());
    return absl::StrCat(v1::EditError::Code_Name(error->code()).substr(5), " ",
                        error->node(), ": ", error->field(), " ",
                        error->reason());
  }
  std::string RefusalToBind(std::string_view path, std::string_view value) {
    return Refusal(absl::StrCat("update:{node:{id:'w', bindings:{'", path,
                                "':'", value, "'}}}"));
  }

  static std::string Width(double value) {
    return absl::StrCat("setParameters:{values:{width:", value, "}}");
  }
  const v1::Node& Node(const char* id) {
    return *scene_.node(*scene_.Find(id));
  }

  Scene scene_{PlainSchema()};
  std::vector<Effect> effects_;
};

TEST_F(BindingTest, SettingAParameterTouchesOnlyWhatUsesIt) {
  const ResourcesPtr resources = scene_.resources();
  const Batch inverse = Apply(Width(9));
  EXPECT_EQ(Node("w").wall().end().x(), 10);
  EXPECT_EQ(Node("b").box().size().x(), 4.5);
  EXPECT_EQ(scene_.parameters()->by_name().at("width").max(), 14);
  EXPECT_THAT(effects_, SizeIs(3));
  EXPECT_THAT(scene_.changes().edited, SizeIs(2));
  EXPECT_EQ(scene_.resources(), resources);
  ASSERT_THAT(inverse, SizeIs(1));
  EXPECT_EQ(inverse[0].DebugString(), Edits(Width(6))[0].DebugString());
  ApplyBatch(inverse);
  EXPECT_EQ(Node("w").wall().end().x(), 7);
}

TEST_F(BindingTest, BindsListsIntegersFlagsAndRotations) {
  Apply(
      "create:{id:'s', slab:{outline:{points:[{},{x:1},{z:1}]}}, "
      "bindings:{'slab.outline.points[2].x':'-width'}}",
      "create:{id:'a', array:{source:'b', line:{step:{x:1}}}, bindings:{"
      "'array.line.count':'width / 2.5', hidden:'width > 8', "
      "'transform.position.y':'half', "
      "'transform.rotation.yaw':'radians(10 * width)'}}",
      "create:{id:'r', roofSegment:{}, "
      "bindings:{'roofSegment.wallHeight':'half'}}");
  EXPECT_EQ(Node("a").array().line().count(), 2);
  EXPECT_FALSE(Node("a").hidden());
  Apply(Width(9));
  EXPECT_EQ(Node("s").slab().outline().points(2).x(), -9);
  EXPECT_EQ(Node("a").array().line().count(), 4);
  EXPECT_TRUE(Node("a").hidden());
  EXPECT_EQ(Node("a").transform().position().y(), 4.5);
  EXPECT_DOUBLE_EQ(Node("a").transform().rotation().y(), std::sqrt(0.5));
  EXPECT_DOUBLE_EQ(Node("a").transform().rotation().w(), std::sqrt(0.5));
  EXPECT_EQ(Node("r").roof_segment().wall_height(), 4.5);
  Apply("update:{node:{id:'r', bindings:{'roofSegment.wallHeight':''}}}");
  EXPECT_THAT(Node("r").bindings(), IsEmpty());
}

TEST_F(BindingTest, AMaskedFieldMayRepeatItsBoundValue) {
  const auto move_to = [&](std::string_view end) {
    return Refusal(absl::StrCat("update:{node:{id:'w', wall:{end:{", end,
                                "}}}, mask:'wall.end.x,wall.end.z'}"));
  };
  EXPECT_EQ(move_to("x:7, z:3"), "accepted");
  EXPECT_THAT(move_to("x:8, z:3"), StartsWith("NOT_OWNER"));
  EXPECT_THAT(move_to("z:3"), StartsWith("NOT_OWNER"));
}

TEST_F(BindingTest, AnOptionalPartMayDivideByACountOfZero) {
  Apply(
      "update:{node:{id:'c', bindings:{'box.size.x':'width / other', "
      "disabled:'other == 0'}}}");
  Apply("setParameters:{values:{other:0}}");
  EXPECT_TRUE(Node("c").disabled());
  Apply("setParameters:{values:{other:2}}");
  EXPECT_EQ(Node("c").box().size().x(), 3);
}

TEST_F(BindingTest, ComputedParametersFollowOnlyTheirInputs) {
  Apply("configure:{resources:{parameters:{a:{expression:'half + other'}}}}");
  const auto value = [&] {
    return scene_.parameters()->by_name().at("a").value();
  };
  Apply(Width(10));
  EXPECT_EQ(value(), 6);
  Apply(
      "configure:{resources:{parameters:{a:{expression:'half + other', "
      "value:99}}}}");
  EXPECT_EQ(value(), 6);
  Apply("configure:{resources:{parameters:{half:{expression:'width / 5'}}}}");
  EXPECT_EQ(value(), 3);
}

TEST_F(BindingTest, ARotationRollsThenPitchesThenYaws) {
  Apply(
      "update:{node:{id:'b', bindings:{'transform.rotation.yaw':'pi / 2', "
      "'transform.rotation.pitch':'pi / 2'}}}");
  const v1::Quaternion& q = Node("b").transform().rotation();
  for (const double part : {q.x(), q.y(), -q.z(), q.w()}) {
    EXPECT_DOUBLE_EQ(part, 0.5);
  }
  EXPECT_THAT(
      Refusal("update:{node:{id:'b', bindings:{'transform.rotation.w':'1'}}}"),
      HasSubstr("cannot be bound together with transform.rotation.w"));
}

TEST_F(BindingTest, ANodeThatItsBindingDisablesNeedNotBeValid) {
  Apply(
      "update:{node:{id:'w', "
      "bindings:{disabled:'width < 5', 'wall.thickness':'width - 4'}}}");
  const Batch inverse = Apply(Width(3));
  EXPECT_FALSE(scene_.active(*scene_.Find("w")));
  ApplyBatch(inverse);
  EXPECT_TRUE(scene_.active(*scene_.Find("w")));
  EXPECT_EQ(Node("w").wall().thickness(), 2);
}

TEST_F(BindingTest, ANodeThatAClientDisablesCatchesUpWhenEnabled) {
  Apply("update:{node:{id:'w', disabled:true}}", Width(9));
  EXPECT_EQ(Node("w").wall().end().x(), 7);
  Apply("update:{node:{id:'w', disabled:false}}");
  EXPECT_EQ(Node("w").wall().end().x(), 10);
}

TEST_F(BindingTest, ABadBindingIsRefusedByName) {
  EXPECT_EQ(RefusalToBind("wall.end.x", "widht + 1"),
            "UNKNOWN_ID w: wall.end.x is bound to \"widht + 1\", which needs a "
            "parameter \"widht\"; did you mean \"width\"?");
  EXPECT_EQ(RefusalToBind("wall.height", "width - 7"),
            "INVALID_VALUE w: wall.height must be above 0, but is -1; it is "
            "bound to \"width - 7\"");
  EXPECT_THAT(RefusalToBind("wall.height", "1 / (width - 6)"),
              HasSubstr("which gives inf"));
  EXPECT_THAT(RefusalToBind("wall.height", "width *"),
              StartsWith("INVALID_VALUE w: wall.height is bound to \"width "
                         "*\", which cannot be read"));
  for (const auto& [path, reason] :
       {std::pair("wall.hieght", "did you mean \"height\"?"),
        {"wall.end", "not a number"},
        {"wall.front", "not a number"},
        {"wall.height.x", "goes on"},
        {"wall.height[0]", "not a list"},
        {"wall.band_heights[00]", "as in band_heights[0]"},
        {"wall.band_heights[0]", "has 0 entries"},
        {"slab.elevation", "the kind is wall, not slab"},
        {"transform.rotation", "bind its yaw"},
        {"slots", "holds no numbers"}}) {
    EXPECT_THAT(RefusalToBind(path, "1"), HasSubstr(reason)) << path;
  }
}

TEST_F(BindingTest, ABadValueIsRefusedByName) {
  EXPECT_EQ(Refusal(Width(15)),
            "INVALID_VALUE : parameters[width] must be at most 14, but is 15");
  EXPECT_EQ(Refusal("setParameters:{values:{width:14.000000000000002}}"),
            "accepted");
  EXPECT_THAT(Refusal("setParameters:{values:{width:'NaN'}}"),
              HasSubstr("parameters[width].value must be finite"));
  EXPECT_THAT(Refusal("setParameters:{values:{Width:2}}"),
              StartsWith("UNKNOWN_ID : parameters[Width] does not exist"));
  EXPECT_THAT(Refusal("setParameters:{values:{half:2}}"),
              StartsWith("NOT_OWNER : parameters[half] cannot be set"));
  EXPECT_EQ(Refusal("setParameters:{values:{width:8, other:-1}}"),
            "INVALID_VALUE c: box.size.x must be at least 0, but is -1; it is "
            "bound to \"other\"");
}

TEST_F(BindingTest, ABadParameterIsRefusedByName) {
  const auto define = [&](std::string_view entry) {
    return Refusal(
        absl::StrCat("configure:{resources:{parameters:{", entry, "}}}"));
  };
  EXPECT_EQ(define("width:{expression:'2 * half'}"),
            "CYCLE : parameters[half] would depend on itself: half -> width -> "
            "half");
  EXPECT_THAT(define("a:{expression:'a'}"), StartsWith("CYCLE"));
  EXPECT_THAT(define("a:{expression:'b'}"), StartsWith("UNKNOWN_ID"));
  EXPECT_THAT(define("a:{expression:'half', max:2}"), HasSubstr("at most 2"));
  EXPECT_THAT(define("a:{}"), HasSubstr("value is required"));
  EXPECT_THAT(define("a:{value:1, step:0}"), HasSubstr("step must be above"));
  EXPECT_THAT(define("a:{value:1, min:2, max:0}"), HasSubstr("at most max"));
  for (const char* name : {"pi", "2a", "a b", ""}) {
    EXPECT_THAT(define(absl::StrCat("'", name, "':{value:1}")),
                HasSubstr("must be named"));
  }
  EXPECT_THAT(Refusal("configure:{removeParameters:['other']}"),
              StartsWith("UNKNOWN_ID c: box.size.x is bound to \"other\""));
  EXPECT_THAT(Refusal("configure:{mask:'parameters'}"),
              StartsWith("UNKNOWN_ID b:"));
}

TEST_F(BindingTest, ABoundFieldIsSetOnlyByUnbindingIt) {
  const std::string refusal =
      "NOT_OWNER w: wall.end.x is bound to \"width + 1\": set the parameter, "
      "or unbind the field";
  EXPECT_EQ(Refusal("update:{node:{id:'w', wall:{end:{x:3}}}}"), refusal);
  EXPECT_EQ(Refusal("attach:{id:'w', wall:{start:{}, end:{x:3}}}"), refusal);
  EXPECT_EQ(Refusal("update:{node:{id:'w'}, mask:'wall.end.x'}"), refusal);
  Apply("update:{node:{id:'w', wall:{end:{x:7, z:3}}}}",
        "update:{node:{id:'w', wall:{end:{z:4}}}}");
  EXPECT_EQ(Node("w").wall().end().x(), 7);
  const Batch inverse = Apply(
      "update:{node:{id:'w', wall:{end:{x:3}}, bindings:{'wall.end.x':''}}}");
  Apply(Width(9));
  EXPECT_EQ(Node("w").wall().end().x(), 3);
  ApplyBatch(inverse);
  EXPECT_EQ(Node("w").wall().end().x(), 10);
}

TEST_F(BindingTest, AnUndoKeepsWhatASliderHasDoneSince) {
  const Batch inverse = Apply("update:{node:{id:'w', wall:{end:{z:5}}}}");
  Apply(Width(9));
  ApplyBatch(inverse);
  EXPECT_EQ(Node("w").wall().end().x(), 10);
  EXPECT_EQ(Node("w").wall().end().z(), 2);
}

TEST_F(BindingTest, EachEditSeesThoseBeforeItAndAllAreUndone) {
  const v1::Node wall = Node("w");
  const ParametersPtr parameters = scene_.parameters();
  const Batch inverse =
      Apply("configure:{resources:{parameters:{h:{value:2}}, rooms:{}}}",
            "update:{node:{id:'w', bindings:{'wall.height':'h'}}}",
            "setParameters:{values:{h:3, width:8}}", "delete:{id:'c'}",
            "configure:{removeParameters:['other']}");
  EXPECT_EQ(Node("w").wall().height(), 3);
  EXPECT_TRUE(scene_.resources()->has_rooms());
  EXPECT_THAT(scene_.resources()->parameters(), IsEmpty());
  EXPECT_THAT(scene_.NodesBoundTo("other"), IsEmpty());
  ApplyBatch(inverse);
  using google::protobuf::util::MessageDifferencer;
  EXPECT_TRUE(MessageDifferencer::Equals(Node("w"), wall));
  EXPECT_TRUE(MessageDifferencer::Equals(*scene_.parameters(), *parameters));
  EXPECT_THAT(scene_.NodesBoundTo("other"), ElementsAre(*scene_.Find("c")));
  EXPECT_THAT(scene_.NodesBoundTo("h"), IsEmpty());
}

TEST_F(BindingTest, ARefusedBatchLeavesTheParametersAndTheUsage) {
  const Limits limits;
  const SceneUsage usage(scene_, limits);
  Transaction transaction(scene_, &usage);
  ASSERT_TRUE(transaction.Stage(
      Edits(Width(9), "configure:{resources:{parameters:{a:{value:1}}}}",
            "delete:{id:'none'}")));
  EXPECT_EQ(transaction.growth().bytes, 0);
  ASSERT_FALSE(transaction.Stage(
      Edits("create:{id:'d', box:{}, bindings:{'box.size.x':'width'}}")));
  EXPECT_EQ(
      std::get<InsertNode>(transaction.effects()[0]).node->box().size().x(), 6);
}

TEST_F(BindingTest, EvaluatingCountsTowardTheLimitOfABatch) {
  const Limits limits(kMaxRewrittenBytes, 100'000);
  const SceneUsage usage(scene_, limits);
  Batch batch;
  for (int i = 0; i < 100; ++i) batch.MergeFrom(Edits(Width(2 + i % 2)));
  EXPECT_EQ(Transaction(scene_, &usage).Stage(batch)->code(),
            v1::EditError::CODE_LIMIT_EXCEEDED);
}

TEST(LoadBindingsTest, EvaluatesThemAndDisablesANodeWhoseBindingFails) {
  Diagnostics warnings;
  const Scene scene = *LoadScene(
      PlainSchema(),
      FromJson<v1::Scene>(
          "{resources:{parameters:{a:{expression:'2 * b'}, b:{value:3}}}, "
          "nodes:[{id:'good', box:{size:{x:-1}}, bindings:{'box.size.x':'a'}},"
          "{id:'typo', box:{}, bindings:{'box.size.x':'c'}},"
          "{id:'thin', box:{}, bindings:{'box.size.x':'-a'}}]}"),
      warnings);
  EXPECT_EQ(scene.node(*scene.Find("good"))->box().size().x(), 6);
  ASSERT_THAT(warnings, SizeIs(2));
  EXPECT_THAT(warnings[0].message, HasSubstr("box.size.x is bound to \"c\""));
  EXPECT_THAT(warnings[1].message, HasSubstr("it is bound to \"-a\""));
  EXPECT_FALSE(scene.active(*scene.Find("typo")));
  EXPECT_THAT(LoadScene(PlainSchema(),
                        FromJson<v1::Scene>(
                            "{resources:{parameters:{a:{expression:'a'}}}}"),
                        warnings)
                  .status()
                  .message(),
              HasSubstr("would depend on itself"));
}

}  // namespace
}  // namespace lintel
