#ifndef LINTEL_FORMATS_IFC_READ_DRAFTS_H_
#define LINTEL_FORMATS_IFC_READ_DRAFTS_H_

#include <deque>
#include <optional>
#include <vector>

#include "formats/ifc/read/palette.h"
#include "formats/ifc/read/product.h"
#include "formats/ifc/read/spatial_structure.h"

namespace lintel::ifc {

// A product on its way to being one of Lintel's own kinds.
struct Draft {
  // The ways to make its node, in the order in which they are tried.
  enum class Way {
    // From the definition that Lintel wrote into the file.
    kDefined,
    // A wall from its definition, but with a top taken from its surface, since
    // the roof that gave it is now a mesh.
    kDefinedWithTop,
    // From its surface. A wall is joined to its neighbours.
    kGuessed,
    // A wall from its surface, with its ends where they are.
    kUnjoined,
    kMesh,
  };

  // Goes on to the next way that there is for this product.
  void GiveUpWay();

  Product* product;
  // The level, or other place, that it is in, and its surface in that frame.
  const SpatialStructure::Place* place;
  Faceted surface;
  std::optional<v1::Node> definition;
  Way way;

  // The node that the present way gives, with only its id, its parent, its kind
  // and its transform. It is absent if the product is to be a mesh.
  std::optional<v1::Node> node;
  // The node's frame in that of `place`, once it has been built.
  Matrix built_frame;
  // True if what was built is not the surface.
  bool is_wrong = false;
  // How much of a wall's volume was not built, because of how it is joined.
  double volume_lost = 0;
  // The drafts of a wall's openings, and of the door or window in an opening.
  std::vector<Draft*> openings;
  Draft* filling = nullptr;
};

// Returns a draft for each product that may become one of Lintel's own kinds.
std::deque<Draft> DraftsOf(Contents& contents,
                           const SpatialStructure& structure);

// Sets the node of each draft by its present way, or by the first later one
// that gives any.
void MakeNodes(std::deque<Draft>& drafts, Palette& palette);

// Returns the id of the node that holds a door or window which has no wall.
inline std::string IdOfHolder(const Product& product) {
  return product.id() + "-holder";
}

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_DRAFTS_H_
