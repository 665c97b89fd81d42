#ifndef LINTEL_FORMATS_PASCAL_POSES_H_
#define LINTEL_FORMATS_PASCAL_POSES_H_

#include <string_view>

#include "formats/pascal/fields.h"
#include "formats/pascal/objects.h"
#include "kernel/geometry/transform.h"
#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

// How a kind stores its "position" and "rotation" in the editor's files.
enum class Pose {
  // It has neither. A wall, for example, is placed by its ends.
  kNone,
  // The rotation is one angle about the vertical axis.
  kYaw,
  // The rotation is a list of three Euler angles.
  kAngles,
  // The kind is unknown, so the pose is written in the form in which it came.
  kAsImported,
};

// Reads a position, and a "rotation" of either one angle or three.
Transform ReadPose(Fields& fields, std::string_view position_key = "position");

// Sets the node's transform, or clears it if `transform` is the identity.
void SetTransform(const Transform& transform, v1::Node& node);

// Writes the node's "position" and "rotation". `parent` may be null.
void WritePose(Pose form, const v1::Node& node, const v1::Node* parent,
               Object& json);

// Writes the transform that fits an item's model to its box.
void WriteCorrection(const v1::Transform& correction, Object& asset);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_POSES_H_
