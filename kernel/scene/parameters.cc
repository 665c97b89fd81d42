#include "kernel/scene/parameters.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "kernel/scene/expression.h"
#include "kernel/scene/spelling.h"
#include "kernel/scene/validate.h"

namespace lintel {
namespace {

using Error = v1::EditError;
using MaybeError = std::optional<Error>;

constexpr size_t kMaxUnitBytes = 64;
// A value may pass its range by this much, since a slider that adds steps of
// 0.1 ends at 14.000000000000002.
constexpr double kRangeSlack = 1e-9;

std::string FieldOf(std::string_view name) {
  return absl::StrCat("parameters[", Echo(name), "]");
}

Error ErrorIn(std::string field, std::string reason,
              Error::Code code = Error::CODE_INVALID_VALUE) {
  Error error;
  error.set_code(code);
  error.set_field(std::move(field));
  error.set_reason(std::move(reason));
  return error;
}

template <typename Map>
std::vector<std::string_view> SortedKeys(const Map& map) {
  std::vector<std::string_view> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  std::ranges::sort(keys);
  return keys;
}

std::string HintOfName(std::string_view name, const v1::Parameters& known) {
  if (known.by_name().empty()) return "; the scene has no parameters";
  // A file may need a hint for each of its nodes, so a huge table gives none.
  constexpr size_t kMostBytesCompared = 1024;
  size_t bytes = 0;
  for (const auto& [each, parameter] : known.by_name()) {
    bytes += each.size();
    if (bytes > kMostBytesCompared) return "";
  }
  return DidYouMean(name, SortedKeys(known.by_name()));
}

// Checks all of a parameter that does not depend on its expression.
MaybeError CheckDefinition(std::string_view name,
                           const v1::Parameter& parameter) {
  if (!IsParameterName(name)) {
    return ErrorIn(
        FieldOf(name),
        absl::StrCat("must be named by 1 to ", kMaxParameterNameBytes,
                     " letters, digits and underscores, with no digit first, "
                     "and not pi, true or false"));
  }
  std::optional<Fault> fault = CheckNumbers(parameter);
  if (!parameter.has_value() && parameter.expression().empty()) {
    fault = {"value", "is required, unless there is an expression"};
  } else if (parameter.unit().size() > kMaxUnitBytes) {
    fault = {"unit", absl::StrCat("is over ", kMaxUnitBytes, " bytes long")};
  } else if (parameter.has_min() && parameter.has_max() &&
             parameter.min() > parameter.max()) {
    fault = {"min", absl::StrCat("must be at most max, ", parameter.max(),
                                 ", but is ", parameter.min())};
  }
  if (!fault) return std::nullopt;
  return ErrorIn(absl::StrCat(FieldOf(name), ".", fault->field), fault->reason);
}

MaybeError CheckRange(std::string_view name, const v1::Parameter& parameter) {
  const double value = parameter.value();
  const bool low = parameter.has_min() && value < parameter.min() - kRangeSlack;
  if (!low && !(parameter.has_max() && value > parameter.max() + kRangeSlack)) {
    return std::nullopt;
  }
  std::string reason = absl::StrFormat(
      "must be at %s %.15g, but is %.15g", low ? "least" : "most",
      low ? parameter.min() : parameter.max(), value);
  if (!parameter.expression().empty()) {
    absl::StrAppend(&reason, "; it is computed as \"",
                    Echo(parameter.expression()), "\"");
  }
  return ErrorIn(FieldOf(name), std::move(reason));
}

// Tells -0 from 0, so that undo is exact.
bool SameValue(const v1::Parameter& a, const v1::Parameter& b) {
  return std::bit_cast<uint64_t>(a.value()) ==
         std::bit_cast<uint64_t>(b.value());
}

const v1::Parameter* Find(const v1::Parameters& table, std::string_view name) {
  const auto found = table.by_name().find(name);
  return found != table.by_name().end() ? &found->second : nullptr;
}

// Computes each parameter after those that its expression names.
class Resolver {
 public:
  Resolver(v1::Parameters& parameters, const v1::Parameters& earlier)
      : parameters_(parameters), earlier_(earlier) {}

  // Does nothing if there is no such parameter: the expression that names it
  // then fails. The recursion is at most kMaxParameters deep.
  MaybeError Resolve(std::string_view name) {
    const auto found = parameters_.mutable_by_name()->find(name);
    if (found == parameters_.mutable_by_name()->end()) return std::nullopt;
    v1::Parameter& parameter = found->second;
    if (parameter.expression().empty()) return CheckRange(name, parameter);
    if (const auto [entry, is_new] = is_done_.try_emplace(name); !is_new) {
      return entry->second ? MaybeError() : CycleThrough(name);
    }
    chain_.push_back(name);
    const v1::Parameter* known = Find(earlier_, name);
    if (known != nullptr && known->expression() != parameter.expression()) {
      known = nullptr;
    }
    for (const std::string_view input : NamesIn(parameter.expression())) {
      if (MaybeError error = Resolve(input)) return error;
      if (HasChanged(input)) known = nullptr;
    }
    chain_.pop_back();
    is_done_[name] = true;
    const absl::StatusOr<double> value =
        known != nullptr ? known->value()
                         : ValueOf(parameter.expression(), parameters_);
    if (!value.ok()) {
      return ErrorOfExpression(FieldOf(name), "is computed as", value.status());
    }
    parameter.set_value(*value + 0.0);
    return CheckRange(name, parameter);
  }

 private:
  bool HasChanged(std::string_view name) const {
    const v1::Parameter* const before = Find(earlier_, name);
    const v1::Parameter* const now = Find(parameters_, name);
    return before == nullptr || now == nullptr || !SameValue(*before, *now);
  }

