#ifndef LINTEL_FORMATS_IFC_READ_PRODUCT_H_
#define LINTEL_FORMATS_IFC_READ_PRODUCT_H_

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "formats/ifc/shapes/curves.h"
#include "formats/ifc/shapes/items.h"
#include "lintel/v1/scene.pb.h"

// What an IFC file holds, once it is parsed and its shapes are built. Lengths
// are in metres, and Y is up.

namespace lintel::ifc {

// What a product is made of.
struct Makeup {
  struct Layer {
    Ref material;
    double thickness;
  };

  // The layers of a wall from its own +Z to its -Z, or of a slab from its
  // bottom to its top.
  std::vector<Layer> layers;
  // The IfcMaterial of a product that has no layers, or the first of several.
  Ref material;
};

// One IfcProduct: anything that has a place.
struct Product {
  enum class Role {
    kSite,
    kBuilding,
    kStorey,
    kSpace,
    kOpening,
    kElement,
    kOther
  };

  const std::string& id() const { return node.id(); }
  bool Is(std::string_view name) const { return entity == name; }
  bool has_shape() const {
    return !body.solids.empty() || !body.instances.empty();
  }

  Ref ref;
  Role role;
  // The name of its class, such as "IfcWall".
  std::string entity;
  // Its id, name, properties and `ifc`.
  v1::Node node;

  // Its IfcObjectPlacement, and the one that that is relative to.
  Ref placement;
  Ref placed_in;
  // The rigid transform from its own frame to the world's.
  Matrix world;
  // Its shape, with its openings cut, and its axis if it has one.
  Body body;
  Path axis;
  // True for an opening whose hole is already in its host's shape.
  bool cuts_nothing = false;
  Makeup makeup;
  // The properties of lintel_properties.h, if Lintel wrote the file.
  std::string definition;
  std::string trim_of;
  bool stays_mesh = false;

  // The product that it is part of, or else that contains it. No chain of them
  // is circular.
  Product* parent = nullptr;
  std::vector<Product*> openings;
  // An opening's door or window.
  Product* filling = nullptr;
  // The opening that it fills, or the element that an opening is in.
  Product* host = nullptr;

  // A sentence for each part of it that could not be read.
  std::vector<std::string> faults;
};

struct Contents {
  // Returns the product's solids and instances as one surface, which `matrix`
  // has moved.
  Faceted SurfaceOf(const Product& product, const Matrix& matrix) const;

  // Calls `visit(solid, placement)` for each solid of the product and of its
  // instances.
  template <typename Visit>
  void ForEachSolid(const Product& product, Visit visit) const {
    for (const Faceted& solid : product.body.solids) visit(solid, Matrix());
    for (const auto& [map, placement] : product.body.instances) {
      for (const Faceted& solid : maps.at(map).solids) visit(solid, placement);
    }
  }

  // The products in the file's order.
  std::deque<Product> products;
  // Each IfcRepresentationMap that an instance uses.
  absl::node_hash_map<Ref, Body> maps;
};

inline Faceted Contents::SurfaceOf(const Product& product,
                                   const Matrix& matrix) const {
  Faceted all;
  ForEachSolid(product, [&](Faceted solid, const Matrix& placement) {
    solid.Transform(matrix * placement);
    all.Append(solid);
  });
  all.PaintBare(product.body.paint);
  return all;
}

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_PRODUCT_H_
