#include "formats/ifc/read/trial.h"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "formats/ifc/kinds/figures.h"
#include "formats/ifc/kinds/walls.h"
#include "kernel/geometry/triangles.h"
#include "kernel/scene/usage.h"
#include "kernel/scene/validate.h"
#include "kernel/schedule/world.h"
#include "systems/common/display.h"
#include "systems/common/layers.h"
#include "systems/transform/transform.h"
#include "systems/wall/axis.h"
#include "wire/status_macros.h"

namespace lintel::ifc {
namespace {

using Way = Draft::Way;

// How far a guess may be off: as a share of the volume, and in metres.
constexpr double kTolerance = 2e-3;
constexpr double kSlack = 2e-3;
// Curves are divided into other facets than the file's.
constexpr double kCurvedTolerance = 0.01;
constexpr double kCurvedSlack = 0.01;
// A definition gives the very same shape, or else is out of date.
constexpr double kExactTolerance = 1e-4;

// Builds the nodes of drafts, under their sites, buildings and levels.
class TrialScene {
 public:
  TrialScene(const Engine& engine, const SpatialStructure& structure)
      : engine_(engine), scene_(engine.schema), usage_(scene_, limits_) {
    for (const SpatialStructure::Place& place : structure.places()) {
      if (place.node.has_id()) {
        scene_.Apply(InsertNode{std::make_shared<v1::Node>(place.node)});
      }
    }
  }

  // Returns false if a scene may not have the draft's node.
  bool Add(const Draft& draft) {
    const v1::Node& node = *draft.node;
    if (node.parent() == IdOfHolder(*draft.product)) {
      auto holder = std::make_shared<v1::Node>();
      holder->set_id(node.parent());
      holder->set_parent(draft.place->node.id());
      holder->mutable_element();
      scene_.Apply(InsertNode{std::move(holder)});
    }
    const Schema& schema = engine_.schema;
    const std::optional<Handle> parent = scene_.Find(node.parent());
    if (!parent || CheckValues(schema, node) || CheckOwners(schema, node) ||
        CheckParent(schema, parent->kind(), *schema.KindOf(node)) ||
        usage_.Count(nullptr, &node, used_)) {
      return false;
    }
    scene_.Apply(InsertNode{std::make_shared<v1::Node>(node)});
    return true;
  }

  bool Has(const std::string& id) const { return scene_.Find(id).has_value(); }

  std::unique_ptr<World> Build() && {
    return std::make_unique<World>(engine_, std::move(scene_));
  }

