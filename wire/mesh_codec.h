#ifndef LINTEL_WIRE_MESH_CODEC_H_
#define LINTEL_WIRE_MESH_CODEC_H_

#include "lintel/v1/update.pb.h"

// Converts between the two forms of a mesh in the protocol; see Mesh.Packed in
// update.proto.

namespace lintel {

// Compresses the mesh's arrays into its field `packed`, which replaces them.
// Each position must have a normal and texture coordinates, which is not
// checked.
void PackMesh(v1::Mesh& mesh);

// Restores the arrays from `packed`, bit for bit. A mesh that is not packed
// stays as it is. Returns false, and discards `packed`, if that is malformed.
// Indices are not checked against the number of vertices.
bool UnpackMesh(v1::Mesh& mesh);

}  // namespace lintel

#endif  // LINTEL_WIRE_MESH_CODEC_H_
