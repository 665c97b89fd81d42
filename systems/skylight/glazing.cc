#include "systems/skylight/glazing.h"

#include <algorithm>

#include "systems/opening/joinery.h"

namespace lintel {
namespace {

using v1::Skylight;

Vec2 OpeningOf(const Skylight& skylight) {
  return {skylight.width(), skylight.length()};
}

double SashHeight(const Skylight& skylight) {
  return std::max(1.4 * skylight.glass_thickness(),
                  0.2 * skylight.frame_width());
}

// Draws a pane in a sash, from y = 0 up. The sash's bars are centred on the
// edges of a rectangle of `size`, so that they rest on the curb.
void DrawSash(const Skylight& skylight, Vec2 size, const Sketch& sketch) {
  const double bar = std::min(
      {std::max(0.42 * skylight.frame_width(), 0.018), size.x / 2, size.y / 2});
  const Ring pane = Rectangle({}, size - Vec2{bar, bar});
  sketch.Prism({Rectangle({}, size + Vec2{bar, bar}), {pane}},
               {0, SashHeight(skylight)});
  sketch.Painted(kGlassSlot).Prism({pane}, {0, skylight.glass_thickness()});
}

// The pane laps 2 mm over the curb.
void AddFixedPane(const Skylight& skylight, double base, Assembly& parts) {
  parts.Add("pane", kGlassSlot, {{0, base, 0}}, [&](const Sketch& sketch) {
    sketch.Prism({Rectangle({}, OpeningOf(skylight) + Vec2{0.004, 0.004})},
                 {0, skylight.glass_thickness()});
  });
}

void DrawLantern(const Skylight& skylight, const Sketch& sketch) {
  const Ring foot = Rectangle({}, OpeningOf(skylight));
  const double scale = skylight.lantern_top_scale();
  const double height = skylight.lantern_height();
  sketch.Painted(kGlassSlot).Loft(foot, {{1, 0}, {scale, height}});
  const auto bar = [&](const Vec3& from, const Vec3& to) {
    if (Length(to - from) < 0.01) return;
    sketch.Rod(from, to, std::max(0.16 * skylight.frame_width(), 0.008), 8);
  };
  ForEachEdge(foot, [&](Vec2 from, Vec2 to) {
    bar(AtHeight(from, 0), AtHeight(to, 0));
    bar(AtHeight(from, 0), AtHeight(from * scale, height));
    bar(AtHeight(from * scale, height), AtHeight(to * scale, height));
  });
}

// Returns the unit direction from the centre to the hinge.
Vec2 TowardHinge(const Skylight& skylight) {
  switch (skylight.hinge()) {
    case Skylight::SIDE_BOTTOM:
      return {0, 1};
    case Skylight::SIDE_LEFT:
      return {-1, 0};
    case Skylight::SIDE_RIGHT:
      return {1, 0};
    default:
      return {0, -1};
  }
}

void AddHingedSash(const Skylight& skylight, double base, Assembly& parts) {
  const Vec2 size = OpeningOf(skylight);
  const Vec2 out = TowardHinge(skylight);
  const Vec3 pivot = {out.x * size.x / 2, 0, out.y * size.y / 2};
  const double angle = skylight.open() * skylight.opening_angle();
  const Quaternion turn = Quaternion::Turn(AtHeight(-Left(out), 0) * angle);
  parts.Add("sash", kFrameSlot,
            Frame::At({0, base, 0}) * TurnedAbout(pivot, turn),
            [&](const Sketch& sketch) { DrawSash(skylight, size, sketch); });
}

// Two sashes each cover half of the opening. The one toward +X or +Z lies
// higher, and slides over the other.
void AddSlidingSashes(const Skylight& skylight, double base, Assembly& parts) {
  const Vec2 along = skylight.slides_across() ? Vec2{1, 0} : Vec2{0, 1};
  const Vec2 across = {along.y, along.x};
  const Vec2 size = OpeningOf(skylight);
  const Vec2 half = along * (Dot(size, along) / 2);
  const auto sash = [&](const Sketch& sketch) {
    DrawSash(skylight, size - half, sketch);
  };
  const double height = SashHeight(skylight);
  parts.Add("sash", kFrameSlot, {AtHeight(half * -0.5, base)}, sash);
  parts.Add("sash", kFrameSlot,
            {AtHeight(half * (0.5 - skylight.open()), base + height)}, sash);
  const double track = skylight.track_width();
  parts.Add("tracks", kFrameSlot, {{0, base, 0}}, [&](const Sketch& sketch) {
    const auto strip = [&](Vec2 centre, Vec2 extent, double top) {
      if (extent.x > 0 && extent.y > 0) {
        sketch.Prism({Rectangle(centre, extent)}, {0, top});
      }
    };
    for (const double side : {-0.5, 0.5}) {
      strip(across * (side * Dot(size, across)),
            half * 2 + along * (2 * track) + across * track,
            skylight.glass_thickness() + track);
    }
    // This closes the gap under the far end of the higher sash.
    strip(half, across * Dot(size, across) + along * 0.018, height);
  });
}

}  // namespace

void AddGlazing(const Skylight& skylight, double base, Assembly& parts) {
  switch (skylight.type()) {
    case Skylight::TYPE_LANTERN:
      return parts.Add(
          "lantern", kFrameSlot, {{0, base, 0}},
          [&](const Sketch& sketch) { DrawLantern(skylight, sketch); });
    case Skylight::TYPE_OPENING:
      return AddHingedSash(skylight, base, parts);
    case Skylight::TYPE_SLIDING:
      return AddSlidingSashes(skylight, base, parts);
    default:
      return AddFixedPane(skylight, base, parts);
  }
}

}  // namespace lintel
