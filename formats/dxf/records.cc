#include "formats/dxf/records.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "formats/json/text.h"
#include "wire/status_macros.h"

namespace lintel::dxf {
namespace {

constexpr std::string_view kBinarySentinel("AutoCAD Binary DXF\r\n\x1a\0", 22);
constexpr size_t kMostTags = 30'000'000;

enum class Type { kText, kChunk, kDouble, kInt8, kInt16, kInt32, kInt64 };

Type TypeOfCode(int code) {
  // Each type holds from its code up to the next one's.
  using enum Type;
  constexpr std::pair<int, Type> kRanges[] = {
      {10, kDouble},   {60, kInt16},   {90, kInt32},   {100, kText},
      {110, kDouble},  {160, kInt64},  {170, kInt16},  {210, kDouble},
      {270, kInt16},   {290, kInt8},   {300, kText},   {310, kChunk},
      {320, kText},    {370, kInt16},  {390, kText},   {400, kInt16},
      {410, kText},    {420, kInt32},  {430, kText},   {440, kInt32},
      {460, kDouble},  {470, kText},   {1004, kChunk}, {1005, kText},
      {1010, kDouble}, {1060, kInt16}, {1071, kInt32}};
  const auto* const next =
      std::ranges::upper_bound(kRanges, code, {}, &std::pair<int, Type>::first);
  return next == kRanges ? kText : next[-1].second;
}

// Takes one line from `rest`, whichever way it ends.
std::string_view TakeLine(std::string_view& rest) {
  const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
  rest.remove_prefix(line.size());
  // A file that was converted twice has more than one carriage return.
  if (!absl::ConsumePrefix(&rest, "\r\r\n") &&
      !absl::ConsumePrefix(&rest, "\r\n")) {
    rest.remove_prefix(std::min<size_t>(rest.size(), 1));
  }
  return line;
}

bool TakeTextTag(std::string_view& rest, Tag& tag) {
  if (!absl::SimpleAtoi(TakeLine(rest), &tag.code)) return false;
  tag.text = absl::StripAsciiWhitespace(TakeLine(rest));
  if (TypeOfCode(tag.code) <= Type::kChunk ||
      absl::SimpleAtod(tag.text, &tag.number)) {
    return true;
  }
  // Some programs write their country's decimal comma, or nothing for a zero.
  return tag.text.empty() ||
         absl::SimpleAtod(absl::StrReplaceAll(tag.text, {{",", "."}}),
                          &tag.number);
}

template <typename Stored, typename Value>
bool Take(std::string_view& rest, Value& value) {
  Stored stored;
  if (rest.size() < sizeof stored) return false;
  rest.copy(reinterpret_cast<char*>(&stored), sizeof stored);
  rest.remove_prefix(sizeof stored);
  value = stored;
  return true;
}

// Before AutoCAD 13, a code takes one byte unless that is 255.
bool TakeBinaryTag(bool short_codes, std::string_view& rest, Tag& tag) {
  if (short_codes && !Take<uint8_t>(rest, tag.code)) return false;
  if ((!short_codes || tag.code == 255) && !Take<int16_t>(rest, tag.code)) {
    return false;
  }
  size_t size = 0;
  switch (TypeOfCode(tag.code)) {
    case Type::kDouble:
      return Take<double>(rest, tag.number);
    case Type::kInt8:
      return Take<uint8_t>(rest, tag.number);
    case Type::kInt16:
      return Take<int16_t>(rest, tag.number);
    case Type::kInt32:
      return Take<int32_t>(rest, tag.number);
    case Type::kInt64:
      return Take<int64_t>(rest, tag.number);
    case Type::kChunk:
      if (!Take<uint8_t>(rest, size)) return false;
      break;
    case Type::kText:
      tag.text = rest.substr(0, rest.find('\0'));
      size = tag.text.size() + 1;
  }
  if (size > rest.size()) return false;
  rest.remove_prefix(size);
  return true;
}

absl::StatusOr<std::vector<Tag>> TagsOf(std::string_view file) {
  std::string_view rest = file;
  const bool is_binary = absl::ConsumePrefix(&rest, kBinarySentinel);
  const bool short_codes = is_binary && rest.size() > 1 && rest[1] != 0;
  if (!is_binary) rest = absl::StripAsciiWhitespace(rest);
  std::vector<Tag> tags;
  while (!rest.empty() &&
         (tags.empty() || tags.back().code != 0 || tags.back().text != "EOF")) {
    if (tags.size() == kMostTags) {
      return absl::OutOfRangeError(
          "a DXF file may have at most 30 million groups");
    }
    const size_t offset = rest.data() - file.data();
    Tag& tag = tags.emplace_back();
    if (is_binary ? TakeBinaryTag(short_codes, rest, tag)
                  : TakeTextTag(rest, tag)) {
      continue;
    }
    return absl::InvalidArgumentError(
        absl::StrCat("the DXF file is damaged or cut off: the group at ",
                     is_binary ? absl::StrCat("byte ", offset)
                               : absl::StrCat("line ", 2 * tags.size() - 1),
                     " cannot be read"));
  }
  return tags;
}

// Replaces each "\U+XXXX" with its character.
std::string WithoutEscapes(std::string_view text) {
  std::string plain;
  for (int32_t character = 0; !text.empty();) {
    if (text.size() >= 7 && text.starts_with("\\U+") &&
        absl::SimpleHexAtoi(text.substr(3, 4), &character)) {
      icu::UnicodeString(character).toUTF8String(plain);
      text.remove_prefix(7);
    } else {
      plain += text.front();
      text.remove_prefix(1);
    }
  }
  return plain;
}

}  // namespace

std::string_view Record::Text(int code) const {
  const auto* const found = std::ranges::find(tags, code, &Tag::code);
  return found != tags.end() ? found->text : "";
}

double Record::Number(int code, double absent) const {
  const auto* const found = std::ranges::find(tags, code, &Tag::code);
  return found != tags.end() ? found->number : absent;
}

absl::StatusOr<Records> Records::Read(std::string_view file) {
  Records read;
  ASSIGN_OR_RETURN(read.tags_, TagsOf(file));
  for (const Tag& tag : read.tags_) {
    if (tag.code == 0) {
      read.records_.push_back({tag.text, {&tag + 1, 0}});
    } else if (!read.records_.empty()) {
      absl::Span<const Tag>& tags = read.records_.back().tags;
      tags = {tags.data(), tags.size() + 1};
    }
  }
  const absl::Span<const Record> entities = read.Section("ENTITIES");
  if (entities.data() == nullptr ||
      entities.end() == read.records_.data() + read.records_.size()) {
    return absl::InvalidArgumentError(
        "the DXF file is cut off: its entities do not end");
  }
  std::string_view page = read.Variable("$DWGCODEPAGE").text;
  if (read.Variable("$ACADVER").text < "AC1021") {
    const bool is_named = absl::ConsumePrefix(&page, "ANSI_") ||
                          absl::ConsumePrefix(&page, "ansi_");
    read.encoding_ =
        absl::StrCat("windows-", is_named ? page.substr(0, 4) : "1252");
  }
  return read;
}

absl::Span<const Record> Records::Section(std::string_view name) const {
  const auto start = std::ranges::find_if(records_, [&](const Record& record) {
    return record.type == "SECTION" && record.Text(2) == name;
  });
  if (start == records_.end()) return {};
  const auto end =
      std::ranges::find(start, records_.end(), "ENDSEC", &Record::type);
  return {std::to_address(start) + 1, static_cast<size_t>(end - start - 1)};
}

Tag Records::Variable(std::string_view name) const {
  const absl::Span<const Tag> header =
      records_.empty() ? absl::Span<const Tag>() : records_[0].tags;
  for (size_t i = 1; i < header.size(); ++i) {
    if (header[i - 1].code == 9 && header[i - 1].text == name) return header[i];
  }
  return {};
}

// Many programs write UTF-8, whatever code page they state.
std::string Records::Decoded(std::string_view text) const {
  if (AsUtf8(text) == text) return WithoutEscapes(text);
  return WithoutEscapes(
      icu::UnicodeString(text.data(), text.size(), encoding_.c_str())
          .toUTF8String<std::string>());
}

bool LooksLikeDxf(std::string_view file) {
  if (file.starts_with(kBinarySentinel)) return true;
  constexpr int kComment = 999;
  file = absl::StripLeadingAsciiWhitespace(file.substr(0, 1 << 16));
  Tag tag = {kComment};
  while (tag.code == kComment) {
    if (!TakeTextTag(file, tag)) return false;
  }
  return tag.code == 0 && tag.text == "SECTION";
}

}  // namespace lintel::dxf
