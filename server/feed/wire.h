#ifndef LINTEL_SERVER_FEED_WIRE_H_
#define LINTEL_SERVER_FEED_WIRE_H_

#include "analysis/diagnostics.h"
#include "kernel/geometry/mesh.h"
#include "lintel/v1/update.pb.h"
#include "server/feed/delta.h"

// Converts meshes and nodes to the messages that viewers receive.

namespace lintel::server {

v1::Mesh ToWire(const Mesh& mesh);

// Encodes all of `facets` but the pose and the scale, which AppendPose encodes.
v1::NodeUpdate ToWire(const ModelNode& node, Facets facets);
void AppendPose(const ModelNode& node, Facets facets, v1::Poses& poses);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_FEED_WIRE_H_
