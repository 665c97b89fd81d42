// Over a part of the plan where the surface is the lowest of its planes, as
// under a gable or a hip, the solid is cut by each plane in turn. Elsewhere, as
// at a valley or a step, it is first split by upright planes into such parts.

#include "kernel/geometry/clip.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "absl/algorithm/container.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/outlines.h"
#include "kernel/geometry/plane_cutter.h"
#include "kernel/geometry/sketch.h"
#include "kernel/geometry/triangles.h"
#include "kernel/geometry/work.h"

namespace lintel {
namespace {

using Cells = std::vector<SurfaceCell>;

// An upright plane, through `point` in plan.
struct Divider {
  double Beyond(Vec2 other) const { return Dot(normal, other - point); }
  // Returns 1 if the cell is beyond the plane, -1 if it is behind, and 0 if it
  // is on both sides.
  int SideOf(const SurfaceCell& cell) const {
    constexpr double kRounding = 2e-5;
    const auto reaches = [&](double side) {
      return absl::c_any_of(
          cell.ring, [&](Vec2 at) { return side * Beyond(at) > kRounding; });
    };
    return static_cast<int>(reaches(1)) - static_cast<int>(reaches(-1));
  }

  Vec2 point;
  Vec2 normal;
};

bool PassesUnder(const HeightPlane& plane, const SurfaceCell& cell) {
  return absl::c_any_of(cell.ring, [&](Vec2 corner) {
    return plane.At(corner) < cell.plane.At(corner) - 2 * PlaneCutter::kOnPlane;
  });
}

std::vector<HeightPlane> PlanesOf(const Cells& cells) {
  std::vector<HeightPlane> planes;
  for (const SurfaceCell& cell : cells) {
    if (!absl::c_linear_search(planes, cell.plane)) {
      planes.push_back(cell.plane);
    }
  }
  return planes;
}

// Returns the edge of a cell that best parts the cells of `plane` from those
// that it passes under, or nothing if there are none to part.
std::optional<Divider> DividerFor(const HeightPlane& plane,
                                  const Cells& cells) {
  std::vector<const SurfaceCell*> own;
  std::vector<const SurfaceCell*> higher;
  for (const SurfaceCell& cell : cells) {
    if (cell.plane == plane) own.push_back(&cell);
    if (PassesUnder(plane, cell)) higher.push_back(&cell);
  }
  if (higher.empty()) return std::nullopt;
  std::optional<Divider> best;
  int64_t most = 0;
  const auto consider = [&](Vec2 a, Vec2 b) {
    const Divider divider = {a, Left(Normalized(b - a))};
    const auto count = [&](const auto& list, int side) {
      return absl::c_count_if(list, [&](const SurfaceCell* cell) {
        return divider.SideOf(*cell) == side;
      });
    };
    const int64_t parted =
        count(own, 1) * count(higher, -1) + count(own, -1) * count(higher, 1);
    if (parted > most) best = divider;
    most = std::max(most, parted);
  };
  for (const auto* list : {&own, &higher}) {
    for (const SurfaceCell* cell : *list) {
      if (!Work::Halted()) ForEachEdge(cell->ring, consider);
    }
  }
  return best;
}

Cells OnSide(Cells cells, const Divider& divider, int side) {
  std::erase_if(cells, [&](const SurfaceCell& cell) {
    return divider.SideOf(cell) == -side;
  });
  for (SurfaceCell& cell : cells) {
    cell.ring = WherePositive(
        cell.ring, [&](Vec2 point) { return side * divider.Beyond(point); });
  }
  return cells;
}

// Returns the parts of the cells that are over `bounds`, or none if they are
// all clear of its top.
Cells CellsOver(Cells cells, const Box3& bounds) {
  if (bounds.empty()) return {};
  for (SurfaceCell& cell : cells) cell.ring = Cropped(cell.ring, bounds.plan());
  std::erase_if(cells, [](const SurfaceCell& cell) { return cell.IsSliver(); });
  const bool clear = absl::c_all_of(cells, [&](const SurfaceCell& cell) {
    return absl::c_all_of(cell.ring, [&](Vec2 corner) {
      return cell.plane.At(corner) >= bounds.max.y - PlaneCutter::kOnPlane;
    });
  });
  return clear ? Cells() : cells;
}

// Returns false if it takes nothing from `piece`.
bool ClipPiece(Cells cells, PlaneCutter& cutter, PlaneCutter::Piece& piece) {
  if (Work::Halted()) return false;
  cells = CellsOver(std::move(cells), cutter.BoundsOf(piece));
  const std::vector<HeightPlane> planes = PlanesOf(cells);
  for (const HeightPlane& plane : planes) {
    const std::optional<Divider> divider = DividerFor(plane, cells);
    if (!divider) continue;
    PlaneCutter::Piece beyond = cutter.Split(
        AtHeight(divider->point, 0), AtHeight(divider->normal, 0), piece);
    const bool behind_cut =
        ClipPiece(OnSide(cells, *divider, -1), cutter, piece);
    const bool beyond_cut =
        ClipPiece(OnSide(cells, *divider, 1), cutter, beyond);
    piece.insert(piece.end(), beyond.begin(), beyond.end());
    return behind_cut || beyond_cut;
  }
  bool cut = false;
  for (const auto& [slope, height] : planes) {
    if (Work::Halted()) break;
    cut |= cutter.Cut({0, height, 0}, Normalized(AtHeight(-slope, 1)), piece);
  }
  return cut;
}

}  // namespace

std::optional<Mesh> ClipUnder(const Mesh& solid,
                              absl::Span<const SurfaceCell> surface) {
  Box3 bounds;
  for (const auto& position : solid.positions) bounds.Add(ToVec3(position));
  Cells cells = CellsOver({surface.begin(), surface.end()}, bounds);
  if (cells.empty()) return std::nullopt;
  PlaneCutter cutter(solid);
  PlaneCutter::Piece piece = cutter.Whole();
  if (!ClipPiece(std::move(cells), cutter, piece)) return std::nullopt;
  return cutter.Join(std::move(piece));
}

std::vector<Shape> SectionAt(const Mesh& solid, const Matrix& placement,
                             double y) {
  Region loops;
  std::map<std::pair<double, double>, uint32_t> places;
  const auto crossing = [&](const Vec3& low, const Vec3& high) {
    const Vec2 at = InPlan(Lerp(low, high, (y - low.y) / (high.y - low.y)));
    const auto [entry, added] = places.try_emplace({at.x, at.y}, places.size());
    if (added) loops.points.push_back(at);
    return entry->second;
  };
  const auto add = [&](uint32_t a, uint32_t b, uint32_t c) {
    Edge edge = {0, 0};
    for (const auto& [i, k] : {Edge{a, b}, Edge{b, c}, Edge{c, a}}) {
      const Vec3 from = placement.Apply(ToVec3(solid.positions[i]));
      const Vec3 to = placement.Apply(ToVec3(solid.positions[k]));
      if (from.y <= y && to.y > y) edge.from = crossing(from, to);
      if (to.y <= y && from.y > y) edge.to = crossing(to, from);
    }
    if (edge.from != edge.to) loops.edges.push_back(edge);
  };
  for (const Mesh::Section& section : solid.sections) {
    ForEachTriangle(solid, section, placement, add);
  }
  if (loops.empty()) return {};
  const std::optional<Region> region = Subtract(loops, {}, kSmallestFeature);
  return region ? PiecesOf(*region) : std::vector<Shape>();
}

}  // namespace lintel
