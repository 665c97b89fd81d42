#ifndef LINTEL_SERVER_ASSETS_MATERIALS_H_
#define LINTEL_SERVER_ASSETS_MATERIALS_H_

#include <string_view>
#include <vector>

#include "kernel/schedule/engine.h"
#include "server/assets/glb_file.h"
#include "systems/common/display.h"

namespace lintel::assets {

// One for each of the file's materials, in order. Their ids and their textures'
// references begin with `uri`. An image is named by its index after a '#'.
std::vector<DefaultMaterial> ReadMaterials(GlbFile& file, std::string_view uri,
                                           const Materials& catalogue);

// The reference to the texture whose coordinates and transform count for all of
// a material's.
Json LeadingTexture(const Json& material);

}  // namespace lintel::assets

#endif  // LINTEL_SERVER_ASSETS_MATERIALS_H_
