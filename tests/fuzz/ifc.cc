// Reads any bytes as an IFC file, and builds whatever is accepted.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <utility>

#include "absl/log/check.h"
#include "formats/ifc/read/read.h"
#include "kernel/scene/load.h"
#include "kernel/schedule/workers.h"
#include "kernel/schedule/world.h"
#include "systems/standard_engine.h"

namespace {

// Returns the span of the first reference or number at or after `from` that is
// an attribute. It is empty if there is none.
std::pair<size_t, size_t> NextValue(std::string_view text, size_t from) {
  for (size_t at = from; (at = text.find_first_of("(,", at)) < text.size();) {
    const size_t end = text.find_first_not_of("#-.0123456789E", ++at);
    if (end > at + 1 && end < text.size()) return {at, end - at};
  }
  return {};
}

}  // namespace

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

// Most changes of bytes only spoil an entity's syntax, so three in four changes
// instead give an attribute another value, which reaches the shapes.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                          size_t max_size, unsigned seed) {
  constexpr std::string_view kNumbers[] = {"0.",      "-1.",  "1.",     "0.5",
                                           "3.14159", "90.",  "1.E-7",  "200.",
                                           "-2500.",  "1.E7", "1.E300", "$"};
  std::minstd_rand random(seed);
  std::string text(data, data + size);
  const auto [at, length] = NextValue(text, random() % (size + 1));
  if (length == 0 || random() % 4 == 0) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  const auto [other, other_length] = NextValue(text, random() % size);
  text.replace(at, length,
               text[at] == '#' ? "#" + std::to_string(1 + random() % 300)
               : random() % 2 == 0
                   ? text.substr(other, other_length)
                   : std::string(kNumbers[random() % std::size(kNumbers)]));
  text.resize(std::min(text.size(), max_size));
  std::ranges::copy(text, data);
  return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const lintel::Engine& engine = lintel::StandardEngine();
  lintel::Workers(1).Run([&] {
    lintel::Diagnostics warnings;
    absl::StatusOr<lintel::v1::Scene> content = lintel::ReadIfc(
        engine, std::string_view(reinterpret_cast<const char*>(data), size),
        warnings);
    if (!content.ok()) return;
    // Whatever the file was, the reader must make a scene of it that can be
    // saved.
    lintel::v1::Scene saved;
    CHECK(saved.ParseFromString(content->SerializeAsString()));
    absl::StatusOr<lintel::Scene> scene =
        lintel::LoadScene(engine.schema, *std::move(content), warnings);
    CHECK_OK(scene);
    lintel::World(engine, *std::move(scene)).Update();
  });
  return 0;
}
