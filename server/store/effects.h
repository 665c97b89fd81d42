#ifndef LINTEL_SERVER_STORE_EFFECTS_H_
#define LINTEL_SERVER_STORE_EFFECTS_H_

#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "kernel/scene/scene.h"
#include "server/store/records.pb.h"

// Converts a scene's effects to stored records, and back.

namespace lintel::server {

// Returns the effects that make `scene` from an empty one.
std::vector<Effect> EffectsOf(const Scene& scene);

// Returns an equal scene in which every node is a change, as a new World needs.
// It shares the nodes themselves.
Scene Renewed(const Scene& scene);

void AddEffects(absl::Span<const Effect> effects, store::Record& record);

// Moves the record's effects into the scene. Values are not validated; it fails
// only for an effect that the hierarchy has no place for.
absl::Status Replay(store::Record& record, Scene& scene);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_EFFECTS_H_
