#ifndef LINTEL_FORMATS_PASCAL_WRITE_MATERIALS_H_
#define LINTEL_FORMATS_PASCAL_WRITE_MATERIALS_H_

#include "formats/pascal/objects.h"
#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

// Writes the scene's materials under "materials" in the file's top object.
// Those generated from a zone's colour are left out.
void WriteMaterials(const v1::Resources& resources, Object& graph);

// Writes which material each of the node's slots has. Most kinds have "slots",
// but a zone has only a "color", and a roof has fields such as "topMaterial".
void WriteSlots(const v1::Node& node, const v1::Resources& resources,
                Object& json);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_WRITE_MATERIALS_H_
