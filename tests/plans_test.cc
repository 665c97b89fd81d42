// Properties of random plans that lean to the degenerate. Set LINTEL_PLANS for
// a longer run.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <map>
#include <memory>
#include <numbers>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "formats/files.h"
#include "kernel/geometry/region.h"
#include "kernel/geometry/sketch.h"
#include "systems/common/convert.h"
#include "systems/standard_engine.h"
#include "systems/testing/test_world.h"
#include "tests/support/settings.h"

namespace lintel {
namespace {

void SetPoint(Vec2 value, v1::Point& point) {
  point.set_x(value.x);
  point.set_z(value.y);
}

// A level, and seeded ways to fill it.
class Plan {
 public:
  explicit Plan(int seed) : random_(seed) {
    v1::Node& level = *scene_.add_nodes();
    level.set_id("level");
    level.mutable_level();
  }

  v1::Scene& scene() { return scene_; }

  int Below(int count) { return random_() % count; }
  double Between(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }
  double OneOf(std::initializer_list<double> values) {
    return values.begin()[Below(values.size())];
  }

  // On a small grid, or a hair off it.
  Vec2 Point() {
    const auto nudge = [&] {
      return Below(6) > 0 ? 0 : OneOf({3e-7, -4e-5, 3e-4, 0.013});
    };
    return {2 * Below(4) + nudge(), 2 * Below(4) + nudge()};
  }

  v1::Node& AddWall(Vec2 start, Vec2 end, double thickness) {
    v1::Node& node = Add("level");
    SetPoint(start, *node.mutable_wall()->mutable_start());
    SetPoint(end, *node.mutable_wall()->mutable_end());
    node.mutable_wall()->set_thickness(thickness);
    return node;
  }

  // They reach the wall's edges, its mitres and each other.
  void AddOpenings(const v1::Node& wall, bool shaped) {
    const double length =
        Distance(ToVec2(wall.wall().start()), ToVec2(wall.wall().end()));
    for (int count = Below(4); count > 0; --count) {
      v1::Node& node = Add(wall.id());
      v1::Vector& position = *node.mutable_transform()->mutable_position();
      position.set_x(OneOf({0, 0.5, 0.55, 1.5, 1.500001, length - 0.5,
                            length - 0.45, length / 2}));
      position.set_y(OneOf({0.5, 1, 1.5, 2}));
      v1::Window& window = *node.mutable_window();
      window.set_bare(true);
      window.set_width(1);
      window.set_height(OneOf({1, 1, 2}));
      if (shaped) window.set_shape(static_cast<v1::OpeningShape>(1 + Below(3)));
    }
  }

  void AddWalls(bool curves_and_shapes) {
    for (int count = 2 + Below(5); count > 0; --count) {
      const Vec2 start = Point();
      const Vec2 end = Point();
      if (Distance(start, end) < 1) continue;
      v1::Node& wall = AddWall(start, end, OneOf({0.1, 0.1, 0.22, 0.37}));
      if (curves_and_shapes && Below(6) == 0) {
        wall.mutable_wall()->set_bulge(OneOf({0.23, -0.71}));
      }
      AddOpenings(wall, curves_and_shapes);
    }
  }

  void AddSlabs() {
    for (int count = Below(4); count > 0; --count) {
      v1::Slab& slab = *Add("level").mutable_slab();
      slab.set_elevation(OneOf({0.05, 0.05, 0.3}));
      slab.set_thickness(slab.elevation());
      FillRing(*slab.mutable_outline());
      for (int holes = Below(3); holes > 0; --holes) {
        FillRing(*slab.add_holes());
      }
    }
  }

  std::unique_ptr<TestWorld> Build() const {
    Diagnostics warnings;
    return std::make_unique<TestWorld>(
        ReadScene(StandardEngine(), scene_, warnings, v1::UNITS_METRES).value(),
        SIZE_MAX);
  }

  // Turns the whole plan, and perhaps shifts it to survey coordinates.
  void Move() {
    const double angle = Between(0, 7);
    const Vec2 shift = Vec2{2600000.1, 1200000.7} * OneOf({0, 1e-5, 1});
    const auto move = [&](v1::Point& point) {
      SetPoint(
          shift + Turned(ToVec2(point), {std::cos(angle), std::sin(angle)}),
          point);
    };
    for (v1::Node& node : *scene_.mutable_nodes()) {
      if (node.has_wall()) {
        move(*node.mutable_wall()->mutable_start());
        move(*node.mutable_wall()->mutable_end());
      }
      if (!node.has_slab()) continue;
      std::ranges::for_each(
          *node.mutable_slab()->mutable_outline()->mutable_points(), move);
      for (v1::Polygon& hole : *node.mutable_slab()->mutable_holes()) {
        std::ranges::for_each(*hole.mutable_points(), move);
      }
    }
  }

 private:
  v1::Node& Add(const std::string& parent) {
    v1::Node& node = *scene_.add_nodes();
    node.set_id(absl::StrCat(scene_.nodes_size()));
    node.set_parent(parent);
    return node;
  }

  void FillRing(v1::Polygon& polygon) {
    const Vec2 a = Point();
    const Vec2 size = {OneOf({2, 4}), OneOf({2, 4})};
    const Ring ring = Below(3) > 0 ? Rectangle(a + size / 2, size)
                                   : Ring{a, a + Vec2{size.x, 0},
                                          a + Vec2{OneOf({0, 2}), size.y}};
    for (const Vec2 point : ring) SetPoint(point, *polygon.add_points());
  }

