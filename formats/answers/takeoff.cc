#include "formats/answers/takeoff.h"

#include <cmath>

#include "kernel/geometry/exposure.h"
#include "kernel/geometry/region.h"
#include "systems/common/convert.h"
#include "systems/common/surface.h"
#include "systems/fence/route.h"
#include "systems/slab/components.h"
#include "systems/transform/transform.h"
#include "systems/wall/components.h"
#include "systems/wall/overlaps.h"

namespace lintel {
namespace {

double AreaOf(const Shape& shape) {
  const std::optional<Region> region =
      Resolve(Translated(shape, -NearbyOrigin(BoundsOf(shape.outline))),
              kSmallestFeature);
  return region ? region->Area() : 0;
}

Takeoff OfSurface(const Shape& shape) {
  Takeoff takeoff = {.gross_area = AreaOf(Shape{shape.outline}),
                     .net_area = AreaOf(shape)};
  ForEachEdge(shape.outline,
              [&](Vec2 a, Vec2 b) { takeoff.length += Distance(a, b); });
  return takeoff;
}

Takeoff OfWall(const ModelNode& wall, const Survey& survey) {
  const WallSpan* const span = survey.Get<WallSpan>(wall);
  if (span == nullptr) return {};
  const Vec2 size = {survey.Get<WallAxis>(wall)->line.length(), span->top};
  Shape side = {Rectangle(size / 2, size)};
  for (const Box& notch : span->notches) {
    side.holes.push_back(Rectangle(notch.centre(), notch.size()));
  }
  const double gross = side.holes.empty() ? size.x * size.y : AreaOf(side);
  for (const auto& [opening, cutout] : survey.GetChildren<Cutout>(wall)) {
    side.holes.push_back(cutout->profile);
  }
  return {size.x, gross, AreaOf(side)};
}

// Returns the share of a wall's solid that lies in none of the walls that it
// still overlaps.
double ShareOf(const ModelNode& wall, const Survey& survey, Volumes& volumes) {
  const WallOverlaps* const overlaps = survey.Get<WallOverlaps>(wall);
  if (overlaps == nullptr || overlaps->still_overlaps.empty()) return 1;
  Exposure exposure;
  const auto add = [&](std::string_view id) {
    if (const Parts* parts = survey.Get<Parts>(id)) {
      exposure.Add(*parts->list.front().mesh,
                   Matrix::Of(survey.Get<LocalTransform>(id)->value));
    }
  };
  for (const std::string& id : overlaps->still_overlaps) {
    if (!survey.Hides(id)) add(id);
  }
  const double others = exposure.Volume();
  add(wall.look().id());
  const double whole = volumes.Of(*wall.parts.list.front().mesh);
  const double share = whole > 0 ? (exposure.Volume() - others) / whole : 1;
  return share < 1e-4 ? 0 : std::min(share, 1.0);
}

// True for the kinds that are drawn as solids which may overlap.
bool IsAssembled(const v1::Node& node) {
  return node.has_door() || node.has_window() || node.has_stair() ||
         node.has_fence();
}

template <typename Opening>
Takeoff OfOpening(const Opening& opening) {
  return {opening.width(), opening.width() * opening.height(),
          opening.width() * opening.height()};
}

Takeoff OfRoof(const RoofSkin& skin) {
  Takeoff takeoff;
  for (const RoofSlope& slope : skin.slopes) takeoff.net_area += slope.area;
  return takeoff;
}

double AreaPainted(const ModelNode& node, std::string_view slot) {
  double area = 0;
  for (const Part& part : node.parts.list) {
    for (const Mesh::Section& section : part.mesh->sections) {
      if (section.slot == slot) {
        area += AreaOf(*part.mesh, section, Matrix::Of(part.transform));
      }
    }
  }
  return area;
}

// In the node's own frame, and with no volume.
Takeoff OfKind(const ModelNode& node, const Survey& survey) {
  const v1::Node& look = node.look();
  if (look.has_wall()) return OfWall(node, survey);
  if (const SlabFloor* floor =
          look.has_slab() ? survey.Get<SlabFloor>(node) : nullptr) {
    return OfSurface(floor->shape);
  }
  if (look.has_zone()) return OfSurface({ToRing(look.zone().outline())});
  if (look.has_door()) return OfOpening(look.door());
  if (look.has_window()) return OfOpening(look.window());
  if (look.has_fence()) return {Route(look.fence()).length()};
  if (look.has_column()) return {look.column().height()};
  if (node.skin != nullptr) return OfRoof(*node.skin);
  if (!look.has_ceiling()) return {};
  Takeoff takeoff = OfSurface({ToRing(look.ceiling().outline())});
  takeoff.net_area = AreaPainted(node, "surface");
  return takeoff;
}

// Exact unless the scale differs from axis to axis.
Takeoff Scaled(const Takeoff& own, const Matrix& world) {
  const double exact = std::cbrt(std::abs(DeterminantOf(world)));
  const double scale = std::abs(exact - 1) < 1e-12 ? 1 : exact;
  return {own.length * scale, own.gross_area * scale * scale,
          own.net_area * scale * scale};
}

}  // namespace

Takeoff TakeoffOf(const PlacedNode& placed, const Survey& survey,
                  Volumes& volumes) {
  Takeoff takeoff = Scaled(OfKind(*placed.node, survey), placed.world);
  const ModelNode& node = *placed.node;
  if (IsAssembled(node.look())) {
    takeoff.volume = volumes.OfUnion(node.parts.list) *
                     std::abs(DeterminantOf(placed.world));
    return takeoff;
  }
  for (const Part& part : node.parts.list) {
    if (!placed.IsTrim(part)) {
      takeoff.volume +=
          volumes.Of(*part.mesh) *
          std::abs(DeterminantOf(placed.world * Matrix::Of(part.transform)));
    }
  }
  if (!node.look().has_wall() || node.parts.list.empty()) return takeoff;
  const double share = ShareOf(node, survey, volumes);
  return {takeoff.length * share, takeoff.gross_area * share,
          takeoff.net_area * share, takeoff.volume * share};
}

Takeoff TakeoffOfRoom(const v1::Room& room, const PlacedNode& level) {
  Takeoff takeoff = Scaled(
      {room.perimeter(), SignedArea(ToRing(room.outline())), room.area()},
      level.world);
  takeoff.height = room.clear_height() * Length(level.world.axes[1]);
  takeoff.volume = room.volume() * std::abs(DeterminantOf(level.world));
  return takeoff;
}

double AreaOf(const Mesh& mesh, const Mesh::Section& section,
              const Matrix& placement) {
  double area = 0;
  ForEachTriangle(mesh, section, placement,
                  [&](uint32_t a, uint32_t b, uint32_t c) {
                    const auto edge_to = [&](uint32_t to) {
                      return placement.ApplyLinear(ToVec3(mesh.positions[to]) -
                                                   ToVec3(mesh.positions[a]));
                    };
                    area += Length(Cross(edge_to(b), edge_to(c))) / 2;
                  });
  return area;
}

}  // namespace lintel
