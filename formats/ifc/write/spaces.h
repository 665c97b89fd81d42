#ifndef LINTEL_FORMATS_IFC_WRITE_SPACES_H_
#define LINTEL_FORMATS_IFC_WRITE_SPACES_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "analysis/takeoff.h"
#include "formats/ifc/write/structure.h"
#include "formats/ifc/write/types.h"

namespace lintel::ifc {

// An element that may bound a room.
struct Boundary {
  // No reference if the element was not written.
  Ref element;
  bool external;
};

// True for a zone, and for a space that was read with no shape.
bool DescribesSpace(const ModelNode& node);

// Writes rooms and zones as spaces.
class SpaceWriter {
 public:
  // All four must outlive this.
  SpaceWriter(const Model& model, Document& document, Structure& structure,
              Types& types)
      : model_(model),
        document_(document),
        structure_(structure),
        types_(types) {}

  // Writes a space for each of a level's `zones` that has a height, and for
  // each of its rooms. A room and the zone that names it are one space, with
  // the shape of the room, or of the zone if that came from an IFC file. On a
  // level from such a file, a room with no zone is no space. `boundary_of`
  // finds a wall, a door or a window of the level by its id.
  void AddLevel(const PlacedNode& level,
                absl::Span<const PlacedNode* const> zones,
                absl::FunctionRef<Boundary(std::string_view)> boundary_of);

  // Writes a zone with its own shape. Returns no reference if it has none, and
  // was no space in a file.
  Ref AddZone(const PlacedNode& placed);

 private:
  struct Space {
    std::string id;
    std::string name;
    // The zone that describes it, or the default node.
    const v1::Node& zone;
    // The node in whose frame it is, and the height of its floor there.
    const PlacedNode& placed;
    double floor = 0;
    Takeoff takeoff;
  };

  Ref AddRoom(const PlacedNode& level, const v1::Node& room, std::string id,
              const v1::Node& zone);
  // `represent` writes the space's shape, moved by a matrix, if it has any.
  Ref Add(const Space& space, absl::FunctionRef<Ref(const Matrix&)> represent);

  const Model& model_;
  Document& document_;
  Structure& structure_;
  Types& types_;
  // How many spaces the level has so far, which numbers them.
  int count_ = 0;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_WRITE_SPACES_H_
