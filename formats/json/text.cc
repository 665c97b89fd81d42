#include "formats/json/text.h"

#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"

namespace lintel {
namespace {

// Returns ICU's name for the encoding of `bytes` if that is UTF-16 or UTF-32,
// and null otherwise. ICU's guesses at legacy code pages are not used, since a
// wrong one would change names without a warning.
const char* WideEncodingOf(std::string_view bytes) {
  constexpr size_t kSampleBytes = 64;
  constexpr int kLeastConfidence = 50;
  UErrorCode error = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&error));
  bytes = bytes.substr(0, kSampleBytes);
  ucsdet_setText(detector.getAlias(), bytes.data(), bytes.size(), &error);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &error);
  if (match == nullptr) return nullptr;
  const char* const name = ucsdet_getName(match, &error);
  const bool wide =
      absl::StartsWith(name, "UTF-16") || absl::StartsWith(name, "UTF-32");
  const bool sure = ucsdet_getConfidence(match, &error) >= kLeastConfidence;
  return wide && sure ? name : nullptr;
}

}  // namespace

std::string DecodeText(std::string bytes) {
  if (const char* const encoding = WideEncodingOf(bytes)) {
    // An odd last byte is no character, and is dropped.
    bytes = icu::UnicodeString(bytes.data(), bytes.size() / 2 * 2, encoding)
                .toUTF8String<std::string>();
  }
  bytes.erase(0, bytes.size() - WithoutByteOrderMark(bytes).size());
  return bytes;
}

std::string_view WithoutByteOrderMark(std::string_view text) {
  return absl::StripPrefix(text, "\uFEFF");
}

size_t CountCharacters(std::string_view utf8) {
  return icu::UnicodeString::fromUTF8(utf8).countChar32();
}

std::string_view Truncated(std::string_view utf8, size_t bytes) {
  while (bytes > 0 && bytes < utf8.size() && U8_IS_TRAIL(utf8[bytes])) --bytes;
  return utf8.substr(0, bytes);
}

// ICU's converter can escape too, but UnicodeString then never returns if the
// escapes at the end of a text outgrow its buffer.
std::string AsUtf8(std::string_view bytes) {
  std::string text;
  for (size_t next = 0; next < bytes.size();) {
    const size_t first = next;
    UChar32 character = 0;
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): it is in ICU's macro.
    U8_NEXT(bytes.data(), next, bytes.size(), character);
    for (const char byte : bytes.substr(first, next - first)) {
      if (character >= 0) {
        text += byte;
      } else {
        absl::StrAppendFormat(&text, "\\x%02X", static_cast<uint8_t>(byte));
      }
    }
  }
  return text;
}

}  // namespace lintel
