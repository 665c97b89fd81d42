#include "systems/stair/wells.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "systems/level/level.h"

namespace lintel {
namespace {

// The wells of the stairs that stand on a level.
struct LevelWells {
  static constexpr std::string_view kName = "_LevelWells";
  friend bool operator==(const LevelWells&, const LevelWells&) = default;
  std::vector<StairWell> wells;
};

// The wells of a whole stack of levels.
struct Shafts {
  static constexpr std::string_view kName = "_Shafts";

  struct Shaft {
    friend bool operator==(const Shaft&, const Shaft&) = default;

    StairWell well;
    // The elevation of the stair's level.
    double elevation;
    // The ranks in the Stack of the lowest and the highest level that the well
    // reaches.
    int lowest;
    int highest;
  };

  friend bool operator==(const Shafts&, const Shafts&) = default;

  std::vector<Shaft> shafts;
};

struct GatherSystem {
  static constexpr std::string_view kName = "stair.gather";
  using Query = List<v1::Level>;
  using Reads = List<Nearby<StairWell>>;
  using Writes = List<LevelWells>;

  static void BuildNode(NodeContext<GatherSystem>& node) noexcept {
    LevelWells level;
    for (const auto& well : node.GetNearby<StairWell>(node.id(), kEverywhere)) {
      level.wells.push_back(*well.value);
    }
    if (!level.wells.empty()) node.Set(std::move(level));
  }
};

struct ShaftSystem {
  static constexpr std::string_view kName = "stair.shafts";
  using Query = List<v1::Building, v1::Site, SceneRoot>;
  using Reads = List<Own<Stack>, OfChildren<LevelWells>, OfChildren<StackWell>>;
  using Writes = List<Shafts>;

  static void BuildNode(NodeContext<ShaftSystem>& node) noexcept {
    const auto& levels = node.Get<Stack>()->levels;
    const auto rank_of = [&](const std::string& id, int otherwise) {
      const auto level = levels.find(id);
      return level == levels.end() ? otherwise : level->second.rank;
    };
    Shafts all;
    for (const auto& level : node.GetChildren<LevelWells>()) {
      const Stack::Entry& own = levels.at(level.id);
      for (const StairWell& well : level->wells) {
        const int from = rank_of(well.from_level, own.rank);
        const int to = rank_of(well.to_level, from + 1);
        if (std::cmp_equal(to, levels.size())) continue;
        all.shafts.push_back(
            {well, own.elevation, std::min(from, to), std::max(from, to)});
      }
    }
    RelatedList<StackWell> through = node.GetChildren<StackWell>();
    std::ranges::sort(through, {}, &Related<StackWell>::id);
    for (const auto& [id, well] : through) {
      all.shafts.push_back(
          {{.otherwise = well->outline}, 0, well->lowest, well->highest});
    }
    if (!all.shafts.empty()) node.Set(std::move(all));
  }
};

struct PierceSystem {
  static constexpr std::string_view kName = "stair.pierce";
  using Query = List<v1::Level>;
  using Reads = List<OfParent<Stack>, OfParent<Shafts>>;
  using Writes = List<Piercings>;

  static void BuildNode(NodeContext<PierceSystem>& node) noexcept {
    const Shafts* all = node.GetParent<Shafts>();
    if (all == nullptr) return;
    const Stack::Entry& own = node.GetParent<Stack>()->levels.at(node.id());
    Piercings level;
    for (const auto& [well, elevation, lowest, highest] : all->shafts) {
      if (own.rank < lowest || own.rank > highest) continue;
      const double above = own.elevation - elevation;
      if (own.rank > lowest) {
        level.entries.push_back({well, above, Piercings::Surface::kSlab});
      }
      if (own.rank < highest) {
        level.entries.push_back({well, above, Piercings::Surface::kCeiling});
      }
    }
    if (!level.entries.empty()) node.Set(std::move(level));
  }
};

// Returns the stretch of a run that a surface between two heights would leave
// too little headroom over, or nothing.
Ring HoleOver(absl::Span<const StairWell::Crossing> run, Interval heights) {
  constexpr double kHeadroom = 2;
  constexpr double kSlack = 1e-6;
  Ring left;
  Ring right;
  for (size_t i = 1; i < run.size(); ++i) {
    if (run[i].height < heights.from - kHeadroom + kSlack ||
        run[i - 1].height > heights.to + kSlack) {
      continue;
    }
    if (left.empty()) {
      left.push_back(run[i - 1].left);
      right.push_back(run[i - 1].right);
    }
    left.push_back(run[i].left);
    right.push_back(run[i].right);
  }
  left.insert(left.end(), right.rbegin(), right.rend());
  return left;
}

}  // namespace

void Piercings::Pierce(Surface surface, Interval heights, Shape& shape) const {
  for (const Entry& entry : entries) {
    if (entry.surface != surface) continue;
    const auto cut = [&](const Ring& hole) {
      if (Overlap(hole, shape.outline)) shape.holes.push_back(hole);
    };
    bool any_near = false;
    for (const auto& [top, outline] : entry.well.pieces) {
      if (std::abs(entry.elevation + heights.to - top) > entry.well.tolerance) {
        continue;
      }
      any_near = true;
      cut(outline);
    }
    if (!any_near) cut(entry.well.otherwise);
    for (const auto& run : entry.well.runs) {
      const Ring hole = HoleOver(
          run, {entry.elevation + heights.from, entry.elevation + heights.to});
      if (!hole.empty()) cut(hole);
    }
  }
}

void AddWellSystems(Plugin& plugin) {
  plugin.AddSystem<GatherSystem>();
  plugin.AddSystem<ShaftSystem>();
  plugin.AddSystem<PierceSystem>();
}

}  // namespace lintel
