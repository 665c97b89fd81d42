#include "analysis/print/print.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/types/span.h"
#include "analysis/print/thicken.h"
#include "analysis/print/unite.h"
#include "kernel/geometry/box_index.h"
#include "kernel/geometry/work.h"
#include "wire/status_macros.h"

namespace lintel::print {
namespace {

constexpr size_t kMostTriangles = 2'000'000;
// Two extrusions of a usual nozzle, in millimetres.
constexpr double kUsualThickness = 0.8;

using Group = std::vector<const Lump*>;
using Floors = std::map<double, const PlacedNode*>;

// Returns the lumps of each building, with those of buildings whose plans
// overlap.
std::vector<Group> GroupsOf(absl::Span<const Lump> lumps) {
  absl::flat_hash_map<const PlacedNode*, size_t> indices;
  std::vector<Group> buildings;
  std::vector<Box3> bounds;
  for (const Lump& lump : lumps) {
    const size_t index =
        indices.try_emplace(BuildingOf(*lump.owner), indices.size())
            .first->second;
    buildings.resize(indices.size());
    bounds.resize(indices.size());
    buildings[index].push_back(&lump);
    bounds[index].Add(lump.Bounds().Grown(1e-3));
  }
  BoxIndex waiting;
  for (size_t i = 0; i < bounds.size(); ++i) {
    waiting.Insert(bounds[i].plan(), i);
  }
  std::vector<Group> groups;
  for (size_t i = 0; i < buildings.size(); ++i) {
    if (buildings[i].empty()) continue;
    Group& group = groups.emplace_back();
    for (std::vector<size_t> open = {i}; !open.empty();) {
      const Box plan = bounds[open.back()].plan();
      open.pop_back();
      for (const uint32_t near : waiting.Find(plan)) {
        waiting.Remove(bounds[near].plan(), near);
        std::ranges::copy(std::exchange(buildings[near], {}),
                          std::back_inserter(group));
        open.push_back(near);
      }
    }
  }
  return groups;
}

// Maps the height of the underside of each level's floor to that level. It is
// for the group's building that has the most levels. `lift` is added to the
// world's heights.
Floors FloorsOf(const Group& group, double lift) {
  // No floor reaches further below its level than this, in metres.
  constexpr double kDeepestFloor = 1;
  std::map<std::string_view,
           std::map<std::string_view, std::pair<double, const PlacedNode*>>>
      all;
  for (const Lump* lump : group) {
    const PlacedNode* const level = lump->owner->level;
    if (level == nullptr) continue;
    const double base = level->world.origin.y + lift;
    double& height = all[BuildingOf(*level)->id()]
                         .try_emplace(level->id(), base, level)
                         .first->second.first;
    const double bottom = lump->Bounds().min.y;
    if (lump->owner->node->counted_as() == "slab" &&
        bottom > base - kDeepestFloor) {
      height = std::min(height, bottom);
    }
  }
  Floors floors;
  for (const auto& [building, levels] : all) {
    if (levels.size() <= floors.size()) continue;
    floors.clear();
    for (const auto& [id, floor] : levels) floors.insert(floor);
  }
  return floors;
}

// A solid in metres, with its name and its place in a stack.
struct Item {
  Lump lump;
  std::string name;
  size_t storey;
};

// Unites one group, and sets each band of it down on the plane y = 0.
std::vector<Item> ItemsOf(const Group& group, const Floors& floors,
                          double least, United& united) {
  std::vector<double> cuts;
  for (const auto& [height, level] : floors) {
    if (height != floors.begin()->first) cuts.push_back(height);
  }
  united = Unite(group, cuts, least);
  std::vector<Item> items;
  for (size_t i = 0; i < united.bands.size(); ++i) {
    // Solids that share a plan keep their heights, or they could run into each
    // other.
    double lowest = Box::kFar;
    for (const Lump& lump : united.bands[i]) {
      lowest = std::min(lowest, lump.Bounds().min.y);
    }
    for (Lump& lump : united.bands[i]) {
      std::string name = lump.owner->title();
      Item& item = items.emplace_back(std::move(lump), std::move(name), i);
      for (Vec3& point : item.lump.points) point.y -= lowest;
      if (!floors.empty()) {
        absl::StrAppend(&item.name, ", ",
                        std::next(floors.begin(), i)->second->title());
      }
    }
  }
  return items;
}

// Points that rounding makes equal become one, and their triangles go.
PrintedSolid Rounded(const Item& item, const Matrix& to_printer) {
  PrintedSolid solid = {item.name};
  absl::flat_hash_map<std::array<float, 3>, uint32_t> places;
  for (Triangle triangle : item.lump.triangles) {
    for (uint32_t& corner : triangle) {
      const auto [x, y, z] =
          to_printer.Apply(item.lump.points[corner]) + Vec3();
      const auto [entry, added] = places.try_emplace(
          {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)},
          places.size());
      if (added) solid.points.push_back(entry->first);
      corner = entry->second;
    }
    const auto [a, b, c] = triangle;
    if (a != b && b != c && c != a) solid.triangles.push_back(triangle);
  }
  return solid;
}

// The storeys of a stack stand in a row, 5 mm apart.
std::vector<PrintedSolid> LaidOut(absl::Span<const std::vector<Item>> groups,
                                  double millimetres) {
  const Matrix z_up = {{Vec3{millimetres, 0, 0}, Vec3{0, 0, millimetres},
                        Vec3{0, -millimetres, 0}}};
  std::map<size_t, Box3> storeys;
  for (const std::vector<Item>& items : groups) {
    for (const Item& item : items) {
      storeys[item.storey].Add(item.lump.Bounds().Placed(z_up));
    }
  }
  std::map<size_t, Matrix> placements;
  for (double x = 0; const auto& [storey, bounds] : storeys) {
    placements[storey] = {z_up.axes, Vec3{x, 0, 0} - bounds.min};
    x += bounds.size().x + 5;
  }
  std::vector<PrintedSolid> solids;
  for (const std::vector<Item>& items : groups) {
    for (const Item& item : items) {
      solids.push_back(Rounded(item, placements[item.storey]));
    }
  }
  return solids;
}

void Report(const char* code, const std::set<std::string>& ids,
            std::string_view what, Diagnostics& warnings) {
  constexpr size_t kMostNamed = 12;
  if (ids.empty()) return;
  std::vector<std::string> nodes(ids.begin(), ids.end());
  std::string names =
      absl::StrJoin(absl::MakeSpan(nodes).subspan(0, kMostNamed), ", ");
  if (nodes.size() > kMostNamed) {
    absl::StrAppend(&names, " and ", nodes.size() - kMostNamed, " more");
  }
  warnings.push_back({code, std::move(nodes), absl::StrCat(names, ": ", what)});
}

void ReportChanges(Changes changes, absl::Span<United> groups, double least,
                   Diagnostics& warnings) {
  for (United& united : groups) {
    changes.left_out.merge(united.changes.left_out);
    changes.joined.merge(united.changes.joined);
  }
  const std::string thin = absl::StrFormat(
      "thinner than %.3g m, the least that prints at this scale", least);
  Report("print-thickened", changes.thickened, "thickened where " + thin,
         warnings);
  Report("print-left-out", changes.left_out,
         "left out where loose, not solid, or " + thin, warnings);
  Report("print-braced", changes.joined,
         "joined to the rest of the building by bars or a base plate",
         warnings);
  if (!std::ranges::all_of(groups, &United::is_manifold)) {
    warnings.push_back({"print-not-manifold",
                        {},
                        "some solids of the print still touch only along an "
                        "edge, or are loose; "
                        "try another scale"});
  }
}

absl::Status CheckPrint(double ratio, double thickness,
                        absl::Span<const PlacedPart> parts) {
  if (!(ratio >= 1e-3 && ratio <= 1e6)) {
    return absl::InvalidArgumentError("scale must be from 0.001 to 1,000,000");
  }
  if (!(thickness >= 0.01 && thickness <= 100)) {
    return absl::InvalidArgumentError(
        "min_thickness must be from 0.01 to 100 mm");
  }
  size_t triangles = 0;
  for (const PlacedPart& part : parts) {
    triangles += part.mesh().indices.size() / 3;
  }
  if (triangles <= kMostTriangles) return absl::OkStatus();
  return absl::OutOfRangeError(
      "a print may be made of at most 2 million triangles; choose fewer "
      "levels, or omit items");
}

}  // namespace

