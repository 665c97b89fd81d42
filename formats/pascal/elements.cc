#include "formats/pascal/elements.h"

#include <cmath>
#include <utility>

#include "absl/algorithm/container.h"
#include "formats/pascal/readers.h"
#include "systems/common/convert.h"

namespace lintel::pascal {
namespace {

constexpr std::pair<std::string_view, void (*)(Fields&, v1::Node&)> kReaders[] =
    {
        {"site", ReadSite},     {"building", ReadBuilding},
        {"level", ReadLevel},   {"wall", ReadWall},
        {"slab", ReadSlab},     {"ceiling", ReadCeiling},
        {"zone", ReadZone},     {"door", ReadDoor},
        {"window", ReadWindow}, {"item", ReadItem},
        {"roof", ReadRoof},     {"roof-segment", ReadRoofSegment},
        {"stair", ReadStair},   {"stair-segment", ReadStairSegment},
        {"column", ReadColumn}, {"fence", ReadFence},
};

constexpr std::string_view kLiftedTypes[] = {
    "block", "cabinet", "duct-terminal", "hvac-equipment", "shelf", "spawn"};

// Its own sizes stay with the fields that Lintel does not use.
void ReadStance(Fields& fields, v1::Foreign& foreign) {
  const auto size = [&](std::string_view key) {
    const std::optional<Json> json = fields.Peek(key);
    return std::abs(
        (json ? AsNumber(*json) : std::nullopt).value_or(fields.Metres(0.5)));
  };
  foreign.mutable_size()->set_x(size("width"));
  foreign.mutable_size()->set_z(size("depth"));
  Set(foreign, &v1::Foreign::mutable_support, ReadSupport(fields));
}

}  // namespace

void ReadElement(std::string_view type, Fields& fields, v1::Node& node) {
  for (const auto& [name, read] : kReaders) {
    if (name == type) return read(fields, node);
  }
  node.mutable_foreign()->set_type(type);
  // A plugin's fields may share these names and mean something else.
  fields.Forgive();
  SetTransform(ReadPose(fields), node);
  // They tell the writer in what form this kind has them.
  fields.Keep("position");
  fields.Keep("rotation");
  if (absl::c_linear_search(kLiftedTypes, type)) {
    ReadStance(fields, *node.mutable_foreign());
  }
}

bool ListsChildren(const v1::Node& node) {
  return node.has_site() || node.has_building() || node.has_level() ||
         node.has_wall() || node.has_ceiling() || node.has_item() ||
         node.has_roof() || node.has_roof_segment() || node.has_stair() ||
         node.has_foreign();
}

Transform ReadPose(Fields& fields, std::string_view position_key) {
  Transform pose = {fields.Triple(position_key).value_or(Vec3{})};
  const std::optional<Json> rotation = fields.Peek("rotation");
  pose.rotation =
      rotation && rotation->is_array()
          ? Quaternion::Euler(fields.Triple("rotation").value_or(Vec3{}))
          : Quaternion::Yaw(fields.Number("rotation").value_or(0));
  return pose;
}

void SetTransform(const Transform& transform, v1::Node& node) {
  if (transform == Transform{}) return node.clear_transform();
  *node.mutable_transform() = ToProto(transform);
}

std::optional<v1::Support> ReadSupport(Fields& fields) {
  const std::optional<std::string_view> slab = fields.Text("supportSlabId");
  const std::optional<double> offset = fields.Number("supportOffset");
  if (!slab && !offset) return std::nullopt;
  v1::Support support;
  if (slab == "ground") {
    support.set_ground(true);
  } else if (slab) {
    support.set_slab(*slab);
  }
  Set(support, &v1::Support::set_offset, offset);
  return support;
}

}  // namespace lintel::pascal
