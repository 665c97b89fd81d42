#include "formats/ifc/model/text.h"

#include <utf8_validity.h>
#include <xxhash.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <cstdint>

#include "absl/numeric/int128.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"

namespace lintel::ifc {
namespace {

using boost::locale::conv::utf_to_utf;

constexpr std::string_view kDigits =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$";
constexpr size_t kGlobalIdLength = 22;

void AppendCode(char32_t code, std::string& out) {
  out += utf_to_utf<char>(std::u32string(1, code));
}

// Takes groups of `digits` hexadecimal digits from `rest`, as code units.
template <typename Text>
Text TakeUnits(size_t digits, size_t most, std::string_view& rest) {
  Text units;
  for (uint32_t unit = 0; units.size() < most && rest.size() >= digits &&
                          absl::SimpleHexAtoi(rest.substr(0, digits), &unit);
       rest.remove_prefix(digits)) {
    units.push_back(unit);
  }
  return units;
}

// Takes one escape from `rest`, or returns false if it starts with none. A path
// such as C:\Plans is often written with bare backslashes.
bool TakeEscape(std::string_view& rest, std::string& out) {
  if (absl::ConsumePrefix(&rest, R"(\X2\)")) {
    out += utf_to_utf<char>(TakeUnits<std::u16string>(4, rest.size(), rest));
  } else if (absl::ConsumePrefix(&rest, R"(\X4\)")) {
    out += utf_to_utf<char>(TakeUnits<std::u32string>(8, rest.size(), rest));
  } else if (absl::ConsumePrefix(&rest, R"(\X\)")) {
    out += utf_to_utf<char>(TakeUnits<std::u32string>(2, 1, rest));
  } else if (rest.size() > 3 && rest.starts_with(R"(\S\)")) {
    AppendCode(static_cast<uint8_t>(rest[3]) | 0x80, out);
    rest.remove_prefix(rest.substr(3).starts_with("''") ? 5 : 4);
  } else {
    return absl::ConsumePrefix(&rest, R"(\X0\)") ||
           absl::ConsumePrefix(&rest, R"(\PA\)");
  }
  return true;
}

}  // namespace

void AppendString(std::string_view utf8, size_t most, std::string& out) {
  std::u32string codes =
      utf_to_utf<char32_t>(utf8.data(), utf8.data() + utf8.size());
  codes.resize(std::min(codes.size(), most));
  out += '\'';
  for (const uint32_t code : codes) {
    if (code > 0xFFFF) {
      absl::StrAppendFormat(&out, R"(\X4\%08X\X0\)", code);
    } else if (code < ' ' || code > '~') {
      absl::StrAppendFormat(&out, R"(\X2\%04X\X0\)", code == 0 ? ' ' : code);
    } else {
      out.append(code == '\'' || code == '\\' ? 2 : 1, static_cast<char>(code));
    }
  }
  out += '\'';
}

std::string DecodeString(std::string_view quoted) {
  const auto is_plain = [](char c) {
    return c >= ' ' && c <= '~' && c != '\\' && c != '\'';
  };
  if (std::ranges::all_of(quoted, is_plain)) return std::string(quoted);
  // A line may be broken anywhere, even within an escape.
  std::string joined(quoted);
  std::erase_if(joined, [](char c) { return c == '\n' || c == '\r'; });
  const bool is_utf8 = utf8_range::IsStructurallyValid(joined);
  std::string text;
  for (std::string_view rest = joined; !rest.empty();) {
    const char next = rest.front();
    if (next == '\\' && TakeEscape(rest, text)) continue;
    const bool doubled = rest.starts_with("''") || rest.starts_with(R"(\\)");
    rest.remove_prefix(doubled ? 2 : 1);
    is_utf8 ? text.push_back(next)
            : AppendCode(static_cast<uint8_t>(next), text);
  }
  // An escape may have taken the first byte of a longer character.
  return utf_to_utf<char>(text);
}

bool IsGlobalId(std::string_view text) {
  return text.size() == kGlobalIdLength && text[0] <= '3' &&
         text.find_first_not_of(kDigits) == std::string_view::npos &&
         text[0] != '$';
}

// The id is a UUID of version 8.
std::string GlobalIdOf(std::string_view name) {
  const XXH128_hash_t hash = XXH3_128bits(name.data(), name.size());
  absl::uint128 uuid =
      absl::MakeUint128((hash.high64 & ~uint64_t{0xF000}) | 0x8000,
                        hash.low64 >> 2 | uint64_t{1} << 63);
  std::string text(kGlobalIdLength, '0');
  for (size_t i = kGlobalIdLength; i > 0; --i, uuid >>= 6) {
    text[i - 1] = kDigits[absl::Uint128Low64(uuid) & 63];
  }
  return text;
}

}  // namespace lintel::ifc
