// A short, seeded run of the parameters' fuzzer, on words picked at random.

#include <gtest/gtest.h>

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

TEST(ParametersFuzzerTest, FindsNothing) {
  const std::vector<std::string> paths = absl::StrSplit(
      "hidden slab.elevation slab.outline.points[0].x transform.rotation.yaw "
      "slab. [0] . .x yaw",
      ' ');
  const std::vector<std::string> words = absl::StrSplit(
      "p_q_p_q_1_2.5_1e_._pi_+_-_*_/_^_!_=_==_<_&&_||_?_:_?_:_(_)_(_)_,_;_\"_ _"
      "\r_\xE9_min(_clamp(_sqrt (_atan2(",
      '_');
  std::mt19937 random(1);
  for (int run = 0; run < 10000; ++run) {
    std::string text = paths[random() % paths.size()];
    if (random() % 8 == 0) text += paths[random() % paths.size()];
    text += '\n';
    for (int i = random() % 9; i >= 0; --i) {
      text += words[random() % words.size()];
    }
    const std::vector<uint8_t> input(text.begin(), text.end());
    ASSERT_EQ(LLVMFuzzerTestOneInput(input.data(), input.size()), 0);
  }
}
