#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string_view>
#include <tuple>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "formats/pascal/migrate.h"
#include "kernel/scene/load.h"
#include "kernel/schedule/world.h"
#include "systems/slab/components.h"
#include "systems/transform/transform.h"
#include "systems/wall/foundation.h"

namespace lintel::pascal {
namespace {

constexpr double kOldDefaultHeight = 2.5;
// A stored height within this many metres of the automatic one becomes
// automatic.
constexpr double kCloseEnough = 0.2;

using Nodes = google::protobuf::RepeatedPtrField<v1::Node>;

// A trial build of the scene's walls, slabs and ceilings, which shows where
// they would be by default. It ignores walls' `support` and ceilings' `height`.
class TrialBuild {
 public:
  TrialBuild(const Engine& engine, const Nodes& nodes) {
    v1::Scene structure;
    for (const v1::Node& node : nodes) {
      if (node.has_site() || node.has_building() || node.has_level() ||
          node.has_wall() || node.has_slab() || node.has_ceiling()) {
        v1::Node& copy = *structure.add_nodes() = node;
        if (copy.has_wall()) copy.mutable_wall()->clear_support();
        if (copy.has_ceiling()) copy.mutable_ceiling()->clear_height();
      }
    }
    // Whatever is wrong is reported when the scene itself is loaded.
    Diagnostics ignored;
    world_ = std::make_unique<World>(
        engine, LoadScene(engine.schema, std::move(structure), ignored)
                    .value_or(Scene(engine.schema)));
    world_->Update();
  }

  // Returns the height of the node's origin above its level, or nullopt if the
  // node could not be built.
  std::optional<double> HeightOf(const v1::Node& node) const {
    const auto* placement = Get<Placement>(node);
    if (placement == nullptr || (node.has_wall() && !Get<WallAxis>(node))) {
      return std::nullopt;
    }
    return placement->frame.position.y;
  }

  // Returns the slab that the wall stands on, or null if it stands on the
  // ground.
  const SlabPlan* SlabUnder(const v1::Node& wall) const {
    const std::optional<double> base = HeightOf(wall);
    if (!base) return nullptr;
    const Scene& scene = world_->scene();
    const DerivedStore& derived = world_->derived();
    const WallAxis& axis = *Get<WallAxis>(wall);
    std::optional<Handle> first;
    derived.Find(IdOf<SlabFloor>(), *scene.schema().FindKind(IdOf<v1::Slab>()))
        ->Query(*scene.Find(wall.parent()), axis.Bounds(), [&](Handle slab) {
          const SlabFloor& floor = *derived.Get<SlabFloor>(slab);
          if (floor.elevation == *base && CoversWall(floor.shape, axis) &&
              (!first || scene.order(slab) < scene.order(*first))) {
            first = slab;
          }
        });
    return first ? derived.Get<SlabPlan>(*first) : nullptr;
  }

 private:
  template <typename T>
  const T* Get(const v1::Node& node) const {
    const std::optional<Handle> handle = world_->scene().Find(node.id());
    return handle ? world_->derived().Get<T>(*handle) : nullptr;
  }

