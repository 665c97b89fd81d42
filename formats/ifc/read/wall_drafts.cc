#include "formats/ifc/read/wall_drafts.h"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <utility>

#include "formats/ifc/kinds/figures.h"
#include "formats/ifc/kinds/joins.h"
#include "formats/ifc/kinds/openings.h"
#include "formats/ifc/kinds/walls.h"
#include "formats/ifc/model/axes.h"
#include "systems/common/convert.h"
#include "systems/common/layers.h"
#include "systems/wall/axis.h"

namespace lintel::ifc {
namespace {

using Way = Draft::Way;

bool IsDefined(const Draft& wall) { return wall.way <= Way::kDefinedWithTop; }

Matrix FrameOf(const Draft& draft) {
  return Within(draft.place->world, draft.product->world);
}

// Returns the height of the wall's base in its level. Lintel places the walls
// that it writes there.
double BaseOf(const Draft& wall) {
  return IsDefined(wall) ? FrameOf(wall).origin.y
                         : wall.node->wall().support().offset();
}

void MakeBareWall(Draft& draft) {
  if (draft.way == Way::kMesh) return;
  if (IsDefined(draft)) {
    draft.node = draft.definition;
  } else {
    Path axis = draft.product->axis;
    for (Vec3& point : axis) point = FrameOf(draft).Apply(point);
    std::optional<v1::Wall> wall = GuessWall(draft.surface, axis);
    if (!wall) {
      draft.way = Way::kMesh;
      return;
    }
    *draft.node.emplace().mutable_wall() = *std::move(wall);
  }
  draft.node->set_id(draft.product->id());
  draft.node->set_parent(draft.place->node.id());
}

void AddLayers(Draft& draft, Palette& palette) {
  v1::Wall& wall = *draft.node->mutable_wall();
  if (IsDefined(draft) && wall.layers().empty()) return;
  Layers layers = palette.LayersOf(
      *draft.product, MainPaint(draft.surface, [](Paint) { return true; }),
      ThicknessOf(wall));
  if (layers.empty()) return;
  if (Dot(InPlan(FrameOf(draft).axes[2]),
          Left(ReferenceLineOf(wall).direction())) > 0) {
    std::reverse(layers.pointer_begin(), layers.pointer_end());
  }
  *wall.mutable_layers() = std::move(layers);
  wall.clear_thickness();
}

void SetTop(const Faceted& straightened, double base, v1::Wall& wall) {
  const bool in_pit = base < 0 && !wall.support().ground();
  wall.set_height(Tidy(straightened.Bounds().max.y + (in_pit ? base : 0)));
  wall.clear_top();
  if (wall.bulge() == 0) *wall.mutable_cuts() = GuessCuts(straightened);
}

// Returns the door or window that Lintel wrote for an opening, if it did.
std::optional<v1::Node> DefinedOpening(const Draft& opening) {
  if (opening.filling != nullptr && opening.filling->way == Way::kDefined) {
    return opening.filling->definition;
  }
  if (!opening.definition || opening.definition->has_item()) {
    return std::nullopt;
  }
  v1::Node node = *opening.definition;
  node.has_door() ? node.mutable_door()->set_bare(true)
                  : node.mutable_window()->set_bare(true);
  return node;
}

// The straightened wall that openings are cut from.
struct Host {
  const Draft& draft;
  Centreline line;
  double base;
  Box3 bounds;
};

// Makes a hole that was guessed into the opening's door or window, if Lintel
// has one like it.
bool FillHole(const Host& wall, const Draft* filling, v1::Node& hole) {
  if (filling == nullptr || filling->way == Way::kMesh ||
      !filling->product->Is(hole.has_door() ? "IfcDoor" : "IfcWindow")) {
    return false;
  }
  return Fill(
      {Straightened(filling->surface, wall.line, wall.base).Bounds(),
       filling->product->node.ifc().operation(),
       Dot(InPlan(FrameOf(*filling).axes[0]), wall.line.direction()) < 0},
      wall.bounds.size().z, hole);
}

// Moves a door or window that Lintel wrote to where the file has it in a wall
// that was guessed, whose frame may be another.
void MoveToWall(const Host& wall, const Draft& filling, v1::Node& node) {
  const Vec3 origin = FrameOf(filling).origin;
  const Vec2 place = wall.line.ToChordFrame(InPlan(origin));
  *node.mutable_transform()->mutable_position() =
      VectorOf(AtHeight(place, origin.y - wall.base));
  if (node.has_door()) node.mutable_door()->clear_anchor();
  if (node.has_window()) node.mutable_window()->clear_anchor();
}

// Returns false if the opening cuts the wall, but in a way that no door or
// window can.
bool MakeOpening(const Host& wall, Draft& opening) {
  Draft* const filling = opening.filling;
  std::optional<v1::Node> node = DefinedOpening(opening);
  bool filled = node && filling != nullptr && filling->way == Way::kDefined;
  if (filled && !IsDefined(wall.draft)) {
    MoveToWall(wall, *filling, *node);
  } else if (!node || !IsDefined(wall.draft)) {
    const Faceted hole = Straightened(opening.surface, wall.line, wall.base);
    if (!hole.Bounds().Grown(-kSame).Touches(wall.bounds)) return true;
    node = GuessHole(hole, wall.bounds,
                     filling != nullptr
                         ? filling->product->Is("IfcDoor")
                         : hole.Bounds().min.y < wall.bounds.min.y + 0.05);
    if (!node) return false;
    filled = FillHole(wall, filling, *node);
    // A curved wall measures along its chord.
    const double chord = ReferenceLineOf(wall.draft.node->wall()).chord();
    v1::Vector& position = *node->mutable_transform()->mutable_position();
    position.set_x(Tidy(position.x() * chord / wall.line.length()));
  }
  Draft& owner = filled ? *filling : opening;
  node->set_id(owner.product->id());
  node->set_parent(wall.draft.product->id());
  owner.node = std::move(node);
  return true;
}

// Gives a wall its top and its openings, once its line is settled.
bool Finish(Draft& draft) {
  v1::Wall& wall = *draft.node->mutable_wall();
  const Centreline line = CentrelineOf(wall);
  const double base = BaseOf(draft);
  const Faceted straightened = Straightened(draft.surface, line, base);
  if (draft.way != Way::kDefined) SetTop(straightened, base, wall);
  const Host host = {draft, line, base, straightened.Bounds()};
  if (std::ranges::all_of(draft.openings, [&](Draft* each) {
        return MakeOpening(host, *each);
      })) {
    return true;
  }
  for (Draft* opening : draft.openings) {
    opening->node.reset();
    if (opening->filling != nullptr) opening->filling->node.reset();
  }
  draft.node.reset();
  draft.way = Way::kMesh;
  return false;
}

// Returns false if some wall turns out to be a mesh, which no other should have
// been joined to.
bool JoinAndFinish(absl::Span<Draft* const> walls) {
  std::vector<WallToJoin> to_join;
  for (Draft* draft : walls) {
    if (!draft->node) continue;
    const Box3 bounds = draft->surface.Bounds();
    to_join.push_back({draft->node->mutable_wall(),
                       {bounds.min.y, bounds.max.y},
                       draft->way == Way::kGuessed});
  }
  JoinWalls(to_join);
  bool all = true;
  for (Draft* draft : walls) all &= !draft->node || Finish(*draft);
  return all;
}

}  // namespace

void MakeWalls(absl::Span<const std::vector<Draft*>> levels, Palette& palette) {
  std::vector<std::vector<Draft*>> pending(levels.begin(), levels.end());
  for (int pass = 0; pass < 2; ++pass) {
    tbb::parallel_for_each(pending, [](const std::vector<Draft*>& walls) {
      for (Draft* wall : walls) MakeBareWall(*wall);
    });
    for (const std::vector<Draft*>& walls : pending) {
      for (Draft* wall : walls) {
        if (wall->node) AddLayers(*wall, palette);
      }
    }
    tbb::parallel_for_each(pending, [](std::vector<Draft*>& walls) {
      if (JoinAndFinish(walls)) walls.clear();
    });
  }
}

}  // namespace lintel::ifc