absl::StatusOr<std::vector<PrintedSolid>> MakePrint(
    const Model& model, const v1::ExportOptions& options, double usual_ratio,
    Diagnostics& warnings) {
  const double ratio = options.scale() == 0 ? usual_ratio : options.scale();
  const double thickness =
      options.min_thickness() == 0 ? kUsualThickness : options.min_thickness();
  const std::deque<PlacedNode> nodes = PlaceVisible(model);
  const std::vector<PlacedPart> parts = PlaceParts(nodes);
  RETURN_IF_ERROR(CheckPrint(ratio, thickness, parts));
  const double least = thickness * ratio / 1000;
  Changes changes;
  std::vector<Lump> lumps = PrintableLumps(model, parts, least, changes);
  // The union is rounded at about the coordinates that it will have on the
  // printer.
  const Box3 bounds = BoundsOf(parts);
  const Vec3 origin = {std::round(bounds.min.x), std::round(bounds.min.y),
                       std::round(bounds.max.z)};
  for (Lump& lump : lumps) {
    for (Vec3& point : lump.points) point = point - origin;
  }
  const std::vector<Group> groups = GroupsOf(lumps);
  std::vector<United> united(groups.size());
  std::vector<std::vector<Item>> items(groups.size());
  std::atomic<bool> halted = false;
  const Work::Bounds& limits = Work::bounds();
  tbb::parallel_for(size_t{0}, groups.size(), [&](size_t i) {
    const Work work(limits);
    items[i] = ItemsOf(
        groups[i], options.stack() ? FloorsOf(groups[i], -origin.y) : Floors(),
        least, united[i]);
    if (Work::halt() != Work::Halt::kNone) halted = true;
  });
  if (halted) Work::RunOutOfRoom();
  if (halted || Work::Halted()) return absl::CancelledError();
  ReportChanges(std::move(changes), absl::MakeSpan(united), least, warnings);
  std::vector<PrintedSolid> solids = LaidOut(items, 1000 / ratio);
  if (solids.empty()) {
    warnings.push_back(
        {"nothing-solid", {}, "the print is empty: nothing is a closed solid"});
  }
  return solids;
}

}  // namespace lintel::print
