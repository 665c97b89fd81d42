// The solid is the intersection of two extrusions that share an axis. So each
// edge of the footprint carries a strip of the profile, each edge of the
// profile carries a strip of the footprint, and at a station the solid is a
// grid of rectangles. Every vertex is a pair of knots on one station, and every
// face has a corner at each knot it passes there, so the faces always close.

#include "kernel/geometry/cut_prism.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"
#include "kernel/geometry/region.h"
#include "kernel/geometry/slices.h"
#include "kernel/geometry/triangulate.h"

namespace lintel {
namespace {

using Corners = absl::InlinedVector<FootprintCorner, 8>;
using Coordinates = absl::InlinedVector<double*, 32>;

// Gives every run of values with gaps under `gap` its smallest value.
void Cluster(Coordinates values, double gap) {
  absl::c_sort(values,
               [](const double* a, const double* b) { return *a < *b; });
  double previous = -Box::kFar;
  double shared = 0;
  for (double* value : values) {
    if (*value - previous >= gap) shared = *value;
    previous = std::exchange(*value, shared);
  }
}

// Makes coordinates that are nearly equal equal, so that a jamb a hair from a
// corner or from the next jamb leaves no membrane.
void Align(Corners& corners, Shape& profile, double feature_size) {
  Coordinates along;
  Coordinates heights;
  for (FootprintCorner& corner : corners) {
    along.push_back(&corner.straightened.x);
  }
  const auto add = [&](Ring& ring) {
    for (Vec2& point : ring) {
      along.push_back(&point.x);
      heights.push_back(&point.y);
    }
  };
  add(profile.outline);
  absl::c_for_each(profile.holes, add);
  Cluster(std::move(along), feature_size);
  Cluster(std::move(heights), feature_size);
}

Region Straightened(const Corners& corners) {
  Region region;
  region.points.reserve(corners.size());
  region.edges.reserve(corners.size());
  for (uint32_t i = 0; i < corners.size(); ++i) {
    region.points.push_back(corners[i].straightened);
    region.edges.push_back({i, i + 1 == corners.size() ? 0 : i + 1});
  }
  return region;
}

std::vector<double> Stations(const Region& a, const Region& b) {
  std::vector<double> stations;
  stations.reserve(a.points.size() + b.points.size());
  for (const Vec2 point : a.points) stations.push_back(point.x);
  for (const Vec2 point : b.points) stations.push_back(point.x);
  absl::c_sort(stations);
  stations.erase(std::unique(stations.begin(), stations.end()), stations.end());
  return stations;
}

// Returns the normal of an upright face whose inside is to the left on the way
// from `a` to `b`.
Vec3 OutwardNormal(Vec2 a, Vec2 b) {
  return AtHeight(-Left(Normalized(b - a)), 0);
}

class Mesher {
 public:
  Mesher(const Corners& corners, const Region& footprint, const Region& profile,
         std::string_view cut_slot, MeshBuilder& mesh)
      : corners_(corners),
        cut_slot_(cut_slot),
        mesh_(mesh),
        stations_(Stations(footprint, profile)),
        footprint_(footprint, stations_),
        profile_(profile, stations_),
        corner_of_knot_(
            std::max(footprint_.knots().size(), profile_.knots().size()),
            kNone) {
    boundary_.reserve(profile_.knots().size() + footprint_.knots().size());
    triangles_.reserve(boundary_.capacity());
    plan_.reserve(footprint_.knots().size());
    for (const Slices::Knot& knot : footprint_.knots()) {
      plan_.push_back(PlanOf(knot));
    }
  }

