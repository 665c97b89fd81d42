#ifndef LINTEL_FORMATS_SVG_SYMBOLS_H_
#define LINTEL_FORMATS_SVG_SYMBOLS_H_

#include "formats/answers/survey.h"
#include "formats/svg/sheet.h"

namespace lintel::svg {

// How high above its level a plan is cut.
inline constexpr double kCutHeight = 1.2;

// Each draws one node, in its level's plan.
using Symbol = void (*)(const PlacedNode& placed, const Survey& survey,
                        const Sheet& sheet);

void DrawSlab(const PlacedNode& placed, const Survey& survey,
              const Sheet& sheet);
void DrawItem(const PlacedNode& placed, const Survey& survey,
              const Sheet& sheet);
void DrawStair(const PlacedNode& placed, const Survey& survey,
               const Sheet& sheet);
// As it is seen from the level above, through its well.
void DrawStairBelow(const PlacedNode& placed, const Survey& survey,
                    const Sheet& sheet);
void DrawFence(const PlacedNode& placed, const Survey& survey,
               const Sheet& sheet);
void DrawColumn(const PlacedNode& placed, const Survey& survey,
                const Sheet& sheet);
// With its doors and windows.
void DrawWall(const PlacedNode& placed, const Survey& survey,
              const Sheet& sheet);

}  // namespace lintel::svg

#endif  // LINTEL_FORMATS_SVG_SYMBOLS_H_
