#ifndef LINTEL_SYSTEMS_ROOF_DECK_H_
#define LINTEL_SYSTEMS_ROOF_DECK_H_

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/geometry/box3.h"
#include "kernel/geometry/weak_cache.h"

// What a roof publishes for the walls under it.

namespace lintel {

// The underside of one segment's deck, in its roof's frame. It runs on over the
// segment's own walls, and leaves out what lies in another segment's attic.
struct Underside {
  struct Facet {
    std::array<Vec3, 3> corners;
    // The normal, which is the same for all the facets of one face.
    Vec3 normal;
  };

  std::vector<Facet> facets;
  // The segment's plan without its overhangs. Only these facets' plan counts.
  std::vector<Facet> body;
  // The bounds of the whole segment, and the middle of its foot.
  Box3 bounds;
  Vec3 foot;
};

// The undersides of a roof's segments. Roofs have this only in a building where
// some wall reaches a roof.
struct RoofDeck {
  static constexpr std::string_view kName = "_RoofDeck";
  static constexpr bool kIsGeometry = true;

  Box Bounds() const { return bounds; }
  const std::vector<Underside>& Shown() const { return *undersides; }

  friend bool operator==(const RoofDeck& a, const RoofDeck& b) {
    return a.digest == b.digest && a.placement == b.placement;
  }

  // The undersides are never null. Equal digests mean equal undersides.
  std::shared_ptr<const std::vector<Underside>> undersides;
  Digest digest;
  // Takes the roof's frame to its parent's, in whose plan the bounds are.
  Matrix placement;
  Box bounds;
};

// A level or a building, whose frame is `lift` above some other node's.
struct LiftedParent {
  friend bool operator==(const LiftedParent&, const LiftedParent&) = default;

  std::string id;
  double lift;
};

// Says where a level's walls find roofs. Levels have this only in a building
// where some wall reaches a roof.
struct LevelRoofs {
  static constexpr std::string_view kName = "_LevelRoofs";

  friend bool operator==(const LevelRoofs&, const LevelRoofs&) = default;

  // The parents of the building's roofs, in order of id. There are none if no
  // wall of this level reaches a roof.
  std::vector<LiftedParent> parents;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_DECK_H_
