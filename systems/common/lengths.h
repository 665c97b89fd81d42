#ifndef LINTEL_SYSTEMS_COMMON_LENGTHS_H_
#define LINTEL_SYSTEMS_COMMON_LENGTHS_H_

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace lintel {

// Returns a length for a message, to the millimetre, such as "0.35 m".
std::string InMetres(double length);

// Returns "; FIELD is 900, which looks like millimetres: did you mean 0.9?", or
// the same for centimetres or inches, if `length` is over `most`. Otherwise it
// is empty. The unit is the one that brings it nearer to `usual`.
std::string HintOfUnits(std::string_view field, double length, double usual,
                        double most);

// Warns if `length` is over `most`, and so is too large to be meant in metres.
// `usual` is a typical value of the field, from which the unit is guessed.
template <typename Node>
void CheckUnits(Node& node, std::string_view field, double length, double usual,
                double most) {
  if (length <= most) return;
  node.Warn("not-in-metres",
            absl::StrCat("lengths are in metres",
                         HintOfUnits(field, length, usual, most)));
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_LENGTHS_H_
