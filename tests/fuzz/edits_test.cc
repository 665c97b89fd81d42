// A short, seeded run of the edit fuzzer, with no guidance and no sanitizer.

#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                          size_t max_size, unsigned seed);
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

// libFuzzer's byte mutations are left out.
extern "C" size_t LLVMFuzzerMutate(uint8_t*, size_t size, size_t) {
  return size;
}

TEST(EditsFuzzerTest, FindsNothing) {
  std::vector<uint8_t> input(4096);
  size_t size = 0;
  for (unsigned seed = 0; seed < 1000; ++seed) {
    size = LLVMFuzzerCustomMutator(input.data(), seed % 100 == 0 ? 0 : size,
                                   input.size(), seed);
    ASSERT_EQ(LLVMFuzzerTestOneInput(input.data(), size), 0);
  }
}
