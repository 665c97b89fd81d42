#include "systems/chimney/crown.h"

#include <algorithm>

namespace lintel {
namespace {

using v1::Chimney;

constexpr int kSidesOfACircle = 24;

Ring RingOf(bool round, Vec2 size) {
  return round ? Ellipse(Vec2{size.x, size.x} / 2, kSidesOfACircle)
               : Rectangle({}, size);
}

// The gap between two bands is 0.6 of their height.
Interval BandHeights(const Chimney& chimney, int index) {
  const double top =
      -chimney.band_offset() - 1.6 * index * chimney.band_height();
  return {top - chimney.band_height(), top};
}

void DrawCap(const Chimney& chimney, const Sketch& sketch) {
  const double overhang = chimney.cap_overhang();
  const double thickness = chimney.cap_thickness();
  if (chimney.cap() == Chimney::CAP_FLAT ||
      chimney.cap() == Chimney::CAP_STEPPED) {
    const int steps = chimney.cap() == Chimney::CAP_FLAT ? 1 : 3;
    for (int i = 0; i < steps; ++i) {
      sketch.Prism({SectionOf(chimney, overhang * (steps - i) / steps)},
                   {thickness * i / steps, thickness * (i + 1) / steps});
    }
    return;
  }
  const Vec2 size = BoundsOf(SectionOf(chimney)).size();
  const double longer = std::max(size.x, size.y);
  sketch.Loft(SectionOf(chimney, overhang),
              {{1, 0}, {longer / (longer + 2 * overhang), thickness}});
}

// A pot is a tube with a wall of 20 mm, and a rim that stands out by 12% of its
// diameter.
void DrawPot(const Chimney& chimney, const Sketch& sketch) {
  const auto ring = [&](double across) {
    return RingOf(chimney.flue_section() != Chimney::SECTION_SQUARE,
                  {across, across});
  };
  const double diameter = chimney.flue_diameter();
  const double height = chimney.flue_height();
  const double neck = height - std::min(0.12 * height, 0.04);
  const Ring bore = ring(std::max(diameter - 0.04, diameter / 2));
  sketch.Prism({ring(diameter), {bore}}, {0, neck});
  sketch.Prism({ring(1.24 * diameter), {bore}}, {neck, height});
}

void DrawPots(const Chimney& chimney, const Sketch& sketch) {
  if (chimney.flue_diameter() < 0.01) return;
  const int count = chimney.flue_count();
  const double row = std::max(chimney.width() - chimney.flue_diameter(), 0.0) *
                     chimney.flue_spacing();
  for (int i = 0; i < count; ++i) {
    const double x = count == 1 ? 0 : row * (1.0 * i / (count - 1) - 0.5);
    DrawPot(chimney, sketch.At({x, 0, 0}));
  }
}

}  // namespace

Ring SectionOf(const Chimney& chimney, double margin) {
  return RingOf(chimney.section() == Chimney::SECTION_ROUND,
                {chimney.width() + 2 * margin, chimney.depth() + 2 * margin});
}

int BandsWithin(const Chimney& chimney, double height) {
  int count = chimney.band_count();
  while (count > 0 && BandHeights(chimney, count - 1).from < -height) --count;
  return count;
}

void DrawCrown(const Chimney& chimney, const Sketch& sketch) {
  for (int i = 0; i < chimney.band_count() && chimney.band_extent() >= 1e-3;
       ++i) {
    sketch.Painted(kStackSlot)
        .Prism(
            {SectionOf(chimney, chimney.band_extent()), {SectionOf(chimney)}},
            BandHeights(chimney, i));
  }
  const bool capped = chimney.cap() != Chimney::CAP_NONE;
  if (capped) DrawCap(chimney, sketch.Painted(kCapSlot));
  DrawPots(chimney, sketch.Painted(kFlueSlot).At(
                        {0, capped ? chimney.cap_thickness() : 0, 0}));
}

}  // namespace lintel
