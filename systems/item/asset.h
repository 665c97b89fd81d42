#ifndef LINTEL_SYSTEMS_ITEM_ASSET_H_
#define LINTEL_SYSTEMS_ITEM_ASSET_H_

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "systems/common/display.h"

namespace lintel {

// A model from a file, in the file's own coordinates.
struct AssetModel {
  // Null if it has nothing to draw.
  MeshPtr mesh;
  // One for each of the file's materials, used or not.
  std::vector<DefaultMaterial> default_materials;
  // The vertices of its mesh named "cutout", if it has one.
  std::vector<Vec3> cutout;
};

// On an item whose model is at hand. The model outlives the engine's worlds.
struct LoadedAsset {
  static constexpr std::string_view kName = "_Asset";

  std::string Shown() const {
    return model->mesh ? std::to_string(model->mesh->id) : "";
  }
  friend bool operator==(const LoadedAsset&, const LoadedAsset&) = default;

  const AssetModel* model;
};

// Width, height and depth.
inline Vec3 SizeOf(const v1::Item& item) {
  return {std::abs(item.size().x() * item.scale().x()),
          std::abs(item.size().y() * item.scale().y()),
          std::abs(item.size().z() * item.scale().z())};
}

inline bool IsOnFace(const v1::Item& item) {
  return item.mount() == v1::Item::MOUNT_WALL_FRONT ||
         item.mount() == v1::Item::MOUNT_WALL_BACK;
}

// The middle of the bottom of its box, in its own frame.
inline Vec3 FootOf(const v1::Item& item) {
  return {0, 0, IsOnFace(item) ? SizeOf(item).z / 2 : 0};
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ITEM_ASSET_H_
