// Walls that have layers or are given by a face, layered slabs, and anchors.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "kernel/geometry/exposure.h"
#include "kernel/geometry/polygon.h"
#include "systems/common/display.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr double kHeight = 2.5;
constexpr char kByBack[] = "reference:'REFERENCE_BACK', ";
constexpr char kByFront[] = "reference:'REFERENCE_FRONT', ";
constexpr char kOutside[] =
    "layers:[{material:'brick', thickness:0.1}, {material:'wool', "
    "thickness:0.18}, {material:'board', thickness:0.02}]";
constexpr char kPartition[] =
    "layers:[{material:'board', thickness:0.02}, {material:'wool', "
    "thickness:0.06}, {material:'board', thickness:0.02}]";

auto Is(double value) { return DoubleNear(value, 1e-4); }

class LayersTest : public ::testing::Test, protected TestWorld {
 protected:
  LayersTest() {
    Edit(
        "configure:{resources:{rooms:{}, materials:{brick:{}, wool:{}, "
        "board:{}}}}");
  }

  void Wall(std::string_view id, Vec2 start, Vec2 end, const auto&... fields) {
    AddWall(id, start, end, absl::StrCat(fields...));
    walls_.emplace_back(id);
  }

  // Adds the walls "w0", "w1" and so on round a ring.
  void Loop(const Ring& ring, const auto&... fields) {
    ForEachEdge(ring, [&](Vec2 from, Vec2 to) {
      Wall(absl::StrCat("w", walls_.size()), from, to, fields...);
    });
  }

  void Clear() {
    for (const std::string& id : std::exchange(walls_, {})) {
      Edit(absl::StrCat("delete:{id:'", id, "'}"));
    }
  }

  const std::vector<Part>& PartsOf(std::string_view id) {
    return world().derived().Get<Parts>(Find(id))->list;
  }

  // Returns the volume of each layer of some nodes. Each part must be a solid.
  std::vector<double> Volumes(const std::vector<std::string>& ids) {
    std::vector<double> volumes;
    for (const std::string& id : ids) {
      for (const Part& part : PartsOf(id)) {
        const Measures measures = Measures::Of(*part.mesh);
        EXPECT_EQ(measures.Faults(true), "") << id;
        if (part.role != Part::Role::kStructure) continue;
        const size_t index = part.layer ? part.layer->index : 0;
        volumes.resize(std::max(volumes.size(), index + 1));
        volumes[index] += measures.volume;
      }
    }
    return volumes;
  }

  // Returns the area in plan of all the walls, which must not overlap.
  double Area() {
    Exposure all;
    double sum = 0;
    for (const double volume : Volumes(walls_)) sum += volume;
    for (const std::string& id : walls_) {
      for (const Part& part : PartsOf(id)) all.Add(*part.mesh, MatrixOf(id));
    }
    EXPECT_NEAR(all.Volume(), sum, 1e-3);
    return sum / kHeight;
  }

  std::vector<double> Rooms() {
    std::vector<double> areas;
    const Scene& scene = world().scene();
    scene.ForEachChild(Find("level"), [&](Handle child) {
      const v1::Node& node = *scene.node(child);
      if (node.has_room()) areas.push_back(node.room().area());
    });
    std::ranges::sort(areas);
    return areas;
  }

  std::vector<std::string> walls_;
};

const Ring kHouse = {{0, 0}, {6, 0}, {6, 4}, {0, 4}};

// Returns the volume of a ring round kHouse, between two depths from its edge.
double Band(double from, double to) {
  const auto inside = [](double d) { return (6 - 2 * d) * (4 - 2 * d); };
  return kHeight * (inside(from) - inside(to));
}

TEST_F(LayersTest, EachLayerIsARingAndAWindowCutsThemAll) {
  Loop(kHouse, kByBack, kOutside);
  Add("window", "w0",
      "window:{width:1, height:1}, transform:{position:{x:3, y:1.5}}");
  EXPECT_THAT(Volumes(walls_),
              ElementsAre(Is(Band(0, 0.1) - 0.1), Is(Band(0.1, 0.28) - 0.18),
                          Is(Band(0.28, 0.3) - 0.02)));
  EXPECT_THAT(PositionOf("window"), IsAt(3, 1.5, 0.15));
  EXPECT_THAT(Rooms(), ElementsAre(Is(5.4 * 3.4)));
  EXPECT_THAT(Warnings(), IsEmpty());
}

