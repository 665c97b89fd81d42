#include "formats/ifc/model/step_file.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace lintel::ifc {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

// True if `text` begins with the end of a line, and then as an entity does.
bool BeginsLineOfEntity(std::string_view text) {
  absl::ConsumePrefix(&text, "\r");
  if (!absl::ConsumePrefix(&text, "\n#")) return false;
  const size_t after = text.find_first_not_of("0123456789 ");
  return after != kNowhere && after > 0 && text[after] == '=';
}

// Returns the place of the semicolon that ends the first statement of `text`,
// or kNowhere. Most statements have no string and no comment, and take three
// calls of memchr. A string never runs on into the next entity, so a stray
// apostrophe spoils only its own.
size_t EndOfStatement(std::string_view text) {
  size_t end = text.find(';');
  size_t quote = 0;
  for (size_t at = 0; end != kNowhere;) {
    if (quote <= at) quote = std::min(text.substr(0, end).find('\'', at), end);
    const size_t comment = text.substr(0, quote).find("/*", at);
    if (comment == kNowhere && quote == end) break;
    const std::string_view closer = comment != kNowhere ? "*/" : "'";
    at = text.find(closer, std::min(comment, quote) + closer.size());
    for (; end < at; end = text.find(';', end + 1)) {
      if (comment == kNowhere && BeginsLineOfEntity(text.substr(end + 1))) {
        return end;
      }
    }
    at += closer.size();
  }
  return end;
}

std::string_view LeadingName(std::string_view text) {
  const auto is_letter = [](char c) {
    return absl::ascii_isalnum(c) || c == '_';
  };
  return {text.begin(), std::ranges::find_if_not(text, is_letter)};
}

absl::Status CheckSchema(std::string_view statement) {
  if (absl::StrContainsIgnoreCase(statement, "'IFC")) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("the file is STEP, but not IFC: it has ",
                   absl::CHexEscape(statement.substr(0, 80))));
}

}  // namespace

std::string_view SkipBlanks(std::string_view text) {
  while (!text.empty()) {
    if (static_cast<uint8_t>(text.front()) <= ' ') {
      text.remove_prefix(1);
    } else if (text.starts_with("/*")) {
      const size_t end = text.find("*/", 2);
      text.remove_prefix(end == kNowhere ? text.size() : end + 2);
    } else {
      break;
    }
  }
  return text;
}

bool StepFile::Begins(std::string_view text) {
  return absl::StartsWithIgnoreCase(SkipBlanks(text), "ISO-10303-21");
}

absl::StatusOr<StepFile> StepFile::Index(std::string_view text) {
  if (text.size() > kMaxBytes) {
    return absl::ResourceExhaustedError(
        "the IFC file is over the limit of 1 GiB");
  }
  StepFile file(text);
  // An entity takes 50 to 70 bytes on average.
  file.entries_.reserve(text.size() / 48);
  for (text = SkipBlanks(text); file.cut_off_; text = SkipBlanks(text)) {
    const size_t end = EndOfStatement(text);
    if (end == kNowhere) break;
    const std::string_view statement = text.substr(0, end);
    text.remove_prefix(end + 1);
    if (statement.starts_with('#')) {
      file.AddEntity(statement);
    } else if (absl::StartsWithIgnoreCase(statement, "FILE_SCHEMA")) {
      if (absl::Status status = CheckSchema(statement); !status.ok()) {
        return status;
      }
    } else if (!file.entries_.empty()) {
      file.cut_off_ = !absl::StartsWithIgnoreCase(statement, "END-ISO");
      if (file.cut_off_ && !absl::StartsWithIgnoreCase(statement, "ENDSEC") &&
          !absl::StartsWithIgnoreCase(statement, "DATA") &&
          !statement.empty()) {
        file.AddFault("is followed by text that is no entity");
      }
    }
  }
  if (file.entries_.empty()) {
    return absl::InvalidArgumentError(
        "the IFC file has no entities; it may have been cut off");
  }
  return file;
}

std::string_view StepFile::NameOf(const Entry& entry) const {
  return LeadingName(TextOf(entry));
}

uint32_t StepFile::FarPlaceOf(Ref ref) const {
  const auto found = far_places_.find(ref);
  return found == far_places_.end() ? 0 : found->second;
}

void StepFile::AddEntity(std::string_view statement) {
  Ref ref;
  const char* const end = statement.data() + statement.size();
  std::string_view rest = SkipBlanks(
      {std::from_chars(statement.data() + 1, end, ref.number).ptr, end});
  if (!ref || !absl::ConsumePrefix(&rest, "=")) {
    return AddFault("is followed by an entity with no valid number");
  }
  const bool is_near = ref.number < text_.size() / 8;
  if (is_near && ref.number >= near_places_.size()) {
    near_places_.resize(std::min(size_t{2} * ref.number, text_.size() / 8));
  }
  uint32_t& place = is_near ? near_places_[ref.number] : far_places_[ref];
  if (place != 0) {
    return AddFault(absl::StrCat("is followed by a second #", ref.number));
  }
  place = entries_.size() + 1;
  rest = SkipBlanks(rest);
  entries_.push_back({TypeIdOf(LeadingName(rest)), ref,
                      static_cast<uint32_t>(rest.data() - text_.data()),
                      static_cast<uint32_t>(rest.size())});
}

void StepFile::AddFault(std::string_view fault) {
  constexpr size_t kMostFaults = 20;
  if (faults_.size() == kMostFaults) return;
  faults_.push_back(absl::StrCat(
      entries_.empty() ? "the header"
                       : absl::StrCat("#", entries_.back().ref.number),
      " ", fault, ", which was skipped"));
}

}  // namespace lintel::ifc