  Error CycleThrough(std::string_view name) const {
    const std::string cycle =
        absl::StrJoin(std::ranges::find(chain_, name), chain_.end(), " -> ");
    return ErrorIn(
        FieldOf(name),
        absl::StrCat("would depend on itself: ", Echo(cycle), " -> ", name),
        Error::CODE_CYCLE);
  }

  v1::Parameters& parameters_;
  const v1::Parameters& earlier_;

  // The computed parameters that have been begun.
  absl::flat_hash_map<std::string_view, bool> is_done_;
  // Those that are not done yet. Each waits for the next.
  std::vector<std::string_view> chain_;
};

bool SameButForValue(v1::Parameter a, const v1::Parameter& b) {
  a.set_value(b.value());
  return a.SerializeAsString() == b.SerializeAsString();
}

}  // namespace

MaybeError ResolveParameters(v1::Parameters& parameters,
                             const v1::Parameters& earlier) {
  if (std::cmp_greater(parameters.by_name().size(), kMaxParameters)) {
    return ErrorIn(
        "parameters",
        absl::StrCat("may have at most ", kMaxParameters, " entries, but has ",
                     parameters.by_name_size()),
        Error::CODE_LIMIT_EXCEEDED);
  }
  const std::vector<std::string_view> names = SortedKeys(parameters.by_name());
  for (const std::string_view name : names) {
    if (auto error = CheckDefinition(name, parameters.by_name().at(name))) {
      return error;
    }
  }
  Resolver resolver(parameters, earlier);
  for (const std::string_view name : names) {
    if (auto error = resolver.Resolve(name)) return error;
  }
  return std::nullopt;
}

MaybeError SetValues(const v1::Edit::SetParameters& request,
                     v1::Parameters& parameters) {
  for (const std::string_view name : SortedKeys(request.values())) {
    const auto found = parameters.mutable_by_name()->find(name);
    if (found == parameters.mutable_by_name()->end()) {
      return ErrorIn(FieldOf(name),
                     "does not exist" + HintOfName(name, parameters),
                     Error::CODE_UNKNOWN_ID);
    }
    v1::Parameter& parameter = found->second;
    if (!parameter.expression().empty()) {
      return ErrorIn(FieldOf(name),
                     absl::StrCat("cannot be set: it is computed as \"",
                                  Echo(parameter.expression()), "\""),
                     Error::CODE_NOT_OWNER);
    }
    parameter.set_value(request.values().at(name));
  }
  return std::nullopt;
}

std::vector<std::string> NamesOfChanged(const v1::Parameters& before,
                                        const v1::Parameters& after) {
  std::vector<std::string> names;
  for (const auto& [name, parameter] : before.by_name()) {
    const auto now = after.by_name().find(name);
    if (now == after.by_name().end() || !SameValue(parameter, now->second)) {
      names.push_back(name);
    }
  }
  for (const auto& [name, parameter] : after.by_name()) {
    if (!before.by_name().contains(name)) names.push_back(name);
  }
  return names;
}

v1::Edit EditBetween(const v1::Parameters& from, const v1::Parameters& to) {
  v1::Edit::Configure configure;
  v1::Edit edit;
  auto& values = *edit.mutable_set_parameters()->mutable_values();
  for (const std::string_view name : SortedKeys(from.by_name())) {
    if (!to.by_name().contains(name)) configure.add_remove_parameters(name);
  }
  for (const auto& [name, wanted] : to.by_name()) {
    const auto old = from.by_name().find(name);
    if (old == from.by_name().end() || !SameButForValue(old->second, wanted)) {
      (*configure.mutable_resources()->mutable_parameters())[name] = wanted;
    } else if (wanted.expression().empty() && !SameValue(old->second, wanted)) {
      values[name] = wanted.value();
    }
  }
  if (configure.ByteSizeLong() == 0) return edit;
  for (const auto& [name, value] : values) {
    (*configure.mutable_resources()->mutable_parameters())[name] =
        to.by_name().at(name);
  }
  *edit.mutable_configure() = std::move(configure);
  return edit;
}

absl::StatusOr<double> ValueOf(const std::string& expression,
                               const v1::Parameters& parameters) {
  const absl::StatusOr<double> value = Evaluate(expression, parameters);
  if (value.ok() && std::abs(*value) <= kLargestNumber) return *value;
  std::string reason = absl::StrCat("\"", Echo(expression), "\", which ");
  const std::string_view message = value.status().message();
  if (value.ok()) {
    absl::StrAppend(&reason, "gives ", *value,
                    "; it must be finite, and within ±", kLargestNumber);
    return absl::OutOfRangeError(reason);
  }
  if (absl::IsNotFound(value.status())) {
    absl::StrAppend(&reason, "needs a parameter \"", message, "\"",
                    HintOfName(message, parameters));
    return absl::NotFoundError(reason);
  }
  return absl::InvalidArgumentError(absl::StrCat(reason, message));
}

Error ErrorOfExpression(std::string field, std::string_view verb,
                        const absl::Status& failure) {
  return ErrorIn(std::move(field), absl::StrCat(verb, " ", failure.message()),
                 absl::IsNotFound(failure) ? Error::CODE_UNKNOWN_ID
                                           : Error::CODE_INVALID_VALUE);
}

std::string Echo(std::string_view text) {
  constexpr size_t kLongest = 200;
  return absl::StrCat(absl::CHexEscape(text.substr(0, kLongest)),
                      text.size() > kLongest ? "..." : "");
}

}  // namespace lintel
