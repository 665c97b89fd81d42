#include "kernel/geometry/box_index.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <random>

namespace lintel {
namespace {

TEST(BoxIndexTest, AgreesWithALinearScan) {
  std::mt19937 random(1);
  const auto random_box = [&] {
    const auto place = [&] { return (random() % 400) / 2.0 - 100; };
    const auto size = [&] {
      return std::ldexp(random() % 3, random() % 9) / 2;
    };
    const Vec2 corner = {place(), place()};
    return Box{corner, corner + Vec2{size(), size()}};
  };
  BoxIndex index;
  std::map<uint32_t, Box> boxes;
  for (int step = 0; step < 5000; ++step) {
    const uint32_t value = random() % 600;
    if (const auto old = boxes.extract(value)) {
      index.Remove(old.mapped(), value);
    } else {
      index.Insert(boxes[value] = random_box(), value);
    }
    const Box query = random_box();
    std::multiset<uint32_t> expected;
    for (const auto& [each, box] : boxes) {
      if (box.Touches(query)) expected.insert(each);
    }
    std::multiset<uint32_t> found;
    index.Query(query, [&](uint32_t each) { found.insert(each); });
    ASSERT_EQ(found, expected) << "step " << step;
  }
  for (const auto& [value, box] : boxes) index.Remove(box, value);
  EXPECT_TRUE(index.empty());
}

}  // namespace
}  // namespace lintel
