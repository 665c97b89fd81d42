#include "server/limits/limits.h"

#include <cmath>
#include <iterator>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "kernel/scene/usage.h"

namespace lintel::server {

std::vector<Limit> AllLimits(const Schema& schema) {
  std::vector<Limit> limits = SceneLimits(schema);
  limits.insert(limits.end(),
                {kMaxBatchEdits, kMaxBatchBytes, kMaxImportBytes,
                 kMaxQueuedEdits, kMaxClockSteps, kMaxFilters, kMaxMemory});
  limits.insert(limits.end(), std::begin(kSharedLimits),
                std::end(kSharedLimits));
  return limits;
}

// A mesh takes up to three times its size while it is being built.
void FitToMemory(double bytes, Limits& limits) {
  limits.LowerStandard(kMaxGeometryBytes, bytes / 4);
  limits.LowerStandard(kMaxTotalGeometryBytes, bytes / 3);
  limits.LowerStandard(kMaxExportBytes, bytes / 4);
}

std::optional<double> ParseAmount(std::string_view text) {
  double unit = 1;
  for (int power = 1; const std::string prefix : {"K", "M", "G", "T"}) {
    if (unit == 1 && (absl::ConsumeSuffix(&text, prefix + "iB") ||
                      absl::ConsumeSuffix(&text, prefix))) {
      unit = std::pow(1024, power);
    }
    ++power;
  }
  double number = 0;
  if (!absl::SimpleAtod(text, &number) || !(number >= 0)) return std::nullopt;
  return number * unit;
}

absl::Status CheckLimit(const Limits& limits, const Limit& limit,
                        double amount) {
  if (amount <= limits[limit]) return absl::OkStatus();
  return absl::ResourceExhaustedError("this goes past " +
                                      limits.Describe(limit));
}

}  // namespace lintel::server
