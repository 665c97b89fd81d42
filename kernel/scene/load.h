#ifndef LINTEL_KERNEL_SCENE_LOAD_H_
#define LINTEL_KERNEL_SCENE_LOAD_H_

#include <string>

#include "absl/status/statusor.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/scene/scene.h"
#include "kernel/scene/schema.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

// The value of Scene.format_version that this release writes.
inline constexpr int kSceneFormatVersion = 2;

// Fails if `version` is later than kSceneFormatVersion.
absl::Status CheckFormatVersion(int64_t version);

// Disables a node that is being read, and notes why in `warnings` and in the
// node itself, where the warning lasts until the node is enabled.
void DisableForFault(v1::Node& node, std::string code, std::string reason,
                     Diagnostics& warnings);

// Makes a scene from a file's content, with its nodes in any order, and gives
// their bound fields their values.
//
// A node whose values, bindings, kind or parent are not valid gets a warning
// here, and is not lost: it is kept but disabled, at the top of the scene if
// its parent is missing or closes a cycle. The values of a node that is already
// disabled are not checked, and nor are the server's limits. Fails only where
// nothing can be kept: for an unusable or repeated id, invalid resources, more
// than Handle::kMaxRows nodes, or a format from a later release.
absl::StatusOr<Scene> LoadScene(const Schema& schema, v1::Scene content,
                                Diagnostics& warnings);

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_LOAD_H_
