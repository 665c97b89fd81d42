#include "systems/element/symbols.h"

#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "kernel/geometry/clip.h"
#include "kernel/geometry/measure.h"
#include "systems/element/body.h"

namespace lintel {
namespace {

constexpr Pen kOutline = {.stroke = "#555", .width = 0.12};

// Calls `draw(parts)` within the element's group, if it has any parts.
template <typename Draw>
void InGroup(const NodeInPlan& placed, const PlanSheet& sheet, Draw draw) {
  const Parts* const parts = placed.view.Get<Parts>();
  if (parts == nullptr) return;
  const std::string_view name = TraitsOfElement(placed.view.authored()).name;
  sheet.Begin(name.empty() ? "element" : name, placed.id);
  draw(parts->list);
  sheet.End();
}

void DrawUnion(absl::Span<const Ring> rings, const Pen& pen,
               const PlanSheet& sheet) {
  for (const Shape& piece : UnionOf(rings)) {
    sheet.Polygon(piece, pen);
  }
}

}  // namespace

void DrawCut(const NodeInPlan& placed, const PlanSheet& sheet) {
  InGroup(placed, sheet, [&](absl::Span<const Part> parts) {
    DrawUnion(ShadowOf(parts, placed.placement), kOutline, sheet);
    for (const Part& part : parts) {
      if (Measures::Of(*part.mesh).open_edges > 0) continue;
      for (const Shape& piece :
           SectionAt(*part.mesh, placed.placement * Matrix::Of(part.transform),
                     PlanSheet::kCutHeight)) {
        sheet.Polygon(piece, {.fill = "#222", .width = 0.12});
      }
    }
  });
}

void DrawFloor(const NodeInPlan& placed, const PlanSheet& sheet) {
  InGroup(placed, sheet, [&](absl::Span<const Part> parts) {
    DrawUnion(ShadowOf(parts, placed.placement), {"#f6f4ef", "#999", 0.12},
              sheet);
  });
}

void DrawTreads(const NodeInPlan& placed, const PlanSheet& sheet) {
  InGroup(placed, sheet, [&](absl::Span<const Part> parts) {
    DrawUnion(ShadowOf(parts, placed.placement), {"#fff", "#555", 0.12}, sheet);
    std::map<double, std::vector<Ring>> by_millimetre;
    ForEachFacet(parts, placed.placement, [&](const Facet3& facet) {
      const Vec3 area = AreaVectorOf(facet);
      if (area.y < 1e-8 || area.y < 0.9999 * Length(area)) return;
      by_millimetre[std::round(facet[0].y * 1e3)].push_back(
          {InPlan(facet[2]), InPlan(facet[1]), InPlan(facet[0])});
    });
    for (const auto& [height, rings] : by_millimetre) {
      DrawUnion(rings, {"#fff", "#555", 0.12}, sheet);
    }
  });
}

void DrawSilhouette(const NodeInPlan& placed, const PlanSheet& sheet) {
  InGroup(placed, sheet, [&](absl::Span<const Part> parts) {
    DrawUnion(ShadowOf(parts, placed.placement), kOutline, sheet);
  });
}

void DrawExtent(const NodeInPlan& placed, const PlanSheet& sheet) {
  InGroup(placed, sheet, [&](absl::Span<const Part> parts) {
    Pen pen = kOutline;
    pen.dashed =
        BoundsOfParts(parts, placed.placement).min.y > PlanSheet::kCutHeight;
    const Ring hull = HullOfParts(parts, placed.placement);
    sheet.Polygon({hull}, pen);
    if (TraitsOfElement(placed.view.authored()).category !=
        Traits::Class::kOpening) {
      return;
    }
    // A door or a window runs along the longer side of its box.
    const Box box = BoundsOfParts(parts, {}).plan();
    const Vec2 half = box.size().x >= box.size().y ? Vec2{box.size().x / 2, 0}
                                                   : Vec2{0, box.size().y / 2};
    const Ring jambs =
        Placed(placed.placement, {box.centre() - half, box.centre() + half});
    sheet.Opening(hull, jambs[0], jambs[1]);
  });
}

}  // namespace lintel
