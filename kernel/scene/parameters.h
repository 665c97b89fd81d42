#ifndef LINTEL_KERNEL_SCENE_PARAMETERS_H_
#define LINTEL_KERNEL_SCENE_PARAMETERS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lintel/v1/edit.pb.h"
#include "lintel/v1/scene.pb.h"

// The rules for a scene's table of parameters. An error from a function here
// has a code, a field such as "parameters[width]" and a reason, but no node.

namespace lintel {

inline constexpr int kMaxParameters = 1024;

// Checks every parameter, and gives those that have an expression their values.
// After an error, some of those may have been set. An expression is not
// evaluated again if it and its inputs are the same in `earlier`, a resolved
// table.
std::optional<v1::EditError> ResolveParameters(
    v1::Parameters& parameters,
    const v1::Parameters& earlier = v1::Parameters::default_instance());

// Sets the values that `request` gives, without checking or resolving them.
// Fails if a parameter does not exist, or has an expression.
std::optional<v1::EditError> SetValues(const v1::Edit::SetParameters& request,
                                       v1::Parameters& parameters);

// Returns the names of the parameters that only one of the tables has, or whose
// values differ between them.
std::vector<std::string> NamesOfChanged(const v1::Parameters& before,
                                        const v1::Parameters& after);

// Returns the edit that turns `from` into `to`, and leaves alone whatever is
// the same in both. Both must be resolved.
v1::Edit EditBetween(const v1::Parameters& from, const v1::Parameters& to);

// Returns the value of `expression`, which is finite and within kLargestNumber.
// The message of a failure is a phrase such as `"1 / 0", which gives inf`. Its
// code is OutOfRange if only the result is at fault.
absl::StatusOr<double> ValueOf(const std::string& expression,
                               const v1::Parameters& parameters);

// Returns the error of a `field` for which ValueOf has failed with `failure`.
// `verb`, such as "is bound to", leads from the field to its expression.
v1::EditError ErrorOfExpression(std::string field, std::string_view verb,
                                const absl::Status& failure);

// Returns a client's text as an error can echo it: short, and in ASCII.
std::string Echo(std::string_view text);

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_PARAMETERS_H_
