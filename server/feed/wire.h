#ifndef LINTEL_SERVER_FEED_WIRE_H_
#define LINTEL_SERVER_FEED_WIRE_H_

#include "analysis/diagnostics.h"
#include "kernel/geometry/mesh.h"
#include "lintel/v1/update.pb.h"
#include "server/feed/delta.h"

// Single values, as viewers receive them.

namespace lintel::server {

v1::Mesh ToWire(const Mesh& mesh);

// All of `facets` but the pose and the scale, which travel in columns.
v1::NodeUpdate ToWire(const ModelNode& node, Facets facets);
void AppendPose(const ModelNode& node, Facets facets, v1::Poses& poses);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_FEED_WIRE_H_
