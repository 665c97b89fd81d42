#include "formats/ifc/step.h"

#include <xxhash.h>

#include <boost/locale/encoding_utf.hpp>

#include "absl/numeric/int128.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "formats/decimal.h"

namespace lintel::ifc {

std::string Text(std::string_view utf8) {
  if (utf8.empty()) return kNone;
  const std::u32string codes =
      boost::locale::conv::utf_to_utf<char32_t>(std::string(utf8));
  std::string text = "'";
  for (const uint32_t code : codes.substr(0, 255)) {
    if (code > 0xFFFF) {
      absl::StrAppendFormat(&text, R"(\X4\%08X\X0\)", code);
    } else if (code < ' ' || code > '~') {
      absl::StrAppendFormat(&text, R"(\X2\%04X\X0\)", code == 0 ? ' ' : code);
    } else {
      text.append(code == '\'' || code == '\\' ? 2 : 1,
                  static_cast<char>(code));
    }
  }
  return text + "'";
}

std::string Real(double number) {
  const std::string text = Decimal(number, 9);
  return absl::StrContains(text, '.') ? text : text + ".";
}

// The id is a UUID of version 8, written in IFC's own base 64 alphabet.
std::string Guid(std::string_view role, std::string_view id) {
  constexpr std::string_view kDigits =
      "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$";
  const std::string name = absl::StrCat(role, ":", id);
  const XXH128_hash_t hash = XXH3_128bits(name.data(), name.size());
  absl::uint128 uuid =
      absl::MakeUint128((hash.high64 & ~uint64_t{0xF000}) | 0x8000,
                        hash.low64 >> 2 | uint64_t{1} << 63);
  std::string text(24, '\'');
  for (int i = 22; i > 0; --i, uuid >>= 6) {
    text[i] = kDigits[absl::Uint128Low64(uuid) & 63];
  }
  return text;
}

Ref Step::AddLine(std::string_view entity) {
  Ref ref = absl::StrCat("#", ++count_);
  absl::StrAppend(&data_, ref, "=", entity, ";\n");
  return ref;
}

// The header's date is fixed, so that equal scenes give equal files.
std::string Step::Finish() const {
  return absl::StrCat(R"(ISO-10303-21;
HEADER;
FILE_DESCRIPTION(('ViewDefinition [ReferenceView_V1.2]'),'2;1');
FILE_NAME('','1970-01-01T00:00:00',(''),(''),'Lintel','Lintel','');
FILE_SCHEMA(('IFC4'));
ENDSEC;
DATA;
)",
                      data_, "ENDSEC;\nEND-ISO-10303-21;\n");
}

}  // namespace lintel::ifc
