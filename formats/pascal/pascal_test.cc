#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "formats/files.h"
#include "formats/json/writer.h"
#include "formats/pascal/kinds.h"
#include "formats/pascal/test_fixture.h"
#include "systems/standard_engine.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Field;
using ::testing::HasSubstr;

TEST(PascalKindsTest, EveryKindIsEitherMappedOrListedAsLacking) {
  const auto& kinds = *v1::Node::descriptor()->FindOneofByName("kind");
  for (int i = 0; i < kinds.field_count(); ++i) {
    const auto kind = static_cast<v1::Node::KindCase>(kinds.field(i)->number());
    EXPECT_NE(pascal::FindKind(kind) != nullptr,
              std::ranges::count(pascal::kKindsTheEditorLacks, kind) > 0)
        << kinds.field(i)->name()
        << " must be in exactly one of the table and kKindsTheEditorLacks";
  }
}

TEST_F(PascalTest, OpensEveryEnvelope) {
  const std::string nodes =
      Quoted("{'b':{'id':'b','type':'building','name':'Hall'}}");
  const std::string graph = R"({"rootNodeIds":["b"],"nodes":)" + nodes + "}";
  const std::string exported =
      JsonWriter().Open('{').Field("json", graph).Close('}').text();
  for (const std::string& file :
       {graph, nodes, exported, R"({"version":3,"graph":)" + graph + "}",
        R"({"scene":)" + graph + "}",
        R"({"structuredContent":)" + exported + "}",
        R"({"content":[{"text":)" + JsonWriter().Value(exported).text() + "}]}",
        R"({"rootNodeIds":{"0":"b"},"nodes":)" + nodes + "}"}) {
    ReadFile(file);
    EXPECT_EQ(Get("b").name(), "Hall") << file;
    EXPECT_TRUE(warnings_.empty()) << file;
  }
}

TEST_F(PascalTest, ReconcilesParentsAndChildren) {
  ReadFile(Quoted(R"({'rootNodeIds':['gone','s','other'],'nodes':{
      'other':{'type':'building'},
      's':{'type':'site','children':[{'id':'b','type':'building','children':['l1','l0']}]},
      'l0':{'type':'level','height':3,'children':['i','i',7,'gone','taken']},
      'l1':{'type':'level','height':3,'children':['taken']},
      'i':{'type':'item'}, 'taken':{'type':'item','parentId':'l1'},
      'unlisted':{'type':'item','parentId':'l0'}, 'lost':{'type':'item','parentId':'x'}}})"));
  const Scene& scene = world_->world().scene();
  EXPECT_EQ(Get("b").parent(), "s");
  EXPECT_EQ(scene.id(*scene.children(world_->Find("b")).begin()), "l1");
  EXPECT_EQ(Get("i").parent(), "l0");
  EXPECT_EQ(Get("taken").parent(), "l1");
  for (const char* id : {"other", "unlisted", "lost"}) {
    EXPECT_TRUE(Get(id).disabled()) << id;
    ExpectWarning(id);
  }
  EXPECT_EQ(warnings_.size(), 3);
}

TEST_F(PascalTest, RenumbersLevelsWithoutGaps) {
  Read(Node("deep", "level", "b", "'level':-7,'height':2"),
       Node("tie", "level", "b", "'level':'x','height':2,'baseElevation':{}"),
       Node("high", "level", "b", "'level':4.5,'height':2"));
  EXPECT_EQ(Get("deep").level().ordinal(), -1);
  EXPECT_EQ(Get("l").level().ordinal(), 0);
  EXPECT_EQ(Get("tie").level().ordinal(), 1);
  EXPECT_THAT(world_->PositionOf("high"), IsAt(0, 6.5, 0));
}

