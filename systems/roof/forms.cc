#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "systems/roof/labels.h"
#include "systems/roof/segment.h"
#include "systems/roof/shed.h"
#include "systems/roof/slopes.h"

namespace lintel {
namespace {

using Layer = Slopes::Layer;
using v1::RoofSegment;

// Shrinks two opposite trims together until they leave something of `span`.
Vec2 FitTrims(double first, double second, double span) {
  const double room = std::max(span - 0.1, 0.0);
  return Vec2{first, second} *
         (first + second > room ? room / (first + second) : 1);
}

Convex TrimsOf(const RoofSegment& segment) {
  if (segment.form() == RoofSegment::FORM_CONICAL) return {};
  const v1::RoofTrim& trim = segment.trim();
  const Vec2 x = FitTrims(trim.left(), trim.right(), segment.width());
  const Vec2 z = FitTrims(trim.back(), trim.front(), segment.depth());
  const Vec2 half = Vec2{segment.width(), segment.depth()} / 2;
  const Box kept = {Vec2{x.x, z.x} - half, half - Vec2{x.y, z.y}};
  Convex cuts;
  const auto cut = [&](bool wanted, Vec2 point, Vec2 outward) {
    if (wanted) {
      cuts.push_back(HalfSpace::Through(AtHeight(point, 0),
                                        AtHeight(outward, 0), kWallFace));
    }
  };
  cut(x.x > 0, kept.min, {-1, 0});
  cut(x.y > 0, kept.max, {1, 0});
  cut(z.x > 0, kept.min, {0, -1});
  cut(z.y > 0, kept.max, {0, 1});
  for (const auto& [corner, sign] :
       {std::pair(&trim.front_left(), Vec2{-1, 1}),
        std::pair(&trim.front_right(), Vec2{1, 1}),
        std::pair(&trim.back_left(), Vec2{-1, -1}),
        std::pair(&trim.back_right(), Vec2{1, -1})}) {
    const Vec2 at = {
        (sign.x > 0 ? kept.max.x : kept.min.x) - sign.x * corner->x(),
        sign.y > 0 ? kept.max.y : kept.min.y};
    cut(corner->x() > 0 && corner->z() > 0, at,
        Normalized(Vec2{sign.x * corner->z(), sign.y * corner->x()}));
  }
  return cuts;
}

// Returns the space that an opening takes, in the frame of its wall.
Convex CutterOf(const RoofCutout& cutout, double wall_thickness) {
  const double reach = wall_thickness + 0.02;
  const double sense = SignedArea(cutout.profile) > 0 ? 1 : -1;
  Convex prism = {{{0, 0, 1}, reach, kWallFace},
                  {{0, 0, -1}, reach, kWallFace}};
  ForEachEdge(cutout.profile, [&](Vec2 a, Vec2 b) {
    if (Distance(a, b) < 1e-4) return;
    const Vec2 outward = -Left(Normalized(b - a)) * sense;
    prism.push_back(HalfSpace::Through({a.x, a.y, 0}, {outward.x, outward.y, 0},
                                       kWallFace));
  });
  return prism;
}

class FormBuilder {
 public:
  FormBuilder(const RoofSegment& segment, const Matrix& placement, Csg& csg)
      : segment_(segment),
        placement_(placement),
        csg_(csg),
        slopes_(segment),
        bounds_(slopes_.Bounds().Grown(0.5)),
        trims_(TrimsOf(segment)) {}

  // Returns the segment's envelope: all that is under the shingles, less what
  // is under the deck and outside the walls.
  Solid Envelope(absl::Span<const RoofCutout> cutouts,
                 const Solid& under_deck) {
    const Convex limits = trims_ & Above(bounds_.min.y, kEdgeFace);
    Solid deck = Under(Layer::kDeck, limits & slopes_.Edges(Layer::kDeck));
    Solid envelope = csg_.Union(
        std::move(deck),
        Under(Layer::kShingles, limits & slopes_.Edges(Layer::kShingles)));
    const Solid open = csg_.Difference(under_deck, Walls(cutouts));
    envelope = csg_.Difference(std::move(envelope), open);
    for (const Convex& board : slopes_.Boards()) {
      envelope = csg_.Union(std::move(envelope), Within(board & trims_));
    }
    return InSector(std::move(envelope));
  }

