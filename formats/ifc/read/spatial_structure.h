#ifndef LINTEL_FORMATS_IFC_READ_SPATIAL_STRUCTURE_H_
#define LINTEL_FORMATS_IFC_READ_SPATIAL_STRUCTURE_H_

#include <deque>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "formats/ifc/read/product.h"

namespace lintel::ifc {

// The sites, buildings and levels of a scene, and where each product belongs.
class SpatialStructure {
 public:
  // One of those nodes, or the top of the scene.
  struct Place {
    // The node has only its id, its parent, its kind and its transform. It has
    // no id if it is the top of the scene.
    v1::Node node;
    // The product that the node stands for. It is null for a level that is
    // added to a building that has walls or slabs but no storeys.
    Product* product = nullptr;
    Matrix world;
  };

  // `contents` must outlive this.
  explicit SpatialStructure(Contents& contents);

  // Returns the places, each after its parent. The first is the top of the
  // scene.
  const std::deque<Place>& places() const { return places_; }

  // Returns the place that holds the product, or that the product is.
  const Place& Around(const Product& product) const;

 private:
  Place& Add(Product* product, const Place& parent, const Matrix& world);
  const Place& PlaceOf(const Product* product) const;
  void AddLevels(Contents& contents);
  void AddMissingLevels(const Contents& contents);
  void StackLevels(const Contents& contents);

  std::deque<Place> places_;
  absl::flat_hash_map<const Product*, const Place*> by_product_;
  // The level that was added to a place.
  absl::flat_hash_map<const Place*, const Place*> added_levels_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_SPATIAL_STRUCTURE_H_
