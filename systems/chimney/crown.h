#ifndef LINTEL_SYSTEMS_CHIMNEY_CROWN_H_
#define LINTEL_SYSTEMS_CHIMNEY_CROWN_H_

#include <string_view>

#include "kernel/geometry/sketch.h"
#include "lintel/v1/roof_fixtures.pb.h"

namespace lintel {

// The slots of the stack with its bands, of the cap, and of the pots.
inline constexpr std::string_view kStackSlot = "body";
inline constexpr std::string_view kCapSlot = "top";
inline constexpr std::string_view kFlueSlot = "flue";

// Returns the counter-clockwise outline of the stack, grown by `margin`.
Ring SectionOf(const v1::Chimney& chimney, double margin = 0);

// Returns how many of the chimney's bands fit within `height` below its top.
int BandsWithin(const v1::Chimney& chimney, double height);

// Draws the bands, the cap and the pots of a stack whose top is at y = 0.
void DrawCrown(const v1::Chimney& chimney, const Sketch& sketch);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_CHIMNEY_CROWN_H_
