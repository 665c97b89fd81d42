#ifndef LINTEL_FORMATS_XML_H_
#define LINTEL_FORMATS_XML_H_

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"

namespace lintel {

// Returns text as it is written in an XML element or attribute. XML has no way
// to write control characters, U+FFFE or U+FFFF, so each becomes a space.
inline std::string XmlText(std::string_view text) {
  std::string escaped = absl::StrReplaceAll(text, {{"&", "&amp;"},
                                                   {"<", "&lt;"},
                                                   {">", "&gt;"},
                                                   {"\"", "&quot;"},
                                                   {"\xEF\xBF\xBE", " "},
                                                   {"\xEF\xBF\xBF", " "}});
  std::ranges::replace_if(escaped, absl::ascii_iscntrl, ' ');
  return escaped;
}

}  // namespace lintel

#endif  // LINTEL_FORMATS_XML_H_
