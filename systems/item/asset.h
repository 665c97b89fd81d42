#ifndef LINTEL_SYSTEMS_ITEM_ASSET_H_
#define LINTEL_SYSTEMS_ITEM_ASSET_H_

#include <array>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "systems/common/display.h"

namespace lintel {

// A model from a file, in the file's own coordinates.
struct AssetModel {
  // The model's triangles, or null if it has nothing to draw.
  MeshPtr mesh;
  // One entry for each of the file's materials, used or not.
  std::vector<DefaultMaterial> default_materials;
  // The triangles of the file's mesh named "cutout", if it has one. They shape
  // the hole that the item cuts in a wall.
  std::vector<std::array<Vec3, 3>> cutout;
};

// The component of an item whose model has been loaded. `model` is never null.
struct LoadedAsset {
  static constexpr std::string_view kName = "_Asset";

  std::string Shown() const {
    return model->mesh ? std::to_string(model->mesh->id) : "";
  }
  friend bool operator==(const LoadedAsset&, const LoadedAsset&) = default;

  std::shared_ptr<const AssetModel> model;
};

// Returns the item's width, height and depth, after its own scale.
inline Vec3 SizeOf(const v1::Item& item) {
  return {std::abs(item.size().x() * item.scale().x()),
          std::abs(item.size().y() * item.scale().y()),
          std::abs(item.size().z() * item.scale().z())};
}

inline bool IsOnFace(const v1::Item& item) {
  return item.mount() == v1::Item::MOUNT_WALL_FRONT ||
         item.mount() == v1::Item::MOUNT_WALL_BACK;
}

// Returns the middle of the bottom of the item's box, in the item's frame.
inline Vec3 FootOf(const v1::Item& item) {
  return {0, 0, IsOnFace(item) ? SizeOf(item).z / 2 : 0};
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ITEM_ASSET_H_
