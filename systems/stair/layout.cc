#include "systems/stair/layout.h"

#include <algorithm>
#include <numbers>

#include "systems/slab/components.h"

namespace lintel {
namespace {

double HeightOf(const v1::StairSegment& segment) {
  if (segment.has_height()) return segment.height();
  return segment.landing() ? 0 : 2.5;
}

int RisersOf(const v1::StairSegment& segment) {
  return segment.landing() ? 0 : segment.step_count();
}

// Returns where `next` starts, in the frame of the segment before it.
Frame Joint(const v1::StairSegment& before, double height,
            const v1::StairSegment& next) {
  const double middle = before.length() / 2;
  switch (next.attachment()) {
    case v1::StairSegment::ATTACHMENT_LEFT:
      return {{before.width() / 2, height, middle},
              Quaternion::Toward({0, -1})};
    case v1::StairSegment::ATTACHMENT_RIGHT:
      return {{-before.width() / 2, height, middle},
              Quaternion::Toward({0, 1})};
    default:
      return Frame::At({0, height, before.length()});
  }
}

}  // namespace

StairLayout StairLayout::Of(const Segments& segments,
                            std::optional<double> rise) {
  int risers = 0;
  for (const auto& segment : segments) risers += RisersOf(*segment.value);
  const bool shared = rise > kSlabTolerance && risers > 0;
  StairLayout layout;
  Frame frame;
  for (size_t i = 0; i < segments.size(); ++i) {
    const v1::StairSegment& segment = *segments[i].value;
    if (i > 0) {
      frame = frame * Joint(*segments[i - 1].value,
                            layout.segments.back().height, segment);
    }
    const double height =
        shared ? *rise * RisersOf(segment) / risers : HeightOf(segment);
    layout.segments.push_back({std::string(segments[i].id), frame, height});
    layout.rise += height;
  }
  return layout;
}

std::optional<StairArc> StairArc::Of(const v1::Stair& stair) {
  const bool spiral = stair.form() == v1::Stair::FORM_SPIRAL;
  if (!spiral && stair.form() != v1::Stair::FORM_CURVED) return std::nullopt;
  const double inner = std::max(stair.inner_radius(), spiral ? 0.05 : 0.2);
  return StairArc{inner, inner + std::max(stair.width(), 0.4), stair.sweep(),
                  std::max(stair.step_count(), 2), spiral};
}

Ring StairArc::Sector(Interval angles, double margin) const {
  constexpr double kTenDegrees = std::numbers::pi / 18;
  const int facets = std::clamp(
      std::ceil(std::abs(angles.length()) / kTenDegrees + 3 * (outer - inner)),
      4.0, 24.0);
  Ring ring(2 * facets + 2);
  for (int i = 0; i <= facets; ++i) {
    const Vec2 out =
        Bearing(std::lerp(angles.from, angles.to, 1.0 * i / facets));
    ring[i] = out * (outer + margin);
    ring[ring.size() - 1 - i] = out * std::max(inner - margin, 0.0);
  }
  return ring;
}

}  // namespace lintel
