#ifndef LINTEL_KERNEL_SCENE_SPELLING_H_
#define LINTEL_KERNEL_SCENE_SPELLING_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/types/span.h"

namespace lintel {

// Returns Levenshtein's distance, regardless of case.
size_t EditDistance(std::string_view a, std::string_view b);

// Returns `; did you mean "NAME"?` for the name that is spelt most like `word`,
// however far off that is, or "" if there are no names. A name that contains
// `word` beats any that does not. The order of the names has no effect.
std::string DidYouMean(std::string_view word,
                       absl::Span<const std::string_view> names);

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_SPELLING_H_
