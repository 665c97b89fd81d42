#include "formats/ifc/model/step_reader.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "formats/ifc/model/text.h"

namespace lintel::ifc {

AttributeParser::AttributeParser(std::string_view text) : rest_(text) {
  rest_.remove_prefix(std::min(rest_.find('('), rest_.size()));
  Expect('(');
}

void AttributeParser::Take(double& number) {
  const bool wrapped = !TakeTypeName().empty();
  Accept('+');
  const auto [end, error] =
      std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
  failed_ |= error != std::errc() || !std::isfinite(number);
  rest_.remove_prefix(end - rest_.data());
  if (wrapped) Expect(')');
}

// Some programs write a whole number with a point.
void AttributeParser::Take(int64_t& number) {
  constexpr double kLargest = 1e15;
  double real = 0;
  Take(real);
  failed_ |= std::abs(real) > kLargest;
  if (!failed_) number = static_cast<int64_t>(real);
}

void AttributeParser::Take(bool& flag) {
  Enum word;
  Take(word);
  flag = word.word.starts_with('T') || word.word.starts_with('t');
}

void AttributeParser::Take(Ref& ref) {
  Expect('#');
  const auto [end, error] =
      std::from_chars(rest_.data(), rest_.data() + rest_.size(), ref.number);
  failed_ |= error != std::errc();
  rest_.remove_prefix(end - rest_.data());
}

void AttributeParser::Take(Enum& word) {
  Expect('.');
  word.word = rest_.substr(0, rest_.find('.'));
  rest_.remove_prefix(word.word.size());
  Expect('.');
  failed_ |= !std::ranges::all_of(
      word.word, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
}

void AttributeParser::Take(Vec2& point) {
  Vec3 whole;
  Take(whole);
  point = {whole.x, whole.y};
}

void AttributeParser::Take(Vec3& point) {
  Expect('(');
  for (double* coordinate : {&point.x, &point.y, &point.z}) {
    if (!failed_ && !AtEnd()) TakeUnlessUnset(*coordinate);
  }
  Expect(')');
}

void AttributeParser::Take(Label& text) { text = DecodeString(TakeQuoted()); }

void AttributeParser::Take(Select& select) {
  select.type = TakeTypeName();
  TakeBare(select);
  if (!select.type.empty()) Expect(')');
}

// A list gives whole numbers, or the numbers of the entities that it refers to.
// Any other list, and binary data, give no value.
void AttributeParser::TakeBare(Select& select) {
  const char next = Peek();
  if (next == '#') {
    Take(select.value.emplace<Ref>());
  } else if (next == '\'') {
    Take(select.value.emplace<std::string>());
  } else if (next == '.') {
    Take(select.value.emplace<Enum>());
  } else if (absl::ascii_isdigit(next) || next == '-' || next == '+') {
    Take(select.value.emplace<double>());
  } else if (AttributeParser trial = *this; trial.Accept('(')) {
    std::vector<int64_t> numbers;
    while (!trial.failed_ && !trial.AtEnd()) {
      trial.Accept('#');
      trial.TakeUnlessUnset(numbers.emplace_back());
    }
    if (!trial.failed_) select.value = std::move(numbers);
    Skip();
  } else {
    Skip();
  }
}

std::string_view AttributeParser::TakeQuoted() {
  Expect('\'');
  size_t end = rest_.find('\'');
  while (end < rest_.size() && rest_.substr(end).starts_with("''")) {
    end = rest_.find('\'', end + 2);
  }
  const std::string_view quoted = rest_.substr(0, end);
  rest_.remove_prefix(quoted.size());
  Expect('\'');
  return quoted;
}

std::string_view AttributeParser::TakeTypeName() {
  if (!absl::ascii_isalpha(Peek())) return {};
  const std::string_view name = {rest_.begin(),
                                 std::ranges::find_if_not(rest_, [](char c) {
                                   return absl::ascii_isalnum(c) || c == '_';
                                 })};
  rest_.remove_prefix(name.size());
  Expect('(');
  return name;
}

void AttributeParser::Skip() {
  for (size_t depth = 0; !failed_;) {
    const char next = Peek();
    if (depth == 0 && (next == ',' || next == ')')) return;
    if (next == '\0') {
      failed_ = true;
    } else if (next == '\'') {
      TakeQuoted();
    } else {
      if (next == '(') ++depth;
      if (next == ')') --depth;
      rest_.remove_prefix(1);
    }
  }
}

StepReader::Nested::Nested(StepReader& reader, Ref ref) : reader_(reader) {
  if (++reader.depth_ <= kMaxDepth) return;
  reader.Fail(ref, absl::StrCat("refers to itself, or lies within over ",
                                kMaxDepth, " others"));
}

void StepReader::Fail(Ref ref, std::string_view fault) {
  if (!ok()) return;
  constexpr size_t kLongestName = 60;
  const StepFile::Entry* const entry = file_.Find(ref);
  fault_ = absl::StrCat("#", ref.number, " ");
  if (entry != nullptr) {
    absl::StrAppend(&fault_, file_.NameOf(*entry).substr(0, kLongestName), " ");
  }
  fault_ += fault;
}

void StepReader::FailAsNo(Ref ref, std::string_view what) {
  Fail(ref, absl::StrCat("is no ", what));
}

void StepReader::FailAtAttribute(Ref ref, int attribute) {
  Fail(ref,
       absl::StrCat("has an attribute ", attribute, " that cannot be read"));
}

bool StepReader::Spend(size_t units) {
  constexpr size_t kAllowance = 20'000'000;
  spent_ += units;
  if (spent_ > kAllowance + 8 * file_.size()) {
    Fail(last_, "is part of a shape that is too intricate to build");
  }
  return ok();
}

const StepFile::Entry* StepReader::Find(Ref ref) {
  if (!ok()) return nullptr;
  const StepFile::Entry* const entry = file_.Find(ref);
  if (!ref) {
    Fail(last_, "lacks an attribute that it needs");
  } else if (entry == nullptr) {
    Fail(ref, "is referred to, but is not in the file");
  }
  return entry;
}

}  // namespace lintel::ifc
