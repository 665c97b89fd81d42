#ifndef LINTEL_SERVER_LIMITS_LIMITS_H_
#define LINTEL_SERVER_LIMITS_LIMITS_H_

#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "kernel/scene/limit.h"
#include "kernel/scene/schema.h"

namespace lintel::server {

inline constexpr Limit kMaxBatchEdits = {"batch-edits", 200'000,
                                         "edits in a batch"};
inline constexpr Limit kMaxBatchBytes = {"batch-bytes", 64 << 20,
                                         "bytes in a batch"};
inline constexpr Limit kMaxImportBytes = {"import-bytes", 256 << 20,
                                          "bytes in a scene file"};
inline constexpr Limit kMaxQueuedEdits = {"queued-edits", 1e6,
                                          "edits waiting for a session"};
inline constexpr Limit kMaxClockSteps = {"clock-steps", 36'000,
                                         "steps of a clock in one call"};
inline constexpr Limit kMaxFilters = {
    "filters", 64, "different filters that watch one session"};
// 0 means three quarters of what the machine or the container has.
inline constexpr Limit kMaxMemory = {"memory", 0, "bytes of memory"};

// All tenants share these, and each may have a quota of them.
inline constexpr Limit kMaxSessions = {"sessions", 100'000, "sessions"};
inline constexpr Limit kMaxViewers = {"viewers", 10'000,
                                      "streams other than Edit"};
inline constexpr Limit kMaxEditors = {"editors", 10'000, "Edit streams"};
inline constexpr Limit kMaxUploadBytes = {"upload-bytes", 1 << 30,
                                          "bytes in waiting uploads"};
inline constexpr Limit kMaxExportBytes = {"export-bytes", 2ULL << 30,
                                          "bytes in exports under way"};
inline constexpr Limit kMaxTotalBytes = {"total-bytes", 1ULL << 40,
                                         "bytes in all scenes"};
inline constexpr Limit kMaxTotalGeometryBytes = {
    "total-geometry-bytes", 1ULL << 40, "bytes of geometry in all scenes"};
inline constexpr Limit kMaxQuestions = {
    "questions", 1'000, "exports, questions and dry runs that wait or run"};
inline constexpr Limit kSharedLimits[] = {
    kMaxSessions,           kMaxViewers,     kMaxEditors,
    kMaxUploadBytes,        kMaxExportBytes, kMaxTotalBytes,
    kMaxTotalGeometryBytes, kMaxQuestions};

// Lowers the limits on geometry and exports that were not set, so that what
// they allow fits in `bytes` of memory.
void FitToMemory(double bytes, Limits& limits);

// Returns the limits on scenes, followed by all the limits in this file.
std::vector<Limit> AllLimits(const Schema& schema);

// Parses a number that is not negative, such as "500", "1e6" or "2G". K, M, G
// and T are powers of 1,024, and may be followed by "iB".
std::optional<double> ParseAmount(std::string_view text);

// Returns RESOURCE_EXHAUSTED, with the limit's name, if `amount` is past it.
absl::Status CheckLimit(const Limits& limits, const Limit& limit,
                        double amount);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_LIMITS_LIMITS_H_
