#ifndef LINTEL_TESTS_SUPPORT_EDIT_GENERATOR_H_
#define LINTEL_TESTS_SUPPORT_EDIT_GENERATOR_H_

#include <random>
#include <string>
#include <string_view>

#include "kernel/scene/scene.h"
#include "kernel/scene/transaction.h"

namespace lintel {

struct KindPattern;

// Seeded random batches over every kind of node and edit. Places come from a
// small grid, with nudges, so that walls meet, nearly meet and overlap often.
// Ids come from a small pool, so that they are reused and refer to each other.
// Some batches are invalid.
class EditGenerator {
 public:
  explicit EditGenerator(int seed) : random_(seed) {}

  Batch Next(const Scene& scene);

 private:
  // Each gives one edit or more, between semicolons.
  std::string Edit(const Scene& scene);
  std::string EditOfNode(const Scene& scene);
  std::string Loop(const Scene& scene);
  // Replaces each <a b c> with one of its words, and <point> and the like with
  // a random value.
  std::string Fill(std::string_view pattern);
  std::string ValueFor(std::string_view placeholder);
  std::string Id(const KindPattern& kind);
  std::string ParentFor(const KindPattern& kind, const Scene& scene);
  std::string Point();

  size_t Below(size_t count) { return random_() % count; }
  std::string OneOf(std::string_view words);

  std::mt19937 random_;
};

}  // namespace lintel

#endif  // LINTEL_TESTS_SUPPORT_EDIT_GENERATOR_H_
