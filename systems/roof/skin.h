#ifndef LINTEL_SYSTEMS_ROOF_SKIN_H_
#define LINTEL_SYSTEMS_ROOF_SKIN_H_

#include <memory>
#include <string_view>
#include <vector>

#include "kernel/geometry/polygon.h"
#include "kernel/geometry/transform.h"

// What a roof publishes about its outer surface.

namespace lintel {

// One flat, connected stretch of shingles that is open to the air.
struct RoofSlope {
  friend bool operator==(const RoofSlope&, const RoofSlope&) = default;

  // Takes the slope's own X and Y to the roof's frame. X is level, Y runs up
  // the slope, and Z is the outward normal.
  Matrix frame;
  // The slope's outline at true size, in the X and Y of `frame`.
  Shape shape;
  double area;
};

// A straight edge of the slopes.
struct RoofLine {
  enum class Kind {
    // A level line between two slopes that fall away from it.
    kRidge,
    // A sloping line where two slopes make an outward corner.
    kHip,
    // A line where two slopes drain toward each other.
    kValley,
    // A level line where the pitch changes, as on a mansard.
    kBreak,
    // A free edge at the foot of a slope, or round a flat roof.
    kEave,
    // Any other free edge: up a gable, or along the top of a shed.
    kVerge,
    // A line where a slope runs against a wall, or under an overhang.
    kAbutment,
  };

  friend bool operator==(const RoofLine&, const RoofLine&) = default;

  Kind kind;
  // The line's ends, in the roof's frame.
  Vec3 from;
  Vec3 to;
};

// Returns a word such as "ridge".
std::string_view NameOf(RoofLine::Kind kind);

// A roof's slopes, and the lines round them. What a sibling roof covers is left
// out, and a line that two roofs share belongs to one of them.
struct RoofSkin {
  friend bool operator==(const RoofSkin&, const RoofSkin&) = default;

  std::vector<RoofSlope> slopes;
  std::vector<RoofLine> lines;
};

// The component of every roof that has a mesh. Equal roofs share one skin.
struct RoofSurface {
  static constexpr std::string_view kName = "_RoofSurface";
  static constexpr bool kIsGeometry = true;

  const RoofSkin& Shown() const { return *skin; }

  friend bool operator==(const RoofSurface& a, const RoofSurface& b) {
    return a.skin == b.skin || *a.skin == *b.skin;
  }

  // The skin is never null.
  std::shared_ptr<const RoofSkin> skin;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_SKIN_H_
