#ifndef LINTEL_FORMATS_PDF_FONTS_H_
#define LINTEL_FORMATS_PDF_FONTS_H_

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/pdf/objects.h"

namespace lintel::pdf {

// Sets text in any script, and writes the fonts that it took. Most scripts are
// shaped with the Noto fonts, of which a file embeds only the glyphs that it
// uses. Chinese, Japanese and Korean use the fonts that every PDF reader
// supplies for them.
class Fonts {
 public:
  // One line of text at the size 1, from the origin along +X.
  struct Line {
    // The operators that show it, to stand between BT and ET.
    std::string operators;
    double width = 0;
  };

  Fonts();
  ~Fonts();

  Line Set(std::string_view utf8);
  // Returns the texts that had a character which no font has. It shows as a
  // box, but can still be searched for and copied.
  const std::set<std::string>& incomplete() const { return incomplete_; }

  // Adds the fonts that were used, and returns the dictionary that names them.
  std::string Write(Objects& objects) const;

 private:
  class Embedded;
  struct Run;

  // Returns the font of a character, as an index of `embedded_` or, beyond
  // those, of the readers' own fonts. `previous` is preferred, and `text` tells
  // whose Han it is.
  int FontOf(int32_t character, int previous, std::u16string_view text);
  // Splits a stretch that runs one way by font, in the order that it is shown
  // in.
  std::vector<Run> RunsOf(std::u16string_view text, int start, int end,
                          bool backward);

  std::vector<std::unique_ptr<Embedded>> embedded_;
  std::set<int> supplied_;
  std::set<std::string> incomplete_;
};

}  // namespace lintel::pdf

#endif  // LINTEL_FORMATS_PDF_FONTS_H_