TEST_F(LayersTest, TheGivenFaceStaysAndTheFloorFollowsTheOther) {
  Loop(kHouse, kByFront, "thickness:0.2");
  AddSlab("inner", {{0, 0}, {6, 4}}, "elevation:0, thickness:0.1");
  Edit("update:{node:{id:'w0', wall:{thickness:0.5}}}");
  EXPECT_THAT(Measure("w0").min, IsAt(-0.2, 0, -0.5));
  EXPECT_THAT(Measure("w0").max, IsAt(6.2, 2.5, 0));
  EXPECT_THAT(Rooms(), ElementsAre(Is(24)));
  EXPECT_THAT(Measure("inner"), IsSolidOf(6.4 * 4.7 * 0.1));
  Edit("delete:{id:'inner'}");
  AddSlab("centred", {{-0.1, -0.25}, {6.1, 4.1}}, "elevation:0, thickness:0.1");
  EXPECT_THAT(Measure("centred"), IsSolidOf(6.4 * 4.7 * 0.1));
}

TEST_F(LayersTest, LikeLayersOfOtherThicknessesMeetAtACorner) {
  Wall("a", {4, 0}, {0, 0}, kByFront,
       "layers:[{material:'wool', thickness:0.2}, "
       "{material:'brick', thickness:0.1}]");
  Wall("b", {0, 3}, {0, 0}, kByBack,
       "layers:[{material:'brick', thickness:0.2}, "
       "{material:'wool', thickness:0.05}]");
  const double brick = Volumes({"a"})[1] + Volumes({"b"})[0];
  EXPECT_THAT(brick / kHeight, Is(4 * 0.1 + 2.9 * 0.2));
  EXPECT_THAT(Area(), Is(4 * 0.3 + 2.7 * 0.25));
}

TEST_F(LayersTest, APartitionStopsAtTheFaceWhereverItIsDrawnTo) {
  for (const double z : {0.0, 0.15, 0.3}) {
    Loop(kHouse, kByBack, kOutside);
    Wall("stem", {2, z}, {2, 4 - z}, "thickness:0.1");
    EXPECT_THAT(Measure("stem"), IsSolidOf(3.4 * 0.1 * kHeight)) << z;
    EXPECT_THAT(Rooms(), ElementsAre(Is(1.65 * 3.4), Is(3.65 * 3.4))) << z;
    EXPECT_THAT(Warnings(), IsEmpty());
    Clear();
  }
}

TEST_F(LayersTest, AtATTheCoreComesThroughTheFinish) {
  for (const bool split : {false, true}) {
    Wall("a", {0, 0}, {split ? 2.0 : 4.0, 0}, kByBack, kOutside);
    if (split) Wall("b", {2, 0}, {4, 0}, kByBack, kOutside);
    const std::vector<std::string> host = walls_;
    Wall("stem", {2, 0}, {2, 3}, kPartition, ", height:2");
    const double tie = 0.06 * 0.02 * 2;
    EXPECT_THAT(Volumes(host),
                ElementsAre(Is(1), Is(1.8 + tie), Is(0.2 - tie)));
    EXPECT_THAT(Volumes({"stem"}),
                ElementsAre(Is(0.108), Is(0.324), Is(0.108)));
    EXPECT_THAT(Area() * kHeight, Is(3.54));
    Clear();
  }
}

