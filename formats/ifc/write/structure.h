#ifndef LINTEL_FORMATS_IFC_WRITE_STRUCTURE_H_
#define LINTEL_FORMATS_IFC_WRITE_STRUCTURE_H_

#include <deque>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "formats/ifc/write/solids.h"

namespace lintel::ifc {

// Writes IFC's spatial structure: the project, and its sites, buildings and
// storeys. Where a scene has no site or no building, it supplies one.
class Structure {
 public:
  struct Container {
    std::string key;
    Ref ref;
    Place place;
    // The containers and spaces that this container aggregates.
    Refs parts;
    Refs elements;
  };

  // Both must outlive this.
  Structure(const v1::Project& project, Document& document);

  // Returns the storey, building or site that holds the node, or that the node
  // is, and writes it if new. The reference is valid as long as this object.
  Container& Around(const PlacedNode& placed);
  // Writes the relations of each container to its parts and elements. Call it
  // once, after the last element.
  void Finish();

 private:
  Container& SiteOf(const PlacedNode* placed);
  Container& BuildingOf(const PlacedNode* placed);
  Container& StoreyOf(const PlacedNode& level);
  // Returns the container for `placed`, and writes it if new, as `entity` with
  // its name and its place. `placed` is null for one that the scene lacks.
  template <typename Entity>
  Container& Ensure(Entity entity, const PlacedNode* placed, Container& parent);

  const v1::Project& project_;
  Document& document_;
  // The first is the project.
  std::deque<Container> containers_;
  absl::flat_hash_map<std::string, Container*> by_key_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_WRITE_STRUCTURE_H_
