// Each kind has the outer size and the place that the Pascal Editor gives it.
// The bounds were measured on the editor's meshes at commit 8f162181.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string>

#include "formats/pascal/test_fixture.h"

namespace lintel {
namespace {

struct Sample {
  const char* type;
  std::string fields;
  Vec3 min;
  Vec3 max;
};

// Ornament is plainer than the editor's, and curves have other facets.
constexpr double kTolerance = 0.01;

MATCHER_P(IsNear, wanted, ::testing::PrintToString(wanted)) {
  const Vec3 off = arg - wanted;
  return std::max({std::abs(off.x), std::abs(off.y), std::abs(off.z)}) <
         kTolerance;
}

class SizesTest : public PascalTest {
 protected:
  // Checks each sample as a child of `parent`, before and after it is written
  // and read again. `others` are more nodes, and `common` more of its fields.
  void Expect(std::initializer_list<Sample> samples, const char* parent = "l",
              const std::string& others = "",
              const std::string& common = "'name':'It'") {
    for (const auto& [type, fields, min, max] : samples) {
      SCOPED_TRACE(absl::StrCat(type, " ", fields));
      Read(others,
           Node("it", type, parent, common, fields.empty() ? "" : ",", fields));
      EXPECT_THAT(warnings_, ::testing::IsEmpty());
      const Measures first = world_->Measure("it");
      EXPECT_EQ(first.Faults(/*solid=*/true), "");
      EXPECT_THAT(first.min, IsNear(min));
      EXPECT_THAT(first.max, IsNear(max));
      ReadFile(Written(*world_));
      const Measures second = world_->Measure(IdNamed("It"));
      EXPECT_THAT(second, IsSolidOf(first.volume));
      EXPECT_THAT(second.max, IsAt(first.max.x, first.max.y, first.max.z));
    }
  }

