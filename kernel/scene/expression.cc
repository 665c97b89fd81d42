#include "kernel/scene/expression.h"

#include <muParserBase.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <numbers>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace lintel {
namespace {

constexpr char kNameCharacters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
constexpr std::string_view kSigns = "+-*/^<>=!&|?:(),.";

constexpr std::pair<std::string_view, double> kConstants[] = {
    {"pi", std::numbers::pi}, {"true", 1}, {"false", 0}};

// A number this close to a whole one counts as whole. Otherwise floor(0.6 /
// 0.2) would be 2, because that quotient is 2.9999999999999996.
constexpr double kWholeSlack = 1e-9;

double Floor(double x) { return std::floor(x + kWholeSlack); }

constexpr std::pair<const char*, double (*)(double)> kUnaryFunctions[] = {
    {"abs", [](double x) { return std::abs(x); }},
    {"sqrt", [](double x) { return std::sqrt(x); }},
    {"exp", [](double x) { return std::exp(x); }},
    {"ln", [](double x) { return std::log(x); }},
    {"floor", Floor},
    {"ceil", [](double x) { return -Floor(-x); }},
    {"round", [](double x) { return std::round(x); }},
    {"sin", [](double x) { return std::sin(x); }},
    {"cos", [](double x) { return std::cos(x); }},
    {"tan", [](double x) { return std::tan(x); }},
    {"asin", [](double x) { return std::asin(x); }},
    {"acos", [](double x) { return std::acos(x); }},
    {"atan", [](double x) { return std::atan(x); }},
    {"radians", [](double x) { return x / 180 * std::numbers::pi; }},
    {"degrees", [](double x) { return x / std::numbers::pi * 180; }}};

constexpr std::pair<const char*, double (*)(double, double)>
    kBinaryFunctions[] = {
        {"atan2", [](double y, double x) { return std::atan2(y, x); }},
        {"hypot", [](double x, double y) { return std::hypot(x, y); }},
        {"mod", [](double x, double y) { return x - y * Floor(x / y); }}};

// Returns the least of the values if kSign is 1, and the greatest if it is -1.
// A NaN among them is the result, so that min and max never hide one.
template <int kSign>
double Extreme(const double* values, int count) {
  double extreme = NAN;
  for (int i = 0; i < count; ++i) {
    if (std::isnan(values[i])) return values[i];
    if (i == 0 || kSign * values[i] < kSign * extreme) extreme = values[i];
  }
  return extreme;
}

double Clamp(double x, double low, double high) {
  return low <= high ? std::clamp(x, low, high) : NAN;
}

bool IsNameCharacter(char c) { return absl::ascii_isalnum(c) || c == '_'; }

bool IsConstant(std::string_view name) {
  return std::ranges::any_of(
      kConstants, [&](const auto& constant) { return constant.first == name; });
}

// The parameters of the evaluation that this thread is running. muparser gives
// a reader of values no context of its own.
thread_local const v1::Parameters* current_parameters = nullptr;

// Reads a number or a parameter at the start of `text`, as muparser's callback.
// Parameters are values to the parser, so it has no variables to assign to.
int ReadValue(const char* text, int* position, double* value) {
  if (absl::ascii_isdigit(*text) || *text == '.') {
    const auto [end, error] =
        std::from_chars(text, text + std::strlen(text), *value);
    if (error != std::errc()) return 0;
    *position += end - text;
    return 1;
  }
  const std::string_view name(text, std::strspn(text, kNameCharacters));
  const auto found = current_parameters->by_name().find(name);
  if (found == current_parameters->by_name().end()) return 0;
  *position += name.size();
  *value = found->second.value();
  return 1;
}

// muparser with only the functions above. Its standard set has rnd(), for one.
class ExpressionParser final : public mu::ParserBase {
 public:
  ExpressionParser() {
    AddValIdent(ReadValue);
    // The optimiser reorders arithmetic, which changes how results round.
    EnableOptimizer(false);
    Init();
  }

