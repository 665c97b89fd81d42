// Seeded roofs of every form, made to coincide: their sizes and places come
// from a coarse grid, and some are then moved by a tiny amount.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <memory>
#include <numbers>
#include <random>
#include <vector>

#include "kernel/geometry/csg/oracle.h"
#include "kernel/geometry/measure.h"
#include "kernel/geometry/outlines.h"
#include "systems/common/convert.h"
#include "systems/roof/join.h"
#include "systems/roof/labels.h"
#include "tests/support/settings.h"

namespace lintel {
namespace {

using std::numbers::pi;
using v1::RoofSegment;

class RandomRoof {
 public:
  explicit RandomRoof(int seed) : random_(seed) {
    const double turn = OneOf({0, 0, 0.5, Uniform(0, pi)});
    const Matrix common =
        Matrix::Of({{OneOf({0, 0, 0, 20, 5000}), 0, 0}, Quaternion::Yaw(turn)});
    const bool on_one_level = Chance(0.6);
    const bool with_siblings = Chance(0.3);
    pitch_ = OneOf({pi / 4, pi / 6, Uniform(0, 1.49)});
    for (int count = Between(1, 5); count > 0; --count) {
      shapes_.push_back(SegmentShape::Of(Segment(), Cutouts()));
      const FaceLabel sibling = with_siblings && !segments_.empty()
                                    ? kSeniorsFace * Between(0, 2)
                                    : 0;
      segments_.push_back(
          {shapes_.back().get(), common * Placement(on_one_level), sibling});
    }
    plain_ = on_one_level && !with_siblings;
  }

  // Returns one segment with an outline, and the default pitch.
  static RoofSegment Hip(int seed) {
    RandomRoof source(seed);
    RoofSegment hip;
    hip.set_overhang(source.OneOf({0, 0.3, 1}));
    source.SetOutline(hip);
    return hip;
  }

  // Returns one segment with an outline, whose edges differ.
  static RoofSegment WithEdges(int seed, bool gables) {
    RandomRoof source(seed);
    RoofSegment segment;
    segment.set_overhang(source.OneOf({0, 0.3, 1}));
    source.SetOutline(segment);
    source.SetEdges(segment, gables);
    return segment;
  }

  const std::vector<PlacedSegment>& segments() const { return segments_; }
  // True if it has no sibling, and all its segments have their feet at one
  // height.
  bool plain() const { return plain_; }

 private:
  int Between(int least, int most) {
    return least + static_cast<int>(random_() % (most - least + 1));
  }
  double Uniform(double least, double most) {
    return least + (most - least) * (random_() * 0x1p-32);
  }
  bool Chance(double share) { return Uniform(0, 1) < share; }
  double OneOf(std::initializer_list<double> choices) {
    return choices.begin()[Between(0, choices.size() - 1)];
  }
  double Tiny() {
    if (Chance(0.75)) return 0;
    const double size =
        OneOf({1e-14, 1e-9, 1e-7, 2e-6, 1e-5, 3e-5, 1e-4, 1e-3});
    return Chance(0.5) ? size : -size;
  }
  double Size(int least, int most) {
    const int whole = Between(least, most);
    return whole + Tiny();
  }

  Matrix Placement(bool on_one_level) {
    const double y = on_one_level ? 0 : OneOf({0, 0.5, 1, Uniform(0, 5)});
    Transform transform = {{Size(-4, 4), y + Tiny(), Size(-4, 4)}};
    const double turn = Chance(0.8) ? Between(0, 3) * pi / 2 : Uniform(0, pi);
    transform.rotation = Quaternion::Yaw(turn + Tiny());
    if (Chance(0.05)) transform.scale = {OneOf({-1, 2}), 1, OneOf({1, 0.5})};
    if (!on_one_level && Chance(0.05)) {
      transform.rotation = Quaternion::Turn({Uniform(-1, 1), turn, 0});
    }
    return Squared(transform);
  }