  std::string IdNamed(std::string_view name) {
    const Scene& scene = world_->world().scene();
    std::string id;
    scene.ForEachDescendant(Handle::Root(), [&](Handle node) {
      if (scene.node(node)->name() == name) id = scene.node(node)->id();
    });
    return id;
  }
};

std::string Roof() {
  return Node("r", "roof", "l", "'children':['s']") +
         Node("s", "roof-segment", "r");
}

TEST_F(SizesTest, Furniture) {
  Expect({
      {"cabinet-module", "", {-0.27, 0, -0.25}, {0.27, 0.84, 0.3005}},
      {"cabinet-module",
       "'operationState':1",
       {-0.2885, 0, -0.25},
       {0.27, 0.84, 0.7485}},
      {"cabinet-module",
       "'showPlinth':false,'withCountertop':false,'operationState':1,'stack':[{"
       "'type':'drawer','drawerCount':3}]",
       {-0.25, 0, -0.25},
       {0.25, 0.72, 0.6505}},
      {"cabinet-module",
       "'showPlinth':false,'withCountertop':false,'width':0.8,'stack':[{'type':"
       "'door'},{'type':'sink'}]",
       {-0.4, 0, -0.252},
       {0.4, 1.1625, 0.3005}},
      {"cabinet-module",
       "'showPlinth':false,'withCountertop':false,'width':0.6,'stack':[{'type':"
       "'drawer'},{'type':'oven','height':0.595}]",
       {-0.3, 0, -0.25},
       {0.3, 0.72, 0.3175}},
      {"cabinet-module",
       "'showPlinth':false,'withCountertop':false,'width':0.76,'carcassHeight':"
       "2.07,'stack':[{'type':'fridge-single','height':1.78},{'type':'drawer'}"
       "]",
       {-0.38, 0, -0.25},
       {0.38, 2.07, 0.3265}},
      {"cabinet-module",
       "'showPlinth':false,'withCountertop':false,'width':0.6,'depth':0.32,'"
       "position':[0,1.5,0],'stack':[{'type':'hood-pyramid','height':0.38}]",
       {-0.3, 1.5, -0.16},
       {0.3, 2.5, 0.34}},
      {"cabinet-module",
       "'showPlinth':false,'withCountertop':false,'moduleKind':'corner-filler',"
       "'openSide':'right'",
       {-0.25, 0, -0.25},
       {0.262, 0.72, 0.2665}},
      {"shelf", "", {-0.6, 0, -0.149}, {0.6, 0.94, 0.149}},
      {"shelf",
       "'style':'cubby','width':1,'depth':0.5,'thickness':0.05,'height':1.8,'"
       "rows':3,'columns':2,'withBottom':true",
       {-0.5, 0, -0.25},
       {0.5, 1.85, 0.25}},
      {"shelf",
       "'style':'open-rack','rows':3",
       {-0.6, 0, -0.15},
       {0.6, 0.939, 0.15}},
      {"block",
       "'position':[3,0,0],'rotation':0.785398",
       {1.5858, 0, -1.4142},
       {4.4142, 2.4, 1.4142}},
  });
}

TEST_F(SizesTest, Columns) {
  Expect({
      {"column",
       "'supportStyle':'a-frame'",
       {-0.752, 0, -0.14},
       {0.752, 2.5, 0.14}},
      {"column",
       "'supportStyle':'k-brace'",
       {-0.752, 0, -0.14},
       {0.152, 2.5, 0.14}},
      {"column",
       "'supportStyle':'tripod','braceTopSpread':1",
       {-0.752, 0, -0.64},
       {0.752, 2.5, 0.64}},
      {"column",
       "'capitalStyle':'wood-bracket'",
       {-0.5666, 0, -0.5666},
       {0.5666, 2.5, 0.5666}},
      {"column",
       "'capitalStyle':'volute'",
       {-0.3212, 0, -0.3212},
       {0.3212, 2.526, 0.3212}},
      {"column",
       "'capitalStyle':'stepped'",
       {-0.3212, 0, -0.3212},
       {0.3212, 2.5006, 0.3212}},
  });
}

TEST_F(SizesTest, DuctsPipesAndEquipment) {
  Expect({
      {"duct-segment",
       "'path':[[0,2.6,0],[3,2.6,0]]",
       {0, 2.5238, -0.0762},
       {3, 2.6762, 0.0762}},
      {"duct-segment",
       "'path':[[0,2.6,0],[3,2.6,0]],'insulated':true,'insulationR':8",
       {0, 2.4476, -0.1524},
       {3, 2.7524, 0.1524}},
      {"duct-segment",
       "'path':[[0,2.6,0],[3,2.6,0],[3,2.6,4]],'shape':'rect'",
       {0, 2.4984, -0.1778},
       {3.1778, 2.7016, 4}},
      {"duct-segment",
       "'path':[[0,0,0],[0,2,0]],'shape':'rect'",
       {-0.1778, 0, -0.1016},
       {0.1778, 2, 0.1016}},
      {"duct-segment",
       "'path':[[0,0,0],[0,2,0]],'shape':'rect','roll':1.5707963",
       {-0.1016, 0, -0.1778},
       {0.1016, 2, 0.1778}},
      {"duct-segment",
       "'path':[[0,0,0],[2,1,1]],'shape':'rect','roll':0.5",
       {-0.1117, -0.1592, -0.1838},
       {2.1117, 1.1592, 1.1838}},
      {"duct-fitting",
       "",
       {-0.1978, -0.1216, -0.1978},
       {0.1978, 0.1216, 0.1978}},
      {"duct-fitting",
       "'diameter':12,'angle':45",
       {-0.387, -0.1216, -0.1978},
       {0.4135, 0.1216, 0.4135}},
      {"duct-fitting",
       "'diameter':12,'rotation':[1.5707963,0,0]",
       {-0.387, -0.387, -0.1978},
       {0.1216, 0.1216, 0.1978}},
      {"duct-fitting",
       "'diameter':12,'position':[1,2,3],'rotation':[0.3,0.6,0.9]",
       {0.6049, 1.549, 2.8016},
       {1.4088, 2.1937, 3.4377}},
      {"duct-fitting",
       "'shape':'round'",
       {-0.1996, -0.0853, -0.0853},
       {0.0853, 0.0853, 0.1996}},
      {"duct-fitting",
       "'fittingType':'tee','diameter':12,'shape2':'round','diameter2':10",
       {-0.387, -0.1422, -0.1978},
       {0.387, 0.1422, 0.3327}},
      {"duct-fitting",
       "'fittingType':'cross','shape':'oval','diameter':12,'diameter2':12",
       {-0.387, -0.1216, -0.387},
       {0.387, 0.1216, 0.387}},
      {"duct-fitting",
       "'fittingType':'reducer','diameter':10",
       {-0.3327, -0.1422, -0.1422},
       {0.3266, 0.1422, 0.1422}},
      {"duct-fitting",
       "'fittingType':'transition','diameter':12",
       {-0.387, -0.1216, -0.1978},
       {0.3901, 0.1216, 0.1978}},
      {"duct-terminal", "", {-0.15, -0.12, -0.0812}, {0.15, 0.0267, 0.0812}},
      {"duct-terminal",
       "'terminalType':'diffuser','mount':'ceiling','width':0.6,'depth':0.6,'"
       "position':[1,2.5,1]",
       {0.7, 2.477, 0.7},
       {1.3, 2.62, 1.3}},
      {"duct-terminal",
       "'terminalType':'return-grille','mount':'wall','width':0.6,'depth':0.4,'"
       "position':[0,1,0],'rotation':1.5707963",
       {-0.12, 0.8, -0.3},
       {0.0288, 1.2, 0.3}},
      {"hvac-equipment", "", {-0.4, 0, -0.355}, {0.4, 1.22, 0.4046}},
      {"hvac-equipment",
       "'equipmentType':'condenser'",
       {-0.28, 0, -0.355},
       {0.4, 1.1155, 0.355}},
      {"lineset",
       "'path':[[0,0,0],[2,0,0]]",
       {-0.0211, -0.0211, -0.0211},
       {2.0211, 0.0211, 0.0211}},
      {"liquid-line",
       "'path':[[0,0,0],[2,0,0]]",
       {-0.0048, -0.0048, -0.0048},
       {2.0048, 0.0048, 0.0048}},
      {"pipe-segment",
       "'path':[[0,0,0],[3,0,0],[3,-1,0]],'diameter':4",
       {0, -1, -0.0569},
       {3.0569, 0.0569, 0.0569}},
      {"pipe-fitting", "", {-0.1, -0.03, -0.03}, {0.03, 0.03, 0.1}},
      {"pipe-fitting",
       "'fittingType':'wye','diameter':4,'diameter2':3",
       {-0.1717, -0.0599, -0.0599},
       {0.1717, 0.0599, 0.1042}},
      {"pipe-trap", "", {-0.0284, -0.0254, -0.0284}, {0.1626, 0.1067, 0.0284}},
      {"pipe-trap",
       "'armLengthM':1,'rotation':1.5707963",
       {-0.0284, -0.0254, -1.0813},
       {0.0284, 0.1067, 0.0284}},
  });
}

TEST_F(SizesTest, RoofAccessories) {
  Expect(
      {
          {"gutter",
           "'position':[0,0,3.26]",
           {-1, 0.1583, 3.255},
           {1, 0.2923, 3.3885}},
          {"gutter",
           "'position':[0,0,3.26],'profile':'box','hangerStyle':'none'",
           {-1, 0.1583, 3.26},
           {1, 0.2883, 3.39}},
          {"gutter",
           "'position':[0,0,3.26],'profile':'half-round'",
           {-1, 0.1583, 3.255},
           {1, 0.2923, 3.525}},
          {"gutter",
           "'position':[0,0,3.26],'outlets':[{'id':'o','offset':0.5}]",
           {-1, 0.0983, 3.255},
           {1, 0.2923, 3.3885}},
          {"gutter",
           "'position':[0,0,3.26],'hangerStyle':'none','arc':{'centerX':0,'"
           "centerZ':-3,'radius':3}",
           {-1.022, 0.1583, 3.0949},
           {1.022, 0.2883, 3.3766}},
          {"box-vent",
           "'position':[1,2,1.5]",
           {0.76, 1.8714, 1.3468},
           {1.24, 2.2156, 1.7353}},
          {"box-vent",
           "'position':[1,2,1.5],'style':'box'",
           {0.8, 1.9021, 1.3725},
           {1.2, 2.2435, 1.7496}},
          {"box-vent",
           "'position':[1,2,1.5],'style':'dome'",
           {0.76, 1.8457, 1.3161},
           {1.24, 2.1982, 1.7082}},
          {"box-vent",
           "'position':[1,2,1.5],'width':0.6,'rotation':0.5",
           {0.5866, 1.7947, 1.2554},
           {1.4134, 2.3014, 1.8376}},
          {"turbine-vent",
           "'position':[1,2,1.5]",
           {0.79, 1.865, 1.3391},
           {1.21, 2.3444, 1.798}},
          {"turbine-vent",
           "'position':[1,2,1.5],'style':'cylinder'",
           {0.79, 1.865, 1.3391},
           {1.21, 2.3968, 1.8692}},
          {"eyebrow-vent",
           "'position':[1,2,1.5]",
           {0.75, 1.8072, 1.2702},
           {1.25, 2.1928, 1.9226}},
          {"eyebrow-vent",
           "'position':[1,2,1.5],'style':'half-round'",
           {0.75, 1.8072, 1.2702},
           {1.25, 2.3843, 1.8905}},
          {"eyebrow-vent",
           "'position':[1,2,1.5],'style':'slant-box'",
           {0.75, 1.8072, 1.2702},
           {1.25, 2.3077, 1.9226}},
      },
      "s", Roof());
}

TEST_F(SizesTest, Downspouts) {
  Expect(
      {
          {"downspout", "", {0.39, -2.4086, 3.006}, {0.61, 0.1583, 3.4656}},
          {"downspout",
           "'terminal':'kickout'",
           {0.4515, -2.3567, 3.006},
           {0.5485, 0.1583, 3.3434}},
          {"downspout",
           "'terminal':'straight','strapStyle':'none'",
           {0.4655, -2.3417, 3.0126},
           {0.5345, 0.1583, 3.3434}},
      },
      "s",
      Roof() +
          Node("g", "gutter", "s",
               "'position':[0,0,3.26],'outlets':[{'id':'o','offset':0.5}]"),
      "'name':'It','gutterId':'g','outletId':'o'");
}

// These bounds leave out the call buttons.
TEST_F(SizesTest, AnElevator) {
  Expect({{"elevator", "", {-1.01, 0, -1.097}, {1.01, 5, 1.01}}}, "b",
         Node("upper", "level", "b", "'level':1,'height':2.5"));
}

TEST_F(SizesTest, TheFrameOfALeanTo) {
  Expect({{"lean-to-extension",
           "'position':[3,0,0.05],'autoSpan':false",
           {0.92, 1.853, 0.0378},
           {5.08, 2.6728, 2.76}}},
         "w",
         Node("w", "wall", "l", "'start':[0,0],'end':[6,0]") +
             Node("r", "roof", "it", "'children':['s']") +
             Node("s", "roof-segment", "r") + Node("c", "column", "it"));
}

}  // namespace
}  // namespace lintel
