#include "formats/ifc/read/spatial_structure.h"

#include <algorithm>
#include <map>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "formats/ifc/kinds/figures.h"
#include "formats/ifc/model/axes.h"
#include "formats/ifc/read/hierarchy.h"
#include "systems/common/convert.h"

namespace lintel::ifc {
namespace {

using Role = Product::Role;

}  // namespace

SpatialStructure::SpatialStructure(Contents& contents) : places_(1) {
  for (Product& product : contents.products) {
    if (product.role != Role::kSite) continue;
    Add(&product, places_.front(), Upright(product.world)).node.mutable_site();
  }
  for (Product& product : contents.products) {
    if (product.role != Role::kBuilding) continue;
    Add(&product, PlaceOf(AncestorOf(product, Role::kSite)),
        Upright(product.world))
        .node.mutable_building();
  }
  AddLevels(contents);
  AddMissingLevels(contents);
  StackLevels(contents);
}

SpatialStructure::Place& SpatialStructure::Add(Product* product,
                                               const Place& parent,
                                               const Matrix& world) {
  Place& place = places_.emplace_back(Place{{}, product, world});
  place.node.set_id(product != nullptr ? product->id()
                                       : parent.node.id() + "-level");
  if (parent.node.has_id()) place.node.set_parent(parent.node.id());
  const v1::Transform transform =
      ToProto(Decomposed(Within(parent.world, world)).value_or(Transform()));
  if (transform.ByteSizeLong() > 0) *place.node.mutable_transform() = transform;
  if (product != nullptr) by_product_[product] = &place;
  return place;
}

const SpatialStructure::Place& SpatialStructure::PlaceOf(
    const Product* product) const {
  for (; product != nullptr; product = product->parent) {
    if (const auto found = by_product_.find(product);
        found != by_product_.end()) {
      return *found->second;
    }
  }
  return places_.front();
}

const SpatialStructure::Place& SpatialStructure::Around(
    const Product& product) const {
  const Place& place = PlaceOf(&product);
  const auto level = added_levels_.find(&place);
  return level != added_levels_.end() && place.product != &product
             ? *level->second
             : place;
}

// A level has its parent's frame, but for its height.
void SpatialStructure::AddLevels(Contents& contents) {
  for (Product& product : contents.products) {
    if (product.role != Role::kStorey) continue;
    const Product* const building = AncestorOf(product, Role::kBuilding);
    const Place& parent = PlaceOf(
        building != nullptr ? building : AncestorOf(product, Role::kSite));
    Matrix world = parent.world;
    world.origin.y += Tidy(product.world.origin.y - world.origin.y);
    Add(&product, parent, world).node.mutable_level();
  }
}

void SpatialStructure::AddMissingLevels(const Contents& contents) {
  absl::flat_hash_set<std::string> with_levels;
  for (const Place& place : places_) {
    if (place.node.has_level()) with_levels.insert(place.node.parent());
  }
  for (const Product& product : contents.products) {
    const Place& place = PlaceOf(&product);
    if ((product.Is("IfcWall") || product.Is("IfcSlab")) &&
        place.node.has_building() &&
        with_levels.insert(place.node.id()).second) {
      Place& level = Add(nullptr, place, place.world);
      level.node.mutable_level();
      added_levels_[&place] = &level;
    }
  }
}

// A level reaches the next. One with none above it is as high as its walls.
void SpatialStructure::StackLevels(const Contents& contents) {
  absl::flat_hash_map<const Place*, double> tops;
  for (const Product& product : contents.products) {
    if (!product.Is("IfcWall")) continue;
    const Place& place = Around(product);
    for (const Faceted& solid : product.body.solids) {
      const double top =
          solid.Bounds().Placed(product.world).max.y - place.world.origin.y;
      tops[&place] = std::max(tops[&place], Tidy(top));
    }
  }
  std::map<std::string, std::vector<Place*>> stacks;
  for (Place& place : places_) {
    if (place.node.has_level()) stacks[place.node.parent()].push_back(&place);
  }
  for (auto& [parent, levels] : stacks) {
    const auto elevation = [](const Place* level) {
      return level->node.transform().position().y();
    };
    std::ranges::stable_sort(levels, {}, elevation);
    double reached = 0;
    for (size_t i = 0; i < levels.size(); ++i) {
      v1::Level& level = *levels[i]->node.mutable_level();
      level.set_ordinal(i);
      const double offset = Tidy(elevation(levels[i]) - reached);
      if (offset != 0) level.set_offset(offset);
      const double gap = i + 1 < levels.size()
                             ? elevation(levels[i + 1]) - elevation(levels[i])
                             : 0;
      const double height = gap > 0 ? Tidy(gap) : tops[levels[i]];
      if (height > 0) level.set_height(height);
      reached = elevation(levels[i]) + level.height();
    }
    for (Place* level : levels) level->node.clear_transform();
  }
}

}  // namespace lintel::ifc