 private:
  void InitCharSets() override {
    DefineNameChars(kNameCharacters);
    DefineOprtChars("+-*/^<>=!&|?");
    DefineInfixOprtChars("+-!");
  }
  void InitFun() override {
    for (const auto& [name, call] : kUnaryFunctions) DefineFun(name, call);
    for (const auto& [name, call] : kBinaryFunctions) DefineFun(name, call);
    DefineFun("min", &Extreme<1>);
    DefineFun("max", &Extreme<-1>);
    DefineFun("clamp", &Clamp);
  }
  void InitConst() override {
    for (const auto& [name, value] : kConstants) {
      DefineConst(std::string(name), value);
    }
  }
  void InitOprt() override {
    DefineInfixOprt("+", [](double x) { return x; });
    DefineInfixOprt("-", [](double x) { return -x; });
    DefineInfixOprt("!", [](double x) { return x == 0 ? 1.0 : 0.0; });
  }
};

absl::Status Unreadable(std::string_view why) {
  return absl::InvalidArgumentError(absl::StrCat("cannot be read: ", why));
}

absl::Status CheckText(std::string_view expression) {
  if (expression.size() > kMaxExpressionBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("is over ", kMaxExpressionBytes, " bytes long"));
  }
  for (const char& c : expression) {
    if (!IsNameCharacter(c) && !absl::ascii_isspace(c) &&
        !absl::StrContains(kSigns, c)) {
      return Unreadable(
          absl::StrCat("Unexpected character \"", absl::CHexEscape({&c, 1}),
                       "\" at position ", &c - expression.data()));
    }
  }
  return absl::OkStatus();
}

// Turns "sqrt (2)" into "sqrt( 2)". muparser knows a function only by a
// parenthesis straight after its name.
std::string WithCallsClosedUp(std::string_view expression) {
  std::string text(expression);
  for (size_t i = text.size(); i-- > 1;) {
    if (text[i] == '(' && absl::ascii_isspace(text[i - 1])) {
      std::swap(text[i], text[i - 1]);
    }
  }
  return text;
}

}  // namespace

bool IsParameterName(std::string_view name) {
  return !name.empty() && name.size() <= kMaxParameterNameBytes &&
         !absl::ascii_isdigit(name.front()) &&
         std::ranges::all_of(name, IsNameCharacter) && !IsConstant(name);
}

std::vector<std::string_view> NamesIn(std::string_view expression) {
  std::vector<std::string_view> names;
  for (std::string_view rest = expression; !rest.empty();) {
    // A dot is part of the word, so that the "e5" of "1.e5" is no name.
    const auto end = std::ranges::find_if(
        rest, [](char c) { return !IsNameCharacter(c) && c != '.'; });
    const std::string_view word(rest.begin(), end);
    rest.remove_prefix(std::max<size_t>(word.size(), 1));
    if (IsParameterName(word) &&
        !absl::StripLeadingAsciiWhitespace(rest).starts_with('(')) {
      names.push_back(word);
    }
  }
  return names;
}

absl::StatusOr<double> Evaluate(std::string_view expression,
                                const v1::Parameters& parameters) {
  // The commonest expression is only a name, which needs no parser.
  if (const auto found = parameters.by_name().find(expression);
      found != parameters.by_name().end()) {
    return found->second.value();
  }
  if (absl::Status status = CheckText(expression); !status.ok()) return status;
  for (const std::string_view name : NamesIn(expression)) {
    if (!parameters.by_name().contains(name)) return absl::NotFoundError(name);
  }
  thread_local ExpressionParser parser;
  current_parameters = &parameters;
  try {
    parser.SetExpr(WithCallsClosedUp(expression));
    const double value = parser.Eval();
    if (parser.GetNumResults() == 1) return value;
    return Unreadable("It has several values; a decimal is written as 1.5");
  } catch (const mu::ParserError& error) {
    // muparser has no other message for a sign with nothing after it.
    return Unreadable(error.GetCode() == mu::ecINTERNAL_ERROR
                          ? "An operator lacks its value"
                          : error.GetMsg());
  }
}

}  // namespace lintel
