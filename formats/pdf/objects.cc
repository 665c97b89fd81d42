#include "formats/pdf/objects.h"

#include <unicode/unistr.h>
#include <zlib.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace lintel::pdf {

int Objects::Reserve() {
  bodies_.emplace_back();
  return bodies_.size();
}

std::string Objects::Add(std::string body) {
  bodies_.push_back(std::move(body));
  return ReferenceTo(bodies_.size());
}

std::string Objects::AddStream(std::string_view data,
                               std::string_view entries) {
  uLongf size = compressBound(data.size());
  std::string packed(size, 0);
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(data.data()), data.size());
  packed.resize(size);
  return Add(absl::StrCat("<</Filter/FlateDecode/Length ", size, entries,
                          ">>\nstream\n", packed, "\nendstream"));
}

// The second line tells programs that the file is binary.
std::string Objects::Finish(std::string_view catalogue,
                            std::string_view information) const {
  std::string file = "%PDF-1.7\n%\xE2\xE3\xCF\xD3\n";
  std::string table =
      absl::StrCat("xref\n0 ", bodies_.size() + 1, "\n0000000000 65535 f \n");
  for (int number = 0; const std::string& body : bodies_) {
    absl::StrAppendFormat(&table, "%010d 00000 n \n", file.size());
    absl::StrAppend(&file, ++number, " 0 obj\n", body, "\nendobj\n");
  }
  return absl::StrCat(file, table, "trailer\n<</Size ", bodies_.size() + 1,
                      "/Root ", catalogue, "/Info ", information,
                      ">>\nstartxref\n", file.size(), "\n%%EOF\n");
}

std::string ReferenceTo(int number) { return absl::StrCat(number, " 0 R"); }

std::string Utf16Hex(std::string_view text) {
  const icu::UnicodeString units = icu::UnicodeString::fromUTF8(text);
  std::string hex;
  for (int i = 0; i < units.length(); ++i) {
    absl::StrAppendFormat(&hex, "%04X", int{units[i]});
  }
  return hex;
}

std::string TextString(std::string_view text) {
  return absl::StrCat("<FEFF", Utf16Hex(text), ">");
}

}  // namespace lintel::pdf
