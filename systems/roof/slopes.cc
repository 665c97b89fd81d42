#include "systems/roof/slopes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/algorithm/container.h"
#include "systems/common/layers.h"
#include "systems/roof/labels.h"
#include "systems/roof/outline.h"

namespace lintel {
namespace {

using Layer = Slopes::Layer;
using v1::RoofSegment;

constexpr Vec2 kAllSides[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};

constexpr double kFullTurn = 2 * std::numbers::pi;
constexpr int kFacetsOfACone = 48;

Ring SidesOf(const RoofSegment& segment) {
  if (segment.form() != RoofSegment::FORM_CONICAL) {
    return {std::begin(kAllSides), std::end(kAllSides)};
  }
  const Interval sector = SectorOf(segment).value_or(Interval{0, kFullTurn});
  const int count = std::max<int>(
      std::ceil(kFacetsOfACone * sector.length() / kFullTurn - 1e-9), 1);
  const double step = sector.length() / count;
  Ring sides;
  for (int i = 0; i < count; ++i) {
    const double angle = sector.from + (i + 0.5) * step;
    sides.push_back(Vec2{std::cos(angle), std::sin(angle)} /
                    std::cos(step / 2));
  }
  return sides;
}

// Returns a point p with Dot(side, p) equal to `distance`.
Vec2 Toward(Vec2 side, double distance) {
  return side * (distance / Dot(side, side));
}

// Returns where the pitch changes, as fractions of the span (x) and of the rise
// (y).
Vec2 BreakOf(const RoofSegment& segment) {
  Vec2 usual = {0.5, 0.6};
  if (segment.form() == RoofSegment::FORM_MANSARD) usual = {0.15, 0.7};
  if (segment.form() == RoofSegment::FORM_DUTCH) usual = {0.25, 0.5};
  return {
      segment.has_break_inset_ratio() ? segment.break_inset_ratio() : usual.x,
      segment.has_break_height_ratio() ? segment.break_height_ratio()
                                       : usual.y};
}

FaceLabel LabelOf(Layer layer) {
  return layer == Layer::kUnderside ? kEdgeFace : kTopFace;
}

// Returns the space under two sets of slopes that meet at a break. Where the
// upper is the steeper, that space is not convex and takes two pieces.
std::vector<Convex> Joined(const Convex& lower, const Convex& upper,
                           bool upper_steeper) {
  if (upper_steeper) return {lower, upper};
  return {lower & upper};
}

}  // namespace

// The dimensions of a dutch roof: a gable over the middle of a hip.
struct Slopes::Dutch {
  // The unit direction of the ridge in plan.
  Vec2 axis;
  // Half the gable's length, half its width, and how far its boards stand out.
  double half_length;
  double half_width;
  double rake;
  double break_height;
  double peak;
  // The gradients of the long faces below the break, of the gable, and of the
  // ends.
  double lower_slope;
  double upper_slope;
  double end_slope;
};

Slopes::Slopes(const RoofSegment& segment)
    : segment_(segment),
      pitch_(segment.form() == RoofSegment::FORM_FLAT && !HasOutline(segment)
                 ? 0
                 : segment.pitch()),
      tangent_(std::tan(pitch_)),
      reach_(segment.wall_thickness() / 2 +
             segment.overhang() * std::cos(pitch_)),
      sides_(SidesOf(segment)),
      deck_(segment.deck_thickness()),
      shingles_(segment.shingle_thickness()) {
  if (segment.layers().empty()) return;
  shingles_ = segment.layers().rbegin()->thickness();
  deck_ = SumOf(segment.layers()) - shingles_;
}

Slopes Slopes::WithDeck(double thickness) const {
  Slopes slopes = *this;
  slopes.deck_ = thickness;
  slopes.shingles_ += deck_ - thickness;
  return slopes;
}

double Slopes::Lift(Layer layer) const {
  if (layer == Layer::kUnderside) return 0;
  return (deck_ + (layer == Layer::kShingles ? shingles_ : 0)) /
         std::cos(pitch_);
}

double Slopes::HalfSpan(Vec2 side) const {
  const bool by_width =
      side.x != 0 || segment_.form() == RoofSegment::FORM_CONICAL;
  return (by_width ? segment_.width() : segment_.depth()) / 2 + reach_;
}

double Slopes::Rise() const {
  const Vec2 share = BreakOf(segment_);
  const double span = segment_.form() == RoofSegment::FORM_GAMBREL
                          ? segment_.depth() / 2
                          : std::min(segment_.width(), segment_.depth());
  return span * share.x * tangent_ / share.y;
}

// Returns how far in from the deck's edge the pitch changes. A mansard's
// shingles break as far in from their own edge. A dutch roof's underside breaks
// farther in, which gives the gablets a thickness.
double Slopes::BreakInset(Layer layer) const {
  const double share = BreakOf(segment_).x;
  if (segment_.form() == RoofSegment::FORM_GAMBREL) {
    return reach_ + (1 - share) * segment_.depth() / 2;
  }
  const double shorter = std::min(segment_.width(), segment_.depth());
  const double top = std::min(share * shorter, 0.9 * (shorter / 2 + reach_));
  if (segment_.form() == RoofSegment::FORM_MANSARD) {
    const double stand_out = shingles_ * std::sin(pitch_);
    return layer == Layer::kShingles ? top - stand_out : top;
  }
  if (layer != Layer::kUnderside) return top;
  return std::min(top + thickness(), 0.95 * (shorter / 2 + reach_));
}

Box3 Slopes::Bounds() const {
  const Vec2 deck = {HalfSpan({1, 0}), HalfSpan({0, 1})};
  double rise = deck.y * tangent_;
  double drop = 0;
  switch (segment_.form()) {
    case RoofSegment::FORM_SHED:
      rise *= 2;
      break;
    case RoofSegment::FORM_DUTCH:
      drop = segment_.gablet_board_thickness();
      [[fallthrough]];
    case RoofSegment::FORM_GAMBREL:
    case RoofSegment::FORM_MANSARD:
      rise = std::max(rise, Rise() + reach_ * tangent_);
      break;
    default:
      break;
  }
  const double eave = UndersideAt(reach_);
  const Vec2 half = deck + Vec2{1, 1} * shingles_;
  return {AtHeight(-half, std::min(eave - drop, 0.0)),
          AtHeight(half, eave + rise + Lift(Layer::kShingles))};
}

Convex Slopes::Around(double out, FaceLabel label) const {
  Convex planes;
  planes.reserve(sides_.size() + 2);
  for (const Vec2 side : sides_) {
    planes.push_back({AtHeight(side, 0), HalfSpan(side) - reach_ + out, label});
  }
  return planes;
}

absl::Span<const Vec2> Slopes::Eaves() const {
  switch (segment_.form()) {
    case RoofSegment::FORM_HIP:
    case RoofSegment::FORM_MANSARD:
    case RoofSegment::FORM_DUTCH:
    case RoofSegment::FORM_CONICAL:
      return sides_;
    case RoofSegment::FORM_SHED:
    case RoofSegment::FORM_FLAT:
      return {sides_.data(), 1};
    default:
      return {sides_.data(), 2};
  }
}

Convex Slopes::Rising(RingView sides, double inset, double height, double slope,
                      Layer layer) const {
  const bool curved = segment_.form() == RoofSegment::FORM_CONICAL;
  Convex planes;
  for (const Vec2 side : sides) {
    planes.push_back(HalfSpace::Through(
        AtHeight(Toward(side, HalfSpan(side) - inset), height + Lift(layer)),
        AtHeight(side * slope, 1),
        LabelOf(layer) | (curved ? kCurvedFace : 0)));
  }
  return planes;
}

std::vector<Convex> Slopes::Broken(Layer layer) const {
  const RingView eaves = Eaves();
  const double inset = BreakInset(layer);
  const double height = UndersideAt(reach_ - inset);
  const double run =
      std::min(HalfSpan(eaves.front()), HalfSpan(eaves.back())) - inset;
  const double slope =
      std::max((segment_.wall_height() + Rise() - height) / run, 0.0);
  return Joined(Rising(eaves, 0, UndersideAt(reach_), tangent_, layer),
                Rising(eaves, inset, height, slope, layer), slope > tangent_);
}

Slopes::Dutch Slopes::DutchOf(Layer layer) const {
  Dutch d = {segment_.width() >= segment_.depth() ? Vec2{1, 0} : Vec2{0, 1}};
  const double inset = BreakInset(layer);
  const double along = HalfSpan(d.axis);
  const double eave = UndersideAt(reach_);
  d.half_length =
      std::min((along - inset) * segment_.ridge_scale(), along - inset / 2);
  d.half_width = HalfSpan(Left(d.axis)) - inset;
  d.rake = std::min(segment_.gablet_rake(), 0.98 * (along - d.half_length));
  d.peak = segment_.wall_height() + Rise();
  d.break_height = std::lerp(eave, d.peak, BreakOf(segment_).y);
  d.lower_slope = (d.break_height - eave) / inset;
  d.upper_slope = (d.peak - d.break_height) / d.half_width;
  d.end_slope = (d.break_height - eave) / (along - d.half_length - d.rake);
  return d;
}

std::vector<Convex> Slopes::Under(Layer layer) const {
  const double eave = UndersideAt(reach_);
  if (segment_.form() == RoofSegment::FORM_GAMBREL ||
      segment_.form() == RoofSegment::FORM_MANSARD) {
    return Broken(layer);
  }
  if (segment_.form() != RoofSegment::FORM_DUTCH) {
    return {Rising(Eaves(), 0, eave, tangent_, layer)};
  }

  const Dutch d = DutchOf(layer);
  const Ring flanks = {Left(d.axis), -Left(d.axis)};
  const double shoulder = std::max(
      (d.break_height + d.peak) / 2 - segment_.gablet_board_thickness(),
      d.break_height);
  const Convex ends = Rising({d.axis, -d.axis}, 0, eave, d.end_slope, layer) &
                      Below(shoulder + Lift(layer), LabelOf(layer));
  const Convex gablets = {{AtHeight(d.axis, 0), d.half_length, kEdgeFace},
                          {AtHeight(-d.axis, 0), d.half_length, kEdgeFace}};
  std::vector<Convex> pieces;
  for (const Convex& flank :
       Joined(Rising(flanks, 0, eave, d.lower_slope, layer),
              Rising(flanks, BreakInset(layer), d.break_height, d.upper_slope,
                     layer),
              d.upper_slope > d.lower_slope)) {
    pieces.insert(pieces.end(), {flank & ends, flank & gablets});
  }
  return pieces;
}

Convex Slopes::Edges(Layer layer) const {
  const RingView eaves = layer == Layer::kShingles ? Eaves() : RingView();
  const double stand_out = shingles_ * std::sin(pitch_);
  Convex planes;
  for (const Vec2 side : sides_) {
    const Vec3 corner = AtHeight(Toward(side, HalfSpan(side)),
                                 UndersideAt(reach_) + Lift(Layer::kDeck));
    double slope = tangent_;
    if (segment_.form() == RoofSegment::FORM_DUTCH) {
      const Dutch d = DutchOf(layer);
      slope = Dot(side, d.axis) != 0 ? d.end_slope : d.lower_slope;
    }
    // The rise from the deck's top edge to the shingles' top edge.
    const double up =
        Lift(Layer::kShingles) - Lift(Layer::kDeck) - slope * stand_out;
    const bool square = absl::c_linear_search(eaves, side) && up > 1e-4;
    planes.push_back(HalfSpace::Through(
        corner, AtHeight(side, square ? -stand_out / up : 0), kWallFace));
  }
  return planes;
}

std::vector<Convex> Slopes::Boards() const {
  if (segment_.form() != RoofSegment::FORM_DUTCH ||
      segment_.gablet_board_thickness() == 0) {
    return {};
  }
  const Dutch d = DutchOf(Layer::kShingles);
  const Vec2 half = Vec2{d.half_length + d.rake, d.half_width};
  const Convex box =
      Sides(d.axis.x != 0 ? half : Vec2{half.y, half.x}, kWallFace);
  const Convex tops =
      Rising({Left(d.axis), -Left(d.axis)}, BreakInset(Layer::kShingles),
             d.break_height, d.upper_slope, Layer::kShingles);
  std::vector<Convex> boards;
  for (const HalfSpace& top : tops) {
    const HalfSpace underside = {top.normal * -1,
                                 segment_.gablet_board_thickness() - top.offset,
                                 kWallFace};
    boards.push_back(box & tops & Convex{underside});
  }
  return boards;
}

Convex Sides(Vec2 half, FaceLabel label) {
  Convex planes;
  for (const Vec2 side : kAllSides) {
    planes.push_back({AtHeight(side, 0), std::abs(Dot(side, half)), label});
  }
  return planes;
}

std::vector<double> InnerLayerTops(const RoofSegment& segment) {
  std::vector<double> tops;
  double top = 0;
  for (int i = 0; i + 1 < segment.layers_size(); ++i) {
    tops.push_back(top += segment.layers(i).thickness());
  }
  return tops;
}

std::optional<Interval> SectorOf(const RoofSegment& segment) {
  if (segment.form() != RoofSegment::FORM_CONICAL || !segment.has_sweep() ||
      std::abs(segment.sweep()) > kFullTurn - 1e-4) {
    return std::nullopt;
  }
  const double from = segment.start_angle() + std::min(segment.sweep(), 0.0);
  return Interval{from, from + std::abs(segment.sweep())};
}

}  // namespace lintel