  std::mt19937 random_;
  v1::Scene scene_;
};

template <typename Check>
void ForEachPlan(Check check) {
  const int count = Setting("LINTEL_PLANS", 1000);
  for (int seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(::testing::Message() << "seed " << seed);
    Plan plan(seed);
    check(plan);
  }
}

// The triangles of an uncut wall's top, in plan.
std::vector<Ring> TopOf(const Mesh& mesh, const Matrix& placement = {}) {
  std::vector<Ring> triangles;
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    if (mesh.normals[mesh.indices[i]][1] < 1) continue;
    if (i % 3 == 0) triangles.emplace_back();
    const auto [x, y, z] = mesh.positions[mesh.indices[i]];
    triangles.back().push_back(InPlan(placement.Apply({x, y, z})));
  }
  return triangles;
}

TEST(PlansTest, EverySolidIsClosedAndKeepsItsVolumeWhenThePlanMoves) {
  ForEachPlan([](Plan& plan) {
    plan.AddWalls(/*curves_and_shapes=*/true);
    plan.AddSlabs();
    const auto before = plan.Build();
    const v1::Scene unmoved = plan.scene();
    plan.Move();
    const auto after = plan.Build();
    for (const v1::Node& node : plan.scene().nodes()) {
      const Measures a = before->Measure(node.id());
      const Measures b = after->Measure(node.id());
      // A sliver may come or go, and have no volume that floats can tell.
      for (const Measures& each : {a, b}) {
        EXPECT_EQ(each.Faults(each.area > 0 && std::abs(each.volume) > 1e-7),
                  "")
            << node.id();
        EXPECT_EQ(each.open_edges, 0) << node.id();
      }
      EXPECT_NEAR(a.volume, b.volume, 2e-4)
          << node.id() << " of " << unmoved.DebugString();
    }
  });
}

// Adds up a wall with rectangular holes, cell by cell between their edges.
double VolumeByCells(const std::vector<Ring>& top,
                     const std::vector<Box>& holes) {
  std::vector<double> xs = {-99, 99};
  std::vector<double> ys = {0, 2.5};
  for (const Box& hole : holes) {
    xs.insert(xs.end(), {hole.min.x, hole.max.x});
    ys.insert(ys.end(), {std::clamp(hole.min.y, 0.0, 2.5),
                         std::clamp(hole.max.y, 0.0, 2.5)});
  }
  std::ranges::sort(xs);
  std::ranges::sort(ys);
  double volume = 0;
  for (size_t i = 1; i < xs.size(); ++i) {
    double area = 0;
    for (const Ring& triangle : top) {
      area += std::abs(
          SignedArea(Cropped(triangle, {{xs[i - 1], -99}, {xs[i], 99}})));
    }
    for (size_t j = 1; j < ys.size(); ++j) {
      const Vec2 middle = {(xs[i - 1] + xs[i]) / 2, (ys[j - 1] + ys[j]) / 2};
      const auto holds = [&](const Box& hole) {
        return hole.Touches({middle, middle});
      };
      if (std::ranges::none_of(holes, holds)) {
        volume += area * (ys[j] - ys[j - 1]);
      }
    }
  }
  return volume;
}

TEST(PlansTest, OpeningsRemoveTheVolumeThatArithmeticGives) {
  ForEachPlan([](Plan& plan) {
    plan.AddWalls(/*curves_and_shapes=*/false);
    const auto cut = plan.Build();
    std::map<std::string, std::vector<Box>> holes;
    for (const v1::Node& node : plan.scene().nodes()) {
      if (!node.has_window()) continue;
      const v1::Vector& at = node.transform().position();
      holes[node.parent()].push_back(BoundsOf(Rectangle(
          {at.x(), at.y()}, {node.window().width(), node.window().height()})));
    }
    for (const auto& [wall, own] : holes) {
      // Other walls keep their openings, which decide where this one gives way.
      for (v1::Node& node : *plan.scene().mutable_nodes()) {
        node.set_disabled(node.parent() == wall);
      }
      const auto whole = plan.Build();
      EXPECT_NEAR(cut->Measure(wall).volume,
                  VolumeByCells(TopOf(*whole->MeshOf(wall)), own), 1e-4)
          << wall;
    }
  });
}

TEST(PlansTest, WallsThatMeetAtOrdinaryAnglesTileTheirJunction) {
  ForEachPlan([](Plan& plan) {
    const int count = 3 + plan.Below(4);
    const bool through = count == 3 && plan.Below(2) == 0;
    const double turn = plan.Between(0, 7);
    for (int i = 0; i < count; ++i) {
      const double angle =
          turn + (i + plan.Between(-0.1, 0.1)) * 2 * std::numbers::pi / count;
      const Vec2 tip = Vec2{std::cos(angle), std::sin(angle)} * 4;
      const Vec2 hub = through && i == 0 ? -tip : Vec2{};
      plan.AddWall(i % 2 ? tip : hub, i % 2 ? hub : tip,
                   plan.Between(0.1, 0.4));
    }
    const auto world = plan.Build();
    Shape uncovered = {Rectangle({}, {10, 10})};
    double sum = 0;
    for (const v1::Node& node : plan.scene().nodes()) {
      if (!node.has_wall()) continue;
      for (const Ring& triangle :
           TopOf(*world->MeshOf(node.id()), world->MatrixOf(node.id()))) {
        uncovered.holes.push_back(triangle);
        sum += std::abs(SignedArea(triangle));
      }
    }
    EXPECT_NEAR(100 - Resolve(uncovered, kSmallestFeature)->Area(), sum, 1e-4)
        << "they overlap";
    uncovered.outline = Rectangle({}, {0.07, 0.07});
    EXPECT_LT(Resolve(uncovered, kSmallestFeature)->Area(), 2e-6)
        << "they leave a gap";
  });
}

}  // namespace
}  // namespace lintel
