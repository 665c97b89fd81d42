#include "kernel/geometry/exposure.h"

#include <gtest/gtest.h>

#include <random>
#include <utility>

#include "kernel/geometry/csg/csg.h"
#include "kernel/geometry/measure.h"
#include "kernel/geometry/sketch.h"

namespace lintel {
namespace {

// Boxes on a coarse grid touch, coincide and overlap. The exact boolean tells
// what their union is.
TEST(ExposureTest, AgreesWithTheUnionOfRandomBoxes) {
  for (int seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const auto step = [&] { return random() % 4 / 2.0; };
    Csg csg(Box3{{-9, -9, -9}, {9, 9, 9}});
    Solid united;
    MeshBuilder boxes;
    for (int i = 0; i < 5; ++i) {
      const Vec3 size = {1 + step(), 1 + step(), 1 + step()};
      const Frame frame = {
          {step(), step(), step()},
          seed % 2 == 0 ? Quaternion{} : Quaternion::Turn({step(), step(), 0})};
      Sketch(boxes, "box").In(frame).Block({}, size);
      united = csg.Union(
          std::move(united),
          csg.Prism({{Rectangle({}, InPlan(size))}}, Around(0, size.y), 0,
                    Matrix::Of(frame * Transform{})));
    }
    MeshBuilder exact;
    csg.Boundary(united).AddTo(exact, [](FaceLabel) { return "box"; });
    const Measures expected = Measures::Of(std::move(exact).Build());
    Exposure exposure;
    const size_t index = exposure.Add(std::move(boxes).Build(), {});
    EXPECT_NEAR(exposure.Volume(), expected.volume, 1e-3 * expected.volume)
        << seed;
    EXPECT_NEAR(exposure.AreasOf(index).at(0), expected.area,
                1e-3 * expected.area)
        << seed;
  }
}

}  // namespace
}  // namespace lintel