  void AddFaces() {
    AddSides();
    for (uint32_t edge = 0; edge < profile_.region().edges.size(); ++edge) {
      AddCut(edge);
    }
    for (uint32_t station = 0; station < stations_.size(); ++station) {
      AddCrossFaces(station);
    }
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Corner {
    Vec2 flat;
    Vec3 placed;
  };

  Vec2 PlanOf(const Slices::Knot& knot) const {
    const auto [from, to] = footprint_.region().edges[knot.edge];
    const FootprintCorner& a = corners_[from];
    const FootprintCorner& b = corners_[to];
    const Vec2 point = {stations_[knot.station], knot.y};
    if (point == a.straightened) return a.plan;
    if (point == b.straightened) return b.plan;
    return Lerp(
        a.plan, b.plan,
        (point.x - a.straightened.x) / (b.straightened.x - a.straightened.x));
  }

  // Triangulates the strip of `slices` that one edge of the other region
  // carries. `locate` gives the Corner of a knot. Returns false if the strip is
  // empty.
  template <typename Locate>
  bool TileStrip(const Slices& slices, Slices::Reach reach, bool flip,
                 Locate locate) {
    if (reach.first == reach.last) return false;
    slices.Clip(reach, boundary_);
    absl::InlinedVector<uint32_t, 32> knots;
    flat_.clear();
    placed_.clear();
    for (const Edge& edge : boundary_) {
      if (corner_of_knot_[edge.from] != kNone) continue;
      corner_of_knot_[edge.from] = knots.size();
      knots.push_back(edge.from);
      const Corner corner = locate(edge.from);
      flat_.push_back(corner.flat);
      placed_.push_back(corner.placed);
    }
    for (Edge& edge : boundary_) {
      edge = {corner_of_knot_[edge.from], corner_of_knot_[edge.to]};
    }
    std::erase_if(boundary_, [](Edge edge) { return edge.from == edge.to; });
    for (const uint32_t knot : knots) corner_of_knot_[knot] = kNone;
    Triangulate(flat_, boundary_, triangles_);
    if (flip) {
      for (Triangle& triangle : triangles_) std::swap(triangle[1], triangle[2]);
    }
    return !triangles_.empty();
  }

  // The texture runs on unbroken along edges that share a slot.
  void AddSides() {
    Surface previous;
    for (uint32_t edge = 0; edge < corners_.size(); ++edge) {
      const FootprintCorner& corner = corners_[edge];
      const Vec2 next = corners_[footprint_.region().edges[edge].to].plan;
      Surface surface = {corner.slot, OutwardNormal(corner.plan, next)};
      if (surface.slot == previous.slot) {
        surface.texture_shift =
            previous.texture_shift +
            Dot(AtHeight(corner.plan, 0),
                TextureRight(previous.normal) - TextureRight(surface.normal));
      }
      AddSide(edge, surface);
      previous = surface;
    }
  }

  void AddSide(uint32_t edge, const Surface& surface) {
    const auto locate = [&](uint32_t index) -> Corner {
      const Slices::Knot& knot = profile_.knots()[index];
      return {{stations_[knot.station], knot.y},
              AtHeight(plan_[footprint_.KnotOn(edge, knot.station)], knot.y)};
    };
    if (TileStrip(profile_, footprint_.reach(edge), footprint_.RunsRight(edge),
                  locate)) {
      mesh_.AddFace(surface, placed_, triangles_);
    }
  }

  // Adds the face on one edge of the profile: a top, a bottom, a sill, or one
  // facet of an arch.
  void AddCut(uint32_t edge) {
    const auto locate = [&](uint32_t index) -> Corner {
      const uint32_t station = footprint_.knots()[index].station;
      const double y = profile_.knots()[profile_.KnotOn(edge, station)].y;
      return {plan_[index], AtHeight(plan_[index], y)};
    };
    const bool faces_up = !profile_.RunsRight(edge);
    if (!TileStrip(footprint_, profile_.reach(edge), faces_up, locate)) return;
    const Region& profile = profile_.region();
    const auto [from, to] = profile.edges[edge];
    if (profile.points[from].y == profile.points[to].y) {
      mesh_.AddFace({cut_slot_, {0, faces_up ? 1.0 : -1.0, 0}}, placed_,
                    triangles_);
    } else {
      AddSlope();
    }
  }

  // Adds a sloping face. On a curved axis a slope twists; if it twists far,
  // each triangle gets its own normal.
  void AddSlope() {
    const auto normal_of = [&](const Triangle& t) {
      return Cross(placed_[t[1]] - placed_[t[0]],
                   placed_[t[2]] - placed_[t[0]]);
    };
    Vec3 sum;
    for (const Triangle& triangle : triangles_) sum = sum + normal_of(triangle);
    const Vec3 mean = Normalized(sum);
    if (absl::c_all_of(triangles_, [&](const Triangle& triangle) {
          return Dot(Normalized(normal_of(triangle)), mean) > 0.95;
        })) {
      mesh_.AddFace({cut_slot_, mean}, placed_, triangles_);
      return;
    }
    for (const Triangle& t : triangles_) {
      mesh_.AddFace({cut_slot_, Normalized(normal_of(t))},
                    {placed_[t[0]], placed_[t[1]], placed_[t[2]]}, {{0, 1, 2}});
    }
  }

  // Adds square ends and jambs: the faces where the solid is on only one side
  // of a station.
  void AddCrossFaces(uint32_t station) {
    for (uint32_t i = footprint_.FirstKnot(station);
         i < footprint_.FirstKnot(station + 1); ++i) {
      const Slices::Knot& across = footprint_.knots()[i];
      for (uint32_t j = profile_.FirstKnot(station);
           j < profile_.FirstKnot(station + 1); ++j) {
        const Slices::Knot& up = profile_.knots()[j];
        const bool left = across.left && up.left;
        if (left == (across.right && up.right)) continue;
        const Vec2 a = plan_[left ? i : i + 1];
        const Vec2 b = plan_[left ? i + 1 : i];
        const double top = profile_.knots()[j + 1].y;
        mesh_.AddQuad({cut_slot_, OutwardNormal(a, b)}, AtHeight(a, up.y),
                      AtHeight(a, top), AtHeight(b, top), AtHeight(b, up.y));
      }
    }
  }

  const Corners& corners_;
  const std::string_view cut_slot_;
  MeshBuilder& mesh_;
  const std::vector<double> stations_;
  const Slices footprint_;
  const Slices profile_;
  // The position in plan of each of the footprint's knots.
  std::vector<Vec2> plan_;

  // Scratch space for the face that is being built.
  std::vector<uint32_t> corner_of_knot_;
  std::vector<Edge> boundary_;
  absl::InlinedVector<Vec2, 32> flat_;
  absl::InlinedVector<Vec3, 32> placed_;
  std::vector<Triangle> triangles_;
};

}  // namespace

bool AddCutPrism(absl::Span<const FootprintCorner> footprint, Shape profile,
                 std::string_view cut_slot, MeshBuilder& mesh) {
  Corners corners(footprint.begin(), footprint.end());
  const double feature_size = FeatureSizeIn(BoundsOf(profile.outline));
  Align(corners, profile, feature_size);
  const std::optional<Region> resolved = Resolve(profile, feature_size);
  if (!resolved) return false;
  const Region straightened = Straightened(corners);
  Mesher(corners, straightened, *resolved, cut_slot, mesh).AddFaces();
  return true;
}

}  // namespace lintel
