#include <algorithm>
#include <vector>

#include "formats/pascal/readers.h"
#include "systems/common/convert.h"

namespace lintel::pascal {
namespace {

std::optional<v1::RoofFace> ReadRoofFace(Fields& fields) {
  return fields.Choice<v1::RoofFace>("roofFace",
                                     {{"front", v1::ROOF_FACE_FRONT},
                                      {"right", v1::ROOF_FACE_RIGHT},
                                      {"back", v1::ROOF_FACE_BACK},
                                      {"left", v1::ROOF_FACE_LEFT}});
}

// The list runs clockwise from the top left, for `count` corners.
std::optional<v1::CornerRadii> ReadRadii(Fields& fields, std::string_view key,
                                         size_t count) {
  if (fields.Text("openingRadiusMode") != "individual") return std::nullopt;
  Fields::NumberList list =
      fields.Numbers(key, count)
          .value_or(Fields::NumberList(count, fields.Metres(0.15)));
  list.resize(4);
  v1::CornerRadii radii;
  radii.set_top_left(std::max(list[0], 0.0));
  radii.set_top_right(std::max(list[1], 0.0));
  radii.set_bottom_right(std::max(list[2], 0.0));
  radii.set_bottom_left(std::max(list[3], 0.0));
  return radii;
}

template <typename Opening>
void ReadOpening(Fields& fields, Opening& opening) {
  Set(opening, &Opening::set_width, fields.Number("width"));
  Set(opening, &Opening::set_height, fields.Number("height"));
  Set(opening, &Opening::set_shape,
      fields.Choice<v1::OpeningShape>(
          "openingShape", {{"rectangle", v1::OPENING_SHAPE_RECTANGLE},
                           {"arch", v1::OPENING_SHAPE_ARCH},
                           {"rounded", v1::OPENING_SHAPE_ROUNDED}}));
  Set(opening, &Opening::set_arch_height, fields.Length("archHeight"));
  Set(opening, &Opening::set_corner_radius, fields.Length("cornerRadius"));
  Set(opening, &Opening::set_reveal, fields.Length("openingRevealRadius"));
  Set(opening, &Opening::set_roof_face, ReadRoofFace(fields));
}

template <typename Xyz>
std::optional<Xyz> ReadXyz(Fields& fields, std::string_view key) {
  const std::optional<Vec3> value = fields.Triple(key);
  if (!value || *value == Vec3{1, 1, 1}) return std::nullopt;
  Xyz xyz;
  xyz.set_x(value->x);
  xyz.set_y(value->y);
  xyz.set_z(value->z);
  return xyz;
}

void ReadAsset(Fields& fields, v1::Item& item) {
  v1::Asset& asset = *item.mutable_asset();
  if (const auto id = fields.Text("id")) asset.set_id(*id);
  if (const auto uri = fields.Text("src")) asset.set_uri(*uri);
  if (const auto category = fields.Text("category")) {
    asset.set_category(*category);
  }
  Transform correction = ReadPose(fields, "offset");
  correction.scale = fields.Triple("scale").value_or(correction.scale);
  if (correction != Transform{}) {
    *asset.mutable_correction() = ToProto(correction);
  }
  Set(item, &v1::Item::mutable_size, ReadXyz<v1::Size>(fields, "dimensions"));
  Set(item, &v1::Item::set_mount,
      fields.Choice<v1::Item::Mount>("attachTo",
                                     {{"wall", v1::Item::MOUNT_IN_WALL},
                                      {"wall-side", v1::Item::MOUNT_WALL_BACK},
                                      {"ceiling", v1::Item::MOUNT_CEILING}}));
  if (item.mount() == v1::Item::MOUNT_CEILING &&
      fields.Flag("recessed") == true) {
    item.set_mount(v1::Item::MOUNT_IN_CEILING);
  }
}

}  // namespace

void ReadDoor(Fields& fields, v1::Node& node) {
  v1::Door& door = *node.mutable_door();
  SetTransform(ReadPose(fields), node);
  ReadOpening(fields, door);
  Set(door, &v1::Door::mutable_corner_radii,
      ReadRadii(fields, "openingTopRadii", 2));
  fields.Forgive();
  ReadJoinery(fields, door);
}

void ReadWindow(Fields& fields, v1::Node& node) {
  v1::Window& window = *node.mutable_window();
  SetTransform(ReadPose(fields), node);
  ReadOpening(fields, window);
  Set(window, &v1::Window::mutable_corner_radii,
      ReadRadii(fields, "openingCornerRadii", 4));
  fields.Forgive();
  ReadJoinery(fields, window);
}

void ReadItem(Fields& fields, v1::Node& node) {
  v1::Item& item = *node.mutable_item();
  SetTransform(ReadPose(fields), node);
  fields.Rename("customMeshFaceId", "blockFaceId");
  fields.Object("asset", [&](Fields& asset) { ReadAsset(asset, item); });
  Set(item, &v1::Item::mutable_scale, ReadXyz<v1::Scale>(fields, "scale"));
  Set(item, &v1::Item::mutable_support, ReadSupport(fields));
  Set(item, &v1::Item::set_roof_face, ReadRoofFace(fields));
  if (item.mount() == v1::Item::MOUNT_WALL_BACK &&
      fields.Text("side") == "front") {
    item.set_mount(v1::Item::MOUNT_WALL_FRONT);
  }
}

}  // namespace lintel::pascal
