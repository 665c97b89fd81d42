// Format version 1 held as Foreign nodes what is now built. The nodes here are
// in the form in which it stored them.

#include <gtest/gtest.h>

#include <string>

#include "formats/pascal/test_fixture.h"

namespace lintel {
namespace {

using ::testing::IsEmpty;

// Returns a Foreign node whose imported fields are `fields`.
std::string Foreign(const char* id, const char* type, const char* parent,
                    const char* position, const char* fields) {
  return absl::StrCat(
      ",{'id':'", id, "','parent':'", parent, "','transform':{'position':{",
      position, "}},'foreign':{'type':'", type, "'},'imported':{'pascal':'{",
      absl::StrReplaceAll(fields, {{"'", "\\'"}}), "}'}}");
}

class UpgradeTest : public PascalTest {
 protected:
  void Open(int version, const std::string& nodes) {
    ReadFile(Quoted(absl::StrCat("{'formatVersion':", version,
                                 ",'nodes':[{'id':'b','building':{}},{'id':'l',"
                                 "'parent':'b','level':{'height':2.5}},"
                                 "{'id':'r','parent':'l','roof':{}},{'id':'s','"
                                 "parent':'r','roofSegment':{}}",
                                 nodes, "]}")));
  }
};

TEST_F(UpgradeTest, AForeignNodeIsBuiltAsItsFileNowWouldBe) {
  struct Sample {
    const char *type, *parent, *fields;
  };
  for (const auto& [type, parent, fields] :
       {Sample{"shelf", "l",
               "'position':[1,2,1.5],'rows':3,'slots':{'shelves':'library:x'}"},
        Sample{"cabinet-module", "l", "'position':[1,2,1.5],'width':0.8"},
        Sample{"pipe-trap", "l", "'position':[1,2,1.5],'diameter':3"},
        Sample{"box-vent", "s", "'position':[1,2,1.5],'style':'dome'"},
        Sample{"skylight", "s", "'position':[1,2,1.5],'width':0.7"},
        Sample{"chimney", "s", "'position':[1,2,1.5],'heightAboveRidge':0.7"},
        Sample{"dormer", "s", "'position':[1,2,1.5],'windowOffsetY':1.3"}}) {
    SCOPED_TRACE(type);
    Read(Node("r", "roof", "l", "'children':['s']"),
         Node("s", "roof-segment", "r"), Node("it", type, parent, fields));
    const Measures wanted = world_->Measure("it");
    const size_t count = world_->world().scene().size();
    const size_t slots = Get("it").slots().size();

    Open(1, Foreign("it", type, parent, "'x':1,'y':2,'z':1.5", fields));
    EXPECT_THAT(warnings_, IsEmpty());
    ASSERT_FALSE(Get("it").has_foreign());
    const Measures built = world_->Measure("it");
    EXPECT_THAT(built, IsSolidOf(wanted.volume));
    EXPECT_THAT(built.max, IsAt(wanted.max.x, wanted.max.y, wanted.max.z));
    EXPECT_EQ(world_->world().scene().size(), count);
    EXPECT_EQ(Get("it").slots().size(), slots);
  }
}

TEST_F(UpgradeTest, ANodeStaysWhereItWasMovedToAndKeepsItsChildren) {
  Open(1, Foreign("it", "shelf", "l", "'x':5",
                  "'position':[1,0,0],'metadata':{'a':1}") +
              ",{'id':'vase','parent':'it','item':{}}");
  EXPECT_TRUE(Get("it").has_shelf());
  EXPECT_THAT(world_->PositionOf("vase"), IsAt(5, 0, 0));
  EXPECT_EQ(Get("it").imported().pascal(), R"({"metadata":{"a":1}})");
}

TEST_F(UpgradeTest, WhatCannotBeBuiltStaysAsItWas) {
  Open(1, Foreign("tree", "trees:tree", "l", "", "'age':9") +
              Foreign("loose", "gutter", "l", "", "'length':3") +
              Foreign("short", "duct-segment", "l", "", "'path':[]"));
  for (const char* id : {"tree", "loose", "short"}) {
    EXPECT_TRUE(Get(id).has_foreign()) << id;
  }
  EXPECT_EQ(Get("loose").imported().pascal(), R"({"length":3})");
}

TEST_F(UpgradeTest, KeptFieldsAreReadUnlessAClientHasOverruledThem) {
  const auto column = [](const char* id, const char* fields) {
    return absl::StrCat(
        ",{'id':'", id, "','parent':'l','column':{", fields,
        R"(},'imported':{'pascal':'{\'baseStyle\':\'lotus\',\'capitalStyle\':\'volute\'}'}})");
  };
  Open(1, column("kept", "'base':'BASE_BLOCK'") +
              column("edited", "'base':'BASE_NONE','capital':'CAPITAL_NONE'"));
  EXPECT_EQ(Get("kept").column().base(), v1::Column::BASE_LOTUS);
  EXPECT_EQ(Get("kept").column().capital(), v1::Column::CAPITAL_VOLUTE);
  EXPECT_EQ(Get("edited").column().base(), v1::Column::BASE_NONE);
  EXPECT_EQ(Get("edited").column().capital(), v1::Column::CAPITAL_NONE);
}

TEST_F(UpgradeTest, OnlyTheHolesOfUpgradedElevatorsAreDropped) {
  Open(
      1,
      Foreign("lift", "elevator", "b", "", "") +
          ",{'id':'floor','parent':'l','slab':{'outline':{'points':[{},{'x':9},"
          "{'z':9}]},'holes':["
          "{'points':[{'x':1,'z':1},{'x':2,'z':1},{'x':1,'z':2}]},{'points':[{'"
          "x':3,'z':1},{'x':4,'z':1},{'x':3,'z':2}]}]},"
          R"('imported':{'pascal':'{\'holeMetadata\':[{\'source\':\'elevator\',\'elevatorId\':\'lift\'},)"
          R"({\'source\':\'elevator\',\'elevatorId\':\'other\'}]}'}})");
  ASSERT_EQ(Get("floor").slab().holes_size(), 1);
  EXPECT_EQ(Get("floor").slab().holes(0).points(0).x(), 3);
}

TEST_F(UpgradeTest, AFileOfTheCurrentVersionIsLeftAlone) {
  Open(2, Foreign("it", "shelf", "l", "", "'rows':3"));
  EXPECT_TRUE(Get("it").has_foreign());
}

}  // namespace
}  // namespace lintel
