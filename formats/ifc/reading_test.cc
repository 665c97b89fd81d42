#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numbers>
#include <string>

#include "absl/strings/str_replace.h"
#include "analysis/answers.h"
#include "formats/ifc/model/text.h"
#include "formats/ifc/test_fixture.h"

namespace lintel {
namespace {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr double kPi = std::numbers::pi;

void ExpectSolid(Opened& file, std::string_view name, double volume,
                 double share = 1e-5) {
  const Measures measures = file.Measure(IdOf(name));
  EXPECT_EQ(measures.open_edges, 0) << name;
  EXPECT_THAT(std::abs(measures.volume), DoubleNear(volume, share * volume))
      << name;
}

TEST(ShapesTest, SweptSolidsAndBooleansHaveTheirVolumes) {
  Opened file(Sample("solids.ifc"));
  EXPECT_EQ(file.Said(/*notes=*/false), "");
  for (const auto& [name, volume] :
       std::initializer_list<std::pair<const char*, double>>{
           {"I section", 2 * 0.2 * 0.03 + 0.34 * 0.02},
           {"L section", 0.3 * 0.02 + 0.18 * 0.02},
           {"U section", 2 * 0.1 * 0.02 + 0.26 * 0.01},
           {"T section", 0.2 * 0.02 + 0.28 * 0.01},
           {"C section", (0.3 + 2 * 0.09 + 2 * 0.02) * 0.01},
           {"Z section", 0.3 * 0.01 + 2 * 0.09 * 0.02},
           {"Hollow box", 0.4 * 0.2 - 0.36 * 0.16},
           {"Trapezium", 0.35},
           {"Holed plate", 3},
           {"Frustum", 7},
           {"Moulding", 0.06},
           {"Wedge", 4},
           {"Notched", 7.5},
           {"United", 15},
           {"Common", 1}}) {
    ExpectSolid(file, name, volume);
  }
  for (const auto& [name, volume] :
       std::initializer_list<std::pair<const char*, double>>{
           {"Filleted I", 0.0188 + (4 - kPi) * 0.0004},
           {"Tube", kPi * 0.09},
           {"Rounded box", 0.6 - (4 - kPi) * 0.04},
           {"Ellipse", kPi / 2},
           {"Quadrant", kPi / 4},
           {"Half disc", kPi / 2},
           {"Half ring", kPi * 0.08},
           {"Bent rod", kPi * 0.03},
           {"Ball", kPi * 4 / 3},
           {"Cone", kPi}}) {
    ExpectSolid(file, name, volume, 0.008);
  }
}

TEST(ShapesTest, FacesMakeClosedSolidsInTheirColours) {
  Opened file(Sample("faces.ifc"));
  EXPECT_EQ(file.Said(/*notes=*/false), "");
  ExpectSolid(file, "Brep", 1);
  ExpectSolid(file, "Triangles", 1);
  ExpectSolid(file, "Polygons", 0.75);
  ExpectSolid(file, "Drum", 2 * kPi, 0.008);
  ExpectSolid(file, "Cushion", 1.1, 0.008);
  const auto& materials = file.world().scene().resources()->materials();
  EXPECT_EQ(materials.at(file.MeshOf(IdOf("Brep"))->sections[0].slot).color(),
            "#ff0000");
  const auto& sections = file.MeshOf(IdOf("Triangles"))->sections;
  ASSERT_EQ(sections.size(), 2);
  EXPECT_EQ(materials.at(sections[0].slot).color(), "#0000ff");
  EXPECT_EQ(sections[0].index_count, 6);
}

TEST(ShapesTest, AMappedItemIsStoredOnce) {
  Opened file(Sample("faces.ifc"));
  const v1::Element& stretched = file.Node(IdOf("Stretched")).element();
  EXPECT_TRUE(stretched.shells().empty());
  EXPECT_EQ(stretched.instances(0).shape(),
            file.Node(IdOf("Mirrored")).element().instances(0).shape());
  ExpectSolid(file, "Stretched", 6);
  EXPECT_EQ(file.Measure(IdOf("Stretched")).max, (Vec3{22, 3, 0}));
  EXPECT_EQ(file.Measure(IdOf("Mirrored")).min, (Vec3{23, 0, -1}));
}

TEST(RoomTest, TheReportSaysWhatEachClassBecame) {
  const Opened file(Sample("room.ifc"));
  EXPECT_EQ(file.Said(/*notes=*/false), "");
  for (const char* line :
       {"IfcBeam: 1 as beam\n", "IfcColumn: 1 as column\n",
        "IfcDoor: 1 as door\n", "IfcFurnishingElement: 1 as element\n",
        "IfcSlab: 1 as slab\n", "IfcSpace: 1 as zone\n",
        "IfcWall: 1 as element, 3 as wall\n",
        "IfcWindow: 1 as element, 1 as window\n"}) {
    EXPECT_THAT(file.Said(/*notes=*/true), HasSubstr(line));
  }
}

TEST(RoomTest, WallsHaveTheirAxesLayersAndTops) {
  Opened file(Sample("room.ifc"));
  const v1::Wall& south = file.Node(IdOf("South")).wall();
  EXPECT_EQ(south.end().x(), 5);
  EXPECT_EQ(south.end().SerializeAsString(),
            file.Node(IdOf("East")).wall().start().SerializeAsString());
  // The brick is outside, which is this wall's front.
  ASSERT_EQ(south.layers_size(), 2);
  EXPECT_EQ(south.layers(1).material(), "brick");
  EXPECT_EQ(south.layers(1).thickness(), 0.18);
  EXPECT_EQ(file.Node(IdOf("Gable")).wall().cuts_size(), 2);
  EXPECT_THAT(file.Measure(IdOf("Gable")).max.y, DoubleNear(4, 1e-4));
  // A niche is no hole of Lintel's, so its wall keeps its true shape.
  ExpectSolid(file, "North", 5.2 * 2.5 * 0.2 - 0.036);
}

TEST(RoomTest, DoorsAndWindowsFollowTheirWall) {
  Opened file(Sample("room.ifc"));
  const v1::Door& door = file.Node(IdOf("Door")).door();
  EXPECT_EQ(door.hinges(), v1::HAND_RIGHT);
  EXPECT_TRUE(door.swings_back());
  const Vec3 bay = file.PositionOf(IdOf("Bay"));
  file.Edit("update:{node:{id:'" + IdOf("East") +
            "', wall:{start:{x:6}, end:{x:6, z:-3.9}}}}");
  // The site is turned, so the building's X is the world's -Z.
  EXPECT_THAT(Length(file.PositionOf(IdOf("Bay")) - bay - Vec3{0, 0, -1}),
              DoubleNear(0, 1e-6));
}

TEST(RoomTest, SurveyCoordinatesNamesAndPropertiesAreKept) {
  Opened file(Sample("room.ifc"));
  EXPECT_THAT(Length(file.PositionOf(IdOf("Chest")) -
                     Vec3{512000 - 3.8, 0.5, -5403002.5}),
              DoubleNear(0, 1e-6));
  EXPECT_EQ(file.Node(IdOf("Space")).name(), "Küche");
  EXPECT_EQ(file.Node(IdOf("South"))
                .properties()
                .at("Pset_WallCommon.FireRating")
                .text(),
            "F90; it's /* so */");
  EXPECT_EQ(file.Node(IdOf("Door")).properties().at(R"(No\. 2.Sill)").number(),
            0.015);
  EXPECT_EQ(file.Node(IdOf("Door")).ifc().type_name(), "Oak door");
  EXPECT_EQ(file.world().scene().resources()->project().latitude(), 48.775);
}

TEST(RoomTest, AWallThatIsAMeshBoundsRoomsClashesAndIsCountedAndDrawn) {
  Opened file(Sample("room.ifc"));
  const Model model = Model::Capture(file.world());
  const v1::FindRoomsResponse rooms =
      Answer(model, v1::FindRoomsRequest()).value();
  ASSERT_EQ(rooms.rooms_size(), 1);
  EXPECT_THAT(rooms.rooms(0).room().area(), DoubleNear(4.8 * 3.8, 1e-4));
  const v1::FindClashesResponse clashes =
      Answer(model, v1::FindClashesRequest()).value();
  ASSERT_EQ(clashes.clashes_size(), 1);
  EXPECT_EQ(clashes.clashes(0).code(), "clash-item-wall");
  const v1::ComputeQuantitiesResponse totals =
      Answer(model, v1::ComputeQuantitiesRequest()).value();
  for (const auto& [kind, count] :
       {std::pair("wall", 4), std::pair("window", 2)}) {
    EXPECT_EQ(
        std::ranges::find(totals.rows(), kind, &v1::Quantity::kind)->count(),
        count);
  }
  EXPECT_THAT(WriteModel(model, v1::FORMAT_SVG).value(),
              HasSubstr(IdOf("North")));
}

TEST(RoomTest, TwoBodiesOfOneSortAreOneShape) {
  Opened file(Extended(
      Replaced(Sample("room.ifc"), "($,$,(#185))", "($,$,(#185,#902))"),
      "#900=IFCAXIS2PLACEMENT3D(#153,$,$);\n"
      "#901=IFCEXTRUDEDAREASOLID(#183,#900,#9,100.);\n"
      "#902=IFCSHAPEREPRESENTATION(#3,'Body','SweptSolid',(#901));\n"));
  ExpectSolid(file, "Chest", 0.4 + 0.05);
}

TEST(RoomTest, QuantitiesOfAUsersAreKeptAndTheRestIsCounted) {
  const Opened file(
      Extended(Sample("room.ifc"),
               "#900=IFCQUANTITYLENGTH('Skirting',$,$,4500.);\n"
               "#901=IFCELEMENTQUANTITY('q',$,'Trades',$,$,(#900));\n"
               "#902=IFCELEMENTQUANTITY('b',$,'BaseQuantities',$,$,(#900));\n"
               "#903=IFCRELDEFINESBYPROPERTIES('r',$,$,$,(#187),#901);\n"
               "#904=IFCRELDEFINESBYPROPERTIES('s',$,$,$,(#187),#902);\n"
               "#905=IFCZONE('z',$,'Flat',$,$);\n"));
  EXPECT_EQ(file.Node(IdOf("Chest")).properties_size(), 1);
  EXPECT_EQ(
      file.Node(IdOf("Chest")).properties().at("Trades.Skirting").number(),
      4.5);
  EXPECT_THAT(file.Said(/*notes=*/true),
              HasSubstr("base quantities: 1 left out"));
  EXPECT_THAT(file.Said(/*notes=*/true), HasSubstr("IfcZone: 1 left out"));
}

TEST(RoomTest, ATemperatureWithItsOwnUnitIsInKelvin) {
  const Opened file(Extended(
      Replaced(Sample("room.ifc"), "IFCLENGTHMEASURE(15.),$",
               "IFCTHERMODYNAMICTEMPERATUREMEASURE(20.),#900"),
      "#900=IFCSIUNIT(*,.THERMODYNAMICTEMPERATUREUNIT.,$,.DEGREE_CELSIUS.)"
      ";\n"));
  EXPECT_EQ(file.Node(IdOf("Door")).properties().at(R"(No\. 2.Sill)").number(),
            293.15);
}

TEST(FaultsTest, ADanglingReferenceCostsOneElement) {
  const std::string sample = Sample("solids.ifc");
  Opened file(
      Redefined(sample, RefTo(sample, "IFCSPHERE"), "IFCSPHERE(#9999,1.)"));
  EXPECT_THAT(file.Said(/*notes=*/false),
              HasSubstr(IdOf("Ball") + " (" + RefTo(sample, "'Ball'")));
  EXPECT_THAT(file.Said(/*notes=*/false),
              HasSubstr("#9999 is referred to, but is not in the file"));
  EXPECT_EQ(file.MeshOf(IdOf("Ball")), nullptr);
  ExpectSolid(file, "Wedge", 4);
}

TEST(FaultsTest, AMissingEndOfARelationIsNamed) {
  for (const auto& [from, to] :
       {std::pair("$,#47,#95);", "$,#47,#9999);"),
        std::pair("(#47,#60,#65,#84,#102,", "(#47,#9999,#60,#65,#84,#102,"),
        std::pair("#187),#19);", "#187),#9999);"),
        std::pair("(#47),#196", "(#47,#9999),#196"),
        std::pair("((#4,#5))", "((#9999,#4,#5))")}) {
    const Opened file(Replaced(Sample("room.ifc"), from, to));
    EXPECT_THAT(file.Said(/*notes=*/false), HasSubstr("#9999 is referred to"))
        << to;
    EXPECT_EQ(file.Node(IdOf("South")).wall().end().x(), 5) << to;
  }
  Diagnostics warnings;
  EXPECT_THAT(
      ReadScene(StandardEngine(),
                Replaced(Sample("room.ifc"), "((#4,#5))", "((#9999,#5))"),
                warnings)
          .status()
          .message(),
      HasSubstr("units cannot be read: #9999"));
}

TEST(FaultsTest, AStrayApostropheOrABadPropertyCostsNothingElse) {
  const Opened file(
      Replaced(Replaced(Sample("room.ifc"), "$,'South',", "$,'Bob's wall',"),
               "(#194,#195)", "(#9999,#194,#195)"));
  EXPECT_THAT(file.Said(/*notes=*/false), HasSubstr("#47"));
  EXPECT_THAT(file.Said(/*notes=*/false), Not(HasSubstr("cut off")));
  EXPECT_EQ(file.Node(IdOf("South")).properties_size(), 2);
  EXPECT_TRUE(file.Node(IdOf("Chest")).has_element());
}

TEST(FaultsTest, CircularReferencesAreNamed) {
  const std::string sample = Sample("solids.ifc");
  for (const auto& [entity, before, after] :
       {std::tuple("IFCCSGSOLID", "(", ")"),
        std::tuple("IFCLOCALPLACEMENT", "(", ",#2)"),
        std::tuple("IFCBOOLEANCLIPPINGRESULT", "(.DIFFERENCE.,", ",#2)")}) {
    const std::string ref = RefTo(sample, entity);
    const Opened file(
        Redefined(sample, ref, absl::StrCat(entity, before, ref, after)));
    EXPECT_THAT(file.Said(/*notes=*/false), HasSubstr("is not read whole: #"))
        << entity;
    EXPECT_THAT(file.Said(/*notes=*/true), HasSubstr("24 as element"));
  }
}

TEST(FaultsTest, AShapeThatDoublesAtEachLevelIsRefused) {
  std::string more;
  for (int i = 1000; i < 1050; ++i) {
    absl::StrAppend(&more, "#", i, "=IFCCOMPOSITEPROFILEDEF(.AREA.,$,(#", i + 1,
                    ",#", i + 1, "),$);\n");
  }
  const std::string sample = Replaced(
      Sample("solids.ifc"), "DATA;\n",
      "DATA;\n" + more + "#1050=IFCCIRCLEPROFILEDEF(.AREA.,$,$,1.);\n");
  const Opened file(Redefined(sample, RefTo(sample, "IFCELLIPSEPROFILEDEF"),
                              "IFCCOMPOSITEPROFILEDEF(.AREA.,$,(#1000),$)"));
  EXPECT_THAT(file.Said(/*notes=*/false), HasSubstr("too intricate"));
}

TEST(FaultsTest, AFileThatIsCutOffAnywhereSaysSo) {
  const std::string sample = Sample("room.ifc");
  for (size_t size = 20; size < sample.size() - 20; size += 97) {
    Diagnostics warnings;
    const absl::StatusOr<Scene> scene =
        ReadScene(StandardEngine(), sample.substr(0, size), warnings);
    EXPECT_THAT(scene.ok() ? warnings.at(0).message
                           : std::string(scene.status().message()),
                HasSubstr("cut off"));
  }
  // The placements still say which storey a wall is on.
  const Opened file(sample.substr(0, sample.find("IFCRELAGGREGATES")));
  EXPECT_EQ(file.Node(IdOf("South")).parent(), IdOf("Ground"));
}

TEST(FaultsTest, AGlobalIdThatIsUsedTwiceIsReplacedOnce) {
  Opened file(Replaced(Sample("solids.ifc"), IdOf("Cone"), IdOf("Ball")));
  EXPECT_THAT(file.Said(/*notes=*/false), HasSubstr("is another's too"));
  EXPECT_THAT(file.Said(/*notes=*/true), HasSubstr("25 as element"));
}

TEST(FaultsTest, OtherStepFilesAreRefused) {
  Diagnostics warnings;
  EXPECT_THAT(
      ReadScene(StandardEngine(),
                Replaced(Sample("room.ifc"), "IFC2X3", "AP214"), warnings)
          .status()
          .message(),
      HasSubstr("not IFC"));
}

TEST(TextTest, SpacingCommentsAndLineEndsDoNotMatter) {
  const std::string sample = Sample("room.ifc");
  const auto saved = [](const std::string& text) {
    Opened file(text);
    return WriteModel(Model::Capture(file.world()), v1::FORMAT_LINTEL_JSON)
        .value();
  };
  EXPECT_EQ(saved("\xEF\xBB\xBF" +
                  absl::StrReplaceAll(sample, {{"\n", "\r\n"},
                                               {"=IFC", " = /* it's; */ ifc"},
                                               {",#", " ,\r\n #"}})),
            saved(sample));
  EXPECT_THAT(saved(sample), Not(HasSubstr("disabled")));
}

TEST(TextTest, EveryEncodingOfAStringIsRead) {
  for (const char* text :
       {R"(K\X\FCche)", R"(K\S\|che)", R"(K\X2\00FC\X0\che)",
        R"(K\X4\000000FC\X0\che)", "Küche", "K\374che", "Kü\r\nche"}) {
    EXPECT_EQ(ifc::DecodeString(text), "Küche") << text;
  }
  EXPECT_EQ(ifc::DecodeString(R"(\X2\D83CDFE0\X0\ it''s C:\Plans\\a)"),
            R"(🏠 it's C:\Plans\a)");
}

}  // namespace
}  // namespace lintel
