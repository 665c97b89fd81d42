#ifndef LINTEL_FORMATS_PASCAL_PASCAL_H_
#define LINTEL_FORMATS_PASCAL_PASCAL_H_

#include <simdjson.h>

#include "absl/status/statusor.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/schedule/engine.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

// Reads a Pascal Editor scene of any version, whether bare or wrapped in an
// envelope such as {"graph": ...}. The result follows Lintel's conventions, so
// no other code needs to know the editor's.
//
// `unit` is the file's unit of length, in metres.
//
// A node that the editor would drop, or whose shape cannot be read, is disabled
// with a warning. Only an entry that is not an object, or whose id is empty or
// repeated later, is left out, also with a warning. Holes that stairs made are
// dropped, since Lintel cuts them again. Fields that Lintel does not use are
// kept in `imported`. Fails only if `document` holds no scene. `document` must
// come from `parser`, which this function may reuse.
absl::StatusOr<v1::Scene> ReadPascal(const Engine& engine,
                                     simdjson::dom::element document,
                                     simdjson::dom::parser& parser, double unit,
                                     Diagnostics& warnings);

}  // namespace lintel

#endif  // LINTEL_FORMATS_PASCAL_PASCAL_H_
