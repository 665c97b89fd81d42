#ifndef LINTEL_FORMATS_IFC_READ_RELATIONS_H_
#define LINTEL_FORMATS_IFC_READ_RELATIONS_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "formats/ifc/model/step_file.h"
#include "formats/ifc/shapes/items.h"

namespace lintel::ifc {

// What the relations of a file say of one product or type.
struct Links {
  // The spatial element that contains it, and the product that it is part of.
  Ref container;
  Ref whole;
  Ref type;
  Ref material;
  Refs property_sets;
  // An opening's element, and the door or window that fills it.
  Ref host;
  Ref filling;
};

// All that is found by going through a file once, because its entities point
// the other way.
struct Relations {
  // A relation that cannot be read is skipped, with a sentence in `faults`.
  static Relations Of(const StepFile& file, std::vector<std::string>& faults);

  const Links& LinksOf(Ref object) const;

  absl::flat_hash_map<Ref, Links> links;
  Styles styles;
  // The IfcSurfaceStyle of each IfcMaterial that has one.
  absl::flat_hash_map<Ref, Ref> material_styles;
  // How many there are of each sort of entity that a scene has no place for.
  std::map<std::string_view, int> left_out;
  Ref project;
  Ref map_conversion;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_RELATIONS_H_
