#include "systems/wall/wall_mesh.h"

#include <utility>

#include "absl/container/inlined_vector.h"
#include "kernel/geometry/cut_prism.h"
#include "kernel/geometry/work.h"
#include "systems/common/layers.h"
#include "systems/wall/layer_plans.h"
#include "systems/wall/paint.h"

namespace lintel {
namespace {

// Returns the wall's outline from the side, between two stations beyond its
// ends.
Ring Elevation(const WallSpan& span, Interval reach) {
  Ring ring;
  ring.reserve(2 * span.steps.size() + 2);
  ring.push_back({reach.from, span.steps.front().bottom});
  for (size_t i = 1; i < span.steps.size(); ++i) {
    ring.push_back({span.steps[i].station, span.steps[i - 1].bottom});
    ring.push_back({span.steps[i].station, span.steps[i].bottom});
  }
  ring.insert(ring.end(), {{reach.to, span.steps.back().bottom},
                           {reach.to, span.top},
                           {reach.from, span.top}});
  return ring;
}

// A hole that is farther than this from an area, in metres, cannot affect it.
constexpr double kNear = 1e-3;

Ring RingOf(const Box& box) {
  return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

// Adds to `holes` all that is below and above a band.
std::vector<Ring> WithinBand(std::vector<Ring> holes,
                             const WallOverlaps& overlaps, Interval y,
                             const WallFootprint& whole) {
  Box reach;
  for (const auto& corner : whole.corners) reach.Add(corner.straightened);
  reach = reach.Grown(WallSpan::kBeyond);
  holes.push_back(RingOf({{reach.min.x, overlaps.bands.front().y.from - 1},
                          {reach.max.x, y.from}}));
  holes.push_back(RingOf(
      {{reach.min.x, y.to}, {reach.max.x, overlaps.bands.back().y.to + 1}}));
  return holes;
}

// Returns the holes that reach into `area`, and others for all that is outside
// it.
std::vector<Ring> WithinArea(std::vector<Ring> holes, const Box& area,
                             const WallSpan& span, const WallAxis& axis) {
  Box all = Box::Around({}, {axis.line.length(), span.top});
  for (const WallSpan::Step& step : span.steps) all.Add({0, step.bottom});
  all.Add(area.min);
  all.Add(area.max);
  all = all.Grown(WallSpan::kBeyond + 2);
  std::erase_if(holes, [&](const Ring& hole) {
    return !BoundsOf(hole).Touches(area.Grown(kNear));
  });
  holes.insert(holes.end(), {RingOf({all.min, {area.min.x, all.max.y}}),
                             RingOf({{area.max.x, all.min.y}, all.max}),
                             RingOf({all.min, {all.max.x, area.min.y}}),
                             RingOf({{all.min.x, area.max.y}, all.max})});
  return holes;
}

// The slots of a solid's faces, other than the wall's front and back.
struct SolidSlots {
  std::string_view edge;
  std::string_view inner;
};

class WallMesher {
 public:
  explicit WallMesher(const WallShape& shape) : shape_(shape) {}

  bool resolved() const { return resolved_; }

  Mesh Whole() {
    MeshBuilder mesh;
    ForEachPiece([&](const WallFootprint& piece, std::vector<Ring> holes) {
      Add(piece, std::move(holes), {kEdgeSlot, kEdgeSlot}, mesh);
    });
    return Finish(std::move(mesh));
  }

  std::vector<Mesh> EachLayer() {
    std::vector<LayeredPiece> pieces;
    ForEachPiece([&](const WallFootprint& piece, std::vector<Ring> holes) {
      pieces.push_back({SplitIntoLayers(piece, shape_.axis), std::move(holes)});
    });
    std::vector<Mesh> layers(shape_.axis.layers.size());
    for (size_t i = 0; i < layers.size(); ++i) {
      MeshBuilder mesh;
      for (const LayeredPiece& piece : pieces) AddLayer(piece, i, mesh);
      layers[i] = Finish(std::move(mesh));
    }
    return layers;
  }

 private:
  struct LayeredPiece {
    std::vector<LayerPlan> plans;
    std::vector<Ring> holes;
  };

  // Calls `visit(footprint, holes)` for each piece that other walls leave of
  // this one. The holes are seen from the side.
  template <typename Visit>
  void ForEachPiece(Visit visit) const {
    std::vector<Ring> holes;
    holes.reserve(shape_.cutouts.size());
    for (const Related<Cutout>& cutout : shape_.cutouts) {
      holes.push_back(cutout->profile);
    }
    for (const Box& notch : shape_.span.notches) holes.push_back(RingOf(notch));
    const WallOverlaps* const overlaps = shape_.overlaps;
    if (overlaps == nullptr || overlaps->bands.empty()) {
      return visit(shape_.footprint, std::move(holes));
    }
    for (const auto& [y, pieces] : overlaps->bands) {
      for (const WallFootprint& piece : pieces) {
        visit(piece, WithinBand(holes, *overlaps, y, shape_.footprint));
      }
    }
  }

  // Adds a layer, less the ties through it, and then its own ties. Where two
  // ties would take the same place, the first has it.
  void AddLayer(const LayeredPiece& piece, size_t layer, MeshBuilder& mesh) {
    absl::Span<const WallTies::Tie> ties;
    if (shape_.ties != nullptr) ties = shape_.ties->list;
    const auto holes_in = [&](size_t place,
                              absl::Span<const WallTies::Tie> earlier) {
      std::vector<Ring> holes = piece.holes;
      for (const WallTies::Tie& tie : earlier) {
        if (tie.Replaces(place)) holes.push_back(RingOf(tie.area));
      }
      return holes;
    };
    const auto add = [&](size_t place, const std::vector<Ring>& holes) {
      for (WallFootprint plan : piece.plans[place]) {
        for (WallFootprint::Corner& corner : plan.corners) {
          if (place != layer) corner.face = WallFootprint::Face::kInner;
        }
        Add(plan, holes, {kLayerEdgeSlots[layer], kLayerSlots[layer]}, mesh);
      }
    };
    add(layer, holes_in(layer, ties));
    for (size_t i = 0; i < ties.size() && !Work::Halted(); ++i) {
      for (size_t place = 0; place < piece.plans.size(); ++place) {
        if (ties[i].layer != layer || !ties[i].Replaces(place)) continue;
        add(place, WithinArea(holes_in(place, ties.first(i)), ties[i].area,
                              shape_.span, shape_.axis));
      }
    }
  }

  std::string_view SlotOfFace(WallFootprint::Face face,
                              const SolidSlots& slots) const {
    if (face == WallFootprint::Face::kEnd) return slots.edge;
    if (face == WallFootprint::Face::kInner) return slots.inner;
    return SlotOf(shape_.wall, face);
  }

  // Adds the solid over one footprint, less `holes` as seen from the side.
  void Add(const WallFootprint& footprint, std::vector<Ring> holes,
           const SolidSlots& slots, MeshBuilder& mesh) {
    absl::InlinedVector<FootprintCorner, 8> corners;
    Box bounds = Box::Around({}, {shape_.span.steps.back().station, 0});
    for (const auto& [straightened, plan, face] : footprint.corners) {
      corners.push_back({straightened, plan, SlotOfFace(face, slots)});
      bounds.Add(straightened);
    }
    const Interval reach = {bounds.min.x - 1, bounds.max.x + 1};
    resolved_ &=
        AddCutPrism(corners, {Elevation(shape_.span, reach), std::move(holes)},
                    slots.edge, mesh);
  }

  Mesh Finish(MeshBuilder&& mesh) const {
    Mesh solid = std::move(mesh).Build();
    if (shape_.wall.band_heights().empty()) return solid;
    return Banded(shape_.wall, solid);
  }

  const WallShape& shape_;
  bool resolved_ = true;
};

}  // namespace

std::optional<Parts> BuildWallSolids(const WallShape& shape, MeshPool& meshes) {
  WallMesher mesher(shape);
  Parts parts;
  const auto add = [&](Mesh mesh, std::optional<Part::Layer> layer) {
    if (mesh.empty() || !mesher.resolved()) return;
    parts.list.push_back(
        {.mesh = meshes.Intern(std::move(mesh)), .layer = layer});
  };
  if (shape.axis.layers.empty()) {
    add(mesher.Whole(), std::nullopt);
    if (!shape.wall.band_heights().empty()) {
      parts.default_materials = BandMaterials();
    }
  } else {
    parts.list.reserve(shape.axis.layers.size());
    for (int i = 0; Mesh& mesh : mesher.EachLayer()) {
      add(std::move(mesh), Part::Layer{i, shape.axis.layers[i].thickness});
      ++i;
    }
    parts.default_materials = LayeredWallMaterials(shape.wall);
  }
  if (!mesher.resolved()) return std::nullopt;
  return parts;
}

}  // namespace lintel
