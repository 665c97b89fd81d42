#ifndef LINTEL_FORMATS_IFC_STRUCTURE_H_
#define LINTEL_FORMATS_IFC_STRUCTURE_H_

#include <deque>
#include <string>
#include <vector>

#include "formats/ifc/shapes.h"

namespace lintel::ifc {

// The project, and its sites, buildings and storeys. Where a scene has no site
// or no building, it supplies one.
class Structure {
 public:
  struct Container {
    std::string key;
    Ref ref;
    Place place;
    // Containers and spaces.
    std::vector<Ref> parts;
    std::vector<Ref> elements;
  };

  // Both must outlive this.
  Structure(Step& step, Shapes& shapes);

  // That of the node, or of its nearest ancestor that has one. It stays where
  // it is.
  Container& Around(const PlacedNode& placed);
  // Relates each container to what it has been given.
  void Finish();

 private:
  Container& SiteOf(const PlacedNode* placed);
  Container& BuildingOf(const PlacedNode* placed);
  Container& StoreyOf(const PlacedNode& level);
  // `placed` is null for one that the scene lacks. `tail` follows its
  // composition.
  Container& Ensure(std::string_view entity, const PlacedNode* placed,
                    Container& parent, std::string_view tail);

  Step& step_;
  Shapes& shapes_;
  // The first is the project.
  std::deque<Container> containers_;
  absl::flat_hash_map<std::string, Container*> by_key_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_STRUCTURE_H_