  Ring Outline() {
    const double gap = OneOf({0.1, 0.5, 0.7, 1, 2}) + Tiny();
    const double size = Size(4, 6);
    switch (Between(0, 4)) {
      case 0:
        return {{-4, -3}, {size, -3}, {size, Tiny()}, {1, 0}, {1, 5}, {-4, 5}};
      case 1:
        return {{-size, -6}, {size, -6}, {size, 6}, {gap, 6},
                {gap, 3},    {2.5, 3},   {2.5, -3}, {-2, -3},
                {-2, 3},     {0, 3},     {0, 6},    {-size, 6}};
      case 2:
        // A T, with a point in the middle of its long side.
        return {{-5, -3},      {gap, -3},        {size, -3},
                {size, 1},     {2, 1},           {2, 1 + gap},
                {-1, 1 + gap}, {-1, 1 + Tiny()}, {-5, 1}};
      default:
        break;
    }
    Ring ring(Between(3, 24));
    const double jitter = OneOf({0, 0, 0.5, 3});
    const double digits = OneOf({1e2, 1e3, 1e5, 1e15});
    for (size_t i = 0; i < ring.size(); ++i) {
      const double angle = 2 * pi * i / ring.size();
      const double radius = (size - Uniform(0, jitter)) * digits;
      ring[i] = Vec2{std::round(radius * std::cos(angle)),
                     std::round(radius * std::sin(angle))} /
                digits;
    }
    return ring;
  }

  void SetOutline(RoofSegment& segment) {
    for (const Vec2 point : Outline()) {
      *segment.mutable_outline()->add_points() = PointOf(point);
    }
    if (!Chance(0.2)) return;
    v1::Polygon& hole = *segment.add_holes();
    const Vec2 centre = {Size(-2, 2), 0};
    for (const Vec2 point : Rectangle(centre, {Size(1, 2), 2})) {
      *hole.add_points() = PointOf(point);
    }
  }

  void SetEdges(RoofSegment& segment, bool gables) {
    const int count = segment.outline().points_size();
    for (int left = Between(1, 4); left > 0; --left) {
      v1::RoofEdge& edge = *segment.add_edges();
      const bool of_hole = segment.holes_size() > 0 && Chance(0.3);
      if (of_hole) edge.set_hole(0);
      edge.set_index(Between(0, of_hole ? 3 : count - 1));
      edge.set_gable(gables && Chance(0.6));
      edge.set_pitch(OneOf({pi / 4, pi / 6, Uniform(0.3, 1.1)}));
      if (Chance(0.3)) edge.set_overhang(OneOf({0, 0.3, 0.8}));
    }
  }

  void SetLayers(RoofSegment& segment) {
    for (int left = Between(1, 3); left > 0; --left) {
      segment.add_layers()->set_thickness(OneOf({0.02, 0.1, 0.1, 0.2}));
    }
  }

  RoofSegment Segment() {
    RoofSegment segment;
    segment.set_form(static_cast<RoofSegment::Form>(Between(1, 8)));
    segment.set_width(2 * Size(1, 5));
    segment.set_depth(2 * Size(1, 4));
    segment.set_pitch(
        std::abs((Chance(0.8) ? pitch_ : Uniform(0, 1.4)) + Tiny()));
    for (const auto set :
         {&RoofSegment::set_wall_height, &RoofSegment::set_wall_thickness,
          &RoofSegment::set_deck_thickness, &RoofSegment::set_shingle_thickness,
          &RoofSegment::set_overhang}) {
      if (Chance(0.2)) (segment.*set)(OneOf({0, 0, 0.5, 1, std::abs(Tiny())}));
    }
    if (Chance(0.2)) {
      segment.set_break_inset_ratio(Uniform(0.01, 0.99));
      segment.set_break_height_ratio(Uniform(0.01, 1));
    }
    if (Chance(0.15)) {
      segment.mutable_trim()->set_left(Size(1, 2));
      segment.mutable_trim()->mutable_front_right()->set_x(Between(0, 2));
      segment.mutable_trim()->mutable_front_right()->set_z(1);
    }
    if (Chance(0.5)) {
      segment.set_start_angle(Between(0, 7) * pi / 4);
      segment.set_sweep(OneOf({pi, -pi, pi / 2, Uniform(-6, 6)}) + Tiny());
    }
    if (Chance(0.15)) SetOutline(segment);
    if (segment.has_outline() && Chance(0.5)) SetEdges(segment, true);
    if (Chance(0.05)) SetLayers(segment);
    return segment;
  }

  std::vector<RoofCutout> Cutouts() {
    if (!Chance(0.15)) return {};
    return {{static_cast<v1::RoofFace>(Between(1, 4)),
             Rectangle({Size(0, 3), 0.5}, {1, 1})}};
  }

