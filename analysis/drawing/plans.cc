#include "analysis/drawing/plans.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>

#include "absl/container/flat_hash_map.h"
#include "analysis/drawing/caption.h"
#include "analysis/drawing/plan_notes.h"
#include "analysis/drawing/roof_line.h"
#include "analysis/drawing/spaces.h"
#include "kernel/geometry/work.h"
#include "systems/level/level.h"
#include "systems/transform/transform.h"

namespace lintel::drawing {
namespace {

// A node's symbol in one plan.
struct Entry {
  Traits::Symbol draw;
  NodeInPlan placed;
};

struct Plan {
  const PlacedNode* level;
  // The level's own nodes that show in it.
  std::vector<const PlacedNode*> nodes;
  // What comes up from the level below is drawn first, so that the floors cover
  // all of it but what their wells show.
  std::vector<Entry> arriving;
  // Walls that are built into other nodes, or rise from other levels.
  std::vector<Entry> built_in;
};
using Plans = absl::flat_hash_map<Handle, Plan>;

// An annotation has no parts. Like any node that is built, it has a transform.
bool IsInPlan(const Model& model, const ModelNode& node) {
  return node.traits->category == Traits::Class::kAnnotation
             ? !node.carrier &&
                   model.ViewOf(node).Get<LocalTransform>() != nullptr
             : !node.parts.list.empty();
}

// A scope does not hide what shows on the level above its own.
void AddArrivals(const Model& model, Plans& plans) {
  const World& world = model.snapshot->world();
  for (const ModelNode& node : model.nodes) {
    const Storey* const storey = world.derived().Get<Storey>(node.parent);
    if (storey == nullptr || node.traits->draw_from_above == nullptr ||
        node.authored->hidden() || node.authored->disabled()) {
      continue;
    }
    const std::optional<Handle> above = world.scene().Find(storey->above);
    if (!above || !plans.contains(*above)) continue;
    plans[*above].arriving.push_back({node.traits->draw_from_above,
                                      {node.authored->id(), model.ViewOf(node),
                                       Matrix::Of(node.transform)}});
  }
}

// Returns the box round a node's parts, once `frame` has placed it.
Box3 BoundsOfNode(const ModelNode& node, const Matrix& frame) {
  Box3 bounds;
  for (const Part& part : node.parts.list) {
    Box3 own;
    for (const auto& position : part.mesh->positions) own.Add(ToVec3(position));
    bounds.Add(own.Placed(frame * Matrix::Of(part.transform)));
  }
  return bounds;
}

// True if a level has floors, and none of them is under the middle of a roof.
// The roof is then beside that level, as a garage's is, and its gables are no
// walls there.
bool IsBeside(const Box& roof, const Plan& plan) {
  bool has_floor = false;
  for (const PlacedNode* placed : plan.nodes) {
    if (placed->node->counted_as() != "slab") continue;
    has_floor = true;
    const Box floor = BoundsOfNode(*placed->node, placed->in_level).plan();
    if (floor.Touches({roof.centre(), roof.centre()}) ||
        roof.Touches({floor.centre(), floor.centre()})) {
      return false;
    }
  }
  return has_floor;
}

void AddBuiltInWalls(const Source& source, Plans& plans) {
  absl::flat_hash_map<const PlacedNode*, std::vector<const ModelNode*>> levels;
  for (const PlacedNode& placed : source.every_node) {
    if (plans.contains(placed.node->handle)) {
      levels[placed.parent].push_back(placed.node);
    }
  }
  for (const PlacedNode& placed : source.every_node) {
    const ModelNode& node = *placed.node;
    if (node.traits->draw_walls == nullptr || Work::Halted()) continue;
    const PlacedNode* const own = placed.level;
    const double base = own != nullptr ? own->node->transform.position.y : 0;
    const Matrix frame =
        own != nullptr ? placed.in_level : Matrix::Of(node.transform);
    const Box3 bounds = BoundsOfNode(node, frame);
    for (const ModelNode* level :
         levels[own != nullptr ? own->parent : placed.parent]) {
      const double lift = base - level->transform.position.y;
      if (bounds.max.y + lift <= 0 ||
          bounds.min.y + lift >= PlanSheet::kCutHeight ||
          (lift < 0 && node.counted_as() == "roof" &&
           IsBeside(bounds.plan(), plans[level->handle]))) {
        continue;
      }
      plans[level->handle].built_in.push_back(
          {node.traits->draw_walls,
           {placed.id(), source.every_level.ViewOf(node),
            Matrix{.origin = {0, lift, 0}} * frame,
            own != nullptr && level == own->node}});
    }
  }
}

Symbols DrawSymbols(const Source& source, const Plan& plan, double ratio) {
  Symbols symbols = {{TitleOfLevel(*plan.level), "level", plan.level->id(),
                      ratio, source.notation.Scale(ratio)}};
  const Sheet sheet(source, symbols);
  for (const auto& [draw, placed] : plan.arriving) draw(placed, sheet);
  for (const PlacedNode* placed : plan.nodes) {
    const Traits::Symbol draw = placed->node->traits->draw;
    if (draw == nullptr || Work::Halted()) continue;
    draw({placed->id(), source.model.ViewOf(*placed->node), placed->in_level,
          placed->parent == placed->level},
         sheet);
  }
  for (const auto& [draw, placed] : plan.built_in) draw(placed, sheet);
  std::erase_if(symbols.drawing.symbols,
                [](const Symbol& symbol) { return symbol.marks.empty(); });
  return symbols;
}

// Returns the rings of all that is drawn as a wall, but not of one overhead.
// Outlines run counter-clockwise, and holes clockwise.
std::vector<Ring> SolidWallsOf(const Drawing& drawing) {
  std::vector<Ring> rings;
  for (const Symbol& symbol : drawing.symbols) {
    if (symbol.role != "wall" && symbol.role != "curtain_wall") continue;
    for (const auto& mark : symbol.marks) {
      const Path* const path = std::get_if<Path>(&mark);
      if (path == nullptr || !path->closed || path->style.fill == "none") {
        continue;
      }
      for (const Ring& ring : path->rings) {
        rings.push_back(ring);
        if ((SignedArea(ring) > 0) != (&ring == &path->rings.front())) {
          std::ranges::reverse(rings.back());
        }
      }
    }
  }
  return rings;
}

// The kinds' own texts stay where they are, unless they meet each other.
Labels LabelsOf(Drawing& drawing) {
  Labels labels(drawing.Paper(1));
  for (Symbol& symbol : drawing.symbols) {
    for (auto& mark : symbol.marks) {
      if (Work::Halted()) break;
      if (Text* const text = std::get_if<Text>(&mark)) {
        labels.PlaceNear(*text);
      } else if (symbol.role != "slab") {
        labels.Avoid(std::get<Path>(mark));
      }
    }
  }
  return labels;
}

// A dormer's windows are above the plan's cut and have no symbol, but do have
// marks.
std::vector<Opening> DormerWindowsOf(const Plan& plan) {
  std::vector<Opening> windows;
  for (const PlacedNode* placed : plan.nodes) {
    if (!IsScheduled(*placed) || !IsWithin(*placed, "dormer")) continue;
    const Ring jambs = Placed(placed->in_level, {{-0.1, 0}, {0.1, 0}});
    windows.push_back(
        {std::string(placed->node->look().id()), {}, jambs[0], jambs[1]});
  }
  return windows;
}

Drawing DrawPlan(const Source& source, const Plan& plan,
                 const RoofLine& roof_line, double ratio) {
  auto [drawing, openings, materials] = DrawSymbols(source, plan, ratio);
  const std::vector<Ring> solid = SolidWallsOf(drawing);
  const Walls walls(solid, openings,
                    CurvedWallsAmong(source.model, plan.nodes));
  Labels labels = LabelsOf(drawing);
  OutlineWalls(solid, openings, drawing);
  Chains chains(source.notation, labels, drawing);
  SetOut(walls, openings, chains);
  MarkOpenings(source, walls, openings, labels, drawing);
  MarkOpenings(source, walls, DormerWindowsOf(plan), labels, drawing);
  roof_line.Draw(source.notation, labels, drawing);
  LabelSpaces(source, *plan.level->node, plan.nodes, walls.axis, labels,
              drawing);
  MarkSections(source, *plan.level, walls, labels, drawing);
  const Vec2 x_axis = Normalized(InPlan(plan.level->world.axes[0]));
  Vec2 north = Unturned(NorthOf(source.model), x_axis);
  if (DeterminantOf(plan.level->world) < 0) north.y = -north.y;
  AddCaption(source, north, materials, drawing);
  return std::move(drawing);
}

}  // namespace

std::vector<Subject> PlansOf(const Source& source) {
  Plans plans;
  std::vector<const PlacedNode*> levels;
  for (const PlacedNode& placed : source.nodes) {
    if (placed.level == &placed && !placed.node->carrier) {
      levels.push_back(plans[placed.node->handle].level = &placed);
    }
    if (placed.level != nullptr && IsInPlan(source.model, *placed.node)) {
      plans[placed.level->node->handle].nodes.push_back(&placed);
    }
  }
  AddArrivals(source.model, plans);
  AddBuiltInWalls(source, plans);
  std::vector<PlacedPart> roofs = PlaceParts(source.every_node);
  std::erase_if(roofs, [](const PlacedPart& part) {
    return part.node().counted_as() != "roof" &&
           part.node().counted_as() != "dormer";
  });
  std::ranges::stable_sort(levels, {}, [](const PlacedNode* level) {
    return level->world.origin.y;
  });
  std::vector<Subject> subjects;
  for (const PlacedNode* level : levels) {
    Plan& plan = plans[level->node->handle];
    std::ranges::stable_sort(plan.nodes, {}, [](const PlacedNode* placed) {
      return placed->node->traits->layer;
    });
    // The plan is measured at a scale so large that its labels take no room.
    const Box bounds = DrawSymbols(source, plan, 1e-3).drawing.Bounds();
    if (bounds.empty()) continue;
    subjects.push_back({bounds.size(), [&source, plan = std::move(plan),
                                        line = RoofLine(source.model, *level,
                                                        roofs)](double ratio) {
                          return DrawPlan(source, plan, line, ratio);
                        }});
  }
  return subjects;
}

}  // namespace lintel::drawing
