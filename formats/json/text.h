#ifndef LINTEL_FORMATS_JSON_TEXT_H_
#define LINTEL_FORMATS_JSON_TEXT_H_

#include <string>
#include <string_view>

// Turns the bytes of text files and of file names into UTF-8.

namespace lintel {

// Returns the content of a text file as UTF-8 with no byte order mark. UTF-16
// and UTF-32 are converted. Any other bytes are returned unchecked, so that the
// caller's parser can say where they stop being UTF-8.
std::string DecodeText(std::string bytes);

// Returns UTF-8 `text` without its byte order mark, if it starts with one.
std::string_view WithoutByteOrderMark(std::string_view text);

size_t CountCharacters(std::string_view utf8);

// Returns as many whole characters from the start of `utf8` as fit in `bytes`.
std::string_view Truncated(std::string_view utf8, size_t bytes);

// Returns `bytes` with each byte that is not valid UTF-8 written as an escape:
// the Latin-1 file name "café" becomes "caf\xE9". A Protobuf string must be
// UTF-8, but a file's name need not be.
std::string AsUtf8(std::string_view bytes);

}  // namespace lintel

#endif  // LINTEL_FORMATS_JSON_TEXT_H_
