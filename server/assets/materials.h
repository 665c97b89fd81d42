#ifndef LINTEL_SERVER_ASSETS_MATERIALS_H_
#define LINTEL_SERVER_ASSETS_MATERIALS_H_

#include <string_view>
#include <vector>

#include "kernel/schedule/engine.h"
#include "server/assets/glb_file.h"
#include "systems/common/display.h"

namespace lintel::assets {

// Returns a default material for each of the file's materials, in order. The id
// of material 2 is "asset:URI#2", unless its `extras.pascal_material` is an id
// in `catalogue`, whose id and material then replace it. Its slot is its name,
// or "seat" for a name such as "Slot_Seat.001". A texture refers to image 0 as
// "URI#0".
std::vector<DefaultMaterial> ReadMaterials(GlbFile& file, std::string_view uri,
                                           const Materials& catalogue);

// Returns the texture reference whose coordinates and transform are used for
// all of a material's textures: base colour, else normal, else metal-roughness.
Json LeadingTexture(const Json& material);

}  // namespace lintel::assets

#endif  // LINTEL_SERVER_ASSETS_MATERIALS_H_
