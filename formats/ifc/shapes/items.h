#ifndef LINTEL_FORMATS_IFC_SHAPES_ITEMS_H_
#define LINTEL_FORMATS_IFC_SHAPES_ITEMS_H_

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "formats/ifc/shapes/faceted.h"
#include "formats/ifc/shapes/geometry_reader.h"

namespace lintel::ifc {

// How the items of a file are coloured.
struct Styles {
  // The IfcSurfaceStyle of each item that has one.
  absl::flat_hash_map<Ref, Ref> of_items;
  // The IfcIndexedColourMap of each face set that has one.
  absl::flat_hash_map<Ref, Ref> colour_maps;
};

// One use of an IfcRepresentationMap.
struct Instance {
  Ref map;
  Matrix placement;
};

// A shape, in metres and with Y up.
struct Body {
  std::vector<Faceted> solids;
  std::vector<Instance> instances;
  // The paint of the instances' triangles that have none of their own.
  Paint paint;
  // A sentence for each item that was left out.
  std::vector<std::string> faults;
};

// Reads the items of a representation. An item with a fault is left out, and
// the others are kept. Mapped items become instances, and are not built.
Body ReadBody(GeometryReader& reader, const Styles& styles,
              absl::Span<const Ref> items);

// Builds an IfcRepresentationMap, with any that lie within it. The result has
// no instances.
Body ReadMap(GeometryReader& reader, const Styles& styles, Ref map);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_ITEMS_H_
