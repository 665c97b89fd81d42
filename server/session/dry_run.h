#ifndef LINTEL_SERVER_SESSION_DRY_RUN_H_
#define LINTEL_SERVER_SESSION_DRY_RUN_H_

#include "lintel/v1/service.pb.h"
#include "server/session/live_scene.h"
#include "server/session/runtime.h"
#include "server/session/submission.h"

namespace lintel::server {

// Returns the answer that a batch would get at that revision, and changes
// nothing. If the batch waits for its warnings, it is built in a fork of the
// snapshot, which costs about what the edit would. It takes no turn of the
// session.
v1::ApplyResponse DryRun(const Runtime& runtime, const SessionKey& key,
                         const Revision& revision, const Submission& batch);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_DRY_RUN_H_
