#include <algorithm>
#include <vector>

#include "systems/stair/steps.h"

namespace lintel {
namespace {

using Feet = std::vector<Vec3>;
using Segment = v1::StairSegment;

constexpr int kSides = 8;

// Returns the foot of a baluster on each tread. `side` is 1 for the left of
// someone climbing, which is +X, and -1 for the right.

Feet FeetOnArc(const StairArc& arc, double rise, double side) {
  const double radius =
      (side > 0) == (arc.sweep > 0) ? arc.inner + 0.04 : arc.outer - 0.04;
  Feet feet;
  for (int i = 0; i < arc.steps; ++i) {
    feet.push_back(AtHeight(Bearing(arc.AngleAt(i + 0.5)) * radius,
                            TreadHeight(arc, rise, i)));
  }
  return feet;
}

// Returns the feet of a landing's balusters. The railing goes round the outside
// of a turn, and has only one baluster on the inside.
Feet FeetOnLanding(const Segment& landing, const Segment* next, double side) {
  const double x = side * (landing.width() / 2 - 0.08);
  const double far = landing.length() - 0.08;
  double turn = 0;
  if (next != nullptr && next->attachment() == Segment::ATTACHMENT_LEFT) {
    turn = 1;
  }
  if (next != nullptr && next->attachment() == Segment::ATTACHMENT_RIGHT) {
    turn = -1;
  }
  Feet feet = {{x, 0, 0.08}};
  if (turn != side) feet.push_back({x, 0, far});
  if (turn == -side) feet.push_back({-x, 0, far});
  return feet;
}

Feet FeetOnFlight(const Segment& flight, double height, const Segment* before,
                  const Segment* next, double side) {
  const double x = side * (flight.width() / 2 - 0.045);
  const int count = flight.step_count();
  Feet feet;
  if (before == nullptr || !before->landing()) {
    feet.push_back({x, height / count, 0});
  }
  for (int i = 0; i < count; ++i) {
    feet.push_back(
        {x, height * (i + 1) / count, flight.length() * (i + 0.5) / count});
  }
  if (next == nullptr || !next->landing()) {
    feet.push_back({x, height, flight.length()});
  }
  return feet;
}

Feet FeetOnSegments(const Segments& segments, const StairLayout& layout,
                    double side) {
  Feet feet;
  for (size_t i = 0; i < segments.size(); ++i) {
    const Segment& segment = *segments[i].value;
    const Segment* before = i > 0 ? segments[i - 1].value : nullptr;
    const Segment* next =
        i + 1 < segments.size() ? segments[i + 1].value : nullptr;
    const auto& [id, frame, height] = layout.segments[i];
    for (const Vec3& foot :
         segment.landing()
             ? FeetOnLanding(segment, next, side)
             : FeetOnFlight(segment, height, before, next, side)) {
      feet.push_back(frame.Apply(foot));
    }
  }
  return feet;
}

void DrawRailing(const Feet& feet, double height, const Sketch& sketch) {
  const Vec3 top = {0, height, 0};
  const Vec3 middle = {0, std::max(0.45 * height, 0.35), 0};
  for (size_t i = 0; i < feet.size(); ++i) {
    sketch.Rod(feet[i], feet[i] + top, 0.018, kSides);
    if (i == 0) continue;
    sketch.Rod(feet[i - 1] + top, feet[i] + top, 0.022, kSides);
    sketch.Rod(feet[i - 1] + middle, feet[i] + middle, 0.0176, kSides);
  }
}

}  // namespace

void DrawRailings(const v1::Stair& stair, const Segments& segments,
                  const StairLayout& layout, const Sketch& sketch) {
  const std::optional<StairArc> arc = StairArc::Of(stair);
  for (const double side : {1, -1}) {
    const auto own =
        side > 0 ? v1::Stair::RAILING_LEFT : v1::Stair::RAILING_RIGHT;
    if (stair.railing() != own && stair.railing() != v1::Stair::RAILING_BOTH) {
      continue;
    }
    DrawRailing(arc ? FeetOnArc(*arc, layout.rise, side)
                    : FeetOnSegments(segments, layout, side),
                stair.railing_height(), sketch.Painted(kRailingSlot));
  }
}

}  // namespace lintel
