#include "systems/window/sashes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/str_cat.h"
#include "systems/opening/joinery.h"

namespace lintel {
namespace {

using std::numbers::pi;
using v1::Window;

double GlassThickness(const Window& w) {
  return std::max(0.004, 0.08 * w.frame_depth());
}
double SashWidth(const Window& w) {
  return std::max(0.72 * w.frame_width(), 0.032);
}
double SashDepth(const Window& w) { return 0.72 * w.frame_depth(); }
double TrackWidth(const Window& w) {
  return std::max(0.35 * w.frame_width(), 0.018);
}

// Returns the overlap of two sashes that share `span`.
double OverlapIn(const Window& window, double span) {
  return std::min(std::max(0.9 * window.frame_width(), 0.04), 0.12 * span);
}

void DrawGlass(const Window& window, const Ring& pane, const Sketch& sketch) {
  sketch.Painted(kGlassSlot).Plate({pane}, Around(0, GlassThickness(window)));
}

void DrawSash(const Window& window, const Ring& outline, const Sketch& sketch) {
  const Ring pane = Inset(outline, {SashWidth(window), SashWidth(window)});
  sketch.Plate({outline, {pane}}, Around(0, SashDepth(window)));
  DrawGlass(window, pane, sketch);
}

// Adds a sash over the part of the light between two values of x, turned about
// a line through `pivot`.
void AddHingedSash(const Light& light, Interval x, Vec2 pivot,
                   const Quaternion& turn, Assembly& parts) {
  const Frame plane = Frame::At({0, 0, 0.06 * light.window.frame_depth()});
  parts.Add(x.from < 0 ? "sash" : "right sash", kFrameSlot,
            plane * TurnedAbout({pivot.x, pivot.y, 0}, turn),
            [&](const Sketch& sketch) {
              DrawSash(
                  light.window,
                  Cropped(light.outline, Spanning(x, Around(0, light.size.y))),
                  sketch);
            });
}

// Adds strips along two opposite sides of the light: `strip.x` wide at the left
// and right, or `strip.y` at the top and bottom.
void AddTracks(const Light& light, Vec2 strip, Assembly& parts) {
  parts.Add("tracks", kFrameSlot, {}, [&](const Sketch& sketch) {
    const Ring between = Rectangle({}, light.size - strip * 2);
    sketch.Plate({light.outline, {between}},
                 Around(0, 0.9 * light.window.frame_depth()));
  });
}

// Draws the head and the seat of a bay or bow window that stands out along
// `line`.
void DrawCaps(const Light& light, const Ring& line, const Sketch& sketch) {
  for (const double side : {-1, 1}) {
    sketch.Prism({line},
                 Around(side * light.size.y / 2, light.window.frame_width()));
  }
}

Frame Between(Vec2 a, Vec2 b) {
  return {AtHeight((a + b) / 2, 0), Quaternion::Toward(b - a)};
}

}  // namespace

void AddFixedPanes(const Light& light, Assembly& parts) {
  const Window& window = light.window;
  parts.Add("panes", kFrameSlot, {}, [&](const Sketch& sketch) {
    Shape bars = {light.outline};
    for (const Interval x : Divide(Around(0, light.size.x), window.columns(),
                                   window.mullion_width())) {
      for (const Interval y : DivideDown(Around(0, light.size.y), window.rows(),
                                         window.transom_width())) {
        bars.holes.push_back(Cropped(light.outline, Spanning(x, y)));
        DrawGlass(window, bars.holes.back(), sketch);
      }
    }
    if (bars.holes.size() > 1) {
      sketch.Plate(bars, Around(0, window.frame_depth()));
    }
  });
}

void AddCasement(const Light& light, Assembly& parts) {
  const Window& window = light.window;
  const double half = light.size.x / 2;
  for (const double side : {-1, 1}) {
    if (!window.paired() && side != SignOf(window.hinges())) continue;
    const Interval x =
        window.paired() ? Around(side * half / 2, half) : Around(0, 2 * half);
    AddHingedSash(light, x, {side * half, 0},
                  Quaternion::Yaw(side * window.open() * pi / 2), parts);
  }
}

void AddAwningOrHopper(const Light& light, Assembly& parts) {
  const Window& window = light.window;
  const bool below =
      window.hinged_below() || window.type() == Window::TYPE_HOPPER;
  AddHingedSash(light, Around(0, light.size.x),
                {0, (below ? -0.5 : 0.5) * light.size.y},
                Tilt(-window.open() * pi / 3), parts);
}

void AddLouvres(const Light& light, Assembly& parts) {
  const Window& window = light.window;
  const int count = std::clamp(std::round(window.height() / 0.22), 4.0, 9.0);
  const double pitch = light.size.y / count;
  const double height = std::clamp(0.62 * pitch, 0.045, 0.14);
  const double rail = std::max(0.45 * window.frame_width(), 0.022);
  AddTracks(light, {rail, 0}, parts);
  for (int i = 0; i < count; ++i) {
    const double y = (i + 0.5) * pitch - light.size.y / 2;
    parts.Add(
        absl::StrCat("slat ", i), kGlassSlot,
        {{0, y, 0}, Tilt(-window.open() * pi / 3)}, [&](const Sketch& sketch) {
          const Box band =
              Spanning(Around(0, light.size.x - 2 * rail), Around(y, height));
          sketch.Plate(Translated({Cropped(light.outline, band)}, {0, -y}),
                       Around(0, std::max(0.16 * window.frame_depth(), 0.012)));
        });
  }
}

void AddSlidingPanes(const Light& light, Assembly& parts) {
  const Window& window = light.window;
  const double overlap = OverlapIn(window, light.size.x);
  const Vec2 size = {(light.size.x + overlap) / 2,
                     light.size.y - 2 * TrackWidth(window)};
  const double rest = (light.size.x - size.x) / 2;
  const double travel = window.open() * (light.size.x / 2 - overlap);
  AddTracks(light, {0, TrackWidth(window)}, parts);
  for (const Vec3& at : {Vec3{travel - rest, 0, 0.16 * window.frame_depth()},
                         Vec3{rest, 0, -0.12 * window.frame_depth()}}) {
    parts.Add("pane", kFrameSlot, {at}, [&](const Sketch& sketch) {
      const Ring outline = Rectangle({}, size);
      const Ring pane =
          Inset(outline, {std::max(0.55 * window.frame_width(), 0.025), 0});
      sketch.Plate({outline, {pane}}, Around(0, 0.28 * window.frame_depth()));
      DrawGlass(window, pane, sketch);
    });
  }
}

void AddHungSashes(const Light& light, Assembly& parts) {
  const Window& window = light.window;
  const double overlap = OverlapIn(window, light.size.y);
  const Vec2 size = {light.size.x - 2 * TrackWidth(window),
                     (light.size.y + overlap) / 2};
  const double rest = (light.size.y - size.y) / 2;
  const double travel = window.open() * (light.size.y / 2 - overlap);
  const double drop = window.type() == Window::TYPE_DOUBLE_HUNG ? travel : 0;
  AddTracks(light, {TrackWidth(window), 0}, parts);
  for (const Vec3& at : {Vec3{0, travel - rest, 0.16 * window.frame_depth()},
                         Vec3{0, rest - drop, -0.12 * window.frame_depth()}}) {
    parts.Add("sash", kFrameSlot, {at}, [&](const Sketch& sketch) {
      DrawSash(window, Rectangle({}, size), sketch);
    });
  }
}

void AddBay(const Light& light, Assembly& parts) {
  parts.Add("bay", kFrameSlot, {}, [&](const Sketch& sketch) {
    const double width = light.size.x;
    const double reach = std::max(0.22 * light.window.width(), 0.28);
    const Ring line = {{-width / 2, 0},
                       {-0.24 * width, reach},
                       {0.24 * width, reach},
                       {width / 2, 0}};
    for (size_t i = 1; i < line.size(); ++i) {
      DrawSash(light.window,
               Rectangle({}, {Distance(line[i - 1], line[i]), light.size.y}),
               sketch.In(Between(line[i - 1], line[i])));
    }
    DrawCaps(light, line, sketch);
  });
}

void AddBow(const Light& light, Assembly& parts) {
  constexpr int kPieces = 28;
  constexpr int kPosts = 6;
  const Window& window = light.window;
  const auto curve = [&](int step, int steps) {
    const double x = 2.0 * step / steps - 1;
    return Vec2{x * light.size.x / 2,
                std::max(0.18 * window.width(), 0.22) * (1 - x * x)};
  };
  parts.Add("bow", kFrameSlot, {}, [&](const Sketch& sketch) {
    Ring line;
    for (int i = 0; i <= kPieces; ++i) line.push_back(curve(i, kPieces));
    sketch.Painted(kGlassSlot)
        .Prism({Ribbon(line, GlassThickness(window))}, Around(0, light.size.y));
    for (int i = 0; i < kPosts; ++i) {
      sketch.Block(AtHeight(curve(i, kPosts - 1), 0),
                   {SashWidth(window), light.size.y, SashDepth(window)});
    }
    DrawCaps(light, line, sketch);
  });
}

}  // namespace lintel
