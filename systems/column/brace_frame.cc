#include <algorithm>
#include <utility>
#include <vector>

#include "systems/column/shapes.h"

namespace lintel {
namespace {

using v1::BraceFrame;
using Strut = std::pair<Vec3, Vec3>;

// Returns the struts on one side of the frame, which is +X if `side` is 1 and
// -X if it is -1.
std::vector<Strut> StrutsOf(const BraceFrame& frame, double height,
                            double side) {
  const double feet = std::max(frame.bottom_spread(), 0.2) / 2;
  const double heads = frame.form() <= BraceFrame::FORM_A_FRAME
                           ? std::min(frame.top_spread() / 2, feet)
                           : std::max(frame.top_spread(), 0.2) / 2;
  const double widest = std::max(feet, heads);
  const Vec3 foot = {side * feet, 0, 0};
  const Vec3 head = {side * heads, height, 0};
  const Vec3 up = {0, height, 0};
  const Vec3 deep = {0, 0, heads};
  switch (frame.form()) {
    case BraceFrame::FORM_Y_FRAME:
      return {{{}, up * 0.56}, {up * 0.56, head}};
    case BraceFrame::FORM_V_FRAME:
      return {{{}, head}};
    case BraceFrame::FORM_X_BRACE:
      return {{foot * -1, head}};
    case BraceFrame::FORM_K_BRACE:
      return {{{}, up}, {{-widest, side < 0 ? 0 : height, 0}, up * 0.5}};
    case BraceFrame::FORM_SINGLE_STRUT:
      return {{{-widest, 0, 0}, {widest, height, 0}}};
    case BraceFrame::FORM_TRIPOD:
      return {{deep * -1, up}, {foot + deep, up}};
    case BraceFrame::FORM_TRESTLE:
      return {{foot + deep, up + deep},
              {foot - deep, up - deep},
              {up - deep, up + deep}};
    case BraceFrame::FORM_PORTAL_FRAME:
      return {{foot, foot + up},
              {up - Vec3{feet, 0, 0}, up + Vec3{feet, 0, 0}}};
    case BraceFrame::FORM_BOX_FRAME: {
      const Vec3 end = deep * side;
      std::vector<Strut> struts = {{foot + deep, foot + deep + up},
                                   {foot - deep, foot - deep + up}};
      for (const Vec3& level : {Vec3{}, up}) {
        struts.emplace_back(level + foot - deep, level + foot + deep);
        struts.emplace_back(level + end - foot, level + end + foot);
      }
      return struts;
    }
    default:
      return {{foot, head}};
  }
}

// Adds `value` unless it is there already, and returns true if it did.
template <typename T>
bool AddOnce(const T& value, std::vector<T>& list) {
  if (std::ranges::find(list, value) != list.end()) return false;
  list.push_back(value);
  return true;
}

}  // namespace

void DrawBraceFrame(const BraceFrame& frame, double height,
                    const Sketch& sketch) {
  const Vec2 section = {std::clamp(frame.width(), 0.04, 1.6),
                        std::clamp(frame.depth(), 0.04, 1.6)};
  // Returns the heights of something `thick` that lies on the floor, or hangs
  // from the top, if `y` is at that end.
  const auto at_end = [&](double y, double thick) {
    return y == 0 ? Interval{0, thick} : Interval{height - thick, height};
  };
  std::vector<Strut> struts;
  std::vector<Vec3> ends;
  for (const double side : {-1, 1}) {
    for (const Strut& strut : StrutsOf(frame, height, side)) {
      if (!AddOnce(strut, struts)) continue;
      const auto& [from, to] = strut;
      for (const Vec3& end : {from, to}) {
        if (end.y == 0 || end.y == height) AddOnce(end, ends);
      }
      if (from.y != to.y) {
        sketch.Frustum(from, section, to, section);
        continue;
      }
      const Box plan = Box::Around(InPlan(from), InPlan(to));
      sketch.Prism({Rectangle(plan.centre(), plan.size() + section)},
                   at_end(from.y, std::min(section.x, height / 2)));
    }
  }
  if (!frame.plates()) return;
  for (const Vec3& end : ends) {
    sketch.Block(Around(end.x, 1.9 * section.x),
                 at_end(end.y, std::clamp(0.45 * section.x, 0.035, 0.08)),
                 Around(end.z, 1.75 * section.y));
  }
}

}  // namespace lintel
