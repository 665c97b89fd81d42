#include <algorithm>
#include <numbers>

#include "systems/door/doorway.h"
#include "systems/door/leaf.h"
#include "systems/opening/joinery.h"

namespace lintel {
namespace {

using std::numbers::pi;

Ring PlainLeaf(const Doorway& way, double centre, double width) {
  return Rectangle({centre, way.middle()}, {width, way.height()});
}

// Draws the handle, closer and panic bar of a leaf that spans `leaf` in x.
// `latch` is -1 if the handle is on the left, and 1 if it is on the right.
void DrawFittings(const Doorway& way, Interval leaf, double latch,
                  const Sketch& sketch) {
  const v1::Door& door = way.door;
  const double middle = (leaf.from + leaf.to) / 2;
  if (door.handle()) {
    const Vec2 handle = {middle + latch * (leaf.length() / 2 - 0.045),
                         way.handle_y()};
    DrawPair(handle, {0.028, 0.14, 0.01}, 0.025, sketch);
    DrawPair(handle, {0.022, 0.1, 0.035}, 0.045, sketch);
  }
  if (door.closer()) {
    sketch.Block({middle, way.top() - 0.04, 0.05}, {0.28, 0.055, 0.055});
  }
  if (door.panic_bar()) {
    sketch.Block({middle, way.bottom() + door.panic_bar_height(), 0.05},
                 {0.72 * leaf.length(), 0.04, 0.055});
  }
}

// Adds a leaf and its hinges. `side` is -1 if it hangs on the left jamb, and 1
// if on the right.
void AddSwingingLeaf(const Doorway& way, Interval leaf, double side,
                     double latch, Assembly& parts) {
  const v1::Door& door = way.door;
  const double jamb = side * way.width() / 2;
  const double yaw =
      side * (door.swings_back() ? -1 : 1) * door.open() * pi / 2;
  parts.Add(side < 0 ? "left leaf" : "right leaf", kHardwareSlot,
            TurnedAbout({jamb, 0, 0}, Quaternion::Yaw(yaw)),
            [&](const Sketch& sketch) {
              DrawLeaf(door,
                       Cropped(way.outline,
                               Spanning(leaf, {way.bottom(), way.top()})),
                       sketch);
              DrawFittings(way, leaf, latch, sketch);
            });
  parts.Add(
      "hinges", kHardwareSlot, {{jamb - side * 0.012, 0, 0}},
      [&](const Sketch& sketch) {
        // Below an arch, the top hinge comes down to where the jamb is
        // straight.
        const Box edge =
            BoundsOf(Cropped(way.outline, Spanning(Around(jamb, 0.002),
                                                   {way.bottom(), way.top()})));
        const double highest = std::min(
            way.top() - 0.25, std::max(edge.max.y - 0.05, way.middle()));
        for (const double y : {way.bottom() + 0.25, way.middle(), highest}) {
          sketch.Block({0, y, 0}, {0.024, 0.1, 0.056});
        }
      });
}

// A sliding leaf. It is at `centre` when shut, and slides by the fraction
// `travel` of the doorway's width. Its pulls are at its trailing edge.
struct Slider {
  Vec3 centre;
  double width;
  double travel;
  double pull_inset;
  Vec3 pull_size;
  double pull_stand_off;
};

void AddSlider(const Doorway& way, const Slider& slider, Assembly& parts) {
  const double toward = SignOf(way.door.slides_to());
  const Vec3 shift = {toward * slider.travel * way.width() * way.door.open(), 0,
                      0};
  parts.Add(
      "slider", kPanelSlot, {slider.centre + shift}, [&](const Sketch& sketch) {
        DrawLeaf(way.door, PlainLeaf(way, 0, slider.width), sketch);
        DrawPair(
            {-toward * (slider.width / 2 - slider.pull_inset), way.handle_y()},
            slider.pull_size, slider.pull_stand_off, sketch);
      });
}

}  // namespace

void AddSwinging(const Doorway& way, Assembly& parts) {
  const v1::Door& door = way.door;
  const double half = way.width() / 2;
  if (!HasLeaf(door)) return;
  if (door.type() == v1::Door::TYPE_DOUBLE ||
      door.type() == v1::Door::TYPE_FRENCH) {
    AddSwingingLeaf(way, {-half, 0}, -1, 1, parts);
    AddSwingingLeaf(way, {0, half}, 1, -1, parts);
  } else {
    AddSwingingLeaf(way, {-half, half}, SignOf(door.hinges()),
                    SignOf(door.handle_side()), parts);
  }
}

void AddSliding(const Doorway& way, Assembly& parts) {
  const double x = SignOf(way.door.slides_to()) * 0.23 * way.width();
  const double width = 0.54 * way.width();
  parts.Add("fixed leaf", kPanelSlot, {{x, 0, -0.026}},
            [&](const Sketch& sketch) {
              DrawLeaf(way.door, PlainLeaf(way, 0, width), sketch);
            });
  AddSlider(way,
            {{-x, 0, 0.036}, width, 0.44, 0.06, {0.032, 0.24, 0.016}, 0.03},
            parts);
}

void AddPocket(const Doorway& way, Assembly& parts) {
  parts.Add("track", kHardwareSlot, {}, [&](const Sketch& sketch) {
    sketch.Block(
        {SignOf(way.door.slides_to()) * way.width() / 2, way.top() - 0.018, 0},
        {2 * way.width(), 0.0225, 0.03});
  });
  AddSlider(way, {{}, way.width(), 1, 0.055, {0.03, 0.18, 0.07}, 0.04}, parts);
}

void AddBarn(const Doorway& way, Assembly& parts) {
  const v1::Door& door = way.door;
  const double z = door.frame_depth() / 2 + 0.048;
  const double rail_y = way.top() + std::max(0.55 * door.frame_width(), 0.045);
  parts.Add(
      "rail", kHardwareSlot, {{0, rail_y, z + 0.01}},
      [&](const Sketch& sketch) {
        sketch.Block({SignOf(door.slides_to()) * 0.56 * way.width(), 0, 0},
                     {2.25 * way.width(), 0.035, 0.035});
        for (const double side : {-1, 1}) {
          sketch.Block({side * way.width() / 2, -0.02, 0}, {0.05, 0.13, 0.035});
        }
      });
  AddSlider(
      way,
      {{0, 0, z}, 1.06 * way.width(), 1, 0.075, {0.032, 0.22, 0.074}, 0.04},
      parts);
}

void AddFolding(const Doorway& way, Assembly& parts) {
  const int count = way.door.panel_count() == 2 ? 2 : 4;
  const double width = way.width() / count;
  Vec3 joint = {-way.width() / 2, 0, 0};
  for (int i = 0; i < count; ++i) {
    const bool last = i + 1 == count;
    const Quaternion yaw =
        Quaternion::Yaw((i % 2 == 0 ? 0.44 : -0.44) * pi * way.door.open());
    parts.Add(last ? "last panel" : "panel", kHardwareSlot, {joint, yaw},
              [&](const Sketch& sketch) {
                DrawLeaf(way.door, PlainLeaf(way, width / 2, width), sketch);
                for (const double x : {0.0, width}) {
                  sketch.Block({x, way.middle(), 0},
                               {0.018, 0.92 * way.height(), 0.056});
                }
                if (last) {
                  DrawPair({width - 0.035, way.handle_y()},
                           {0.035, 0.16, 0.075}, 0.045, sketch);
                }
              });
    joint = joint + yaw.Rotate({width, 0, 0});
  }
}

}  // namespace lintel