TEST_F(PascalTest, ALegacyLevelTakesItsHeightFromItsWalls) {
  Read(Node("old", "level", "b", "'level':1"),
       Node("slab", "slab", "old", kSquare),
       Node("tall", "wall", "old", kLine, ",'height':3"),
       Node("near", "wall", "old", "'start':[0,2],'end':[4,2],'height':2.9"),
       Node("plain", "wall", "old", "'start':[0,3],'end':[4,3]"),
       Node("auto", "ceiling", "old", kSquare,
            ",'height':1,'autoFromWalls':true"),
       Node("close", "ceiling", "old", kSquare, ",'height':2.9"),
       Node("low", "ceiling", "old", kSquare, ",'height':2"),
       Node("stair", "stair", "l", "'totalRise':2.5"));
  EXPECT_DOUBLE_EQ(Get("old").level().height(), 3.05);
  EXPECT_FALSE(Get("tall").wall().has_height());
  EXPECT_FALSE(Get("near").wall().has_height());
  EXPECT_EQ(Get("plain").wall().height(), 2.5);
  EXPECT_FALSE(Get("auto").ceiling().has_height());
  EXPECT_FALSE(Get("close").ceiling().has_height());
  EXPECT_EQ(Get("low").ceiling().height(), 2);
  EXPECT_FALSE(Get("stair").stair().has_rise());
}

TEST_F(PascalTest, ALegacySlabRestsOnItsLevelOrIsAPit) {
  Read(Node("deck", "slab", "l", kSquare, ",'elevation':0.4"),
       Node("pit", "slab", "l", kSquare, ",'elevation':-1"),
       Node("stair", "stair", "l", "'totalRise':2.5"));
  EXPECT_EQ(Get("deck").slab().thickness(), 0.4);
  EXPECT_TRUE(Get("pit").slab().recessed());
  EXPECT_TRUE(Get("stair").stair().has_rise()) << "no level is old";
}

TEST_F(PascalTest, AWallBuriedInItsSlabIsStoodOnIt) {
  Read(Node("slab", "slab", "l", kSquare, ",'elevation':0.3,'thickness':0.3"),
       Node("buried", "wall", "l", kLine,
            ",'supportSlabId':'ground','supportOffset':0.1"),
       Node("under", "wall", "l", kLine,
            ",'supportSlabId':'ground','supportOffset':-1"));
  EXPECT_FALSE(Get("buried").wall().has_support());
  EXPECT_TRUE(Get("under").wall().support().ground());
}

TEST_F(PascalTest, MigratesRoofs) {
  Read(
      Node("roof_old_1", "roof", "l",
           "'length':5.5,'height':1.6,'leftWidth':4.7,'rightWidth':2.7"),
      Node("roof", "roof", "l", "'children':['hip','zero']"),
      Node("hip", "roof-segment", "roof", "'roofType':'hip','roofHeight':3"),
      Node("zero", "roof-segment", "roof", "'pitch':0"),
      Node("window", "window", "hip",
           "'roofSegmentId':'hip','position':[4,1,2],'rotation':[0,1.5708,0]"));
  const double degree = std::numbers::pi / 180;
  EXPECT_NEAR(Get("rseg_old").roof_segment().pitch() / degree, 23.3852, 1e-4);
  EXPECT_NEAR(Get("rseg_old").roof_segment().depth(), 7.4, 1e-12);
  EXPECT_NEAR(Get("hip").roof_segment().pitch() / degree, 45, 1e-9);
  EXPECT_NEAR(Get("zero").roof_segment().pitch() / degree, 40, 1e-9);
  EXPECT_EQ(Get("window").window().roof_face(), v1::ROOF_FACE_RIGHT);
  EXPECT_THAT(world_->PositionOf("window"), IsAt(4, 1, 2));
}

TEST_F(PascalTest, AConeIsWholeUnlessItsFlagOrItsSweepSaysOtherwise) {
  const auto cone = [&](const char* fields) {
    Read(Node("roof", "roof", "l", "'children':['cone']"),
         Node("cone", "roof-segment", "roof", "'roofType':'conical'", fields));
    const v1::RoofSegment& segment = Get("cone").roof_segment();
    return std::pair(segment.start_angle(),
                     segment.has_sweep() ? segment.sweep() : 99);
  };
  EXPECT_EQ(cone(""), std::pair(0.0, 99.0));
  EXPECT_EQ(cone(",'conicalStartAngle':1,'conicalSweepAngle':-2"),
            std::pair(1.0, -2.0));
  EXPECT_EQ(cone(",'conicalFullCircle':true,'conicalStartAngle':1,"
                 "'conicalSweepAngle':-2"),
            std::pair(0.0, 99.0));
  EXPECT_EQ(cone(",'conicalFullCircle':false"),
            std::pair(0.0, -std::numbers::pi));
}

