#include "tests/support/edit_generator.h"

#include <array>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "kernel/scene/test_json.h"

namespace lintel {

struct KindPattern {
  std::string_view name;
  // How many ids there are; also how often the kind is chosen.
  size_t pool;
  std::string_view parents;
  // Needed at creation.
  std::string_view required;
  std::vector<std::string_view> optional;
  // Empty if it derives its frame.
  std::string_view position;
};

namespace {

constexpr char kOnFloor[] = "x:<0 1 2.5 4 6>, z:<0 1 2.5 4 6>";
constexpr char kInWall[] = "x:<0 0.45 1 1.9 2 3>, y:<0 1.05 1.25 2>";
constexpr char kOnSlope[] = "x:<-2 0 1 2.5 4>, z:<-2 0 1 2.5 3>";
constexpr char kType[] = "type:<1 2 3 4 5 6 7 8 9 10>";
constexpr char kOpen[] = "open:<0 0.3 1>";
constexpr char kShape[] = "shape:<1 1 2 3>";
constexpr char kMotion[] =
    "<velocity:{x:1} angularVelocity:{y:2} startTime:1 "
    "keyframes:[{open:0},{time:0.3,open:1}] "
    "keyframes:[{scale:{}},{time:0.5,scale:{x:2}}]>";
constexpr char kLayers[] =
    "layers:[{material:'<a a b>', thickness:<0.02 0.1>}, "
    "{material:'b', thickness:<0.001 0.15>}, {material:'a', thickness:0.015}]";
constexpr char kPath[] =
    "path:[{}, {x:<0 2>, y:<0 0 1>}, {x:<0 2 2 4>, y:<0 1>, z:<0 0.01 2>}]";
constexpr char kMeasured[] =
    "points:[{node:'wall<0 1 2>', feature:<1 2 3 4>}, {position:{x:<0 3>}}, "
    "{node:'slab<0 1>', feature:6, corner:<0 2 9>}]";
constexpr char kShells[] =
    "shells:[{positions:[0,0,0, <1 4>,0,0, 0,0,<0.2 3>, 0,<0.3 2.5>,0], "
    "indices:[0,1,2, 0,3,1, 1,3,2, 0,2,3], materials:['<a b>']}]";
constexpr char kSupport[] =
    "support:{<ground:true slab:'slab0' slab:'slab1' offset:0.2>}";

const KindPattern kKinds[] = {
    {"site",
     1,
     "",
     "",
     {"terrain:{spacing:4, columns:2, heights:[0, <0 0.4>, -0.3, <0 1>]}"},
     kOnFloor},
    {"building", 2, "site", "", {}, kOnFloor},
    {"level",
     3,
     "building",
     "",
     {"ordinal:<0 1 2>", "height:<2.5 3>", "offset:<0 -1 0.5>",
      "roomFloors:<true false>, roomCeilings:<true false>"}},
    {"wall",
     30,
     "level",
     "start:<point>, end:<point>",
     {"start:<point>", "end:<point>", "thickness:<0.1 0.2 0.45>",
      "height:<1 2.5>", "bulge:<0 0 0.3 -1 9>", "front:<1 2>",
      "top:<0 1 1 2 3>", "bandHeights:[<0 0.9 1.05>, <0.2 9>]",
      "reference:<1 2 3>", kLayers, kLayers,
      "skirting:{depth:<0.02 0.02 1>}, <crown chairRail>:{side:<0 1>}",
      "skirting:{profile:[1, <0 0.5>, 0.2]}", "fillsToGround:true", kSupport,
      "cuts:[{height:<-1 1 2>, slopeX:<0 0.5>, slopeZ:<0 0.3>}]",
      "cuts:[{height:<0.5 2>, within:<polygon>}, {height:3, slopeX:-0.4}]"}},
    {"slab",
     8,
     "level",
     "outline:<polygon>",
     {"outline:<polygon>", "holes:[<polygon>]",
      "elevation:<0.05 0.05 0.3 -0.4 1>", "thickness:<0 0.05 0.3>",
      "recessed:<true false false>", "fillsToGround:true", "keepsOutline:true",
      kLayers}},
    {"ceiling",
     3,
     "level",
     "outline:<polygon>",
     {"holes:[<polygon>]", "height:2.2"}},
    {"zone",
     3,
     "level group",
     "outline:<polygon>",
     {"outline:<polygon>"},
     kOnFloor},
    {"door",
     7,
     "wall wall roofSegment",
     "",
     {"width:<0.9 2>", kShape, "roofFace:<1 2>", kType, kOpen,
      "frameWidth:<0 0.05 0.6>", "anchor:<1 2 3>",
      "rows:[{fill:<1 2 3>, columns:[1, <0 2>]}, {fill:<1 2>}]"},
     kInWall},
    {"window",
     7,
     "wall wall wall dormer",
     "",
     {"height:<1 2.5>", kShape, "cornerRadius:<0 0.2 5>", kType, kOpen,
      "columns:[1, <0 2>]", "paired:true", "anchor:<1 2 3>"},
     kInWall},
    {"item",
     10,
     "level level level wall ceiling item group block shelf",
     "",
     {"mount:<0 1 2 3 4 5>", "size:{x:<0.5 2>}", "scale:{z:<1 2>}", kSupport,
      "asset:{category:'<door chair>'}", "blockFace:'<a b z>'"},
     kOnFloor},
    {"group", 2, "level group", "", {}, kOnFloor},
    {"roof",
     3,
     "level",
     "",
     {},
     "x:<0 1 2.5 4 6>, y:<0 0 1 2.5>, z:<0 1 2.5 4 6>"},
    {"roofSegment",
     6,
     "roof",
     "",
     {"width:<4 8>", "wallThickness:0.2", "form:<1 2 3 4 5 6 7 8>",
      "form:<1 2 3 4 5 6 7>", "form:8, sweep:<2 -4>",
      ("form:3, <pieces:[{points:[{x:-2},{x:2},{z:1}]}] "
       "bend:{centre:{z:-9},radius:9} leftSide:{open:true}>"),
      "pitch:<0.5 1>", "trim:{left:1}", "outline:<polygon>",
      "outline:<polygon>, holes:[<polygon>]", "followsWalls:<true true false>",
      "followsWalls:true, edges:[{wall:'wall<0 1 2 3>', gable:true}]",
      ("edges:[{index:<0 1>, gable:true}, {index:<2 3>, pitch:<0.3 1>}], "
       "outline:<polygon>"),
      "layers:[{material:'a', thickness:<0.1 0.2>}, {thickness:0.03}]"},
     kOnFloor},
    {"dormer",
     4,
     "roofSegment",
     "",
     {"form:<1 2 3 4 5 6 7>", "width:<0.1 1 3>", "height:<-9 0 0.5 2>",
      "depth:<0.5 2 9>", "pitch:<0 0.3 1.2>", "overhang:0"},
     kOnSlope},
    {"skylight",
     3,
     "roofSegment",
     "",
     {"type:<1 3 4 5>", "width:<0.5 3>", kOpen, "curbHeight:0"},
     kOnSlope},
    {"chimney",
     3,
     "roofSegment",
     "",
     {"section:<1 2>", "foot:<-1 0 9>", "heightAboveRidge:<-3 0 1>",
      "cap:<1 2 3 4>", "flueCount:<0 3>", "bandCount:2"},
     kOnSlope},
    {"beam",
     2,
     "level group",
     "start:{y:2}, end:{x:4, y:<2 3>}",
     {"end:{x:<0 4>, y:<0 2 3>, z:<0 2>}", "depth:0.4", "reference:<1 2 3>"},
     kOnFloor},
    {"sharedShape", 1, "level group", kShells, {kShells}, kOnFloor},
    {"element",
     3,
     "level level element",
     "",
     {kShells, kShells,
      "instances:[{shape:'sharedShape<0 1>', transform:{scale:{x:<-1 2>}}}]"},
     kOnFloor},
    {"stair",
     3,
     "level",
     "well:{}",
     {"form:<1 1 2 3>", "railing:<1 3>",
      "well:{toLevel:'level<0 1 2>', margin:0.1}", "rise:2", "stepCount:<4 16>",
      "deckSlab:'slab<0 1>'", kSupport},
     kOnFloor},
    {"stairSegment",
     4,
     "stair",
     "",
     {"landing:<true false>", "attachment:<1 2 3>", "length:<1 3>",
      "filled:false"}},
    {"column",
     2,
     "level",
     "",
     {"section:<1 4 5>", "taper:0.3",
      "base:<1 2 3 4 5 6 7>, capital:<1 2 3 4 5 6 7>",
      "frame:{form:<1 2 3 4 5 6 7 8 9 10>, topSpread:<0 1>}",
      "height:2, <clustered:true ringCount:2 fluteCount:6 twistStep:0.1>",
      kSupport},
     kOnFloor},
    {"fence",
     2,
     "level",
     "start:<point>, end:<point>",
     {"end:<point>", "style:<1 2 3 4>", "bulge:1", "floating:true", kSupport,
      "path:[{point:<point>}, {point:<point>}, {point:<point>}]"},
     kOnFloor},
    {"cabinet",
     2,
     "level cabinet",
     "",
     {"tier:<1 2>", "bar:{edge:<1 2 3>}", "waterfall:true, finishedBack:true",
      "corner:<1 2>", kSupport},
     kOnFloor},
    {"cabinetModule",
     4,
     "cabinet cabinet level",
     "",
     {"width:<0 0.1 0.5 1>",
      ("stack:[{type:<1 2 3 4 5 6 7 8>}, {type:<3 9 10 11 12 13 14 15 16>, "
       "height:<0 0.3 2>}]"),
      kOpen, "tall:true, height:2", "filler:true, openSide:<1 2>",
      "frontStyle:2, handle:<1 5>", "plinth:true, countertop:true"},
     "x:<0 0.5 1>, y:<0 0.1>"},
    {"shelf",
     1,
     "level",
     "",
     {"style:<1 2 3 4>, rows:<1 4>, columns:<1 3>", "width:<0 2>", kSupport},
     kOnFloor},
    {"block",
     1,
     "level",
     "vertices:[{}, {x:1}, {y:<1 2>}, {z:1}], faces:[{id:'a', "
     "corners:[0,2,1]}, {id:'b', corners:[0,1,3], slot:'side'}, "
     "{corners:[0,3,2]}, {corners:[1,2,3]}]",
     {"vertices:[{}, {x:<1 3>}, {y:1}, {z:2}]", kSupport},
     kOnFloor},
    {"elevator",
     1,
     "building",
     "",
     {"fromLevel:'level<0 1 2>', toLevel:'level<0 1 2>'",
      "cabLevel:'level<0 1>'", "doors:<1 2 3>, doorPanel:<1 2 3>",
      "glazed:true, shaftWidth:3"},
     kOnFloor},
    {"leanTo",
     1,
     "wall",
     "",
     {"span:<0 2>", "framing:<1 2 3 4>, covering:<1 2 3>",
      "arcCentre:<-5 9>, arcRadius:5", "kneeBraces:true, highBeam:true",
      "leftEnd:<2 3>", "height:<0.1 2>"},
     kInWall},
    {"gutter",
     2,
     "roofSegment",
     "outlets:[{id:'o', offset:<0 0.5 9>}]",
     {"profile:<1 2 3>", "length:<0 0.1 5>", "leftMitre:<-0.7 0.7>",
      "bend:{centre:{z:-4}, radius:4}"},
     kOnSlope},
    {"downspout",
     1,
     "roofSegment",
     "gutter:'gutter<0 1>'",
     {"terminal:<1 2 3>, shape:<2 3>", "length:<0 1>", "outlet:'<o z>'"}},
    {"boxVent",
     1,
     "roofSegment",
     "",
     {"style:<1 2 3>", "width:<0 1>"},
     kOnSlope},
    {"turbineVent",
     1,
     "roofSegment",
     "",
     {"style:<1 2>", "height:<0 1>"},
     kOnSlope},
    {"eyebrowVent",
     1,
     "roofSegment",
     "",
     {"style:<1 2 3>", "depth:<0 1>"},
     kOnSlope},
    {"ridgeVent",
     1,
     "roofSegment",
     "",
     {"style:<1 2 3>", "length:<0 9>"},
     kOnSlope},
    {"cupola", 1, "roofSegment", "", {"top:<1 2>", "width:<0 2>"}, kOnSlope},
    {"solarPanel",
     1,
     "roofSegment",
     "",
     {"tilt:<-0.3 0.3>", "rows:1, frameWidth:<0 0.6>"},
     kOnSlope},
    {"duct",
     1,
     "level",
     kPath,
     {kPath, "shape:<1 2 3>, roll:<0 0.5>", "insulation:0.03"},
     kOnFloor},
    {"ductFitting",
     1,
     "level",
     "",
     {"type:<1 2 3 4 5>, shape:<1 2 3>", "angle:<0 0.7>"},
     kOnFloor},
    {"ductTerminal",
     1,
     "level",
     "",
     {"type:<1 2 3>, mount:<1 2 3>", "width:0", kSupport},
     kOnFloor},
    {"hvacEquipment",
     1,
     "level",
     "",
     {"type:<1 2 3>", "height:<0 2>", kSupport},
     kOnFloor},
    {"lineset", 1, "level", kPath, {kPath, "insulated:false"}, kOnFloor},
    {"liquidLine", 1, "level", kPath, {kPath, "diameter:0"}, kOnFloor},
    {"pipe", 1, "level", kPath, {kPath, "material:<1 2 3>"}, kOnFloor},
    {"pipeFitting",
     1,
     "level",
     "",
     {"type:<1 2 3 4>", "angle:<0 0.7>"},
     kOnFloor},
    {"pipeTrap", 1, "level", "", {"armLength:1", "diameter:<0 0.1>"}, kOnFloor},
    {"gridLine",
     1,
     "level",
     "start:<point>, end:<point>",
     {"end:<point>", "label:'A'"},
     kOnFloor},
    {"dimension",
     1,
     "level",
     kMeasured,
     {kMeasured, "mode:<1 2 3 4 5 6 7 8>", "direction:{z:<0 1>}"},
     kOnFloor},
    {"measurement",
     1,
     "level",
     kMeasured,
     {kMeasured, "type:<1 2 3 4 5>, extrusion:{y:2}"},
     kOnFloor},
    {"guide", 1, "level", "", {"uri:'/plan.png'"}, kOnFloor},
    {"foreign", 1, "level", "", {"size:{}"}, kOnFloor},
    {"custom", 1, "level", "type:'test.Unknown'", {}, kOnFloor},
    {"circle", 1, "level", "", {"radius:<1e-7 2>", "sides:3"}, kOnFloor},
    {"rectangle", 1, "box", "", {"width:<1e-7 2>"}, kOnFloor},
    {"polygon",
     1,
     "level",
     "outline:<polygon>",
     {"holes:[<polygon>]"},
     kOnFloor},
    {"extrusion",
     1,
     "level",
     "outline:<polygon>",
     {"holes:[<polygon>]", "height:<1e-7 2>"},
     kOnFloor},
    {"box", 2, "level wall lookAt", "", {"size:{x:<0 2>}"}, kOnFloor},
    {"sphere", 1, "level", "sides:<4 5>", {"radius:<1e-7 2>"}, kOnFloor},
    {"cylinder", 1, "level", "", {"sides:3", "height:<1e-7 2>"}, kOnFloor},
    {"mesh",
     1,
     "level",
     "positions:[0,0,0, 1,0,0, 0,<0 1>,0]",
     {"indices:[0,2,<1 3>]"},
     kOnFloor},
    {"camera", 1, "lookAt", "", {"orthographic:{}", "far:<0.01 9>"}, kOnFloor},
    {"label", 1, "box", "", {"text:'<a b>'"}, kOnFloor},
    {"sprite", 1, "box", "", {"width:2"}, kOnFloor},
    {"array",
     4,
     "level group box array",
     "source:'<wall0 wall1 box0 group0 array0 emitter0>', line:{step:{x:1}}",
     {"source:'<wall2 door0 box1 level0 array1 lookAt0>'",
      "line:{count:<0 1 3>, step:{z:2}}", "grid:{x:<1 2>, z:<1 2>}",
      "circle:{count:<2 3>}"},
     kOnFloor},
    {"lookAt",
     3,
     "level lookAt box",
     "",
     {"target:'<box0 box1 wall0 lookAt0 @array0/1>'", "point:{y:<1 2>}"},
     kOnFloor},
    {"emitter",
     2,
     "level box",
     "lifetime:0.2",
     {"rate:<10 30>", "seed:<1 2>", "radius:0.1"},
     kOnFloor},
};

// Edits of the parameters. Some make a cycle, or go out of range.
constexpr std::string_view kParameterEdits[] = {
    ("configure:{resources:{parameters:{p:{value:<1 2>, min:0, max:<3 6>}, "
     "q:{<value:1 value:0 expression:'p/2'>}}}}"),
    "configure:{resources:{parameters:{<p q>:{expression:'<p-1 q+1 2>'}}}}",
    "configure:{resources:{options:{}}, removeParameters:['<p q>']}",
    "setParameters:{values:{p:<0 1 2 2.5 4>}}",
    "setParameters:{values:{p:<0 1 2 2.5 4>, q:<0 1 2>}}"};

// Returns some paths of a kind's fields that are worth binding.
std::string_view PathsToBind(const KindPattern& kind) {
  if (kind.name == "wall") return "wall.end.x wall.start.z wall.height";
  if (kind.name == "slab") return "slab.outline.points[2].x slab.elevation";
  if (kind.name == "array") return "array.line.count array.grid.x";
  return "transform.position.x transform.rotation.yaw transform.rotation.roll";
}

}  // namespace

Batch EditGenerator::Next(const Scene& scene) {
  Batch batch;
  for (size_t count = 1 + Below(4) / 2 * Below(4); count > 0; --count) {
    for (const std::string_view edit : absl::StrSplit(Fill(Edit(scene)), ';')) {
      batch.MergeFrom(Edits(edit));
    }
  }
  return batch;
}

std::string EditGenerator::Edit(const Scene& scene) {
  if (Below(40) == 0) {
    return Below(2) == 0
               ? "configure:{resources:{options:{junctionTolerance:<0.001 "
                 "0.03>}}}"
               : "configure:{resources:{materials:{<a b>:{roughness:<0 1>}}}, "
                 "removeMaterials:['<a b>']}";
  }
  if (Below(25) == 0) {
    return Below(4) == 0
               ? "configure:{mask:'<rooms clashes>'}"
               : "configure:{resources:{rooms:{usableHeight:<1.5 2>}, "
                 "clashes:{tolerance:<0.005 0.1>}}}";
  }
  if (Below(25) == 0) return Loop(scene);
  if (Below(15) == 0) {
    const bool has_none = scene.parameters()->by_name().empty();
    return std::string(
        kParameterEdits[has_none ? 0 : Below(std::size(kParameterEdits))]);
  }
  return EditOfNode(scene);
}

std::string EditGenerator::EditOfNode(const Scene& scene) {
  const KindPattern* kind = &kKinds[Below(std::size(kKinds))];
  while (Below(30) >= kind->pool) {
    kind = &kKinds[Below(std::size(kKinds))];
  }
  const std::string id = Id(*kind);
  const std::string field(kind->optional.empty()
                              ? ""
                              : kind->optional[Below(kind->optional.size())]);
  const std::string pose =
      kind->position.empty()
          ? ""
          : absl::StrCat("transform:{position:{", kind->position,
                         "}, rotation:{y:<0 0 1 -0.3>, w:1}, scale:{x:<1 1 1 1 "
                         "1 1 2 -1 0 -0.0>}}");
  std::string create = absl::StrFormat(
      "create:{id:'%s', parent:'%s', %s:{%s}, %s}", id, ParentFor(*kind, scene),
      kind->name, kind->required.empty() ? field : kind->required, pose);
  if (!scene.Find(id)) return create;
  const auto update = [&](std::string_view fields) {
    return absl::StrFormat("update:{node:{id:'%s', %s}}", id, fields);
  };
  switch (Below(20)) {
    case 0:
      return absl::StrFormat("delete:{id:'%s'}", id);
    case 1:
      return absl::StrFormat("move:{id:'%s', parent:'%s'}", id,
                             ParentFor(*kind, scene));
    case 2:
      return absl::StrFormat("move:{id:'%s', before:'%s'}", id, Id(*kind));
    case 3:
      return update(
          "<hidden:true hidden:false name:'x' slots:{interior:'a'} "
          "slots:{body:'b'} slots:{exterior:'library:preset-sage'}>");
    case 4:
      return update("disabled:<true false false>");
    case 5:
      return absl::StrFormat("update:{node:{id:'%s'}, mask:'%s.%s'}", id,
                             kind->name, field.substr(0, field.find(':')));
    case 8:
      return absl::StrCat("attach:{id:'", id, "', motion:{", kMotion, "}}");
    case 9:
    case 10:
      return update(absl::StrCat("bindings:{'<hidden disabled ",
                                 PathsToBind(*kind),
                                 ">':'<p q 2*p p-q p==2 1/q >'}"));
    case 6:
    case 7:
      return update(pose);
    default:
      return update(
          absl::StrCat("disabled:false, ", kind->name, ":{", field, "}"));
  }
}

// Three walls that enclose a room, which walls placed one by one seldom do.
std::string EditGenerator::Loop(const Scene& scene) {
  const KindPattern& wall =
      *std::ranges::find(kKinds, "wall", &KindPattern::name);
  const std::string level = ParentFor(wall, scene);
  const std::array corners = {Point(), Point(), Point()};
  const size_t first = Below(wall.pool);
  std::vector<std::string> edits;
  for (size_t i = 0; i < corners.size(); ++i) {
    const std::string id = absl::StrCat("wall", (first + i) % wall.pool);
    if (scene.Find(id)) {
      edits.push_back(absl::StrFormat("delete:{id:'%s'}", id));
    }
    edits.push_back(absl::StrFormat(
        "create:{id:'%s', parent:'%s', wall:{start:%s, end:%s}}", id, level,
        corners[i], corners[(i + 1) % corners.size()]));
  }
  return absl::StrJoin(edits, ";");
}

std::string EditGenerator::Fill(std::string_view pattern) {
  const size_t open = pattern.find('<');
  if (open == std::string_view::npos) return std::string(pattern);
  const size_t close = pattern.find('>');
  const std::string value =
      ValueFor(pattern.substr(open + 1, close - open - 1));
  return absl::StrCat(pattern.substr(0, open), value,
                      Fill(pattern.substr(close + 1)));
}

std::string EditGenerator::ValueFor(std::string_view placeholder) {
  if (placeholder == "point") return Point();
  if (placeholder != "polygon") return OneOf(placeholder);
  if (Below(4) == 0) {
    return Fill("{points:[<point>, <point>, <point>, <point>]}");
  }
  const int x = 2 * Below(3);
  const int z = 2 * Below(3);
  const int far_x = x + 2 + 2 * Below(2);
  const int far_z = z + 2 + 2 * Below(2);
  return absl::StrFormat(
      "{points:[{x:%d,z:%d}, {x:%d,z:%d}, {x:%d,z:%d}, {x:%d,z:%d}]}", x, z,
      far_x, z, far_x, far_z, x, far_z);
}

std::string EditGenerator::Id(const KindPattern& kind) {
  return absl::StrCat(kind.name, Below(kind.pool));
}

// Tries a few times for one that exists.
std::string EditGenerator::ParentFor(const KindPattern& kind,
                                     const Scene& scene) {
  for (int attempt = 0; attempt < 8 && !kind.parents.empty(); ++attempt) {
    const std::string name = OneOf(kind.parents);
    std::string id = Id(*absl::c_find_if(
        kKinds, [&](const KindPattern& each) { return each.name == name; }));
    if (scene.Find(id)) return id;
  }
  return "";
}

std::string EditGenerator::Point() {
  constexpr double kNudges[] = {0.0007, -0.0007, 0.02, 1e-9, 2e-5, 0.15};
  const auto coordinate = [&] {
    const double nudge = Below(8) == 0 ? kNudges[Below(6)] : 0;
    return 2.0 * Below(4) + nudge;
  };
  const double x = coordinate();
  return absl::StrFormat("{x:%.12g, z:%.12g}", x, coordinate());
}

std::string EditGenerator::OneOf(std::string_view words) {
  const std::vector<std::string> list = absl::StrSplit(words, ' ');
  return list[Below(list.size())];
}

}  // namespace lintel
