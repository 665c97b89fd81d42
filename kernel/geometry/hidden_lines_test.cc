#include "kernel/geometry/hidden_lines.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#include "kernel/geometry/topology.h"

namespace lintel {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::IsEmpty;
using Facets = std::vector<HiddenLines::Facet>;

auto Stretch(double from, double to) {
  return FieldsAre(DoubleNear(from, 1e-3), DoubleNear(to, 1e-3));
}

// Adds the square of 1 m whose lower left corner is `at`, as a body of its own.
void AddSquare(const Vec3& at, uint32_t finish, Facets& facets) {
  const uint32_t body = facets.size();
  facets.push_back(
      {{at, at + Vec3{1, 0, 0}, at + Vec3{1, 1, 0}}, body, finish});
  facets.push_back(
      {{at, at + Vec3{1, 1, 0}, at + Vec3{0, 1, 0}}, body, finish});
}

TEST(HiddenLinesTest, OnlyWhatIsBehindIsHidden) {
  Facets facets;
  AddSquare({1, 0, 0}, 0, facets);
  const HiddenLines lines(facets);
  EXPECT_THAT(lines.VisibleParts({{0, 0.5, -1}, {4, 0.5, -1}}),
              ElementsAre(Stretch(0, 0.25), Stretch(0.5, 1)));
  EXPECT_THAT(lines.VisibleParts({{0, 0.5, 0}, {4, 0.5, 0}}),
              ElementsAre(Stretch(0, 1)));
  EXPECT_THAT(lines.VisibleParts({{1, 0.5, 1}, {2, 0.5, -1}}),
              ElementsAre(Stretch(0, 0.5)));
  // Nothing shows through the diagonal that the two triangles share.
  EXPECT_THAT(lines.VisibleParts({{1, 0, -1}, {2, 1, -1}}), IsEmpty());
}

TEST(HiddenLinesTest, ASeamShowsOnlyBetweenTwoFinishesOrPlanes) {
  const auto seam = [](double depth, uint32_t finish) {
    Facets facets;
    AddSquare({0, 0, 0}, 0, facets);
    AddSquare({1, 0.5, depth}, finish, facets);
    return HiddenLines(facets).VisibleParts({{1, 0, 0}, {1, 1, 0}, 0});
  };
  EXPECT_THAT(seam(0, 0), ElementsAre(Stretch(0, 0.5)));
  EXPECT_THAT(seam(0, 1), ElementsAre(Stretch(0, 1)));
  EXPECT_THAT(seam(-0.01, 0), ElementsAre(Stretch(0, 1)));
}

TEST(HiddenLinesTest, BodiesThatPassThroughEachOtherHaveALine) {
  const HiddenLines lines({{{{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}}, 0, 0},
                           {{{{0, 0, -1}, {4, 0, -1}, {0, 2, 1}}}, 1, 0}});
  const std::vector<HiddenLines::Line> crossings = lines.CrossingsOf(0);
  ASSERT_EQ(crossings.size(), 1);
  EXPECT_NEAR(crossings[0].from.y, 1, 1e-9);
  EXPECT_NEAR(Length(crossings[0].to - crossings[0].from), 2, 1e-3);
}

TEST(HiddenLinesTest, AgreesWithTestingEachPointAgainstEachSquare) {
  std::mt19937 random(1);
  const auto point = [&] {
    std::uniform_real_distribution<double> any(0, 8);
    return Vec3{any(random), any(random), any(random)};
  };
  std::vector<Vec3> squares(60);
  Facets facets;
  for (Vec3& at : squares) AddSquare(at = point(), 0, facets);
  const HiddenLines lines(facets);
  int wrong = 0;
  for (int i = 0; i < 200; ++i) {
    const HiddenLines::Line line = {point(), point()};
    const Intervals visible = lines.VisibleParts(line);
    for (int k = 0; k < 50; ++k) {
      const double t = (k + 0.5) / 50;
      const bool hidden = std::ranges::any_of(squares, [&](const Vec3& at) {
        const Vec3 p = Lerp(line.from, line.to, t) - at;
        return p.z < 0 && p.x > 0 && p.x < 1 && p.y > 0 && p.y < 1;
      });
      wrong += hidden == std::ranges::any_of(visible, [&](Interval part) {
                 return part.from < t && t < part.to;
               });
    }
  }
  // A few of the 10,000 points lie within the tolerance of an edge.
  EXPECT_LE(wrong, 5);
}

TEST(TopologyTest, FindsShellsAndWhetherTheyAreClosed) {
  const Topology surface =
      Topology::Of(std::vector<Vec3>(7),
                   {{0, 2, 1}, {4, 5, 6}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}});
  EXPECT_THAT(surface.shells,
              ElementsAre(FieldsAre(ElementsAre(0, 2, 3, 4), true),
                          FieldsAre(ElementsAre(1), false)));
  EXPECT_EQ(surface.twins[2], 6);
  EXPECT_EQ(surface.twins[3], Topology::kNoTwin);
}

}  // namespace

}  // namespace lintel
