// What the Pascal Editor has written since its release 1.0.0, and its paint.

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "formats/pascal/test_fixture.h"

namespace lintel {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;

class LaterFilesTest : public PascalTest {
 protected:
  // Returns the name and the thickness of each layer of the wall "w", from its
  // front to its back.
  std::vector<std::pair<std::string, double>> LayersOf(const char* fields) {
    Read(Node("w", "wall", "l", kLine, ",", fields));
    EXPECT_THAT(warnings_, IsEmpty());
    std::vector<std::pair<std::string, double>> layers;
    const auto& materials = world_->world().scene().resources()->materials();
    for (const v1::Layer& layer : Get("w").wall().layers()) {
      layers.emplace_back(materials.at(layer.material()).name(),
                          layer.thickness());
    }
    return layers;
  }
};

TEST_F(LaterFilesTest, AJustifiedWallLiesOnOneSideOfItsLine) {
  Read(Node("a", "wall", "l", kLine, ",'thickness':0.2,'justification':'a'"));
  EXPECT_THAT(world_->Measure("a").min, IsAt(0, 0, 1));
  EXPECT_THAT(world_->Measure("a").max, IsAt(4, 2.5, 1.2));
  Read(Node("c", "wall", "l", kLine, ",'thickness':0.2,'justification':'b'"));
  EXPECT_THAT(world_->Measure("c").max, IsAt(4, 2.5, 1));
  ReadFile(Written(*world_));
  EXPECT_THAT(world_->Measure("wall_c").min, IsAt(0, 0, 0.8));
}

TEST_F(LaterFilesTest, SlotsAAndBPaintTheFrontAndTheBack) {
  Read(Node("w", "wall", "l", kLine,
            ",'frontSide':'interior','backSide':'exterior','slots':{'a':'"
            "library:x','b':'library:y','aCrown':'library:z'}"));
  EXPECT_EQ(Get("w").slots().at("interior"), "library:x");
  EXPECT_EQ(Get("w").slots().at("exterior"), "library:y");
  EXPECT_EQ(Get("w").slots().at("crownInterior"), "library:z");

  Read(Node("w", "wall", "l", kLine,
            ",'frontSide':'interior','backSide':'interior','slots':{'a':'"
            "library:x','b':'library:y'}"));
  EXPECT_EQ(Get("w").wall().front(), v1::Wall::SIDE_EXTERIOR);
  EXPECT_EQ(Get("w").slots().at("exterior"), "library:x");
  EXPECT_EQ(Get("w").slots().at("interior"), "library:y");
}

TEST_F(LaterFilesTest, AnAssemblyOfEitherShapeBecomesLayers) {
  EXPECT_THAT(
      LayersOf(
          "'thickness':0.25,'assembly':{'layers':[{'role':'lining','thickness':"
          "0.05},{'role':'structure','material':'cmu','thickness':0.2}]}"),
      ::testing::UnorderedElementsAre(Pair("lining", 0.05), Pair("cmu", 0.2)));
  EXPECT_THAT(
      LayersOf("'thickness':0.125,'assembly':{'framing':{'kind':'wood','depth':"
               "0.1},'interior':{'finish':'drywall','thickness':0.0125}}"),
      ElementsAre(Pair("drywall", 0.0125), Pair("wood", 0.1),
                  Pair("drywall", 0.0125)));
  EXPECT_THAT(world_->Measure("w"), IsSolidOf(4 * 2.5 * 0.125));
  EXPECT_THAT(LayersOf("'thickness':0.3,'assembly':{'layers':[{'role':'"
                       "structure','thickness':0.2}]}"),
              IsEmpty());
}

TEST_F(LaterFilesTest, UnknownFieldsGetOneWarningAndAreKept) {
  Read(Node("a", "wall", "l", kLine, ",'lean':0.1"),
       Node("c", "wall", "l", "'start':[0,3],'end':[4,3],'lean':0.2"),
       Node("d", "door", "a", "'peephole':true"));
  ASSERT_EQ(warnings_.size(), 1);
  EXPECT_EQ(warnings_[0].code, "field-unknown");
  ExpectWarning("door.peephole, wall.lean");
  EXPECT_THAT(Written(*world_), ::testing::HasSubstr(Quoted("'lean':0.2")));
}

TEST_F(LaterFilesTest, AWallWithOneSlotKeepsItsOldPresetOnTheOtherFace) {
  Read(Node(
      "w", "wall", "l", kLine,
      ",'materialPreset':'library:old','slots':{'interior':'library:new'}"));
  EXPECT_EQ(Get("w").slots().at("interior"), "library:new");
  EXPECT_EQ(Get("w").slots().at("exterior"), "library:old");
}

}  // namespace
}  // namespace lintel