TEST_F(PascalTest, MigratesTheRest) {
  Read(Node("wall", "wall", "l", kLine,
            ",'assemblyLayers':[{'thickness':0.1},{'thickness':-1},{'thickness'"
            ":0.15}]"),
       Node("lift", "elevator", "l", "'position':[1,0,2]"),
       Node("custom-mesh_a", "custom-mesh", "l"),
       Node("sheet", "drawing-sheet", "l"),
       Node("item", "item", "custom-mesh_a", "'customMeshFaceId':'f'"),
       Node("stair", "stair", "l", "'width':'NaN','position':[1,null,2]"));
  EXPECT_EQ(Get("wall").wall().thickness(), 0.25);
  EXPECT_EQ(Get("lift").parent(), "b");
  EXPECT_THAT(world_->PositionOf("lift"), IsAt(1, 0, 2));
  EXPECT_TRUE(Get("block_a").has_block());
  EXPECT_EQ(Get("item").parent(), "block_a");
  EXPECT_EQ(Get("item").item().block_face(), "f");
  EXPECT_TRUE(Get("sheet").disabled());
  EXPECT_THAT(world_->PositionOf("stair"), IsAt(1, 0, 2));
}

TEST_F(PascalTest, TurnsOldMaterialsIntoSlots) {
  constexpr char kRed[] = "{'preset':'brick','properties':{'color':'#f00'}}";
  Read(Node("wall", "wall", "l", kLine, ",'material':", kRed,
            ",'exteriorMaterialPreset':'library:x'"),
       Node("slab", "slab", "l", kSquare, ",'material':", kRed),
       Node("kept", "slab", "l", kSquare,
            ",'slots':{'side':'scene:m'},'material':", kRed),
       Node("stair", "stair", "l", "'sideMaterial':{'preset':'glass'}"),
       Node("zone", "zone", "l", kSquare, ",'color':'#22c55e'"));
  EXPECT_EQ(Paint("wall", "interior").color(), "#ff0000");
  EXPECT_EQ(Paint("wall", "interior").roughness(), 0.85);
  EXPECT_EQ(Get("wall").slots().at("exterior"), "library:x");
  EXPECT_EQ(&Paint("slab", "surface"), &Paint("wall", "interior"));
  EXPECT_EQ(&Paint("kept", "surface"), &Paint("slab", "surface"));
  EXPECT_EQ(Get("kept").slots().at("side"), "m");
  EXPECT_EQ(Paint("stair", "railing").opacity(), 0.3);
  EXPECT_EQ(Paint("zone", "fill").color(), "#22c55e");
}

TEST_F(PascalTest, KeepsWhatItDoesNotUseOrCannotRead) {
  Read(Node("item", "item", "l",
            "'visible':false,'metadata':{'a':1},'asset':{'src':'x','tags':['t']"
            "}"),
       Node("wall", "wall", "l",
            "'start':[0,0],'end':[4,null],'thickness':'0.25'"),
       Node("ceiling", "ceiling", "l", kSquare, ",'visible':false"),
       Node("tree", "trees:tree", "l", "'position':'north'"));
  EXPECT_TRUE(Get("item").hidden());
  EXPECT_THAT(Get("item").imported().pascal(),
              AllOf(HasSubstr(R"("metadata":{"a":1})"),
                    HasSubstr(R"("asset":{"tags":["t"]})")));
  EXPECT_TRUE(Get("wall").disabled());
  EXPECT_EQ(Get("wall").wall().thickness(), 0.25);
  EXPECT_EQ(Get("wall").imported().pascal(), R"({"end":[4,null]})");
  ExpectWarning(
      "wall is disabled until it is mended and enabled. When its file was "
      "read: end[1] must be a number, but is null");
  EXPECT_FALSE(Get("ceiling").hidden());
  EXPECT_FALSE(Get("tree").disabled());
  ExpectWarning("trees:tree");
}

