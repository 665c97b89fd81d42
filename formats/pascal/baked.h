#ifndef LINTEL_FORMATS_PASCAL_BAKED_H_
#define LINTEL_FORMATS_PASCAL_BAKED_H_

#include <string_view>

#include "analysis/model.h"
#include "formats/json/writer.h"

namespace lintel::pascal {

// The Pascal Editor's own ("baked") GLB files describe each node in its glTF
// `extras`, with fields such as "pascalId", "kind" and "label". This writes the
// same fields into the open object of `json`. `clip` names the animation that
// opens a door or window, and is empty if there is none.
void WriteBakedExtras(const Model& model, const ModelNode& node,
                      std::string_view clip, JsonWriter& json);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_BAKED_H_
