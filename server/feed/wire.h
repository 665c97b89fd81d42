#ifndef LINTEL_SERVER_FEED_WIRE_H_
#define LINTEL_SERVER_FEED_WIRE_H_

#include "kernel/geometry/mesh.h"
#include "kernel/scene/diagnostic.h"
#include "lintel/v1/update.pb.h"
#include "server/feed/delta.h"

// Single values, as viewers receive them.

namespace lintel::server {

v1::Diagnostic ToWire(const Diagnostic& diagnostic);
v1::Mesh ToWire(const Mesh& mesh);

// Appends as many as fit in `bytes`, and then one that counts the rest.
void AppendWithin(size_t bytes, const Diagnostics& diagnostics,
                  google::protobuf::RepeatedPtrField<v1::Diagnostic>& wire);

// All of `facets` but the pose and the scale, which travel in columns.
v1::NodeUpdate ToWire(const ModelNode& node, Facets facets);
void AppendPose(const ModelNode& node, Facets facets, v1::Poses& poses);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_FEED_WIRE_H_
