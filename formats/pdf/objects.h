#ifndef LINTEL_FORMATS_PDF_OBJECTS_H_
#define LINTEL_FORMATS_PDF_OBJECTS_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lintel::pdf {

// The numbered objects of a PDF file.
class Objects {
 public:
  // Returns the number of a new object, which Set must fill.
  int Reserve();
  void Set(int number, std::string body) {
    bodies_[number - 1] = std::move(body);
  }

  // These add an object, and return a reference to it, such as "7 0 R".
  std::string Add(std::string body);
  // The data is compressed. `entries` go into the stream's dictionary.
  std::string AddStream(std::string_view data, std::string_view entries = "");

  // Returns the file, given references to its catalogue and its information.
  std::string Finish(std::string_view catalogue,
                     std::string_view information) const;

 private:
  std::vector<std::string> bodies_;
};

std::string ReferenceTo(int number);

// Returns UTF-8 text as the hexadecimal digits of its UTF-16, high byte first.
std::string Utf16Hex(std::string_view text);
// Returns the PDF string that holds UTF-8 text, whatever its characters.
std::string TextString(std::string_view text);

}  // namespace lintel::pdf

#endif  // LINTEL_FORMATS_PDF_OBJECTS_H_
