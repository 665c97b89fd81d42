#ifndef LINTEL_SERVER_ASSETS_ASSETS_H_
#define LINTEL_SERVER_ASSETS_ASSETS_H_

#include <string_view>

#include "absl/status/status.h"
#include "kernel/schedule/engine.h"
#include "server/assets/folder.h"

namespace lintel {

// Reads a catalogue: a JSON object whose `materials` are as in a scene's
// resources. They replace those of their ids in `catalogue`. After a failure,
// some may have been replaced.
absl::Status ReadCatalogue(std::string_view text, Materials& catalogue);

// Lets the library find the folder's images, and returns the plugin that gives
// items its models. A file is read when first needed, and kept until it
// changes.
// Models see the library's catalogue as it is at this call. The plugin must not
// outlive the library's `find_image`, which owns the files.
Plugin UseAssets(assets::Folder folder, Library& library);

}  // namespace lintel

#endif  // LINTEL_SERVER_ASSETS_ASSETS_H_
