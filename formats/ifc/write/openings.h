#ifndef LINTEL_FORMATS_IFC_WRITE_OPENINGS_H_
#define LINTEL_FORMATS_IFC_WRITE_OPENINGS_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "formats/ifc/write/solids.h"

namespace lintel::ifc {

// An element that has been written.
struct Element {
  Ref ref;
  std::string global_id;
  Place place;
  // True if its body is whole, so that its openings must cut it.
  bool swept = false;
  // The holes that were taken out of its profile, to be openings.
  SweptSolid holes;
};

// Moves the holes of a slab's profile to a solid of their own. A profile of
// several pieces keeps them, since a hole may have a piece within it.
SweptSolid TakeHoles(SweptSolid& slab);

// Writes openings, and their relations to the elements that they cut and that
// fill them.
class OpeningWriter {
 public:
  struct Hole {
    Ref ref;
    bool is_door;
  };

  // Both must outlive this.
  OpeningWriter(const Model& model, Document& document)
      : model_(model), document_(document) {}

  // Writes the openings of a node, which must come before its children.
  void AddOpeningsOf(const PlacedNode& host, const Element& element);

  // Returns the hole that a node fills: its own, or that of the bare opening
  // that holds it. Returns null if there is none.
  const Hole* HoleOf(const PlacedNode& placed) const;

  // Relates an element to its hole, or else to the opening that its `ifc`
  // names.
  void Fill(const PlacedNode& placed, Ref element);

  // Call it once, after the last element.
  void Finish();

 private:
  Ref AddVoid(const Void& hole, const NodeView& filler, const std::string& id,
              const Matrix& world, const Element& host);
  void AddCutOpenings(const PlacedNode& host, const Element& element);
  // `shape` may be no reference.
  Ref Add(IfcRoot root, std::string tag, const Matrix& world, Ref shape,
          const std::string& id, const Element& host);

  const Model& model_;
  Document& document_;
  // The holes, by their walls and the ids of the nodes that cut them.
  absl::node_hash_map<std::pair<const PlacedNode*, std::string_view>, Hole>
      holes_;
  // The openings that `ifc.openings` name, and the elements that may fill them.
  absl::flat_hash_map<std::string_view, Ref> kept_;
  std::vector<std::pair<const PlacedNode*, Ref>> fillings_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_WRITE_OPENINGS_H_
