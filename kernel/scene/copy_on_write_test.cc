#include "kernel/scene/copy_on_write.h"

#include <map>
#include <random>
#include <string>
#include <vector>

#include "gtest/gtest.h"

namespace lintel {
namespace {

// The shared containers, and the ordinary ones that they must equal.
struct Pair {
  SharedMap<std::string, int> map;
  SharedArray<int> array;
  std::map<std::string, int> plain_map;
  std::vector<int> plain_array;
};

TEST(CopyOnWriteTest, CopiesThatAreChangedAtRandomStayIndependent) {
  constexpr int kKeys = 3000;
  std::mt19937 random(1);
  std::vector<Pair> pairs(1);
  for (int step = 0; step < 60000; ++step) {
    if (step % 4000 == 3999) pairs.push_back(pairs[random() % pairs.size()]);
    Pair& pair = pairs[random() % pairs.size()];
    const size_t index = random() % kKeys;
    const std::string key = std::to_string(index);
    if (random() % 4 == 0) {
      ASSERT_EQ(pair.map.Erase(key), pair.plain_map.erase(key) == 1);
      continue;
    }
    pair.map[key] = pair.plain_map[key] = step;
    pair.plain_array.resize(std::max(pair.plain_array.size(), index + 1));
    pair.array.resize(pair.plain_array.size());
    pair.array[index] = pair.plain_array[index] = step;
  }
  for (const auto& [map, array, plain_map, plain_array] : pairs) {
    ASSERT_EQ(map.size(), plain_map.size());
    for (const auto& [key, value] : plain_map) {
      const int* const found = map.Find(std::string_view(key));
      ASSERT_TRUE(found != nullptr && *found == value) << key;
    }
    for (size_t i = 0; i < plain_array.size(); ++i) {
      ASSERT_EQ(array[i], plain_array[i]);
    }
  }
}

}  // namespace
}  // namespace lintel
