#include "formats/json/text.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include "absl/strings/match.h"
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

std::string AsUtf8(std::string_view bytes) {
  UErrorCode error = U_ZERO_ERROR;
  const icu::LocalUConverterPointer utf8(ucnv_open("UTF-8", &error));
  ucnv_setToUCallBack(utf8.getAlias(), UCNV_TO_U_CALLBACK_ESCAPE, UCNV_ESCAPE_C,
                      nullptr, nullptr, &error);
  // There is room to escape every byte, because UnicodeString never returns if
  // the escapes at the end of a text outgrow the buffer that it chooses.
  std::u16string text(4 * bytes.size() + 1, 0);
  const int length = ucnv_toUChars(utf8.getAlias(), text.data(), text.size(),
                                   bytes.data(), bytes.size(), &error);
  return icu::UnicodeString(text.data(), length).toUTF8String<std::string>();
}

}  // namespace lintel
