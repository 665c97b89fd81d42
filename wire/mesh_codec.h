#ifndef LINTEL_WIRE_MESH_CODEC_H_
#define LINTEL_WIRE_MESH_CODEC_H_

#include "lintel/v1/update.pb.h"

// The two forms of a mesh on the wire; see Mesh.Packed in update.proto.

namespace lintel {

// Replaces the mesh's arrays with `packed`.
void PackMesh(v1::Mesh& mesh);

// Gives back the arrays, bit for bit. A mesh that is not packed stays as it is.
// Returns false if `packed` is malformed.
bool UnpackMesh(v1::Mesh& mesh);

}  // namespace lintel

#endif  // LINTEL_WIRE_MESH_CODEC_H_
