#ifndef LINTEL_FORMATS_IFC_MODEL_TEXT_H_
#define LINTEL_FORMATS_IFC_MODEL_TEXT_H_

#include <cstddef>
#include <string>
#include <string_view>

// The encodings of strings and ids in a STEP file.

namespace lintel::ifc {

// Appends `utf8` in quotes, escaped, and cut to `most` characters.
void AppendString(std::string_view utf8, size_t most, std::string& out);

// Returns what stands between a string's quotes as UTF-8. Bytes above 127,
// which the standard forbids but programs write, are read as UTF-8 if they are
// that, and otherwise as Latin-1.
std::string DecodeString(std::string_view quoted);

// True for 22 digits of IFC's base 64 that make a number of 128 bits.
bool IsGlobalId(std::string_view text);

// Returns a GlobalId that depends only on `name`.
std::string GlobalIdOf(std::string_view name);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_MODEL_TEXT_H_