  std::unique_ptr<World> world_;
};

// Gives each level that has no height the height of its tallest wall or
// ceiling. Walls that end within kCloseEnough of that lose their own height,
// and so follow the level's from now on.
void MigrateLevels(const Engine& engine, Nodes& nodes) {
  absl::flat_hash_map<std::string_view, double> heights;
  for (const v1::Node& node : nodes) {
    if (node.has_level() && !node.level().has_height()) heights[node.id()] = 0;
  }
  const TrialBuild trial(engine, nodes);
  const auto top_of = [&](const v1::Node& node) {
    return std::max(trial.HeightOf(node).value_or(0), 0.0) +
           (node.wall().has_height() ? node.wall().height()
                                     : kOldDefaultHeight);
  };
  for (const v1::Node& node : nodes) {
    const auto level = heights.find(node.parent());
    if (level == heights.end() || !trial.HeightOf(node)) continue;
    double top = kOldDefaultHeight;
    if (node.wall().has_height()) top = top_of(node);
    if (node.ceiling().has_height()) top = node.ceiling().height();
    level->second = std::max(level->second, top);
  }
  for (auto& [id, height] : heights) {
    height = height > 0 ? height : kOldDefaultHeight;
  }
  for (v1::Node& node : nodes) {
    if (const auto own = heights.find(node.id());
        own != heights.end() && node.has_level()) {
      node.mutable_level()->set_height(own->second);
    }
    const auto level = heights.find(node.parent());
    if (level == heights.end() || !node.has_wall()) continue;
    if (std::abs(level->second - top_of(node)) < kCloseEnough) {
      node.mutable_wall()->clear_height();
    } else if (!node.wall().has_height()) {
      node.mutable_wall()->set_height(kOldDefaultHeight);
    }
  }
}

// In older files a slab has no thickness. It is solid from its level up to its
// elevation, or is a basin if that elevation is negative.
void MigrateSlab(v1::Slab& slab) {
  if (slab.has_thickness()) return;
  if (slab.elevation() < 0) {
    slab.set_recessed(true);
  } else {
    slab.set_thickness(slab.elevation());
  }
}

void MigrateCeiling(const TrialBuild& trial, bool automatic, v1::Node& node) {
  constexpr double kSheetBelowHeight = 0.01;
  const std::optional<double> sheet = trial.HeightOf(node);
  if (automatic ||
      (sheet && std::abs(*sheet + kSheetBelowHeight - node.ceiling().height()) <
                    kCloseEnough)) {
    node.mutable_ceiling()->clear_height();
  }
}

// If a wall that is pinned to the ground would start inside a slab, this unpins
// it, so that it stands on that slab.
void StandOnSlabIfInside(const TrialBuild& trial, v1::Node& node) {
  const SlabPlan* slab = trial.SlabUnder(node);
  const double foot = node.wall().support().offset() + 0.001;
  if (slab != nullptr && slab->underside() <= foot && foot < slab->elevation) {
    node.mutable_wall()->clear_support();
  }
}

}  // namespace

void RenumberLevels(std::vector<Legacy::Level> levels) {
  absl::c_sort(levels, [](const Legacy::Level& a, const Legacy::Level& b) {
    return std::tie(a.number, a.position) < std::tie(b.number, b.position);
  });
  absl::flat_hash_map<std::string_view, int> next;
  for (const Legacy::Level& level : levels) {
    if (level.number < 0) --next[level.node->parent()];
  }
  for (const Legacy::Level& level : levels) {
    level.node->mutable_level()->set_ordinal(next[level.node->parent()]++);
  }
}

void MigrateHeights(const Engine& engine, const Legacy& legacy,
                    v1::Scene& scene) {
  Nodes& nodes = *scene.mutable_nodes();
  const bool is_old = absl::c_any_of(legacy.levels, [](const auto& level) {
    return !level.node->level().has_height();
  });
  if (is_old) MigrateLevels(engine, nodes);
  for (v1::Node& node : nodes) {
    if (node.has_slab()) MigrateSlab(*node.mutable_slab());
    if (is_old && node.stair().rise() == kOldDefaultHeight) {
      node.mutable_stair()->clear_rise();
    }
  }
  std::optional<TrialBuild> trial;
  for (v1::Node& node : nodes) {
    const bool old_ceiling = is_old && node.ceiling().has_height();
    const bool pinned = !legacy.has_terrain && node.wall().support().ground();
    if ((old_ceiling || pinned) && !trial) trial.emplace(engine, nodes);
    if (old_ceiling) {
      MigrateCeiling(*trial, legacy.automatic_ceilings.contains(node.id()),
                     node);
    }
    if (pinned) StandOnSlabIfInside(*trial, node);
  }
}

}  // namespace lintel::pascal