  std::mt19937 random_;
  double pitch_;
  bool plain_;
  std::vector<std::shared_ptr<const SegmentShape>> shapes_;
  std::vector<PlacedSegment> segments_;
};

double AreaOfShingles(const Mesh& mesh) {
  Mesh top = {.positions = mesh.positions, .normals = mesh.normals};
  for (const auto& [slot, first, count] : mesh.sections) {
    if (slot != kRoofTopSlot) continue;
    top.indices.assign(&mesh.indices[first], &mesh.indices[first] + count);
  }
  return Measures::Of(top).area;
}

void ExpectLayersToFill(const JoinedRoof& joined) {
  double volume = 0;
  const auto add = [&](const Mesh& mesh) {
    const Measures part = Measures::Of(mesh);
    EXPECT_EQ(part.open_edges, 0);
    EXPECT_EQ(part.Faults(/*solid=*/part.volume > 1e-3), "");
    volume += part.volume;
  };
  add(joined.layers.rest);
  for (const Mesh& mesh : joined.layers.meshes) add(mesh);
  const Measures whole = Measures::Of(joined.mesh);
  EXPECT_NEAR(volume, whole.volume, 1e-4 + 1e-5 * whole.area);
}

TEST(RandomRoofsTest, AreClosedAsFloats) {
  const int count = Setting("LINTEL_ROOFS", 2000);
  int built = 0;
  for (int seed = 0; seed < count; ++seed) {
    SCOPED_TRACE(seed);
    const RandomRoof roof(seed);
    const JoinedRoof joined = Join(roof.segments());
    const Measures measures = Measures::Of(joined.mesh);
    EXPECT_EQ(measures.open_edges, 0);
    EXPECT_EQ(measures.Faults(/*solid=*/measures.volume > 1e-3), "");
    EXPECT_GT(measures.volume, -1e-3);
    built += measures.volume > 0.1;
    if (!joined.layers.list.empty()) ExpectLayersToFill(joined);
    if (!roof.plain()) continue;
    // Triangles that overlapped would add to the mesh's area.
    double slopes = 0;
    for (const RoofSlope& slope : joined.skin.slopes) slopes += slope.area;
    EXPECT_NEAR(AreaOfShingles(joined.mesh), slopes, 0.01);
  }
  EXPECT_GT(built, 0.95 * count);
}

// A step, a gap or a face of another pitch would change the area, or have a
// line that is neither eave nor crease.
TEST(RandomRoofsTest, HipsCoverTheirEavesWithNoStep) {
  const int count = Setting("LINTEL_ROOFS", 2000) / 4;
  for (int seed = 0; seed < count; ++seed) {
    SCOPED_TRACE(seed);
    const RoofSegment hip = RandomRoof::Hip(seed);
    const auto shape = SegmentShape::Of(hip, {});
    const RoofSkin skin = Join({{shape.get()}}).skin;
    double missing = 0;
    const HipPlan plan = *HipPlan::Of(hip);
    for (const Shape& piece : plan.eaves) missing += AreaOfPiece(piece);
    for (const RoofSlope& slope : skin.slopes) {
      missing -= slope.area * std::cos(hip.pitch());
    }
    EXPECT_NEAR(missing, 0, 1e-3);
    double steps = 0;
    for (const auto& [kind, from, to] : skin.lines) {
      if (kind == RoofLine::Kind::kAbutment || kind == RoofLine::Kind::kVerge) {
        steps += Length(to - from);
      }
    }
    EXPECT_LT(steps, 0.01);
  }
}

double DistanceToBoundary(absl::Span<const Shape> pieces, Vec2 point) {
  double nearest = Box::kFar;
  const auto measure = [&](Vec2 a, Vec2 b) {
    nearest = std::min(nearest, DistanceToSegment(point, a, b));
  };
  for (const Shape& piece : pieces) {
    ForEachEdge(piece.outline, measure);
    for (const Ring& hole : piece.holes) ForEachEdge(hole, measure);
  }
  return nearest;
}

double AreaInPlan(const RoofSkin& skin) {
  double area = 0;
  for (const RoofSlope& slope : skin.slopes) {
    area += slope.area * slope.frame.axes[2].y;
  }
  return area;
}

// A step would be a free edge that is not on the edge of the eaves.
TEST(RandomRoofsTest, UnequalPitchesCoverTheirEavesWithNoStep) {
  const int count = Setting("LINTEL_ROOFS", 2000) / 4;
  for (int seed = 0; seed < count; ++seed) {
    SCOPED_TRACE(seed);
    const RoofSegment segment = RandomRoof::WithEdges(seed, /*gables=*/false);
    const auto shape = SegmentShape::Of(segment, {});
    ASSERT_NE(shape, nullptr);
    const RoofSkin skin = Join({{shape.get()}}).skin;
    const HipPlan plan = *HipPlan::Of(segment);
    double eaves = 0;
    for (const Shape& piece : plan.eaves) eaves += AreaOfPiece(piece);
    EXPECT_NEAR(AreaInPlan(skin), eaves, 1e-3);
    double steps = 0;
    for (const auto& [kind, from, to] : skin.lines) {
      const Vec2 middle = InPlan(Lerp(from, to, 0.5)) - plan.outline.origin;
      if (kind >= RoofLine::Kind::kEave &&
          DistanceToBoundary(plan.eaves, middle) > 1e-3) {
        steps += Length(to - from);
      }
    }
    EXPECT_LT(steps, 0.01);
  }
}

// A point that no wing held would lie in a pit. A gap to the weather would
// leave the attic with a face that the shell does not cover, other than its
// floor.
TEST(RandomRoofsTest, WingsCoverTheOutlineAndKeepTheWeatherOut) {
  const int count = Setting("LINTEL_ROOFS", 2000) / 4;
  for (int seed = 0; seed < count; ++seed) {
    SCOPED_TRACE(seed);
    const RoofSegment segment = RandomRoof::WithEdges(seed, /*gables=*/true);
    const std::optional<HipPlan> plan = HipPlan::Of(segment);
    ASSERT_TRUE(plan.has_value());
    if (plan->wings.empty()) continue;
    std::vector<Ring> rings;
    for (const Wing& wing : plan->wings) {
      Ring& ring = rings.emplace_back();
      for (const Wing::Side& side : wing.sides) ring.push_back(side.corner);
    }
    EXPECT_NEAR(ResolvePositive(rings, 1e-4)->Area(), plan->outline.area, 0.01);

    Csg csg(plan->Bounds(segment).Grown(0.5));
    SegmentSolids solids = SolidsOfHip(segment, *plan, {}, csg);
    solids.interior.AddToLabels(kBuriedFace);
    // Where the faces of both coincide, the union has the interior's.
    const Polyhedron whole =
        csg.Boundary(csg.Union(solids.interior, solids.envelope));
    for (const Polyhedron::Face& face : whole.faces) {
      if ((face.label & kBuriedFace) == 0) continue;
      for (const uint32_t corner : face.corners) {
        EXPECT_LT(whole.points[corner].y, 1e-4);
      }
    }
  }
}

// Returns nothing if CGAL cannot take some segment in.
std::optional<double> VolumeByCgal(absl::Span<const PlacedSegment> segments,
                                   const Vec3& origin) {
  OracleSolid envelopes;
  OracleSolid interiors;
  for (const PlacedSegment& segment : segments) {
    const Matrix matrix = Matrix{.origin = origin * -1} * segment.matrix;
    Csg csg(segment.shape->bounds().Placed(matrix).Grown(2 * kInteriorDepth));
    const SegmentSolids solids = segment.shape->Build(matrix, csg);
    const auto envelope = OracleSolid::Of(csg.Boundary(solids.envelope));
    const auto interior = OracleSolid::Of(csg.Boundary(solids.interior));
    if (!envelope || !interior) return std::nullopt;
    envelopes = envelopes | *envelope;
    interiors = interiors | *interior;
  }
  return (envelopes - interiors).Volume();
}

TEST(RandomRoofsTest, AgreeWithCgalInVolume) {
  const int wanted = Setting("LINTEL_ROOFS", 2000) / 100;
  int compared = 0;
  for (int seed = 0; compared < wanted; ++seed) {
    ASSERT_LT(seed, 10 * wanted) << "CGAL takes too few of them in";
    const RandomRoof roof(seed);
    if (!roof.plain()) continue;
    const JoinedRoof joined = Join(roof.segments());
    const auto expected = VolumeByCgal(roof.segments(), joined.origin);
    if (!expected) continue;
    const Measures measures = Measures::Of(joined.mesh);
    EXPECT_NEAR(measures.volume, *expected, 1e-4 + 1e-5 * measures.area)
        << seed;
    ++compared;
  }
}

}  // namespace
}  // namespace lintel
