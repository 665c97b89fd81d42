#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <string>

#include "absl/strings/str_split.h"
#include "formats/ifc/model/text.h"
#include "formats/ifc/test_fixture.h"

namespace lintel {
namespace {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;

std::set<std::string> GlobalIdsIn(const std::string& file) {
  std::set<std::string> ids;
  for (const std::string_view line : absl::StrSplit(file, '\n')) {
    const std::string_view id = line.substr(line.find('(') + 1).substr(0, 24);
    if (id.size() == 24 && id.front() == '\'' && id.back() == '\'' &&
        ifc::IsGlobalId(id.substr(1, 22))) {
      EXPECT_TRUE(ids.emplace(id.substr(1, 22)).second) << line;
    }
  }
  return ids;
}

// Returns the node that was read for the one that had the id `tag`.
const v1::Node& Tagged(Opened& file, std::string_view tag) {
  const Model model = Model::Capture(file.world());
  const auto found = std::ranges::find_if(
      model.nodes,
      [&](const ModelNode& node) { return node.authored->ifc().tag() == tag; });
  return file.Node(model.nodes.at(found - model.nodes.begin()).authored->id());
}

TEST(GlobalIdsTest, ScenesWithTheSameNodeIdsShareNone) {
  TestWorld first;
  TestWorld second;
  first.AddWall("wall", {0, 0}, {4, 0});
  second.AddWall("wall", {0, 0}, {5, 0});
  std::set<std::string> shared;
  std::ranges::set_intersection(GlobalIdsIn(IfcOf(first)),
                                GlobalIdsIn(IfcOf(second)),
                                std::inserter(shared, shared.end()));
  EXPECT_THAT(shared, IsEmpty());
}

TEST(GlobalIdsTest, AProjectIdOrARandomNodeIdOutlastsEdits) {
  for (const char* edit : {"configure:{resources:{project:{id:'Smith'}}}",
                           "create:{id:'site_k3v9x0q2m7w1b5zt', site:{}}"}) {
    TestWorld world;
    world.Edit(edit);
    world.AddWall("wall", {0, 0}, {4, 0});
    const std::set<std::string> before = GlobalIdsIn(IfcOf(world));
    world.Edit("update:{node:{id:'wall', wall:{height:2}}}");
    EXPECT_EQ(GlobalIdsIn(IfcOf(world)), before);
  }
}

TEST(GlobalIdsTest, ThoseOfAFileAreWrittenBack) {
  Opened file(Sample("room.ifc"));
  std::set<std::string> given;
  for (const char* name :
       {"Sample", "Site", "Building", "Ground", "Space", "South", "North",
        "Door", "Door hole", "Oak door", "Bay", "Bay hole", "Floor", "Post",
        "Joist", "Chest"}) {
    given.insert(IdOf(name));
  }
  EXPECT_THAT(GlobalIdsIn(IfcOf(file)), IsSupersetOf(given));
}

TEST(RoundTripTest, AFileThatWasReadKeepsItsKindsShapesAndProperties) {
  for (const char* name : {"room.ifc", "faces.ifc", "solids.ifc"}) {
    Opened first(Sample(name));
    Opened second(IfcOf(first));
    EXPECT_EQ(second.Said(/*notes=*/false), "");
    for (const ModelNode& node : Model::Capture(first.world()).nodes) {
      if (!node.authored->has_ifc()) continue;
      const std::string& id = node.authored->id();
      const v1::Node& again = second.Node(id);
      EXPECT_EQ(again.kind_case(), node.authored->kind_case()) << id;
      EXPECT_EQ(again.properties_size(), node.authored->properties_size())
          << id;
      EXPECT_EQ(again.ifc().entity(), node.authored->ifc().entity()) << id;
      EXPECT_THAT(second.Measure(id).area,
                  DoubleNear(first.Measure(id).area, 1e-3))
          << id;
    }
  }
}

TEST(RoundTripTest, AMeshKeepsItsLayersAndItsOpenings) {
  Opened first(Replaced(Sample("room.ifc"), "$,#47,#95);", "$,#65,#95);"));
  const Opened second(IfcOf(first));
  const v1::Ifc& north = second.Node(IdOf("North")).ifc();
  ASSERT_EQ(north.layers_size(), 2);
  EXPECT_EQ(north.layers(0).material(), "Brick");
  EXPECT_EQ(north.layers(0).thickness(), 0.18);
  EXPECT_EQ(north.openings_size(), 2);
  EXPECT_EQ(north.layer_set(), "Outside");
  EXPECT_EQ(north.openings(1).id(), IdOf("Niche"));
  EXPECT_EQ(second.Node(IdOf("Door")).ifc().opening_id(), IdOf("Door hole"));
}

TEST(RoundTripTest, AHoleInASlabIsAnOpeningThatKeepsItsGlobalId) {
  TestWorld world;
  world.AddSlab("floor", {{0, 0}, {4, 4}},
                "holes:[" + PolygonJson({{1, 1}, {2, 2}}) + "]");
  Opened first(IfcOf(world));
  const v1::Node& floor = Tagged(first, "floor");
  EXPECT_EQ(floor.slab().holes_size(), 1);
  ASSERT_EQ(floor.ifc().openings_size(), 1);
  const Opened second(IfcOf(first));
  ASSERT_EQ(second.Node(floor.id()).ifc().openings_size(), 1);
  EXPECT_EQ(second.Node(floor.id()).ifc().openings(0).id(),
            floor.ifc().openings(0).id());
}

TEST(RoundTripTest, ADoorKeepsItsOperationUntilItIsChanged) {
  const auto with = [](std::string_view operation) {
    return Replaced(Sample("room.ifc"), "SINGLE_SWING_RIGHT", operation);
  };
  Opened sliding(with("DOUBLE_DOOR_SLIDING"));
  EXPECT_THAT(IfcOf(sliding), HasSubstr(".DOUBLE_DOOR_SLIDING."));
  sliding.Edit("update:{node:{id:'" + IdOf("Door") +
               "', door:{type:'TYPE_FOLDING'}}}");
  EXPECT_THAT(IfcOf(sliding), HasSubstr(".FOLDING_TO_LEFT."));
  Opened revolving(with("REVOLVING"));
  EXPECT_TRUE(revolving.Node(IdOf("Door")).has_element());
  EXPECT_THAT(IfcOf(revolving), HasSubstr(".REVOLVING."));
}

TEST(RoundTripTest, ASpaceKeepsItsOwnShapeUntilItsZoneIsChanged) {
  Opened first(Redefined(
      Sample("room.ifc"), "#189",
      "IFCRECTANGLEHOLLOWPROFILEDEF(.AREA.,$,#157,4000.,3000.,500.,$,$)"));
  EXPECT_THAT(IfcOf(first), HasSubstr("'NetVolume',$,$,15.,$"));
  EXPECT_THAT(IfcOf(first), HasSubstr(".ELEMENT.,.INTERNAL."));
  EXPECT_TRUE(Opened(IfcOf(first)).Node(IdOf("Space")).ifc().has_shape());
  first.Edit("update:{node:{id:'" + IdOf("Space") + "', zone:{height:3}}}");
  EXPECT_THAT(IfcOf(first), HasSubstr("'NetVolume',$,$,36.,$"));
}

TEST(RoundTripTest, SpacesAreNeitherLostNorInvented) {
  const std::string sample = Sample("room.ifc");
  for (const auto& [from, to] : {std::pair("#19,(#193)", "#17,(#193)"),
                                 std::pair("#188,#192,", "#188,$,")}) {
    Opened file(Replaced(sample, from, to));
    const std::string text = IfcOf(file);
    EXPECT_THAT(text, HasSubstr("IFCSPACE('" + IdOf("Space"))) << to;
    EXPECT_EQ(text.find("IFCSPACE("), text.rfind("IFCSPACE(")) << to;
  }
}

TEST(RoundTripTest, PropertiesKeepTheirDigitsAndTheProjectItsOwn) {
  TestWorld world;
  world.Edit(
      "configure:{resources:{project:{properties:{small:{number:0."
      "00123456789012}, large:{number:1e30}}}}}");
  Opened file(IfcOf(world));
  const auto& properties =
      file.world().scene().resources()->project().properties();
  EXPECT_EQ(properties.at("small").number(), 0.00123456789012);
  EXPECT_EQ(properties.at("large").number(), 1e30);
}

TEST(RoundTripTest, ADefinitionThatAnotherProgramHasOutdatedIsIgnored) {
  TestWorld world;
  world.AddWall("wall", {0, 0}, {4, 0}, "height:2.25, bandHeights:[1]");
  std::string text = IfcOf(world);
  Opened same(text);
  EXPECT_EQ(Tagged(same, "wall").wall().band_heights_size(), 1);
  const size_t depth = text.find(",2.25);", text.find("IFCEXTRUDEDAREASOLID"));
  Opened raised(text.replace(depth, 5, ",3.5"));
  EXPECT_EQ(Tagged(raised, "wall").wall().height(), 3.5);
}

// Without their definitions, these are found from their shapes alone.
TEST(RoundTripTest, CurvesArchesRoundWindowsAndNotchesAreRecognised) {
  TestWorld world;
  world.AddWall("curved", {0, 9}, {6, 9}, "bulge:1, thickness:0.3");
  world.AddWall("holed", {0, 0}, {6, 0}, "thickness:0.3");
  world.Add("arch", "holed",
            "door:{shape:2}, transform:{position:{x:1, y:1.05}}");
  world.Add("round", "holed",
            "window:{width:1, height:1, shape:3, cornerRadius:0.5, reveal:0}, "
            "transform:{position:{x:4, y:1.5}}");
  world.AddWall(
      "notched", {0, 4}, {6, 4},
      "cuts:[{height:2, within:" + PolygonJson({{2, -1}, {3, 1}}) + "}]");
  std::string text = IfcOf(world);
  for (size_t at = 0; (at = text.find("'Definition'")) != std::string::npos;) {
    text[at + 1] = 'd';
  }
  Opened file(text);
  EXPECT_THAT(Tagged(file, "curved").wall().bulge(), DoubleNear(1, 1e-4));
  EXPECT_EQ(Tagged(file, "arch").door().shape(), v1::OPENING_SHAPE_ARCH);
  EXPECT_THAT(Tagged(file, "round").window().corner_radius(),
              DoubleNear(0.5, 1e-3));
  EXPECT_EQ(Tagged(file, "notched").wall().cuts_size(), 1);
  for (const char* id : {"curved", "holed", "notched"}) {
    EXPECT_THAT(file.Measure(Tagged(file, id).id()).volume,
                DoubleNear(world.Measure(id).volume, 2e-3))
        << id;
  }
}

TEST(ExportTest, AFloorHasTheColourOfItsTop) {
  TestWorld world;
  world.Edit("configure:{resources:{materials:{oak:{color:'#804000'}}}}");
  world.AddSlab("floor", {{0, 0}, {1, 1}}, "thickness:0.5");
  world.Edit("update:{node:{id:'floor', slots:{surface:'oak'}}}");
  Opened file(IfcOf(world));
  EXPECT_EQ(file.world()
                .scene()
                .resources()
                ->materials()
                .at(Tagged(file, "floor").slots().at("surface"))
                .color(),
            "#804000");
}

TEST(ExportTest, SolidsThatShareAnEdgeAreNotMarkedAsClosed) {
  TestWorld world;
  world.Add(
      "pair", "level",
      "element:{shells:[{positions:[0,0,0, 1,0,0, 0,0,1, 0,1,0, -1,0,0, "
      "0,0,-1], "
      "indices:[0,1,2, 0,3,1, 1,3,2, 0,2,3, 0,4,5, 0,3,4, 4,3,5, 0,5,3]}]}");
  EXPECT_THAT(IfcOf(world), Not(HasSubstr(",$,.T.,((")));
  world.Add("box", "level", "box:{}");
  EXPECT_THAT(IfcOf(world), HasSubstr(",$,.T.,(("));
}

TEST(ExportTest, NoClassOrTypeOfAUsersBreaksTheFile) {
  TestWorld world;
  world.Add(
      "odd", "level",
      R"(box:{}, ifc:{entity:"X);#1=Y(", predefinedType:"A.,B"}, properties:{"a'b":{text:"');", measure:"Z("}})");
  Opened file(IfcOf(world));
  EXPECT_EQ(file.Said(/*notes=*/false), "");
  EXPECT_EQ(Tagged(file, "odd").ifc().entity(), "IfcBuildingElementProxy");
  EXPECT_EQ(Tagged(file, "odd").properties().at("a'b").text(), "');");
}

}  // namespace
}  // namespace lintel