  Solid UnderDeck() { return Under(Layer::kUnderside, AllAround()); }

  std::vector<Solid> UnderLayers() {
    std::vector<Solid> solids;
    for (const double top : InnerLayerTops(segment_)) {
      solids.push_back(
          Within(slopes_.WithDeck(top).Under(Layer::kDeck), AllAround()));
    }
    if (!segment_.layers().empty()) {
      solids.push_back(Under(Layer::kShingles, AllAround()));
    }
    return solids;
  }

  Solid Interior() {
    if (segment_.form() == RoofSegment::FORM_SHED) return {};
    return InSector(
        Under(Layer::kUnderside,
              slopes_.Around(-segment_.wall_thickness() / 2, kWallFace) &
                  Above(-kInteriorDepth, kWallFace) & trims_));
  }

 private:
  Solid Within(const Convex& convex) { return csg_.Within(convex, placement_); }

  // Returns the part of the union of `pieces` that is within `limits`.
  Solid Within(std::vector<Convex> pieces, const Convex& limits) {
    Solid solid;
    for (Convex& piece : pieces) {
      solid = csg_.Union(std::move(solid), Within(std::move(piece) & limits));
    }
    return solid;
  }

  Solid Under(Layer layer, const Convex& limits) {
    return Within(slopes_.Under(layer), limits);
  }

  // Returns limits that are clear of the segment.
  Convex AllAround() const {
    return Sides(InPlan(bounds_.max), kEdgeFace) &
           Above(bounds_.min.y, kEdgeFace);
  }

  // Returns the walls and all between them, up to above the ridge. A shed has
  // only a thin triangle under each side.
  Solid Walls(absl::Span<const RoofCutout> cutouts) {
    const double thickness = segment_.wall_thickness();
    Solid walls =
        segment_.form() == RoofSegment::FORM_SHED
            ? ShedSides(segment_, Below(bounds_.max.y, kWallFace), placement_,
                        csg_)
            : Within(slopes_.Around(thickness / 2, kEdgeFace) &
                     Above(0, kEdgeFace) & Below(bounds_.max.y, kEdgeFace));
    if (segment_.form() == RoofSegment::FORM_CONICAL) return walls;
    for (const RoofCutout& cutout : cutouts) {
      if (std::abs(SignedArea(cutout.profile)) < 1e-6) continue;
      const Frame face = MountInRoof(segment_, cutout.face, 0).frame;
      walls = csg_.Difference(
          std::move(walls),
          csg_.Within(CutterOf(cutout, thickness),
                      placement_ * Squared({face.position, face.rotation})));
    }
    return walls;
  }

  // Cuts a part of a cone from the whole. Like a trim, the cut leaves it open.
  Solid InSector(Solid solid) {
    const std::optional<Interval> sector = SectorOf(segment_);
    if (!sector) return solid;
    const auto before = [](double angle) {
      return HalfSpace{{-std::sin(angle), 0, std::cos(angle)}, 0, kWallFace};
    };
    const HalfSpace start = before(sector->from);
    const HalfSpace end = before(sector->to);
    return sector->length() <= std::numbers::pi
               ? csg_.Intersection(solid, Within({-start, end}))
               : csg_.Difference(std::move(solid), Within({start, -end}));
  }

  const RoofSegment& segment_;
  const Matrix& placement_;
  Csg& csg_;
  const Slopes slopes_;
  const Box3 bounds_;
  const Convex trims_;
};

}  // namespace

SegmentSolids SolidsOfForm(const RoofSegment& segment,
                           absl::Span<const RoofCutout> cutouts,
                           const Matrix& placement, Csg& csg) {
  FormBuilder builder(segment, placement, csg);
  Solid under_deck = builder.UnderDeck();
  return {builder.Envelope(cutouts, under_deck), builder.Interior(),
          std::move(under_deck), builder.UnderLayers()};
}

}  // namespace lintel
