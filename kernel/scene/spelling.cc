#include "kernel/scene/spelling.h"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace lintel {

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  absl::c_iota(row, 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i <= b.size(); ++i) {
      const bool same =
          absl::ascii_tolower(letter) == absl::ascii_tolower(b[i - 1]);
      diagonal = std::exchange(
          row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + !same}));
    }
  }
  return row.back();
}

std::string DidYouMean(std::string_view word,
                       absl::Span<const std::string_view> names) {
  if (names.empty()) return "";
  // Comparing longer texts would take a while, and tell no more.
  constexpr size_t kLongest = 48;
  word = word.substr(0, kLongest);
  // A name that holds the word whole comes first, as "library:red-brick" does
  // for "brick".
  const std::string_view nearest =
      std::ranges::min(names, {}, [&](std::string_view name) {
        return std::tuple(!absl::StrContainsIgnoreCase(name, word),
                          EditDistance(word, name.substr(0, kLongest)), name);
      });
  return absl::StrCat("; did you mean \"", nearest, "\"?");
}

}  // namespace lintel
