#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <utility>
#include <vector>

#include "kernel/geometry/cut_prism.h"
#include "kernel/geometry/extrude.h"
#include "kernel/geometry/measure.h"
#include "kernel/geometry/mesh_pool.h"
#include "kernel/geometry/region.h"
#include "kernel/geometry/triangulate.h"

namespace lintel {
namespace {

Mesh Prism(const Region& region, double height = 1) {
  MeshBuilder mesh;
  AddPrism(region, 0, height, {"top", "side", "side"}, mesh);
  return std::move(mesh).Build();
}

double AreaOf(const Shape& shape) {
  return Resolve(shape, kSmallestFeature)->Area();
}

// Where a vertical line may enter or leave the shape.
std::vector<double> CrossingsAt(const Shape& shape, double x) {
  std::vector<double> ys;
  const auto add = [&](Vec2 a, Vec2 b) {
    if ((a.x < x) != (b.x < x)) {
      ys.push_back(Lerp(a, b, (x - a.x) / (b.x - a.x)).y);
    }
  };
  ForEachEdge(shape.outline, add);
  for (const Ring& hole : shape.holes) ForEachEdge(hole, add);
  std::ranges::sort(ys);
  return ys;
}

// The slow and obvious way to measure a shape: one vertical line at a time.
double HeightAt(const Shape& shape, double x) {
  const std::vector<double> ys = CrossingsAt(shape, x);
  double height = 0;
  for (size_t i = 1; i < ys.size(); ++i) {
    if (Covers(shape, {x, (ys[i - 1] + ys[i]) / 2}, 0)) {
      height += ys[i] - ys[i - 1];
    }
  }
  return height;
}

template <typename Function>
double Integrate(Function function) {
  constexpr double kStep = 1.0 / 128;
  double sum = 0;
  for (int i = -128; i < 5 * 128; ++i) {
    sum += function((i + 0.5) * kStep) * kStep;
  }
  return sum;
}

// Points on a coarse grid, or a hair off it, so that most coincidences occur.
class Degenerate {
 public:
  explicit Degenerate(int seed) : random_(seed) {}

  int Below(int count) { return random_() % count; }
  double Coordinate() {
    constexpr double kNudges[] = {0,     0,    0,       0,   1e-12,
                                  -1e-7, 4e-6, -1.1e-5, 3e-5};
    return Below(9) / 2.0 + kNudges[Below(9)];
  }
  Ring AnyRing() {
    const Vec2 a = {Coordinate(), Coordinate()};
    const Vec2 b = {Coordinate(), Coordinate()};
    if (Below(2) == 0) return {a, {b.x, a.y}, b, {a.x, b.y}};
    Ring ring = {a, b};
    for (int i = Below(4); i >= 0; --i) {
      ring.push_back({Coordinate(), Coordinate()});
    }
    return ring;
  }
  std::vector<Ring> Holes() {
    std::vector<Ring> holes(Below(4));
    for (Ring& hole : holes) hole = AnyRing();
    return holes;
  }