TEST_F(LayersTest, APartitionThatContinuesAnOutsideWallLeavesItsCornerWhole) {
  Loop({{0, 0}, {8, 0}, {8, 4}, {4, 4}, {4, 7}, {0, 7}}, kByBack, kOutside);
  const std::vector<double> alone = Volumes(walls_);
  const std::vector<std::string> outside = walls_;
  Wall("stem", {4, 4}, {0, 4}, "thickness:0.1");
  EXPECT_EQ(Volumes(outside), alone);
  EXPECT_THAT(Measure("stem"), IsSolidOf(3.4 * 0.1 * kHeight));
  EXPECT_THAT(Rooms(), ElementsAre(Is(3.4 * 2.65), Is(7.4 * 3.4 + 3.4 * 0.25)));
}

TEST_F(LayersTest, AStemFollowsAStepInAStraightRun) {
  Wall("thick", {0, 0}, {2, 0}, kByBack, "thickness:0.4");
  Wall("thin", {2, 0}, {4, 0}, kByBack, "thickness:0.2");
  Wall("stem", {2, 0}, {2, 3}, "thickness:0.1");
  EXPECT_THAT(Area(), Is(0.8 + 0.4 + 0.05 * 2.6 + 0.05 * 2.8));
}

TEST_F(LayersTest, TheFacesOfAnyPolygonAreMitredAndAnyStemDividesIt) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 60; ++trial) {
    SCOPED_TRACE(trial);
    const int sides = 3 + trial % 4;
    const auto corner = [&](int i) {
      const double angle = trial + 2 * std::numbers::pi * i / sides;
      return Vec2{std::cos(angle), std::sin(angle)} * 5;
    };
    // How far each wall's two faces lie inside its side of the polygon.
    std::vector<Interval> insets;
    for (int i = 0; i < sides; ++i) {
      const int reference = random() % 3;
      const bool thick = random() % 2 == 0;
      const bool reversed = random() % 2 == 0;
      const double thickness = thick ? 0.3 : 0.1;
      const int inward = std::array{0, -1, 1}[reference] * (reversed ? -1 : 1);
      insets.push_back(
          {(inward - 1) * thickness / 2, (inward + 1) * thickness / 2});
      Wall(absl::StrCat("w", i), corner(reversed ? i + 1 : i),
           corner(reversed ? i : i + 1), "reference:", reference + 1, ", ",
           thick ? kOutside : kPartition);
    }
    const auto area_within = [&](double Interval::* face) {
      Ring ring;
      for (int i = 0; i < sides; ++i) {
        const Vec2 a = Normalized(corner(i + 1) - corner(i));
        const Vec2 b = Normalized(corner(i + 2) - corner(i + 1));
        ring.push_back(corner(i + 1) + (b * (insets[i].*face) -
                                        a * (insets[(i + 1) % sides].*face)) /
                                           Cross(a, b));
      }
      return SignedArea(ring);
    };
    const double whole = area_within(&Interval::from);
    EXPECT_THAT(Area(), Is(whole - area_within(&Interval::to)));
    EXPECT_THAT(Rooms(), ElementsAre(Is(area_within(&Interval::to))));
    Wall("stem", Lerp(corner(0), corner(1), 0.4),
         Lerp(corner(sides / 2), corner(sides / 2 + 1), 0.7),
         "reference:", 1 + random() % 3, ", ", kPartition);
    const std::vector<double> rooms = Rooms();
    ASSERT_EQ(rooms.size(), 2);
    EXPECT_THAT(Area() + rooms[0] + rooms[1], Is(whole));
    EXPECT_THAT(Warnings(), IsEmpty());
    Clear();
  }
}

TEST_F(LayersTest, ACurvedWallKeepsItsGivenArc) {
  // The arc is a half circle of radius 2, and is built of 24 facets.
  const auto sector = [](double radius) {
    return 12 * radius * radius * std::sin(std::numbers::pi / 24) * kHeight;
  };
  Wall("arc", {0, 0}, {4, 0}, "bulge:2, ", kByBack, kOutside);
  EXPECT_THAT(Volumes(walls_), ElementsAre(Is(sector(2) - sector(1.9)),
                                           Is(sector(1.9) - sector(1.72)),
                                           Is(sector(1.72) - sector(1.7))));
  Add("door", "arc",
      "door:{anchor:'ANCHOR_MIDDLE'}, transform:{position:{y:1.05}}");
  EXPECT_THAT(PositionOf("door"), IsAt(2, 1.05, -1.85));
  Edit("update:{node:{id:'arc', wall:{layers:[{thickness:5}]}}}");
  EXPECT_THAT(Warnings(), ElementsAre("wall-too-small"));
}