TEST_F(PascalTest, KeepsAllHolesButThoseOfStairsAndElevators) {
  Read(Node(
      "slab", "slab", "l", kSquare,
      ",'holes':[[[1,1],[2,1],[2,2]],[[0,0],[1,0],[0,2]],[[3,3],[3,2],[2,3]]],"
      "'holeMetadata':[{'source':'stair'},{'source':'manual'},{'source':'"
      "elevator'}]"));
  EXPECT_THAT(world_->Measure("slab"), IsSolidOf(15 * 0.05));
  EXPECT_EQ(Get("slab").imported().pascal(),
            R"({"holeMetadata":[{"source":"manual"}]})");
}

TEST_F(PascalTest, AShelfIsLiftedWithWhatIsOnIt) {
  Read(Node("slab", "slab", "l", kSquare, ",'elevation':0.4"),
       Node("shelf", "shelf", "l", "'position':[1,0,1]"),
       Node("item", "item", "shelf", "'position':[0,1,0]"));
  EXPECT_THAT(world_->PositionOf("item"), IsAt(1, 1.4, 1));
}

TEST_F(PascalTest, ReadsTerrain) {
  ReadFile(Quoted(
      "{'nodes':{'s':{'type':'site','terrain':{'origin':[-1,-2],'spacing':2,"
      "'cols':2,'rows':2,'step':0.5,'heights':'AAABAP//AAE='}}}}"));
  EXPECT_THAT(Get("s").site().terrain().heights(),
              ::testing::ElementsAre(0, 0.5, -0.5, 128));
  EXPECT_THAT(world_->Measure("s").min, IsAt(-1, -0.5, -2));
}

TEST_F(PascalTest, AFlattenedModelIsAnOrdinaryItem) {
  Read(Node("item", "item", "l",
            "'asset':{'dimensions':[1,1,0],'scale':[1,0,1]}"));
  EXPECT_TRUE(warnings_.empty());
  EXPECT_THAT(world_->Measure("item"), IsSolidOf(0.001));
}

TEST_F(PascalTest, GarageDoorsAndTheUndersidesOfSlabsKeepTheirLook) {
  Read(Node("w", "wall", "l", kLine),
       Node("d", "door", "w",
            "'doorType':'garage-tiltup','operationState':1,'swingDirection':'"
            "inward'"),
       Node("s", "slab", "l", kSquare,
            ",'slots':{'side':'library:preset-sage'}"));
  EXPECT_LT(world_->Measure("d").min.z, 0);
  EXPECT_EQ(Get("s").slots().at("underside"), "library:preset-sage");
  const std::string written =
      WriteModel(Model::Capture(world_->world()), v1::FORMAT_PASCAL_JSON)
          .value();
  EXPECT_THAT(written, HasSubstr(Quoted("'swingDirection':'inward'")));
  EXPECT_THAT(written, ::testing::Not(HasSubstr("underside")));
}

// The roof is 8 by 6 m at 45 degrees. The underside of its ridge is 3.5 m high,
// and its outer surface 0.15 * sqrt(2) higher.
std::string RoofWith(const std::string& children) {
  return Node("roof_r", "roof", "l", "'children':['rseg_s']") +
         Node("rseg_s", "roof-segment", "roof_r", "'pitch':45") + children;
}

