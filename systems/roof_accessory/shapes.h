#ifndef LINTEL_SYSTEMS_ROOF_ACCESSORY_SHAPES_H_
#define LINTEL_SYSTEMS_ROOF_ACCESSORY_SHAPES_H_

#include <string_view>
#include <vector>

#include "kernel/geometry/sketch.h"
#include "lintel/v1/roof_accessories.pb.h"
#include "systems/fixture/site.h"

// Draws what stands on a slope, each in its own frame.

namespace lintel::accessory {

// The slots. Each drawing starts with kBase.
inline constexpr std::string_view kBase = "base";
inline constexpr std::string_view kTop = "top";
inline constexpr std::string_view kHead = "head";
inline constexpr std::string_view kHood = "hood";
inline constexpr std::string_view kFront = "front";
inline constexpr std::string_view kBody = "body";
inline constexpr std::string_view kRoof = "roof";
inline constexpr std::string_view kFrame = "frame";
inline constexpr std::string_view kPanel = "panel";

void Draw(const v1::BoxVent& vent, const Sketch& sketch);
void Draw(const v1::TurbineVent& vent, const Sketch& sketch);
void Draw(const v1::EyebrowVent& vent, const Sketch& sketch);
void Draw(const v1::SolarPanel& panel, const Sketch& sketch);

// Returns the size in plan of a cupola's plinth.
Vec2 PlinthOf(const v1::Cupola& cupola);
// The plinth reaches down to the height `foot`.
void Draw(const v1::Cupola& cupola, double foot, const Sketch& sketch);

// Returns the mesh of a ridge vent, which lies on the roof at `site`.
Mesh DrapedMesh(const v1::RidgeVent& vent, const FixtureSite& site);

}  // namespace lintel::accessory

#endif  // LINTEL_SYSTEMS_ROOF_ACCESSORY_SHAPES_H_
