#ifndef LINTEL_FORMATS_PASCAL_READERS_H_
#define LINTEL_FORMATS_PASCAL_READERS_H_

#include <optional>
#include <string_view>

#include "formats/pascal/fields.h"
#include "kernel/geometry/transform.h"
#include "lintel/v1/scene.pb.h"

// One reader for each of the editor's types, and what they share.

namespace lintel::pascal {

// Calls a message's setter if there is a value.
template <typename Message, typename Setter, typename T>
void Set(Message& message, Setter setter, const std::optional<T>& value) {
  if (value) (message.*setter)(*value);
}

template <typename Message, typename Part>
void Set(Message& message, Part* (Message::*mutable_part)(),
         std::optional<Part> value) {
  if (value) *(message.*mutable_part)() = *std::move(value);
}

// `position`, and `rotation` as either a yaw or three angles.
Transform ReadPose(Fields& fields, std::string_view position_key = "position");
void SetTransform(const Transform& transform, v1::Node& node);

// `supportSlabId` and `supportOffset`.
std::optional<v1::Support> ReadSupport(Fields& fields);

void ReadSite(Fields& fields, v1::Node& node);
void ReadBuilding(Fields& fields, v1::Node& node);
void ReadLevel(Fields& fields, v1::Node& node);
void ReadWall(Fields& fields, v1::Node& node);
void ReadSlab(Fields& fields, v1::Node& node);
void ReadCeiling(Fields& fields, v1::Node& node);
void ReadZone(Fields& fields, v1::Node& node);

void ReadDoor(Fields& fields, v1::Node& node);
void ReadWindow(Fields& fields, v1::Node& node);
// All that does not shape the hole.
void ReadJoinery(Fields& fields, v1::Door& door);
void ReadJoinery(Fields& fields, v1::Window& window);
void ReadItem(Fields& fields, v1::Node& node);

void ReadRoof(Fields& fields, v1::Node& node);
void ReadRoofSegment(Fields& fields, v1::Node& node);
// The segment that a roof with no `children` stands for.
v1::Node ReadLegacyRoofSegment(Fields& fields, std::string_view roof_id);

void ReadStair(Fields& fields, v1::Node& node);
void ReadStairSegment(Fields& fields, v1::Node& node);
void ReadColumn(Fields& fields, v1::Node& node);
void ReadFence(Fields& fields, v1::Node& node);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_READERS_H_
