#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "analysis/answers.h"
#include "formats/files.h"
#include "server/sync/sync.h"
#include "systems/standard_engine.h"
#include "tests/support/compare.h"
#include "tests/support/edit_generator.h"
#include "tests/support/settings.h"

namespace lintel {

// Random scenes through every format and through Sync, and the answers for
// known ones.

namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

int SeedCount() { return Setting("LINTEL_SEEDS", 3); }

void Apply(const Batch& batch, Scene& scene) {
  Transaction transaction(scene);
  ASSERT_EQ(transaction.Stage(batch).value_or(v1::EditError()).DebugString(),
            v1::EditError().DebugString());
  for (const Effect& effect : transaction.effects()) scene.Apply(effect);
}

void Churn(EditGenerator& generator, int batches, Scene& scene) {
  for (int i = 0; i < batches; ++i) {
    Transaction transaction(scene);
    if (transaction.Stage(generator.Next(scene))) continue;
    for (const Effect& effect : transaction.effects()) scene.Apply(effect);
  }
}

std::string Saved(const Scene& scene,
                  v1::Format format = v1::FORMAT_LINTEL_JSON) {
  return WriteModel(Model::OfAuthored(StandardEngine(), scene), format).value();
}

Scene Read(const std::string& file) {
  Diagnostics warnings;
  return ReadScene(StandardEngine(), file, warnings).value();
}

Batch EditsFor(const Scene& scene, const std::string& file) {
  Diagnostics warnings;
  v1::Format format = v1::FORMAT_UNSPECIFIED;
  const Scene read =
      ReadScene(StandardEngine(), file, warnings, v1::UNITS_METRES, &format)
          .value();
  return EditsToMatch(StandardEngine(), scene, read, format).value();
}

Scene SceneOf(const Batch& batch) {
  Scene scene(StandardEngine().schema);
  Apply(batch, scene);
  return scene;
}

TEST(SyncTest, ALintelFileIsMatchedExactlyAndAnExportChangesNothing) {
  for (int seed = 0; seed < SeedCount(); ++seed) {
    EditGenerator generator(seed);
    Scene edited(StandardEngine().schema);
    Scene follower(StandardEngine().schema);
    for (int round = 0; round < 8; ++round) {
      SCOPED_TRACE(::testing::Message()
                   << "seed " << seed << ", round " << round);
      Churn(generator, 150, edited);
      Apply(EditsFor(follower, Saved(edited)), follower);
      ASSERT_EQ(Saved(follower), Saved(Read(Saved(edited))));
      ASSERT_THAT(EditsFor(follower, Saved(edited)), IsEmpty());
      ASSERT_THAT(EditsFor(follower, Saved(follower, v1::FORMAT_PASCAL_JSON)),
                  IsEmpty());
    }
  }
}

TEST(SyncTest, APascalFileThatIsEditedAtRandomIsFollowed) {
  for (int seed = 0; seed < SeedCount(); ++seed) {
    EditGenerator generator(seed);
    Scene edited(StandardEngine().schema);
    Scene follower(StandardEngine().schema);
    for (int round = 0; round < 8; ++round) {
      SCOPED_TRACE(::testing::Message()
                   << "seed " << seed << ", round " << round);
      Churn(generator, 150, edited);
      const std::string file = Saved(edited, v1::FORMAT_PASCAL_JSON);
      Apply(EditsFor(follower, file), follower);
      ASSERT_THAT(EditsFor(follower, file), IsEmpty());
      const Scene wanted = Read(file);
      ASSERT_EQ(follower.size(), wanted.size());
      ASSERT_TRUE(
          WriteModel(Model::Capture(BuildFresh(Saved(follower))->world()),
                     v1::FORMAT_CSV) ==
          WriteModel(Model::Capture(BuildFresh(file)->world()),
                     v1::FORMAT_CSV));
    }
  }
}

TEST(SyncTest, WhatTheEditorCannotHoldOutlastsItsChanges) {
  Scene scene = SceneOf(Edits(
      "create:{id:'ground', level:{}}",
      "create:{id:'w', parent:'ground', wall:{start:{}, end:{x:4}}}",
      "create:{id:'set', parent:'ground', group:{}, "
      "transform:{position:{x:1}}}",
      "create:{id:'chair', parent:'set', item:{}, motion:{velocity:{x:1}}}"));
  Diagnostics warnings;
  std::string file = WriteModel(Model::OfAuthored(StandardEngine(), scene),
                                v1::FORMAT_PASCAL_JSON, {}, warnings)
                         .value();
  std::vector<std::string> messages;
  for (const Diagnostic& warning : warnings) {
    messages.push_back(warning.message);
  }
  EXPECT_THAT(
      messages,
      ElementsAre("set: a Pascal Editor file cannot hold the kind group",
                  ::testing::HasSubstr("level_ground"),
                  "item_chair: a Pascal Editor file cannot hold motion"));
  const std::string_view thin = R"("thickness":0.1)";
  file.replace(file.find(thin), thin.size(), R"("thickness":0.3)");
  const Batch edits = EditsFor(scene, file);
  ASSERT_EQ(edits.size(), 1);
  EXPECT_EQ(
      edits[0].DebugString(),
      Edits("update:{node:{id:'w', wall:{thickness:0.3}}}")[0].DebugString());
}

TEST(SyncTest, ARoofThatFollowsWallsIsExportedOverThemAndStillFollows) {
  Scene scene = SceneOf(Edits(
      "create:{id:'ground', level:{height:3}}",
      "create:{id:'a', parent:'ground', wall:{start:{}, end:{x:4}}}",
      "create:{id:'b', parent:'ground', wall:{start:{x:4}, end:{x:4, z:6}}}",
      "create:{id:'roof', parent:'ground', roof:{}}",
      "create:{id:'main', parent:'roof', roofSegment:{followsWalls:true, "
      "edges:[{wall:'a', gable:true}], "
      "layers:[{thickness:0.25}, {thickness:0.125}]}}"));
  const std::string file = Saved(scene, v1::FORMAT_PASCAL_JSON);
  const Scene exported = Read(file);
  const v1::Node& node = *exported.node(*exported.Find("rseg_main"));
  EXPECT_EQ(node.roof_segment().form(), v1::RoofSegment::FORM_GABLE);
  EXPECT_EQ(node.roof_segment().width(), 6);
  EXPECT_EQ(node.roof_segment().depth(), 4);
  EXPECT_EQ(node.roof_segment().deck_thickness(), 0.25);
  EXPECT_EQ(node.transform().position().x(), 2);
  EXPECT_EQ(node.transform().position().y(), 3);
  Apply(Edits("update:{node:{id:'b', wall:{end:{x:4, z:9}}}}"), scene);
  const Batch edits = EditsFor(scene, file);
  ASSERT_EQ(edits.size(), 1);
  EXPECT_EQ(edits[0].update().node().id(), "b");
}

// Exports the scene, changes the file as the editor would, and syncs it.
void EditAsPascal(const Batch& edits, Scene& scene) {
  Scene in_editor = Read(Saved(scene, v1::FORMAT_PASCAL_JSON));
  Apply(edits, in_editor);
  const std::string file = Saved(in_editor, v1::FORMAT_PASCAL_JSON);
  Apply(EditsFor(scene, file), scene);
  EXPECT_THAT(EditsFor(scene, file), IsEmpty());
}

TEST(SyncTest, AChangeInTheEditorKeepsWhatOnlyLintelHas) {
  Scene scene = SceneOf(Edits(
      "configure:{resources:{materials:{m:{emissive:'#111111'}, gone:{}}}}",
      "create:{id:'site', site:{}}",
      "create:{id:'low', level:{ordinal:10, roomFloors:true}}",
      "create:{id:'high', level:{ordinal:20}}",
      "create:{id:'set', parent:'low', group:{}, hidden:true}",
      "create:{id:'fan', parent:'set', item:{}, "
      "motion:{angularVelocity:{y:1}}}"));
  EditAsPascal(
      Edits(
          "configure:{resources:{materials:{m:{color:'#ff0000'}}}, "
          "removeMaterials:['gone']}",
          "create:{id:'level_top', parent:'building_main', level:{ordinal:2}}",
          "update:{node:{id:'item_fan', transform:{position:{x:2}}}}"),
      scene);
  const auto node = [&](std::string_view id) {
    return *scene.node(scene.Find(id).value());
  };
  EXPECT_EQ(scene.resources()->materials().size(), 1);
  EXPECT_EQ(scene.resources()->materials().at("m").color(), "#ff0000");
  EXPECT_EQ(scene.resources()->materials().at("m").emissive(), "#111111");
  EXPECT_EQ(node("level_top").parent(), node("high").parent());
  EXPECT_GT(node("level_top").level().ordinal(),
            node("high").level().ordinal());
  EXPECT_TRUE(node("low").level().room_floors());
  EXPECT_EQ(node("fan").transform().position().x(), 2);
  EXPECT_TRUE(node("fan").hidden() && node("fan").has_motion());
}

// Two layered walls, which are given by their outer faces and meet at (6, 0).
Batch LayeredCorner() {
  constexpr char kFields[] =
      "reference:'REFERENCE_BACK', layers:[{material:'brick', thickness:0.1}, "
      "{material:'wool', thickness:0.2}]}}";
  return Edits(
      "configure:{resources:{materials:{brick:{}, wool:{}, paint:{}}}}",
      "create:{id:'l', level:{}}",
      absl::StrCat("create:{id:'a', parent:'l', wall:{start:{}, end:{x:6}, ",
                   kFields),
      absl::StrCat(
          "create:{id:'b', parent:'l', wall:{start:{x:6}, end:{x:6, z:4}, ",
          kFields),
      "create:{id:'w', parent:'b', window:{width:1, height:1, bare:true, "
      "anchor:'ANCHOR_END'}, transform:{position:{x:-1, y:1.5}}}");
}

TEST(SyncTest, WallsGoToTheEditorByTheirCentrelinesAndComeBackByTheirFaces) {
  Scene scene = SceneOf(LayeredCorner());
  const auto exported = BuildFresh(Saved(scene, v1::FORMAT_PASCAL_JSON));
  const auto own = BuildFresh(Saved(scene));
  EXPECT_NEAR(exported->Measure("wall_a").volume, own->Measure("a").volume,
              1e-5);
  EXPECT_LT(Length(exported->Measure("wall_b").min - own->Measure("b").min),
            1e-5);
  EXPECT_LT(Length(exported->PositionOf("window_w") - Vec3{5.85, 1.5, 3}),
            1e-6);

  EditAsPascal(Edits("update:{node:{id:'wall_b', wall:{end:{x:5.85, z:5}}}}"),
               scene);
  const auto node = [&](std::string_view id) {
    return *scene.node(scene.Find(id).value());
  };
  EXPECT_EQ(node("b").wall().end().x(), 6);
  EXPECT_EQ(node("b").wall().end().z(), 5);
  EXPECT_EQ(node("b").wall().layers_size(), 2);
  EXPECT_EQ(node("w").window().anchor(), v1::ANCHOR_END);
  EXPECT_EQ(node("w").transform().position().x(), -2);
}

TEST(SyncTest, AWallFollowsEachChangeOfItsJustification) {
  Scene scene(StandardEngine().schema);
  for (const char* side :
       {R"(,"justification":"a")", "", R"(,"justification":"a")",
        R"(,"justification":"b")", "", R"(,"justification":"a")"}) {
    const std::string file = absl::StrCat(
        R"({"nodes":{"building_a":{"type":"building","children":["level_a"]},)"
        R"("level_a":{"type":"level","height":2.5,"children":["wall_a"]},)"
        R"("wall_a":{"type":"wall","start":[0,0],"end":[4,0],"thickness":0.2)",
        side, "}}}");
    Apply(EditsFor(scene, file), scene);
    EXPECT_NEAR(BuildFresh(Saved(scene))->Measure("wall_a").min.z,
                BuildFresh(file)->Measure("wall_a").min.z, 1e-6)
        << side;
  }
}

TEST(SyncTest, ADuctInAMovedGroupKeepsItsPlaceInTheEditorAndAfterAnEditThere) {
  Scene scene = SceneOf(Edits("create:{id:'ground', level:{}}",
                              "create:{id:'set', parent:'ground', group:{}, "
                              "transform:{position:{x:10}}}",
                              "create:{id:'d', parent:'set', duct:{path:[{}, "
                              "{x:2}]}, transform:{position:{x:5}}}"));
  std::string file = Saved(scene, v1::FORMAT_PASCAL_JSON);
  EXPECT_NEAR(BuildFresh(file)->Measure("duct-segment_d").max.x, 17, 1e-6);
  EXPECT_THAT(EditsFor(scene, file), IsEmpty());
  file.replace(file.find("[17,"), 4, "[19,");
  Apply(EditsFor(scene, file), scene);
  const Measures duct = BuildFresh(Saved(scene))->Measure("d");
  EXPECT_NEAR(duct.min.x, 15, 1e-6);
  EXPECT_NEAR(duct.max.x, 19, 1e-6);
}

TEST(SyncTest, AThicknessFromTheEditorGoesToTheThickestLayer) {
  Scene scene = SceneOf(LayeredCorner());
  Scene in_editor = Read(Saved(scene, v1::FORMAT_PASCAL_JSON));
  Apply(Edits("update:{node:{id:'wall_a', wall:{thickness:0.4}}}"), in_editor);
  Apply(EditsFor(scene, Saved(in_editor, v1::FORMAT_PASCAL_JSON)), scene);
  const v1::Wall wall = scene.node(scene.Find("a").value())->wall();
  EXPECT_FALSE(wall.has_thickness());
  EXPECT_EQ(wall.layers(1).thickness(), 0.3);
}

TEST(AnswersTest, AFaceShowsItsLayerUnlessPaintedAndVolumesAreByMaterial) {
  TestWorld world(SceneOf(LayeredCorner()));
  const auto rows = [&] {
    v1::ComputeQuantitiesRequest request;
    request.add_group_by(v1::GROUPING_MATERIAL);
    const auto response =
        Answer(Model::Capture(world.world()), request).value();
    std::map<std::string, v1::Quantity> found;
    for (const v1::Quantity& row : response.rows()) found[row.material()] = row;
    return found;
  };
  EXPECT_EQ(rows().size(), 2);
  EXPECT_NEAR(rows()["brick"].volume(), 0.1 * (9.9 * 2.5 - 1), 1e-5);
  EXPECT_NEAR(rows()["wool"].volume(), 0.2 * (9.6 * 2.5 - 1), 1e-5);
  world.Edit("update:{node:{id:'a', slots:{interior:'paint'}}}");
  EXPECT_NEAR(rows()["paint"].net_area(), 5.7 * 2.5, 1e-3);
  world.Edit(
      "update:{node:{id:'a', wall:{back:'SIDE_INTERIOR', bandHeights:[1]}}}");
  EXPECT_NEAR(rows()["paint"].net_area(), 11.7 * 2.5, 1e-3);
  EXPECT_EQ(rows()["paint"].volume(), 0);
  world.Edit("update:{node:{id:'a'}, mask:'slots'}");
  EXPECT_EQ(rows().size(), 2);
  EXPECT_THAT(WriteModel(Model::Capture(world.world()), v1::FORMAT_IFC).value(),
              ::testing::HasSubstr("IFCMATERIALLAYERSET"));
}

TEST(SyncTest, OneNodeThatChangesPlaceIsOneMove) {
  const Batch nodes =
      Edits("create:{id:'a', item:{}}", "create:{id:'b', item:{}}",
            "create:{id:'c', item:{}}", "create:{id:'d', item:{}}");
  for (const char* move : {"move:{id:'a'}", "move:{id:'d', before:'a'}"}) {
    Scene moved = SceneOf(nodes);
    Apply(Edits(move), moved);
    const Batch edits = EditsFor(SceneOf(nodes), Saved(moved));
    ASSERT_EQ(edits.size(), 1);
    EXPECT_EQ(edits[0].DebugString(), Edits(move)[0].DebugString());
  }
}

TEST(FormatsTest, EveryOneTakesAnyScene) {
  for (int seed = 0; seed < SeedCount(); ++seed) {
    EditGenerator generator(seed);
    Scene scene(StandardEngine().schema);
    Churn(generator, 1000, scene);
    const Model model = Model::Capture(BuildFresh(Saved(scene))->world());
    for (int format = v1::FORMAT_GLB; format <= v1::Format_MAX; ++format) {
      const auto file = WriteModel(model, static_cast<v1::Format>(format));
      ASSERT_TRUE(file.ok()) << file.status();
      EXPECT_TRUE(file == WriteModel(model, static_cast<v1::Format>(format)))
          << "seed " << seed << ", format " << format;
    }
  }
}

Model ModelOf(const std::string& path) {
  return Model::Capture(BuildFresh(ReadTestFile(path))->world());
}

TEST(AnswersTest, TheTowerHasAHundredRoomsOnEachLevel) {
  std::map<std::string, int> counts;
  for (const auto found = Answer(ModelOf("tests/benchmarks/tower.json"),
                                 v1::FindRoomsRequest())
                              .value();
       const v1::Node& room : found.rooms()) {
    ++counts[room.parent()];
  }
  EXPECT_EQ(counts.size(), 10);
  EXPECT_THAT(counts, ::testing::Each(::testing::Pair(::testing::_, 100)));
}

TEST(AnswersTest, QuantitiesFollowArithmetic) {
  TestWorld world;
  world.AddWall("w", {0, 0}, {4, 0}, "thickness:0.2");
  world.Add(
      "d", "w",
      "door:{bare:true, width:1, height:2}, transform:{position:{x:2, y:1}}");
  world.AddSlab("s", {{0, 2}, {3, 6}},
                "thickness:0.2, holes:[" + PolygonJson({{1, 3}, {2, 4}}) + "]");
  const auto rows_of = [&](std::string_view request) {
    std::vector<std::string> rows;
    for (const auto found =
             Answer(Model::Capture(world.world()),
                    FromJson<v1::ComputeQuantitiesRequest>(request))
                 .value();
         const v1::Quantity& row : found.rows()) {
      rows.push_back(absl::StrCat(row.kind(), row.material(), " ", row.count(),
                                  " ", row.length(), " ", row.gross_area(), " ",
                                  row.net_area(), " ", row.volume()));
    }
    return rows;
  };
  EXPECT_THAT(rows_of("{}"),
              ElementsAre("door 1 1 2 2 0", "slab 1 14 12 11 2.2",
                          "wall 1 4 10 8 1.6"));
  EXPECT_THAT(
      rows_of("{scope:{omit:['slabs']}, groupBy:['GROUPING_MATERIAL']}"),
      ElementsAre("default:wall/edge 1 0 0 3.4 0",
                  "default:wall/exterior 1 0 0 8 0",
                  "default:wall/interior 1 0 0 8 0"));
}

TEST(AnswersTest, ARayIsExactFarFromTheOriginAndFromFarAway) {
  TestWorld world;
  world.AddWall("home", {0, 0}, {4, 0}, "thickness:0.2");
  world.AddWall("survey", {5e5, 6e6}, {5e5 + 4, 6e6}, "thickness:0.2");
  const auto cast = [&](double x) {
    auto request =
        FromJson<v1::CastRayRequest>("{origin:{y:1, z:-3e6}, direction:{z:1}}");
    request.mutable_origin()->set_x(x);
    return Answer(Model::Capture(world.world()), request).value().hit();
  };
  EXPECT_THAT(cast(5e5 + 3.9999).point().z(), DoubleNear(6e6 - 0.1, 1e-6));
  EXPECT_EQ(cast(5e5 + 4.0001).node(), "");
  EXPECT_THAT(cast(0.0001).point().z(), DoubleNear(-0.1, 1e-6));
}

// A kind that has slots is drawn. One that is to be left out of plans must be
// listed here.
TEST(KindsTest, EveryKindThatIsDrawnHasAPlaceInIfcAndInPlans) {
  const std::set<std::string_view> without_symbol = {
      // A wall draws its own doors and windows.
      "door", "window",
      // Each level's cut shows the shaft.
      "elevator",
      // These are above the cut, or are the ground.
      "roof", "ceiling", "site",
      // Its symbol is that of its class's variant of the traits.
      "element",
      // These are no parts of a building.
      "circle", "rectangle", "polygon", "box", "sphere", "cylinder",
      "extrusion", "mesh", "particle"};
  const Engine& engine = StandardEngine();
  for (size_t kind = 1; kind < engine.schema.kind_count(); ++kind) {
    const std::string_view name = engine.schema.kind(kind).name;
    const auto has_it = [&](const auto& entry) {
      return entry.first.starts_with(DefaultMaterialId(name, ""));
    };
    if (std::ranges::none_of(engine.default_materials, has_it)) continue;
    const Traits* const traits = engine.traits[kind].get();
    ASSERT_NE(traits, nullptr) << name;
    // A named area is a label in plans, and a room's name in IFC.
    if (traits->named_area != nullptr) continue;
    EXPECT_THAT(traits->ifc_class, ::testing::StartsWith("Ifc")) << name;
    EXPECT_NE(traits->draw != nullptr, without_symbol.contains(name)) << name;
  }
}

TEST(AnswersTest, ARayMeetsTheNearestFaceAndPassesThroughHoles) {
  TestWorld world;
  world.AddWall("near", {0, 0}, {4, 0}, "thickness:0.2");
  world.AddWall("far", {0, 3}, {4, 3}, "thickness:0.2");
  world.Add("d", "near",
            "door:{bare:true}, transform:{position:{x:2, y:1.05}}");
  const auto cast = [&](double x) {
    const auto request = FromJson<v1::CastRayRequest>(
        absl::StrCat("{origin:{x:", x, ", y:1, z:-1}, direction:{z:5}}"));
    return Answer(Model::Capture(world.world()), request).value().hit();
  };
  EXPECT_EQ(cast(1).node(), "near");
  EXPECT_EQ(cast(1).slot(), "exterior");
  EXPECT_EQ(cast(1).normal().z(), -1);
  EXPECT_THAT(cast(2).distance(), DoubleNear(3.9, 1e-6));
  EXPECT_EQ(cast(5).node(), "");
}

}  // namespace
}  // namespace lintel
