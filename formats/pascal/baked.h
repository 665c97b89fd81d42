#ifndef LINTEL_FORMATS_PASCAL_BAKED_H_
#define LINTEL_FORMATS_PASCAL_BAKED_H_

#include <string_view>

#include "analysis/model.h"
#include "formats/json/writer.h"

namespace lintel::pascal {

// Writes the fields of the `extras` that a node has in the editor's own GLB.
// `clip` names the animation that opens it, if there is one.
void WriteBakedExtras(const Model& model, const ModelNode& node,
                      std::string_view clip, JsonWriter& json);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_BAKED_H_
