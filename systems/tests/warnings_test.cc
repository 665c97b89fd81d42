// Mistakes get a warning that names the field and the nearest right value.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class WarningsTest : public ::testing::Test, public TestWorld {
 protected:
  std::vector<std::string> Messages() {
    Diagnostics diagnostics;
    world().AppendDiagnostics(diagnostics);
    std::vector<std::string> messages;
    for (const Diagnostic& each : diagnostics) messages.push_back(each.message);
    return messages;
  }
};

template <typename... Text>
auto Says(Text... text) {
  return ElementsAre(AllOf(HasSubstr(text)...));
}

TEST_F(WarningsTest, AMaterialThatDoesNotExistUntilItDoes) {
  AddWall("w", {0, 0}, {4, 0});
  Edit("configure:{resources:{materials:{ochre:{}}}}",
       "update:{node:{id:'w', slots:{interior:'ocher'}}}");
  EXPECT_THAT(Messages(), Says("w: slots.interior", "did you mean \"ochre\"?"));
  EXPECT_THAT(Edit("configure:{resources:{materials:{ocher:{}}}}").changed,
              ElementsAre(Find("w")));
  EXPECT_THAT(Messages(), IsEmpty());
  Edit("update:{node:{id:'w', slots:{exterior:'preset-sage'}}}");
  EXPECT_THAT(Messages(), Says("exterior", "\"library:preset-sage\"?"));
}

TEST_F(WarningsTest, ASlotThatTheKindLacks) {
  Add("a", "level", "column:{}, slots:{shafts:'library:preset-sage'}");
  EXPECT_THAT(Messages(), Says("\"shafts\"", "did you mean \"shaft\"?"));
  Edit("delete:{id:'a'}");
  Add("a", "level", "item:{}, slots:{seat:'library:preset-sage'}");
  EXPECT_THAT(Messages(), Says("no item has", "\"body\"?"));
  Edit("update:{node:{id:'a', item:{asset:{uri:'chair.glb'}}}}");
  EXPECT_THAT(Messages(), IsEmpty()) << "its model may have that slot";
}

TEST_F(WarningsTest, ASlabOrALevelThatDoesNotExist) {
  AddSlab("deck", {{0, 0}, {4, 4}});
  Add("upper", "building", "level:{ordinal:1}");
  const std::pair<const char*, const char*> cases[] = {
      {"wall:{start:{}, end:{x:4}, support:{slab:'dek'}}", "support.slab"},
      {"item:{support:{slab:'dek'}}", "support.slab"},
      {"fence:{start:{}, end:{x:4}, support:{slab:'dek'}}", "support.slab"},
      {"stair:{form:'FORM_CURVED', deckSlab:'dek'}", "stair.deck_slab"}};
  for (const auto& [fields, field] : cases) {
    Add("a", "level", fields);
    EXPECT_THAT(Messages(), Says(field, "did you mean \"deck\"?"));
    Edit("delete:{id:'a'}");
  }
  Add("a", "level", "stair:{form:'FORM_SPIRAL', well:{toLevel:'uper'}}");
  EXPECT_THAT(Messages(), Says("well.to_level", "did you mean \"upper\"?"));
  Add("uper", "building", "level:{ordinal:2}");
  EXPECT_THAT(Messages(), IsEmpty());
}

TEST_F(WarningsTest, AWindowOnARoofWithNoFace) {
  Add("roof", "level", "roof:{}");
  Add("gable", "roof", "roofSegment:{}");
  Add("a", "gable", "window:{}, transform:{position:{x:-4, y:1}}");
  EXPECT_THAT(Messages(), Says("roof_face", "ROOF_FACE_LEFT"));
}

TEST_F(WarningsTest, LengthsInOtherUnitsAndAnglesInDegrees) {
  Edit("update:{node:{id:'level', level:{height:2700}}}");
  EXPECT_THAT(Messages(), Says("level.height is 2700", "millimetres", "2.7?"));
  Edit("update:{node:{id:'level', level:{height:2.7}}}");
  AddWall("a", {0, 0}, {4, 0}, "height:240");
  EXPECT_THAT(Messages(), Says("wall.height", "centimetres", "2.4?"));
  Edit("delete:{id:'a'}");
  Add("a", "level", "stair:{form:'FORM_CURVED', sweep:90}");
  EXPECT_THAT(Messages(), Says("stair.sweep", "degrees", "1.5708"));
}

TEST_F(WarningsTest, RisersThatNoOneCouldClimb) {
  Add("stair", "level", "stair:{}");
  Add("flight", "stair", "stairSegment:{stepCount:4}");
  EXPECT_THAT(Messages(),
              Says("flight: stair_segment.step_count", "0.625 m", "14 steps"));
  Edit("update:{node:{id:'flight', stairSegment:{stepCount:14}}}");
  EXPECT_THAT(Messages(), IsEmpty());
}

TEST_F(WarningsTest, AnOpeningOffItsWallGetsTheFigures) {
  AddWall("w", {0, 0}, {4, 0});
  Add("d", "w", "door:{}, transform:{position:{x:3.9, y:1.05}}");
  EXPECT_THAT(Messages(),
              Says("d reaches 0.35 m past the end of w", "which is 4 m long"));
  Edit("update:{node:{id:'d', transform:{position:{x:1200, y:1.05}}}}");
  EXPECT_THAT(Messages(), Says("millimetres", "1.2?"));
}

}  // namespace
}  // namespace lintel
