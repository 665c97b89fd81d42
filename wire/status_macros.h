#ifndef LINTEL_WIRE_STATUS_MACROS_H_
#define LINTEL_WIRE_STATUS_MACROS_H_

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

// These macros pass a failure on to the caller. They are for functions that
// return absl::Status or absl::StatusOr, and stay out of public headers.

// Returns the status from the calling function, unless it is OK:
//
//   RETURN_IF_ERROR(WriteFile(path, bytes));
#define RETURN_IF_ERROR(...)                       \
  do {                                             \
    absl::Status lintel_status = (__VA_ARGS__);    \
    if (!lintel_status.ok()) return lintel_status; \
  } while (false)

// Moves the value of an absl::StatusOr to `target`, which is a variable or the
// declaration of one, or else returns its error from the calling function:
//
//   ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path));
//
// The macro is several statements, so an `if` or a loop must put it in braces.
#define ASSIGN_OR_RETURN(target, ...) \
  LINTEL_ASSIGN_OR_RETURN(LINTEL_RESULT_OF_LINE(__LINE__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define LINTEL_ASSIGN_OR_RETURN(result, target, ...)   \
  auto result = (__VA_ARGS__);                         \
  if (!result.ok()) return std::move(result).status(); \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define LINTEL_RESULT_OF_LINE(line) LINTEL_JOIN(lintel_result_, line)
#define LINTEL_JOIN(a, b) a##b

#endif  // LINTEL_WIRE_STATUS_MACROS_H_
