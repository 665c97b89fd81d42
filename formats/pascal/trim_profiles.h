#ifndef LINTEL_FORMATS_PASCAL_TRIM_PROFILES_H_
#define LINTEL_FORMATS_PASCAL_TRIM_PROFILES_H_

#include "formats/pascal/fields.h"
#include "lintel/v1/elements.pb.h"

namespace lintel::pascal {

// Gives each trim that the wall has the steps that its "profile" names. The
// name stays among the imported fields, and "flat" is a plain board.
void ReadTrimProfiles(Fields& fields, v1::Wall& wall);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_TRIM_PROFILES_H_