 private:
  std::mt19937 random_;
};

TEST(RegionTest, TakesBothLobesOfABowTieAndADoubleLoopOnce) {
  EXPECT_DOUBLE_EQ(AreaOf({{{0, 0}, {4, 4}, {4, 0}, {0, 4}}}), 8);
  EXPECT_DOUBLE_EQ(AreaOf({{{0, 0}, {2, 0}, {0, 2}, {0, 0}, {2, 0}, {0, 2}}}),
                   2);
}

TEST(RegionTest, HolesOfOppositeWindingDoNotCancel) {
  const Ring hole = Rectangle({}, {2, 2});
  EXPECT_DOUBLE_EQ(
      AreaOf({Rectangle({}, {4, 4}), {hole, {hole.rbegin(), hole.rend()}}}),
      12);
}

TEST(TriangulateTest, TrianglesFaceForwardAndCoverAnyRegionOnce) {
  for (int seed = 0; seed < 3000; ++seed) {
    Degenerate random(seed);
    const Region region =
        *Resolve({Rectangle({2, 2}, {6, 6}), random.Holes()}, kSmallestFeature);
    std::vector<Triangle> triangles;
    Triangulate(region.points, region.edges, triangles);
    double area = 0;
    for (const auto [a, b, c] : triangles) {
      const double own =
          SignedArea({region.points[a], region.points[b], region.points[c]});
      ASSERT_GT(own, 0) << "seed " << seed;
      area += own;
    }
    ASSERT_NEAR(area, region.Area(), 1e-9) << "seed " << seed;
  }
}

TEST(PrismTest, AnyShapeGivesAClosedSolidOfTheRightVolume) {
  for (int seed = 0; seed < 3000; ++seed) {
    Degenerate random(seed);
    const Shape shape = {random.AnyRing(), random.Holes()};
    const std::optional<Region> region = Resolve(shape, kSmallestFeature);
    ASSERT_TRUE(region) << "seed " << seed;
    if (!region->empty()) {
      const Measures solid = Measures::Of(Prism(*region));
      ASSERT_EQ(solid.Faults(true), "") << "seed " << seed;
      ASSERT_NEAR(solid.volume, region->Area(), 1e-4) << "seed " << seed;
    }
    ASSERT_NEAR(region->Area(),
                Integrate([&](double x) { return HeightAt(shape, x); }), 1e-3)
        << "seed " << seed;
  }
}

TEST(CutPrismTest, AnyOpeningsInAnyMitresGiveAClosedSolidOfTheRightVolume) {
  for (int seed = 0; seed < 3000; ++seed) {
    Degenerate random(seed);
    const auto depth = [&] { return random.Below(4) / 2.0 - 0.5; };
    const Ring plan = {{depth(), -0.2},    {4 - depth(), -0.2}, {4, 0},
                       {4 - depth(), 0.2}, {depth(), 0.2},      {0, 0}};
    std::vector<FootprintCorner> footprint;
    for (const Vec2 corner : plan) {
      footprint.push_back({corner, corner, "side"});
    }
    const Shape profile = {Rectangle({2, 2}, {8, 3}), random.Holes()};
    MeshBuilder builder;
    ASSERT_TRUE(AddCutPrism(footprint, profile, "cut", builder))
        << "seed " << seed;
    const Mesh mesh = std::move(builder).Build();
    const Measures solid = Measures::Of(mesh);
    ASSERT_EQ(solid.Faults(!mesh.empty()), "") << "seed " << seed;
    ASSERT_NEAR(solid.volume, Integrate([&](double x) {
                  return HeightAt(profile, x) * HeightAt({plan}, x);
                }),
                1e-3)
        << "seed " << seed;
  }
}

TEST(MeshBuilderTest, TexturesAreInMetresAndUpright) {
  MeshBuilder builder;
  builder.AddQuad({"face", {0, 0, 1}}, {1, 0, 5}, {4, 0, 5}, {4, 2, 5},
                  {1, 2, 5});
  const Mesh mesh = std::move(builder).Build();
  EXPECT_EQ(mesh.uvs[0], (std::array<float, 2>{1, 0}));
  EXPECT_EQ(mesh.uvs[2], (std::array<float, 2>{4, -2}));
}

TEST(MeshPoolTest, SharesEqualMeshesAndKeepsNoneAlive) {
  const Region square = *Resolve({Rectangle({}, {1, 1})}, kSmallestFeature);
  MeshPool pool;
  int builds = 0;
  const auto build = [&] { return Prism(square, ++builds); };
  MeshPtr mesh = pool.Memoize("square", build);
  EXPECT_EQ(pool.Memoize("square", build), mesh);
  EXPECT_EQ(pool.Intern(Prism(square, 1)), mesh);
  EXPECT_NE(pool.Intern(Prism(square, 2))->id, mesh->id);
  mesh = nullptr;
  pool.Memoize("square", build);
  EXPECT_EQ(builds, 2);
}

}  // namespace
}  // namespace lintel