 private:
  const Engine& engine_;
  const Limits limits_;
  Scene scene_;
  const SceneUsage usage_;
  SceneUsage::Change used_;
};

Matrix FrameIn(const World& world, Handle node, Handle place) {
  Matrix frame;
  for (; node != place; node = world.scene().parent(node)) {
    if (const auto* local = world.derived().Get<LocalTransform>(node)) {
      frame = Matrix::Of(local->value) * frame;
    }
  }
  return frame;
}

Faceted BuiltSurface(const World& world, Handle node, const Matrix& frame) {
  Faceted surface;
  const Parts* const parts = world.derived().Get<Parts>(node);
  if (parts == nullptr) return surface;
  for (const Part& part : parts->list) {
    if (part.role != Part::Role::kStructure) continue;
    const Matrix placement = frame * Matrix::Of(part.transform);
    const uint32_t first = surface.points.size();
    for (const auto& position : part.mesh->positions) {
      surface.points.push_back(placement.Apply(ToVec3(position)));
    }
    for (const Mesh::Section& section : part.mesh->sections) {
      ForEachTriangle(*part.mesh, section, placement, [&](auto... corners) {
        surface.triangles.push_back({(first + corners)...});
      });
    }
  }
  surface.paints.resize(surface.triangles.size());
  return surface;
}

// A wall is compared between its joints, and its ends may be as far from the
// file's as it is thick.
bool IsSameWall(const Faceted& given, const Faceted& built,
                const v1::Wall& wall) {
  constexpr double kLongestJoint = 0.75;
  const Centreline line = CentrelineOf(wall);
  const Faceted a = Straightened(given, line, 0);
  const Faceted b = Straightened(built, line, 0);
  const Box3 reach = a.Bounds();
  const double most = ThicknessOf(wall) + 0.008;
  if (std::abs(reach.min.x - b.Bounds().min.x) > most ||
      std::abs(reach.max.x - b.Bounds().max.x) > most) {
    return false;
  }
  if (line.curved()) {
    const double joints = 2 * ThicknessOf(wall);
    return AreAlike(given, built, kCurvedTolerance, kCurvedSlack) ||
           AreAlike(a, b, kCurvedTolerance, kCurvedSlack,
                    {reach.min.x + joints, reach.max.x - joints});
  }
  const Interval between = {
      std::max(FullyThick(a).from, FullyThick(b).from) + kSlack,
      std::min(FullyThick(a).to, FullyThick(b).to) - kSlack};
  return between.from - reach.min.x < kLongestJoint &&
         reach.max.x - between.to < kLongestJoint &&
         AreAlike(a, b, kTolerance, kSlack, between);
}

// True if the node that was built for a draft has the file's shape. Lintel's
// own doors, windows and zones stand in for the file's, and so are not
// compared.
bool Reproduces(const World& world, Draft& draft) {
  const v1::Node& node = *draft.node;
  const Handle handle = *world.scene().Find(node.id());
  draft.built_frame =
      FrameIn(world, handle, *world.scene().Find(draft.place->node.id()));
  const bool stands_in =
      node.has_zone() || node.has_door() || node.has_window();
  if (draft.product->role == Product::Role::kOpening ||
      (stands_in && draft.way != Way::kDefined)) {
    return true;
  }
  const Faceted built = BuiltSurface(world, handle, draft.built_frame);
  if (built.empty()) return false;
  if (draft.way < Way::kGuessed) {
    return AreAlike(draft.surface, built, kExactTolerance, kSlack / 2);
  }
  if (node.has_wall()) {
    draft.volume_lost = VolumeOf(draft.surface) - VolumeOf(built);
    return IsSameWall(draft.surface, built, node.wall());
  }
  return AreAlike(draft.surface, built,
                  node.column().has_radius() ? kCurvedTolerance : kTolerance,
                  kSlack);
}

// Adds the nodes of walls before those of their openings, and returns the
// drafts that have a node which cannot be added.
std::vector<Draft*> AddAll(std::deque<Draft>& drafts, TrialScene& scene) {
  std::vector<Draft*> refused;
  const auto add = [&](Draft* draft) {
    return draft == nullptr || !draft->node || scene.Has(draft->node->id()) ||
           scene.Add(*draft);
  };
  for (Draft& draft : drafts) {
    if (draft.product->host != nullptr) continue;
    if (!add(&draft) ||
        !std::ranges::all_of(draft.openings, [&](Draft* opening) {
          return add(opening) && add(opening->filling);
        })) {
      refused.push_back(&draft);
    }
  }
  for (Draft& draft : drafts) {
    if (draft.node && draft.node->parent() == IdOfHolder(*draft.product) &&
        !add(&draft)) {
      refused.push_back(&draft);
    }
  }
  return refused;
}

// Walls that tie for a joint settle it by their ids, which a file has changed.
// So the defined walls of a level are right if together they have their shape.
void ExcuseSwappedJoints(const World& world, std::deque<Draft>& drafts) {
  absl::flat_hash_map<const SpatialStructure::Place*, std::vector<Draft*>>
      levels;
  for (Draft& draft : drafts) {
    if (draft.is_wrong && draft.way == Way::kDefined &&
        draft.node->has_wall()) {
      levels[draft.place].push_back(&draft);
    }
  }
  for (const auto& [level, walls] : levels) {
    Faceted given;
    Faceted built;
    for (const Draft* wall : walls) {
      given.Append(wall->surface);
      built.Append(BuiltSurface(world, *world.scene().Find(wall->node->id()),
                                wall->built_frame));
    }
    if (built.empty() || !AreAlike(given, built, kExactTolerance, kSlack / 2)) {
      continue;
    }
    for (Draft* wall : walls) wall->is_wrong = false;
  }
}

// Returns the drafts whose nodes are wrong. Walls stand on slabs, and doors in
// walls, so a wrong one of the former excuses all of the latter.
absl::StatusOr<std::vector<Draft*>> Try(const Engine& engine,
                                        const SpatialStructure& structure,
                                        std::deque<Draft>& drafts) {
  TrialScene scene(engine, structure);
  for (Draft& draft : drafts) draft.is_wrong = false;
  std::vector<Draft*> wrong = AddAll(drafts, scene);
  if (!wrong.empty()) return wrong;
  const std::unique_ptr<World> world = std::move(scene).Build();
  if (world->Update().stopped) return absl::CancelledError();
  tbb::parallel_for_each(drafts, [&](Draft& draft) {
    draft.is_wrong = draft.node && !Reproduces(*world, draft);
  });
  ExcuseSwappedJoints(*world, drafts);
  const auto rank = [](const Draft& draft) {
    if (draft.way > Way::kDefinedWithTop) return 0;
    return draft.node->has_slab() ? 0 : draft.node->has_wall() ? 1 : 2;
  };
  int first = 2;
  for (const Draft& draft : drafts) {
    if (draft.is_wrong && draft.way <= Way::kDefinedWithTop) {
      first = std::min(first, rank(draft));
    }
  }
  for (Draft& draft : drafts) {
    if (draft.is_wrong && rank(draft) <= first) wrong.push_back(&draft);
  }
  return wrong;
}

// Joints move material from one wall to the next, but where a file's walls
// overlap, Lintel builds what they share only once. If that takes over 2% from
// the walls of a level, those that lose most stay meshes. Returns false if
// there are any.
bool KeepVolumes(std::deque<Draft>& drafts) {
  constexpr double kMostLost = 0.02;
  absl::flat_hash_map<const SpatialStructure::Place*, double> excess;
  std::vector<Draft*> walls;
  for (Draft& draft : drafts) {
    if (!draft.product->Is("IfcWall")) continue;
    excess[draft.place] -= kMostLost * std::abs(VolumeOf(draft.surface));
    if (!draft.node || draft.way < Way::kGuessed) continue;
    excess[draft.place] += draft.volume_lost;
    walls.push_back(&draft);
  }
  std::ranges::stable_sort(walls, std::greater(), &Draft::volume_lost);
  bool kept = true;
  for (Draft* wall : walls) {
    if (!(excess[wall->place] > 0)) continue;
    excess[wall->place] -= wall->volume_lost;
    wall->way = Way::kMesh;
    kept = false;
  }
  return kept;
}

}  // namespace

absl::Status SettleDrafts(const Engine& engine,
                          const SpatialStructure& structure, Palette& palette,
                          std::deque<Draft>& drafts) {
  // One wall that changes can change the next. After this many rounds, a wrong
  // node gives way to a mesh at once; and after twice as many, all nodes do.
  constexpr int kPatientRounds = 10;
  for (int round = 0;; ++round) {
    MakeNodes(drafts, palette);
    ASSIGN_OR_RETURN(const std::vector<Draft*> wrong,
                     Try(engine, structure, drafts));
    // Nothing else depends on a column or a beam, so one can go with no further
    // round.
    bool settled = true;
    for (Draft* draft : wrong) {
      draft->GiveUpWay();
      if (round >= kPatientRounds) draft->way = Way::kMesh;
      settled &= draft->way == Way::kMesh && draft->is_wrong &&
                 (draft->node->has_column() || draft->node->has_beam());
      draft->node.reset();
    }
    if (settled && KeepVolumes(drafts)) return absl::OkStatus();
    if (round < 2 * kPatientRounds) continue;
    for (Draft& draft : drafts) draft.way = Way::kMesh;
  }
}

}  // namespace lintel::ifc