TEST_F(LayersTest, CurvedWallsJoinOthersAtAnyBulge) {
  for (int step = -8; step <= 8; ++step) {
    SCOPED_TRACE(step);
    Loop(kHouse, step % 2 == 0 ? kByBack : kByFront,
         "layers:[{thickness:0.1}, {thickness:0.0002}, {thickness:0.2}]");
    Edit(absl::StrCat("update:{node:{id:'w0', wall:{bulge:", step * 0.15,
                      "}}}"));
    Wall("stem", {3, -step * 0.15}, {3, 4}, kPartition);
    Area();
    EXPECT_EQ(Rooms().size(), 2);
    Clear();
  }
}

TEST_F(LayersTest, WallsThatCrossFillTheirUnionOnce) {
  Wall("a", {0, 0}, {4, 0}, kByBack, kOutside);
  Wall("b", {2, -2}, {2, 2}, kByFront, kPartition);
  EXPECT_THAT(Area(), Is(1.2 + 3.7 * 0.1));
}

TEST_F(LayersTest, TrimsAndBandsLieOnTheFaces) {
  Loop(kHouse, kByBack, kOutside,
       ", bandHeights:[1], skirting:{side:'SIDE_INTERIOR'}");
  EXPECT_THAT(Volumes(walls_)[0], Is(Band(0, 0.1)));
  double skirting = 0;
  for (const std::string& id : walls_) {
    skirting += Measures::Of(*PartsOf(id).back().mesh).volume;
  }
  EXPECT_THAT(skirting, Is(Band(0.3, 0.32) / kHeight * 0.12));
}

TEST_F(LayersTest, ASlabsLayersHangFromItsTop) {
  AddSlab("slab", {{0, 0}, {4, 3}}, kOutside);
  EXPECT_THAT(Volumes({"slab"}), ElementsAre(Is(1.2), Is(2.16), Is(0.24)));
  EXPECT_THAT(Measures::Of(*PartsOf("slab")[1].mesh).max, IsAt(4, -0.05, 3));
  EXPECT_THAT(Measure("slab").min, IsAt(0, -0.25, 0));
  Transaction transaction(world().scene());
  EXPECT_EQ(transaction
                .Stage(Edits("update:{node:{id:'slab', slab:{recessed:true}}}"))
                .value_or(v1::EditError())
                .field(),
            "slab.layers");
}

TEST_F(LayersTest, AWrongThicknessOrMaterialGetsAWarning) {
  Wall("a", {0, 0}, {4, 0}, "thickness:0.2, ", kOutside);
  EXPECT_THAT(Warnings(), ElementsAre("thickness-not-of-layers"));
  Edit("update:{node:{id:'a'}, mask:'wall.thickness'}",
       "configure:{removeMaterials:['wool']}");
  EXPECT_THAT(Warnings(), ElementsAre("material-missing"));
}

TEST_F(LayersTest, AnOpeningKeepsItsDistanceFromItsAnchor) {
  Wall("a", {0, 0}, {6, 0}, "");
  Add("middle", "a",
      "window:{anchor:'ANCHOR_MIDDLE'}, transform:{position:{y:1.5}}");
  Add("end", "a",
      "door:{anchor:'ANCHOR_END'}, transform:{position:{x:-1, y:1.05}}");
  Edit("update:{node:{id:'a', wall:{end:{x:10}}}}");
  EXPECT_THAT(PositionOf("middle"), IsAt(5, 1.5, 0));
  EXPECT_THAT(PositionOf("end"), IsAt(9, 1.05, 0));
  EXPECT_THAT(Measure("a"), IsSolidOf(0.1 * (25 - 2.25 - 1.89)));
  EXPECT_THAT(Warnings(), IsEmpty());
}

}  // namespace
}  // namespace lintel