TEST_F(PascalTest, FixturesHaveTheEditorsSizeAndPlace) {
  Read(RoofWith(
      Node("dormer_a", "dormer", "rseg_s", "'position':[-2,2.3,-1.5]") +
      Node("skylight_a", "skylight", "rseg_s", "'position':[0,9,1.5]") +
      Node("chimney_a", "chimney", "rseg_s", "'position':[2,9,1]")));
  EXPECT_THAT(world_->Warnings(), ::testing::IsEmpty());
  const double pitch = std::atan2(0.49, 0.605);
  const double reach = 0.025 + 0.08 * std::cos(pitch);
  const Measures dormer = world_->Measure("dormer_a");
  EXPECT_NEAR(dormer.max.y, 2.3 + 0.05 + 0.49 + 0.06 / std::cos(pitch), 1e-4);
  EXPECT_NEAR(dormer.min.z, -1.5 - 0.775 - reach, 1e-4);
  EXPECT_NEAR(dormer.max.x, -2 + 0.605 + reach + 0.02 * std::sin(pitch), 1e-4);
  EXPECT_THAT(world_->PositionOf("window_a_back"),
              IsAt(-1.98, 2.3 - 2.73 / 2 + 0.99, -2.275));
  EXPECT_FALSE(world_->world().scene().Find("window_a_front"));
  EXPECT_THAT(world_->PositionOf("skylight_a"),
              IsAt(0, 2 + 0.15 * std::numbers::sqrt2, 1.5));
  EXPECT_NEAR(world_->Measure("chimney_a").max.y, 3.5 + 1 + 0.08 + 0.3, 1e-4);
}

TEST_F(PascalTest, FixturesAreWrittenAsTheyWereRead) {
  const std::vector<std::string> fields = {
      "'position':[-2,2.3,-1.5],'rotation':0.1,'height':0.3,'roofHeight':0.6,"
      "'roofType':'hip','windowOffsetX':0.1,'windowOffsetY':1.1,'windowRows':2",
      "'position':[0,9,1.5],'curb':false,'curbHeight':0.2,'openingSide':'top',"
      "'motorHousing':true,'glassMaterialPreset':'library:preset-sage'",
      "'position':[2,9,1],'heightAboveRidge':0.7,'cap':false,'capShape':'flat',"
      "'bandStyle':'double','cricketStyle':'simple'"};
  Read(RoofWith(Node("dormer_a", "dormer", "rseg_s", fields[0]) +
                Node("skylight_a", "skylight", "rseg_s", fields[1]) +
                Node("chimney_a", "chimney", "rseg_s", fields[2])));
  const std::string written =
      WriteModel(Model::Capture(world_->world()), v1::FORMAT_PASCAL_JSON)
          .value();
  for (const std::string& list : fields) {
    for (const std::string_view field : absl::StrSplit(list, ",'")) {
      EXPECT_THAT(written, HasSubstr(Quoted(field)));
    }
  }
  EXPECT_THAT(written, ::testing::Not(HasSubstr("window_a")));
}

TEST_F(PascalTest, ADormerKeepsItsShapeAndItsWindowThroughAFile) {
  TestWorld own;
  own.Add("roof", "level", "roof:{}");
  own.Add("main", "roof", "roofSegment:{depth:8}");
  for (const auto& [id, x] : {std::pair("a", "-2"), std::pair("b", "2")}) {
    own.Add(id, "main",
            absl::StrCat("transform:{position:{z:-3, x:", x,
                         "}}, dormer:{wallThickness:0.05, deckThickness:0.04, "
                         "shingleThickness:0.02, overhang:0.08}"));
  }
  own.Add("w", "a",
          "transform:{position:{x:0.2, y:0.7}}, window:{width:1, height:1}");
  ReadFile(
      WriteModel(Model::Capture(own.world()), v1::FORMAT_PASCAL_JSON).value());
  EXPECT_THAT(world_->Measure("dormer_a"), IsSolidOf(own.Measure("a").volume));
  EXPECT_THAT(world_->Measure("dormer_b"), IsSolidOf(own.Measure("b").volume));
  const Vec3 window = own.PositionOf("w");
  EXPECT_THAT(world_->PositionOf("window_w"),
              IsAt(window.x, window.y, window.z));
  EXPECT_EQ(world_->world().scene().size(), own.world().scene().size());
}

TEST_F(PascalTest, AnAngleThatIsOutOfBoundsMayBeInDegrees) {
  ReadFile(
      Quoted("{'nodes':[{'id':'r','roof':{}}, "
             "{'id':'s','parent':'r','roofSegment':{'pitch':45}}]}"));
  EXPECT_THAT(warnings_,
              Contains(Field(
                  &Diagnostic::message,
                  HasSubstr("looks like degrees; in radians it is 0.785398"))));
}

}  // namespace
}  // namespace lintel
