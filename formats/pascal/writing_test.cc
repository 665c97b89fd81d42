// The Pascal Editor refuses a whole file for one value outside its schema.

#include <gtest/gtest.h>

#include <string>

#include "formats/pascal/test_fixture.h"

namespace lintel {
namespace {

using ::testing::HasSubstr;

class WritingTest : public PascalTest {
 protected:
  // Writes `own_`, expects a warning about the node, and reads the file.
  void WriteAndRead(const char* id) {
    const std::string file = Written(own_);
    EXPECT_THAT(
        warnings_,
        ::testing::Contains(::testing::AllOf(
            ::testing::Field(&Diagnostic::code, "not-in-pascal"),
            ::testing::Field(&Diagnostic::nodes, ::testing::Contains(id)))));
    ReadFile(file);
  }

  TestWorld own_;
};

TEST_F(WritingTest, WhatIsDirectlyUnderABuildingMovesToItsLowestLevel) {
  own_.AddSlab("slab_a", {{0, 0}, {4, 4}}, "elevation:0.3");
  own_.Add("item_a", "building",
           "transform:{position:{x:1, y:2, z:1}}, item:{}");
  own_.Add("roof_a", "building", "roof:{}");
  WriteAndRead("item_a");
  EXPECT_TRUE(Get(Get("item_a").parent().c_str()).has_level());
  EXPECT_EQ(Get("roof_a").parent(), Get("item_a").parent());
  EXPECT_THAT(world_->PositionOf("item_a"), IsAt(1, 2, 1));
}

TEST_F(WritingTest, ADisabledNodeThatIsNotValidIsLeftOut) {
  own_.Add("zone_a", "level", "disabled:true, zone:{}");
  own_.Add("item_a", "level", "disabled:true, item:{}");
  WriteAndRead("zone_a");
  EXPECT_FALSE(world_->world().scene().Find("zone_a"));
  EXPECT_TRUE(Get("item_a").disabled());
}

TEST_F(WritingTest, TextAndChoicesThatTheEditorRefusesAreReplaced) {
  own_.Add("structural-grid_a", "level",
           "gridLine:{start:{}, end:{x:1}, label:'😀😀😀😀😀😀😀'}");
  own_.Add("construction-dimension_a", "level",
           "dimension:{points:[{}, {}], text:' '}");
  own_.Add("cabinet-module_a", "level",
           "cabinetModule:{stack:[{type:'TYPE_UNSPECIFIED'}]}");
  EXPECT_THAT(Written(own_), HasSubstr(Quoted("'type':'door'")));
  WriteAndRead("structural-grid_a");
  EXPECT_EQ(Get("structural-grid_a").grid_line().label(), "😀😀😀");
  EXPECT_FALSE(Get("construction-dimension_a").dimension().has_text());
}

TEST_F(WritingTest, AFileAlwaysHasARootAndAFenceBothEnds) {
  own_.Add("fence_a", "level",
           "fence:{start:{}, path:[{point:{}}, {point:{x:3}}]}");
  own_.Add("fence_b", "level", "fence:{start:{x:2}}");
  own_.Edit("update:{node:{id:'building', disabled:true}}");
  EXPECT_THAT(Written(own_), HasSubstr(Quoted("'end':[0,0]")));
  EXPECT_THAT(Written(own_), HasSubstr(Quoted("'end':[3,0]")));
  EXPECT_THAT(Written(own_),
              HasSubstr(Quoted("'rootNodeIds':['building_main']")));
}

TEST_F(WritingTest, AFoldingDoorHasAtMostFourLeaves) {
  own_.AddWall("wall_a", {0, 0}, {6, 0});
  own_.Add("door_a", "wall_a",
           "transform:{position:{x:3, y:1.05}}, door:{type:'TYPE_FOLDING', "
           "width:4, panelCount:6}");
  WriteAndRead("door_a");
  EXPECT_EQ(Get("door_a").door().panel_count(), 4);
}

TEST_F(WritingTest, AColumnAndAGambrelAreBroughtWithinRange) {
  own_.Add("column_a", "level", "column:{taper:0.9, baseWidthScale:3.5}");
  own_.Add("roof_a", "level", "roof:{}");
  own_.Add("rseg_a", "roof_a",
           "roofSegment:{form:'FORM_GAMBREL', breakInsetRatio:0.95}");
  WriteAndRead("column_a");
  WriteAndRead("rseg_a");
  EXPECT_EQ(Get("column_a").column().taper(), 0.85);
  EXPECT_EQ(Get("column_a").column().base_width_scale(), 3);
  EXPECT_EQ(Get("rseg_a").roof_segment().break_inset_ratio(), 0.9);
}

TEST_F(WritingTest, LargeTerrainIsCoarsenedOverTheSameGround) {
  std::string heights = "0";
  for (int i = 1; i < 513 * 3; ++i) {
    absl::StrAppend(&heights, ",", (i % 513) / 64.0);
  }
  own_.Add("site_a", "",
           absl::StrCat("site:{terrain:{spacing:1, columns:513, heights:[",
                        heights, "]}}"));
  WriteAndRead("site_a");
  EXPECT_EQ(Get("site_a").site().terrain().columns(), 257);
  EXPECT_THAT(world_->Measure("site_a").max, IsAt(512, 8, 2));
}

TEST_F(WritingTest, AnAssetGetsAnAddressThatTheEditorAccepts) {
  own_.Add("item_a", "level", "item:{asset:{uri:'http://host/a.glb'}}");
  own_.Add("item_b", "level", "item:{asset:{uri:'s3://bucket/b.glb'}}");
  WriteAndRead("item_a");
  EXPECT_EQ(Get("item_a").item().asset().uri(), "https://host/a.glb");
  EXPECT_THAT(Get("item_b").item().asset().uri(),
              ::testing::AllOf(::testing::Not(HasSubstr("s3:")),
                               ::testing::EndsWith("/b.glb")));
}

}  // namespace
}  // namespace lintel
