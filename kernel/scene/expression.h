#ifndef LINTEL_KERNEL_SCENE_EXPRESSION_H_
#define LINTEL_KERNEL_SCENE_EXPRESSION_H_

#include <cstddef>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lintel/v1/scene.pb.h"

// Arithmetic over a scene's parameters, such as "max(width / 2, 3)". The
// language is in docs/parameters.md. It has no loops, no assignment and no
// state, so an expression's cost is bounded by its length, and its value
// depends on the parameters alone. All functions here are thread-safe.

namespace lintel {

inline constexpr size_t kMaxExpressionBytes = 1024;
inline constexpr size_t kMaxParameterNameBytes = 64;

// True if `name` is not too long, and an expression would read it as a
// parameter's. That excludes constants, such as "pi".
bool IsParameterName(std::string_view name);

// Returns the parameters that `expression` names, in order and with repeats.
// The expression need not be valid. The results point into it.
std::vector<std::string_view> NamesIn(std::string_view expression);

// Returns the value of `expression`, which may be infinite or NaN. Fails with
// NOT_FOUND, and only the name as its message, if a parameter does not exist.
// Any other message is a phrase such as "is over 1024 bytes long".
absl::StatusOr<double> Evaluate(std::string_view expression,
                                const v1::Parameters& parameters);

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_EXPRESSION_H_
